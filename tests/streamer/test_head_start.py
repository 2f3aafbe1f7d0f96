"""A sentence that could go on is signed from its first pause, and no sign is lost or doubled."""

import asyncio
import threading
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from recognizer.audio import Audio
from recognizer.rivals import Rival, Word, lattice_of
from renderer import synthesis
from streamer.recognition.hearing import Hearing
from streamer.recognition.recognizers import Recognition
from streamer.room import Room
from streamer.signs.lexicons import load_lexicon
from streamer.speaker import Speaker
from streamer.stages import Stages
from streamer.translators import BUILT_IN, load_translator
from tests.recognizer.many_speakers import RATE, clip, grammar_text, typed, without_pauses
from tests.streamer.serving import PATIENCE, watching
from tests.streamer.test_room import events_until
from translator.utterance import Utterance


@pytest.fixture(scope="module")
def stages():
    hearing = Hearing(lambda: typed(grammar_text("zh-digits"), "zh"))
    return Stages(
        Recognition("zh"), hearing, load_translator("zh", BUILT_IN), load_lexicon("zh", [])
    )


@pytest.fixture
async def room(stages):
    room = Room(replace(stages))
    signing = asyncio.create_task(room.signer.run())
    yield room
    signing.cancel()


def heard(text):
    return lattice_of([Rival(0.0, [Word(each, n, n + 1) for n, each in enumerate(text)])])


def of(kind, events, *fields):
    return [tuple(each[name] for name in fields) for each in events if each["type"] == kind]


async def test_a_number_is_begun_at_its_pause_and_signed_once_as_one_sentence(room):
    said, speaker = without_pauses(clip("zh-digits", "七六")), await Speaker.join(room)
    with watching(room.audience) as viewer:
        await speaker.feed(Audio(np.pad(said, (0, RATE * 6 // 10)), RATE))
        early = await events_until(viewer, "sign")
        assert of("caption", early, "text", "final")[-1] == ("七六", False)
        await speaker.feed(Audio(np.pad(said, (0, RATE * 6 // 10)), RATE))
        await speaker.end()
        events = early + await events_until(viewer, "idle")
        while len(of("sign", events)) < 4:  # on a slow machine, the signer rests in between
            events += await events_until(viewer, "idle")
    signs = [(1, index, gloss) for index, gloss in enumerate("七六七六")]
    assert of("sign", events, "sentence", "index", "gloss") == signs
    assert [text for text, final in of("caption", events, "text", "final") if final] == ["七六七六"]
    assert room.signer.counts.signed == 1


@pytest.mark.parametrize(("whole", "signs"), [("八五", ["八", "五"]), (None, [])])
async def test_a_beginning_that_proves_wrong_is_cut_short(room, whole, signs):
    sentence = room.new_sentence()
    with watching(room.audience) as viewer:
        await room.anticipate(sentence, heard("一二三四六七九"), room.stages)
        await events_until(viewer, "sign")
        if whole:
            await room.hear(sentence, heard(whole), room.stages)
        else:
            room.reject(sentence)
        glosses = [gloss for (gloss,) in of("sign", await events_until(viewer, "idle"), "gloss")]
    assert "九" not in glosses
    assert [gloss for gloss in glosses if gloss in "八五"] == signs


async def test_signs_are_compiled_during_the_pause_and_nothing_is_shown(room, monkeypatch):
    compiled, began = synthesis.compiled, threading.Event()
    monkeypatch.setattr(synthesis, "compiled", lambda *a, **k: began.set() or compiled(*a, **k))
    hearing = Hearing(lambda: typed("七六\n關燈", "zh"))
    room.stages = replace(room.stages, hearing=hearing, lexicon=load_lexicon("zh", []))
    said, speaker = without_pauses(clip("zh-digits", "七六")), await Speaker.join(room)
    room.audience.taps.append((sent := []).append)
    await speaker.feed(Audio(np.pad(said, (0, RATE // 5)), RATE))
    assert await asyncio.to_thread(began.wait, PATIENCE)
    assert not sent


async def test_only_the_newest_guess_waits_to_be_compiled(room):
    may_go_on, done, translated = threading.Event(), threading.Event(), []

    def translate(number):
        may_go_on.wait(PATIENCE)
        translated.append(number)
        if number == 9:
            done.set()
        return Utterance("", ())

    for number in range(10):
        room.signer.get_ready(partial(translate, number), room.stages.lexicon)
    may_go_on.set()
    await asyncio.to_thread(done.wait, PATIENCE)
    assert translated[-1] == 9
    assert len(translated) <= 2


@pytest.mark.parametrize(("gap", "closing"), [(0.7, "rejected"), (1.1, "caption")])
async def test_what_follows_lost_sound_within_a_pause_may_be_the_rest(room, gap, closing):
    said, speaker = without_pauses(clip("zh-digits", "七六")), await Speaker.join(room)
    speaker.abandon()
    with watching(room.audience) as viewer:
        await speaker.feed(Audio(np.pad(said, (round(gap * RATE), 0)), RATE))
        await speaker.end()
        room.announce()
        events = await events_until(viewer, "room")
    assert [e["type"] for e in events if e["type"] == "rejected" or e.get("final")] == [closing]
