"""A room on the real stages, in this process, where faults can be put in and the clock read."""

import asyncio
import json
import threading
from dataclasses import replace
from time import monotonic

import numpy as np
import pytest

from recognizer.audio import Audio, PcmDecoder
from renderer.live import LiveVideo
from streamer.backlog import Backlog
from streamer.capacity import Capacity
from streamer.errors import BusyError, StreamerError
from streamer.intake import Intake
from streamer.recognition.hearing import Hearing
from streamer.recognition.playback import Playback
from streamer.recognition.recognizers import Recognition
from streamer.room import Room
from streamer.signs.lexicons import load_lexicon
from streamer.speaker import Speaker
from streamer.stages import Stages
from streamer.translators import BUILT_IN, load_translator
from streamer.triage import Sentence
from tests.renderer.filming import sentence
from tests.streamer.classroom import CAPTION, SPOKEN
from tests.streamer.serving import PATIENCE, RATE, watching


@pytest.fixture(scope="module")
def stages(classroom):
    asked = Recognition("zh", str(classroom.folder / "voice"), classroom.folder / "grammar.jsgf")
    lexicon = load_lexicon("zh", [str(classroom.folder / "pack")])
    return Stages(asked, Hearing(asked.prepare()), load_translator("zh", BUILT_IN), lexicon)


@pytest.fixture
async def room(stages):
    room = Room(stages)
    signing = asyncio.create_task(room.signer.run())
    yield room
    signing.cancel()


@pytest.fixture
def viewer(room):
    with watching(room.audience) as viewer:
        yield viewer


async def events_until(viewer, kind):
    events = []
    while not events or events[-1]["type"] != kind:
        message = await asyncio.wait_for(viewer.get(), PATIENCE)
        if isinstance(message, str):
            events.append(json.loads(message) | {"received": monotonic()})
    return events


def fail_once(monkeypatch, owner, name, replacement):
    original = getattr(owner, name)

    def failing(*arguments):
        monkeypatch.setattr(owner, name, original)
        return replacement(original, *arguments)

    monkeypatch.setattr(owner, name, failing)


def explode(*_):
    raise ValueError("a fault")


async def test_a_sentence_that_fails_is_skipped_and_the_next_is_signed(room, viewer, monkeypatch):
    def break_part_way(sign, *arguments):
        yield next(sign(*arguments))
        explode()

    fail_once(monkeypatch, type(room.stages.translator), "translate", explode)
    fail_once(monkeypatch, LiveVideo, "sign", break_part_way)
    for text in "學校", "你", "我":
        await room.say(text)
    events = []
    while not any(event.get("gloss") == "我" for event in events):
        events += await events_until(viewer, "sign")
    assert [e["text"] for e in events if e["type"] == "caption"] == ["學校", "你", "我"]
    skipped = [(e["text"], e["reason"]) for e in events if e["type"] == "skipped"]
    assert skipped == [("學校", "untranslated"), ("你", "failed")]


async def test_a_recogniser_fault_is_reported_and_survived(room, viewer, classroom, monkeypatch):
    speaker, speech = await Speaker.join(room), PcmDecoder(RATE, 1).decode(classroom.speech())
    recognizer = await room.stages.hearing.recognizer()
    fail_once(monkeypatch, type(recognizer.open_stream()), "end", explode)
    await speaker.end()
    await speaker.feed(speech)
    await speaker.end()
    events = await events_until(viewer, "match")
    assert events[0]["type"] == "error"
    assert [event["text"] for event in events if event.get("final")] == [CAPTION]


async def test_what_is_left_of_a_sentence_after_lost_audio_is_not_signed(room, viewer, classroom):
    speaker, pcm = await Speaker.join(room), classroom.speech()
    speaker.abandon()
    for part in pcm[RATE * 3 // 4 :], pcm:  # first with hardly any silence before it
        await speaker.feed(PcmDecoder(RATE, 1).decode(part))
        await speaker.end()
    events = await events_until(viewer, "match")
    closing = [e["type"] for e in events if e["type"] == "rejected" or e.get("final")]
    assert closing == ["rejected", "caption"]


async def test_a_file_waits_for_a_viewer_and_is_never_heard_early(room, classroom, tmp_path):
    playing = asyncio.create_task(Playback(classroom.recording(tmp_path / "a.wav")).run(room))
    await asyncio.sleep(0.5)
    began = monotonic()
    with watching(room.audience) as viewer:
        events = await events_until(viewer, "match")
    await playing
    (final,) = [event for event in events if event.get("final")]
    assert final["text"] == CAPTION
    assert final["received"] - began > len(classroom.speech()) / 2 / RATE - 0.01


async def test_speech_is_held_for_a_loading_model_and_then_the_sender_waits(
    stages, classroom, monkeypatch
):
    pcm, loaded = classroom.speech(), threading.Event()
    recognizer = await stages.hearing.recognizer()
    hearing = Hearing(lambda: loaded.wait(PATIENCE) and recognizer)
    room = Room(replace(stages, hearing=hearing))
    monkeypatch.setattr("streamer.intake.MAX_HELD_BYTES", 3 * len(pcm))  # a float is 4 bytes
    with watching(room.audience) as viewer:
        async with asyncio.TaskGroup() as group, Intake(room, group, pytest.fail) as intake:
            for message in f'{{"type": "audio", "rate": {RATE}}}', pcm, '{"type": "end"}':
                await intake.take(message)
            overflowing = group.create_task(intake.take(pcm))
            assert not (await asyncio.wait([overflowing], timeout=0.3))[0]
            loaded.set()
            await overflowing
        events = await events_until(viewer, "match") + await events_until(viewer, "match")
    assert [event["text"] for event in events if event.get("final")] == [CAPTION, CAPTION]


async def test_a_new_glossary_waits_for_the_end_of_the_sentence(room, viewer, classroom):
    speaker, pcm = await Speaker.join(room), classroom.speech()
    recognizer, decoder = await room.stages.hearing.recognizer(), PcmDecoder(RATE, 1)
    opening = len(classroom.speech(SPOKEN[:1]))  # too little for a partial caption
    await speaker.feed(decoder.decode(pcm[:opening]))
    change_the_recogniser(room, recognizer)
    await speaker.feed(decoder.decode(pcm[opening:]))
    await speaker.end()
    events = await events_until(viewer, "match")
    assert [event["text"] for event in events if event.get("final")] == [CAPTION]


def change_the_recogniser(room, recognizer):
    (hearing := Hearing(lambda: recognizer)).load_here()
    room.stages = replace(room.stages, hearing=hearing)


@pytest.mark.parametrize(("loses_sound", "closing"), [(False, "caption"), (True, "rejected")])
async def test_a_new_recogniser_takes_over_in_a_lull(room, viewer, classroom, loses_sound, closing):
    speaker, speech = await Speaker.join(room), PcmDecoder(RATE, 1).decode(classroom.speech())
    quiet, said = np.split(speech.samples, [RATE // 2])
    await speaker.feed(speech)
    while speaker.is_working:
        await speaker.feed(Audio(quiet[: RATE // 50], RATE))
    if loses_sound:
        speaker.abandon()
    change_the_recogniser(room, await room.stages.hearing.recognizer())
    await speaker.feed(Audio(said, RATE))
    await speaker.end()
    room.announce()
    events = [
        e for e in await events_until(viewer, "room") if e["type"] == "rejected" or e.get("final")
    ]
    assert [event["type"] for event in events] == ["caption", closing]
    assert {event.get("text", CAPTION) for event in events} == {CAPTION}


async def test_a_room_that_hears_by_the_studios_takes_does_not_fill_the_machine(stages):
    capacity = Capacity(max_listening=1)
    neural, taught = (replace(stages, recognition=Recognition(each)) for each in ("zh", "ami"))
    speaker = await Speaker.join(first := Room(neural, capacity=capacity))
    await Speaker.join(Room(taught, capacity=capacity))
    with pytest.raises(BusyError):
        await Speaker.join(Room(neural, capacity=capacity))
    first.stages = taught
    change_the_recogniser(first, await stages.hearing.recognizer())
    await speaker.feed(Audio(np.zeros(RATE // 10, np.float32), RATE))
    await Speaker.join(Room(neural, capacity=capacity))


async def test_what_is_forgotten_is_not_signed_on_nor_corrected(room, viewer):
    for text in "好", "來":
        await room.say(text)
    room.forget()
    with pytest.raises(StreamerError, match="no sentence 2"):
        await room.say("去", replaces=2)
    await events_until(viewer, "reset")
    assert "來" not in repr(await events_until(viewer, "idle"))


async def test_a_sentence_that_comes_after_the_stop_is_marked(room, viewer):
    room.signer.stop()
    await room.say("好")
    assert (await events_until(viewer, "skipped"))[-1]["reason"] == "stopped"


def test_a_late_correction_is_not_skipped(stages):
    backlog = Backlog()
    for number in 1, 2:
        late = Sentence(number, sentence("好"), 0.0, stages.lexicon, is_correction=number == 1)
        backlog.add(late, is_busy=True)
    backlog.hear_more(60.0)
    assert [each.number for each in backlog.give_up(60.0)] == [2]
