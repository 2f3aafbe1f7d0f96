"""The recogniser's behaviour, on synthetic words."""

import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognizer.audio import Audio
from recognizer.errors import RecognizerError
from recognizer.events import Agreed, Heard, Rejected
from recognizer.grammar import Grammar
from recognizer.search import Settings
from recognizer.stream import Recognizer
from recognizer.voice import Take, Voice
from tests.recognizer import tunes
from tests.recognizer.recordings import play, words_in
from tests.recognizer.tunes import RATE, say

WORDS = list(tunes.FORMANTS)


@cache
def recognizer(rule=None, length=None, **chosen):
    grammar = rule and Grammar.from_jsgf(f"public <s> = {rule};")
    return Recognizer(tunes.voice(), grammar, Settings(**chosen), length)


def outcomes(events):
    return [type(event) for event in events if not isinstance(event, Agreed)]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), st.integers(50, 9_000))
def test_the_size_of_the_pieces_changes_nothing(words, piece):
    sound = say(*words, 0.8, "open")
    events = play(recognizer(), sound, piece)
    assert events == play(recognizer(), sound)
    assert words_in(events) == [*words, "open"]


@pytest.mark.parametrize("realign", [True, False])
@pytest.mark.parametrize("starts", [1, 2, 3])
def test_words_come_with_their_times(starts, realign):
    events = play(recognizer(starts=starts, realign=realign), say("rise", "rise", 0.2, "shut"))
    path = events[-1].lattice.best_path()
    assert [arc.word for arc in path] == ["rise", "rise", "shut"]
    times = [(arc.start, arc.end) for arc in path]
    np.testing.assert_allclose(times, [(0.5, 0.94), (0.94, 1.38), (1.58, 2.02)], atol=0.08)


def test_a_pause_ends_a_sentence_without_being_told():
    assert words_in(recognizer().open_stream().feed(say("rise", "fall", 0.4))) == ["rise", "fall"]


def test_a_pause_inside_an_unfinished_sentence_is_waited_out():
    events = play(recognizer("rise fall"), say("rise", 1.0, "fall"))
    assert (outcomes(events), words_in(events)) == ([Heard], ["rise", "fall"])


@pytest.mark.parametrize(
    "said", [["rise"], ["rise", "open"], ["rise", "shut", "fall"], ["rise", "fall", "fall"]]
)
def test_speech_outside_the_grammar_is_rejected_not_forced(said):
    events = recognizer("rise fall").open_stream().feed(say(*said, 2.0))
    assert outcomes(events) == [Rejected]


def test_a_stream_goes_on_after_end_and_at_another_rate():
    stream, first, second = recognizer().open_stream(), say("rise"), say("fall")
    events = stream.feed(first) + stream.end() + stream.end()
    events += stream.feed(Audio(second.at(44_100), 44_100)) + stream.end()
    assert words_in(events) == ["rise", "fall"]
    assert events[-1].lattice.best_path()[0].start == pytest.approx(first.seconds + 0.5, abs=0.08)


def test_weights_decide_between_words_that_sound_alike():
    takes = [
        Take.record(w, "", [say("rise", seconds=s)]) for w, s in [("two", 0.4), ("too", 0.401)]
    ]
    voice = Voice.of(takes, tunes.voice("fall").takes)
    for rule, winner in [("/9/ two | /1/ too", "two"), ("/1/ two | /9/ too", "too")]:
        grammar = Grammar.from_jsgf(f"public <s> = fall ({rule}) fall;")
        lattice = play(Recognizer(voice, grammar), say("fall", "rise", "fall"))[-1].lattice
        first, middle, _ = lattice.best_path()
        assert middle.word == winner
        assert lattice.confidence(middle) == pytest.approx(0.9, abs=0.06)
        assert lattice.confidence(first) == pytest.approx(1)
        path_cost = sum(arc.cost for arc in lattice.best_path())
        assert math.exp(-path_cost) == pytest.approx(middle.posterior)


def test_a_recorded_phrase_stands_for_its_words():
    grammar = Grammar.from_jsgf("public <s> = (Rise Fall | open)+;")
    events = play(
        Recognizer(tunes.voice("rise fall", "open"), grammar), say("open", "rise", "fall")
    )
    assert words_in(events) == ["open", "Rise", "Fall"]


def test_a_voice_answers_to_either_chinese_script_and_any_spacing():
    takes = [Take.record(t, "", [say(w)]) for t, w in [("老师", "rise"), ("谢 谢!", "fall")]]
    grammar = Grammar.from_jsgf("public <s> = 謝謝 老 師;")
    assert words_in(play(Recognizer(Voice.of(takes), grammar), say("fall", "rise"))) == [
        "謝謝",
        "老",
        "師",
    ]


def test_a_grammar_word_that_was_never_recorded_is_named():
    grammar = Grammar.from_jsgf("public <s> = rise |\n not fall;", "g")
    with pytest.raises(RecognizerError, match="g:2: the voice has no recording of 'not'"):
        Recognizer(tunes.voice(), grammar)


def test_known_length():
    assert words_in(play(recognizer(length=2), say("rise", 0.8, "rise"))) == ["rise", "rise"]
    assert outcomes(play(recognizer(length=2), say("rise", "fall", "open"))) == [Rejected]


def test_spotting_passes_over_other_words():
    spotter = Recognizer(tunes.voice("rise"), settings=Settings(spot=True))
    events = play(spotter, say("fall", "rise", "open", "shut", 1.0, "fall"))
    assert (outcomes(events), words_in(events)) == ([Heard], ["rise"])


def test_speech_that_never_pauses_is_cut_with_no_word_lost_or_doubled():
    words = list(np.random.default_rng(0).choice(WORDS, 150))
    pairs = "((rise | fall | open | shut) (rise | fall | open | shut))+"
    events = play(recognizer(pairs), say(*words), RATE)
    assert words_in(events) == words
    assert outcomes(events).count(Heard) >= 3


def noise(kind, seconds):
    time = np.arange(seconds * RATE) / RATE
    hiss = np.random.default_rng(1).normal(0, 0.02, len(time))
    hum = sum(0.1 / n * np.sin(2 * np.pi * 60 * n * time) for n in (1, 2, 3, 5))
    return {"zeros": 0 * time, "hiss": hiss, "hum": hum}[kind].astype(np.float32)


@pytest.mark.parametrize("kind", ["zeros", "hiss", "hum"])
def test_steady_noise_gives_no_event(kind):
    sound = np.concatenate([noise("zeros", 1), noise(kind, 60), noise("zeros", 1)])
    assert play(recognizer(), Audio(sound, RATE)) == []


def test_the_floor_follows_a_room_that_grows_louder():
    sentence = say("rise", "fall", 0.6).samples
    fan = noise("hiss", 8) / 15
    fan[-len(sentence) :] += sentence
    events = recognizer().open_stream().feed(Audio(np.concatenate([sentence, fan]), RATE))
    assert words_in(events) == ["rise", "fall"] * 2


def test_a_murmur_that_hides_the_pause_does_not_hold_back_the_words():
    murmur = noise("hiss", 4) / 60 * (np.arange(4 * RATE) % 4_000 < 2_000)
    sound = Audio(
        np.concatenate([say("rise", "fall").samples, murmur + noise("hiss", 4)[::-1] / 200]), RATE
    )
    assert words_in(recognizer().open_stream().feed(sound)) == ["rise", "fall"]


def test_each_word_is_reported_as_the_grammar_has_it_there():
    assert words_in(play(recognizer("rise? | fall Rise"), say("fall", "rise"))) == ["fall", "Rise"]


def test_characters_with_one_simplified_form_stay_apart():
    dry, do = (
        Take.record(text, "", [say(word)]) for text, word in [("乾", "rise"), ("幹", "fall")]
    )
    assert words_in(play(Recognizer(Voice.of([dry, do])), say("fall", "rise"))) == ["幹", "乾"]
    with pytest.raises(RecognizerError, match="no recording of '幹'"):
        Recognizer(Voice.of([dry]), Grammar.from_jsgf("public <s> = 幹;"))


def test_a_pause_within_a_recorded_phrase_does_not_end_it():
    voice = Voice.of([Take.record("good day", "", [say("rise", 0.7, "fall")])])
    assert words_in(play(Recognizer(voice), say("rise", 0.8, "fall"))) == ["good", "day"]


def test_a_voice_of_one_word_hears_nothing_in_the_quiet_after_it():
    stream = Recognizer(tunes.voice("rise")).open_stream()
    assert words_in(stream.feed(say("rise", 1.0))) == ["rise"]
