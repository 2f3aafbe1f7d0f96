"""Each queue's bound and overflow rule."""

import asyncio

from streamer.backlog import MAX_BEHIND_SECONDS, MAX_WAITING, Backlog, Sentence
from streamer.microphone import MAX_QUEUED_BLOCKS, Capture
from streamer.viewers import HISTORY_MESSAGES, Audience
from tests.streamer.serving import watching
from translator.utterance import Utterance


def sentence(number, arrival=0.0, text=""):
    return Sentence(number, Utterance(text, ()), arrival)


def numbers(sentences):
    return [each.number for each in sentences]


def test_a_full_backlog_skips_its_oldest():
    backlog = Backlog()
    skipped = [old for n in range(MAX_WAITING + 2) for old in backlog.add(sentence(n))]
    assert numbers(skipped) == [0, 1]
    assert numbers(backlog.take() for _ in range(len(backlog))) == [*range(2, MAX_WAITING + 2)]


def test_sentences_are_skipped_when_the_speaker_has_moved_on():
    backlog = Backlog()
    assert not backlog.add(sentence(1, 0)) + backlog.add(sentence(2, 1))
    assert not backlog.add(sentence(3, MAX_BEHIND_SECONDS))
    assert numbers(backlog.add(sentence(4, MAX_BEHIND_SECONDS + 1.5))) == [1, 2]


def test_a_correction_takes_the_place_of_a_waiting_sentence():
    backlog = Backlog()
    for each in sentence(1, 0, "wrong"), sentence(2, 0, "next"), sentence(1, 100, "right"):
        assert not backlog.add(each)
    assert [backlog.take().utterance.text for _ in range(len(backlog))] == ["right", "next"]


async def test_the_history_forgets_its_oldest():
    audience = Audience(b"init")
    for number in range(HISTORY_MESSAGES + 7):
        audience.record("rejected", number)
    with watching(audience, history=True) as viewer:
        await viewer.get()
        assert await viewer.get() == '{"type": "rejected", "sentence": 7}'


async def test_a_full_capture_drops_its_oldest_and_says_so():
    capture = Capture()
    for block in [b"old", *[b"x"] * MAX_QUEUED_BLOCKS]:
        capture.put(block)
    await asyncio.sleep(0)
    assert await capture.take() == (b"x" * MAX_QUEUED_BLOCKS, True)
    capture.put(b"y")
    assert await capture.take() == (b"y", False)


async def test_sound_lost_by_the_driver_is_not_passed_over():
    capture = Capture()
    capture.put(b"y", after_gap=True)
    assert await capture.take() == (b"y", True)
