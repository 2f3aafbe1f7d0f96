import math
from collections import defaultdict
from functools import cache

import numpy as np
import pytest

from recognizer.audio import Audio
from recognizer.events import Agreed, Heard
from recognizer.grammar import Grammar
from recognizer.search import Settings
from recognizer.stream import Recognizer
from recognizer.voice import Voice
from tests.recognizer import references
from tests.recognizer.recordings import (
    DIGITS,
    RATE,
    SPEAKERS,
    digit_takes,
    join,
    load,
    play,
    recordings,
    strings,
    voice_of,
    word_errors,
    words_in,
)
from tests.shared_data import shared


@cache
def enrolled(speaker):
    return voice_of(digit_takes(speaker, range(3)))


@cache
def recognizer(speaker):
    return Recognizer(enrolled(speaker))


def spoken(speaker, count):
    return strings(digit_takes(speaker, range(3, 10)), count)


def test_joined_digits_are_heard_as_well_as_by_exact_dp():
    ours = exact = words = 0
    for speaker in SPEAKERS:
        for said, sound in spoken(speaker, 40):
            _, best = references.one_pass(
                *references.listen(recognizer(speaker), sound), Settings().word_cost
            )
            ours += word_errors(said, words_in(play(recognizer(speaker), sound)))
            exact += word_errors(said, best)
            words += len(said)
    assert ours / words <= 0.03
    assert (ours - exact) / words <= 0.005


def test_the_two_exact_searches_agree():
    automaton = recognizer("theo").grammar.automaton
    for _, sound in spoken("theo", 3):
        given = references.listen(recognizer("theo"), sound)
        two_level = references.two_level(*given, automaton.arcs, automaton.finals, 450)
        assert two_level == references.one_pass(*given, 450)


def test_under_a_weighted_grammar_the_search_finds_what_two_level_dp_does():
    low, high = " | ".join(DIGITS[:5]), " | ".join(DIGITS[5:])
    grammar = Grammar.from_jsgf(f"public <s> = <d> <d> <d>+; <d> = /1/ ({low}) | /5/ ({high});")
    held = Recognizer(enrolled("jackson"), grammar)
    for _, sound in spoken("jackson", 10):
        given = references.listen(held, sound)
        _, best = references.two_level(
            *given, grammar.automaton.arcs, grammar.automaton.finals, 450
        )
        assert words_in(play(held, sound)) == best


def test_agreed_words_come_early_and_are_never_taken_back():
    early = total = 0
    for speaker in SPEAKERS:
        for _, sound in spoken(speaker, 15):
            agreed = ()
            for event in play(recognizer(speaker), sound):
                words = event.words if isinstance(event, Agreed) else tuple(words_in([event]))
                assert words[: len(agreed)] == agreed or not words
                if not isinstance(event, Agreed):
                    early, total, words = early + len(agreed), total + len(words), ()
                agreed = words
    assert early > 0.4 * total


def test_a_lattice_is_a_distribution_over_different_sentences():
    sizes = []
    for _, sound in spoken("nicolas", 20):
        for lattice in (
            e.lattice for e in play(recognizer("nicolas"), sound) if isinstance(e, Heard)
        ):
            paths = defaultdict(list, {0: [()]})
            for arc in lattice.arcs:
                assert paths[arc.source]
                assert arc.source < arc.target
                paths[arc.target] += [(*path, arc) for path in paths[arc.source]]
            shares = {p: math.exp(-sum(a.cost for a in p)) for p in paths[lattice.final]}
            assert sum(shares.values()) == pytest.approx(1)
            assert len({tuple(arc.word for arc in path) for path in shares}) == len(shares)
            for arc in lattice.arcs:
                assert arc.posterior == pytest.approx(sum(s for p, s in shares.items() if arc in p))
            sizes.append(len(shares))
    assert np.median(sizes) > 2


@pytest.mark.parametrize("gain", [0.01, 1, 4])
@pytest.mark.parametrize("rate", [8_000, 16_000, 44_100, 48_000])
def test_rate_and_volume_do_not_change_the_words(rate, gain):
    said, sound = spoken("jackson", 1)[0]
    changed = Audio((gain * sound.at(rate)).clip(-1, 1), rate)
    assert words_in(play(recognizer("jackson"), changed)) == said


@pytest.mark.parametrize("gap", [0.05, 0.3, 1.0])
def test_digital_silence_between_words_loses_none(gap):
    errors = 0
    for speaker in SPEAKERS:
        heard = words_in(play(recognizer(speaker), join(digit_takes(speaker, [3, 4]), gap)))
        errors += word_errors([r.text for r in digit_takes(speaker, [3, 4])], heard)
    assert errors <= 4  # of 120


def test_noise_and_strangers_sentences_give_no_words():
    noises = [load(path)[: 60 * RATE] for path in shared("speech/noise").iterdir()]
    for samples in noises + [r.samples for r in recordings("en-sentences")]:
        assert words_in(play(recognizer("george"), Audio(samples, RATE))) == []


def test_keywords_are_spotted_among_other_digits():
    errors = keywords = 0
    for speaker in SPEAKERS:
        takes = (r for r in digit_takes(speaker, range(3)) if r.text in {"seven", "zero"})
        spotter = Recognizer(voice_of(takes), settings=Settings(spot=True))
        for said, sound in spoken(speaker, 20):
            wanted = [word for word in said if word in {"seven", "zero"}]
            errors += word_errors(wanted, words_in(play(spotter, sound)))
            keywords += len(wanted)
    assert errors <= 0.25 * keywords


def test_a_breath_before_a_word_does_not_get_it_rejected():
    takes = recordings("zh-words")
    own = Recognizer(voice_of(takes))
    assert [words_in(play(own, join([r]))) for r in takes] == [[r.text] for r in takes]


@pytest.mark.parametrize(("gain", "hiss"), [(1, 1e-5), (0.5, 1e-5), (0.3, 1e-5), (1, 0.01)])
def test_a_soft_not_that_was_never_enrolled_is_never_passed_over(gain, hiss):
    takes = {take.text: take for take in voice_of(recordings("zh-words")).takes}
    sounds = {text: take.pcm[take.start : take.stop] / 40_000 for text, take in takes.items()}
    without = Recognizer(Voice.of(take for text, take in takes.items() if text != "不"))
    for verb in "想要去来吃喝买看":
        said = np.pad(np.concatenate([sounds["我"], gain * sounds["不"], sounds[verb]]), 16_000)
        said += np.random.default_rng(0).normal(0, hiss, len(said))
        events = play(without, Audio(said.astype(np.float32), 16_000))
        assert events
        assert words_in(events) != ["我", verb]


def test_a_microphones_offset_changes_no_word():
    for _, sound in spoken("theo", 10):
        shifted = Audio(sound.samples + np.float32(0.05), RATE)
        plain = words_in(play(recognizer("theo"), sound))
        assert words_in(play(recognizer("theo"), shifted)) == plain
