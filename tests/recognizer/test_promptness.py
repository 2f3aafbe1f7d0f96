"""What makes a sentence come sooner must not change it. Delays are in seconds of audio."""

from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from recognizer import beam, utterances
from recognizer.audio import Audio
from recognizer.dictation import Dictation
from recognizer.events import Agreed, Heard
from recognizer.grammar import Grammar
from recognizer.models import session
from recognizer.models.silero import CHUNK
from recognizer.models.token_tree import TokenTree
from recognizer.models.wav2vec2 import Wav2Vec2
from recognizer.models.whisper import Whisper
from recognizer.pausing import Pausing
from recognizer.prompts import dictation_prompt
from recognizer.pronunciation import pronounce
from recognizer.sequels import Sequels
from recognizer.typed import TypedRecognizer
from tests.benchmarks.talking import speech_in
from tests.recognizer.many_speakers import (
    RATE,
    clip,
    dictation,
    grammar_text,
    play,
    typed,
    whisper,
    without_pauses,
    words,
)
from tests.recognizer.test_models import CHIRP, STORED
from tests.recognizer.test_typed import silence
from tests.speech_models import model_folder

PIECE = 320


def timed(recognizer, sound):
    """Each event of a live stream, with the seconds that had been fed by then."""
    stream = recognizer.open_stream()
    starts = range(0, len(sound), PIECE)
    fed = ((at + PIECE, stream.feed(Audio(sound[at : at + PIECE], RATE))) for at in starts)
    return [(until / RATE, event) for until, events in fed for event in events]


def calls(monkeypatch, owner, name):
    made, method = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: made.append(given) or method(*given))
    return made


def test_a_sentence_is_heard_once_while_its_pause_still_runs(monkeypatch):
    said, recognizer = (
        without_pauses(clip("zh-commands", "调高温度")),
        typed("調高溫度\n關燈", "zh"),
    )
    hearings, stream = calls(monkeypatch, TypedRecognizer, "hear"), recognizer.open_stream()
    assert stream.feed(Audio(np.concatenate([said, silence(0.18)]), RATE)) == []
    assert (stream.expected, len(hearings)) == (("調高溫度",), 1)
    events = stream.feed(Audio(silence(0.25), RATE))
    assert (words(events), len(hearings), stream.expected) == (["調高溫度"], 1, ())
    assert play(recognizer, np.concatenate([said, silence(1)]), piece=10 * RATE) == events


def test_a_dictated_clause_ends_a_pause_after_its_sound_has_faded():
    said, quiet = clip("zh-sentences", "這瓶梅酒"), np.random.default_rng(0).normal(0, 1e-4, RATE)
    said = said[slice(*speech_in(said)[:2])]
    sound = np.concatenate([said, quiet[: RATE * 6 // 10], said, quiet], dtype=np.float32)
    (at,) = (at for at, event in timed(dictation("zh"), sound) if isinstance(event, Heard))
    assert 0.68 < at - (len(sound) / RATE - 1) < 0.76


@pytest.mark.parametrize(("took", "hearings"), [(0.5, 3), (2.0, 1)])
def test_halts_delay_an_early_hearing_only_on_a_machine_that_cannot_afford_them(
    monkeypatch, took, hearings
):
    clock = SimpleNamespace(perf_counter=count(0, took).__next__)
    monkeypatch.setattr(utterances, "time", clock)
    word = np.concatenate([without_pauses(clip("zh-commands", "调高温度")), silence(0.12)])
    recognizer = typed("調高溫度\n關燈", "zh")
    made = calls(monkeypatch, TypedRecognizer, "hear")
    assert timed(recognizer, np.concatenate([word, word, word, silence(0.06)])) == []
    assert len(made) == hearings


def test_a_number_with_pauses_in_it_stays_whole_though_signing_may_begin():
    part = without_pauses(clip("zh-digits", "零五八"))
    sound = np.concatenate([part, silence(0.15), part, silence(0.6), part, silence(1.3)])
    recognizer = typed(grammar_text("zh-digits"), "zh")
    *partials, (_, final) = timed(recognizer, sound)
    assert all(isinstance(event, Agreed) for _, event in partials)
    assert "".join(words([final])) == "零五八" * 3
    assert play(recognizer, sound, piece=len(sound)) == [final]
    (_, halted), (at, whole) = [(at, event) for at, event in partials if event.likely]
    assert "".join(halted.words) == "零五八" * 2
    assert Heard(whole.likely) == final
    assert at < len(sound) / RATE - 1.3 + 0.5


@pytest.mark.parametrize(
    ("name", "said", "others", "is_open"),
    [
        ("en-sentences", "But what is it", "But what is italic\nBut not that", False),
        ("en-sentences", "But what is it", "But what is it for\nBut not that", True),
        ("zh-commands", "调高温度", "调高温度吧\n不要", True),
    ],
)
def test_only_a_phrase_that_begins_another_waits_for_more(name, said, others, is_open):
    sound = np.concatenate([without_pauses(clip(name, said)), silence(0.55)])
    *_, (_, last) = timed(typed(f"{said}\n{others}", name[:2]), sound)
    assert isinstance(last, Agreed) == is_open
    assert " ".join(words([Heard(last.likely) if is_open else last])) == said


def test_nothing_is_likely_while_a_negation_may_follow():
    sound = np.concatenate([without_pauses(clip("zh-commands", "调高温度")), silence(1.3)])
    *partials, (at, final) = timed(typed("public <s> = 調高溫度 [不行];", "zh"), sound)
    assert [(each.words, each.likely) for _, each in partials[-1:]] == [(("調高溫度",), None)]
    assert words([final]) == ["調高溫度"]
    assert at > len(sound) / RATE - 1.3 + 0.8


@pytest.mark.parametrize(
    ("rule", "said", "only_adds"),
    [
        ("tea [with milk]", "tea", True),
        ("tea [with milk [and no sugar]]", "tea", False),
        ("no tea [please]", "no tea", True),
        ("(one | two | oh)+", "two oh", True),
        ("two [hundred]", "two", False),
        ("twenty [two]", "twenty", False),
        ("20 [two]", "20", False),
        ("two [point two]", "two", False),
        ("two teas [please]", "two teas", True),
    ],
)
def test_a_sequel_may_only_add_or_may_change_the_meaning(rule, said, only_adds):
    grammar, state = Grammar.from_text(f"public <s> = {rule};"), 0
    for word in said.split():
        state = grammar.automaton.arcs[state][word][0]
    sequels = Sequels(grammar.automaton, pronounce(grammar, "en"))
    onward = [(state, word) for word in grammar.automaton.arcs[state]]
    assert sequels.only_add(said.split(), onward) == only_adds


VOICE, ROOM = (0, 0.99), (-45, 0.0)  # dB, and the detector's opinion


@pytest.mark.parametrize(
    ("after_a_word", "quiet"),
    [
        pytest.param([(-40, 0.5), (-45, 0.3), ROOM], 3, id="a detector slow to let go"),
        pytest.param([ROOM] * 4 + [(-15, 0.3)] * 2 + [ROOM], 7, id="a click"),
        pytest.param([ROOM] * 4 + [(-15, 0.3)] * 3 + [ROOM], 1, id="a mumbled word"),
        pytest.param([ROOM] * 4 + [(-40, 0.9), ROOM], 1, id="a faint but clear word"),
        pytest.param([(-5, 0.1)] * 10 + [ROOM], 1, id="a held vowel"),
        pytest.param([(-5, 0.1)] * 30, 14, id="a machine that starts up"),
    ],
)
def test_quiet_is_counted_from_the_last_speech(after_a_word, quiet):
    def chunk(decibels):
        return np.resize(np.float32([1, -1]), CHUNK) * 10 ** (decibels / 20)

    pausing = Pausing(3, True, [chunk(ROOM[0]), chunk(VOICE[0])])
    for decibels, voicing in [VOICE, *after_a_word]:
        pausing.follow(chunk(decibels), voicing)
    assert pausing.quiet == quiet


def test_a_draft_with_a_wrong_word_saves_steps_and_changes_nothing(monkeypatch):
    sound = whisper().encode(clip("en-sentences", "The next day"))
    steps = calls(monkeypatch, Whisper, "decode")

    def transcribe(draft):
        steps.clear()
        tree = TokenTree(whisper(), sound, dictation_prompt(whisper(), "en"))
        paths, _ = beam.search(tree, beam.Unguided(tree), beam.Bounds(1, 0.0, 30), draft)
        return paths[0].tokens, len(steps)

    tokens, unaided = transcribe(())
    again, aided = transcribe([tokens[0], *whisper().vocabulary.encode(" last"), *tokens[2:]])
    assert again == tokens
    assert aided <= 5 < 10 <= unaided


def test_the_faster_products_are_used_only_where_they_are_as_exact(monkeypatch):
    chosen = Wav2Vec2(STORED / "wav2vec2").posteriors(CHIRP)
    monkeypatch.setattr(session, "products_overflow", lambda: True)
    assert Wav2Vec2(STORED / "wav2vec2").posteriors(CHIRP) == pytest.approx(chosen, abs=1e-4)


def test_a_second_thread_changes_no_word_time_or_confidence():
    said, doubled = clip("zh-sentences", "這瓶梅酒"), Whisper(model_folder("small"), threads=2)
    alone, together = (play(Dictation("zh", each), said) for each in (whisper(), doubled))
    assert words(alone)
    assert together == alone


def test_a_halting_speaker_is_not_heard_afresh_at_every_halt(monkeypatch):
    digit = np.concatenate([without_pauses(clip("zh-digits", "七六")), silence(0.45)])
    recognizer = typed(grammar_text("zh-digits"), "zh")
    hearings = calls(monkeypatch, TypedRecognizer, "hear")
    assert "".join(words(play(recognizer, np.tile(digit, 7)))) == "七六" * 7
    assert 2 < len(hearings) < 7
