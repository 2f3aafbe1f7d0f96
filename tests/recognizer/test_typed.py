"""Typed grammars on real speech, with the default models."""

import numpy as np
import pytest

from recognizer.audio import Audio
from recognizer.errors import RecognizerError
from recognizer.events import Agreed, Heard, Rejected
from recognizer.grammar import Grammar
from recognizer.pronunciation import pronounce
from recognizer.synthesis import speak
from recognizer.typed import TypedRecognizer
from recognizer.utterances import Verdict
from tests.recognizer.many_speakers import (
    NOISY_COFFEE,
    RATE,
    best_arcs,
    clip,
    clips,
    errors,
    grammar_text,
    noises,
    play,
    typed,
    without_pauses,
    words,
)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def of_set(name):
    return typed(grammar_text(name), name[:2])


@pytest.mark.parametrize(
    ("name", "every"),
    [
        ("en-digits", 10),
        (NOISY_COFFEE, 20),
        ("zh-digits", 24),
        ("zh-words", 13),
        ("zh-commands", 14),
    ],
)
def test_strangers_are_understood(name, every):
    results = [(words(play(of_set(name), x)), said) for x, said in clips(name)[::every]]
    wrong, total = np.sum([errors(name, *result) for result in results], axis=0)
    assert wrong <= 0.05 * total, results


@pytest.mark.parametrize("name", ["en-digits", "zh-digits"])
def test_acdp_alone_hears_digits(name):
    alone = typed(grammar_text(name), name[:2], second_pass=False)
    counts = [errors(name, words(play(alone, x)), said) for x, said in clips(name)[-8:]]
    wrong, total = np.sum(counts, axis=0)
    assert wrong <= 0.05 * total


@pytest.mark.parametrize("name", ["en-digits", "zh-words"])
def test_other_sentences_are_rejected_so_that_a_kiosk_can_ask_again(name):
    for samples, _ in clips(f"{name[:2]}-sentences")[1:4]:
        (event,) = play(of_set(name), samples)
        assert isinstance(event, Rejected)
        assert 0 <= event.start < event.end <= len(samples) / RATE + 0.1


def test_noise_gives_no_event_even_though_whisper_hears_thanks_in_it():
    for name, noise in noises().items():
        assert play(of_set("zh-words"), noise[: 12 * RATE], partials=True) == [], name
    assert play(of_set("en-digits"), noises()["kitchen"]) == []


@pytest.mark.parametrize(
    ("language", "said", "grammar"),
    [
        ("zh", "沒有辦法", "有辦法遠端體會現場氣氛"),
        ("zh", "辜負五百萬", "辜負百萬選民的期待"),
        ("zh", "他就講得", "他就講得不清楚"),
        ("en", "Strong passwords", "Strong passwords have to be hard to remember"),
        ("en", "Seventy-one", "Seventy nations have a national American football team"),
        ("zh", "中山路", "中山路一段一百六十四號"),
        ("zh", "算半個", "算八個大人"),
        ("en", "Firefox", "nose\nteeth\nhair"),
    ],
)
def test_a_near_miss_never_loses_a_negation_or_a_number(language, said, grammar):
    events = play(typed(grammar, language), clip(f"{language}-sentences", said))
    assert [type(event) for event in events] == [Rejected]


def test_a_negating_prefix_is_never_lost():
    recognizer = typed("lock the door\nopen the window", "en")
    for said, heard in ("lock the door", "lock the door"), ("unlock the door", ""):
        assert " ".join(words(play(recognizer, speak(said, "en-us", 150).at(RATE)))) == heard


def test_speech_right_after_a_sentence_is_heard_or_rejected_but_never_swallowed():
    first, second = (without_pauses(clip("en-sentences", s)) for s in ("Chaney", "But what"))
    sound = np.concatenate([first, silence(0.6), second])
    listed = "Chaney was married twice\nChaney was married twice in Rome"
    assert [type(event) for event in play(typed(listed, "en"), sound)] == [Rejected]
    events = play(typed(f"{listed}\nBut what is it", "en"), sound)
    assert [words([event])[-1] for event in events] == ["twice", "it"]
    assert best_arcs(events[:1])[-1].end <= len(first) / RATE


def test_phrases_may_have_figures_and_either_script_and_come_back_as_typed():
    phrases = ["設定29度", "設定 30 度", "调高温度！", "打開WiFi", "0977-2285"]
    recognizer = typed("\n".join(phrases), "zh")
    heard = [
        " ".join(words(play(recognizer, clip("zh-commands", said))))
        for said in ("设定二十九度", "设定三十度", "调高温度")
    ]
    assert heard == phrases[:3]
    recognizer = typed("ZIP: 15217\n15217\n1 5 2 2 1\nHow about that check?", "en")
    assert words(play(recognizer, clip("en-digits", "one five two one seven"))) == ["15217"]
    assert words(play(recognizer, clip("en-sentences", "How about")))[-1] == "check?"


def test_a_latin_word_is_heard_inside_mandarin():
    sound = np.concatenate(
        [clip("zh-words", "请问")[:-2_000], clip("en-sentences", "Firefox")[4_000:]]
    )
    recognizer = typed("請問 Firefox\n請問 WiFi\n請問 廁所", "zh")
    assert words(play(recognizer, sound)) == ["請問", "Firefox"]


def test_words_that_sound_alike_share_the_confidence():
    (event,) = play(typed("藥\n要\n水", "zh"), clip("zh-words", "药"))
    shares = {arc.word: arc.posterior for arc in event.lattice.arcs}
    assert min(shares["藥"], shares["要"]) > 0.05
    assert sum(shares.values()) <= 1


def test_weights_decide_between_words_that_sound_alike():
    sound = clip("zh-words", "药")
    for grammar, word in ("/99/ 藥 | /1/ 要", "藥"), ("/1/ 藥 | /99/ 要", "要"):
        assert words(play(typed(f"public <s> = {grammar};", "zh"), sound)) == [word]


def test_times_are_the_streams_whatever_the_pieces_level_and_rate():
    sound = np.concatenate([silence(3), clip("en-digits", "one five two one seven"), silence(1)])
    recognizer = of_set("en-digits")
    events = play(recognizer, sound, piece=len(sound))
    assert play(recognizer, sound, piece=333) == events
    arcs = best_arcs(events)
    times = [time for arc in arcs for time in (arc.start, arc.end)]
    assert times == sorted(times)
    assert 3.3 < times[0] < 3.8
    assert times[-1] < len(sound) / RATE - 0.9

    stream = recognizer.open_stream()
    faint = Audio(Audio(sound / 100, RATE).at(44_100), 44_100)
    other = best_arcs(stream.feed(faint) + stream.end())
    assert [(a.word, pytest.approx(a.start, abs=0.1)) for a in arcs] == [
        (a.word, a.start) for a in other
    ]


def test_a_sentence_waits_for_its_end_and_shows_its_words_meanwhile():
    order = clips("en-coffee")[2][0]
    said = best_arcs(play(of_set("en-coffee"), order))
    halt = round(next(arc.end for arc in said if arc.word == "shot") * RATE)
    halting = np.concatenate([order[:halt], silence(1.1), order[halt:]])
    *partials, final = play(of_set("en-coffee"), halting, partials=True)
    assert words([final]) == [arc.word for arc in said]
    assert partials
    assert all(isinstance(event, Agreed) for event in partials)
    assert list(partials[-1].words) == words([final])[: len(partials[-1].words)]


def test_a_short_word_after_a_long_quiet_is_not_missed():
    hum = noises()["hum"] / 10
    sound = hum[: 40 * RATE].copy()
    digits = clips("zh-single-digits")[:30:5]
    for number, (samples, _) in enumerate(digits):
        sound[(20 + 3 * number) * RATE :][: len(samples)] += samples / np.abs(samples).max() / 3
    arcs = best_arcs(play(of_set("zh-digits"), sound))
    assert [round(arc.start) for arc in arcs] == list(range(20, 38, 3))


def test_a_string_that_never_pauses_is_cut_between_words():
    strings = clips("zh-digits")[-15:]
    events = play(of_set("zh-digits"), np.concatenate([samples for samples, _ in strings]))
    assert [type(event) for event in events] == [Heard, Heard]
    wrong, total = errors("zh-digits", words(events), "".join(said for _, said in strings))
    assert wrong <= 0.05 * total


@pytest.mark.parametrize(
    ("text", "language", "message"),
    [
        ("yes\n謝謝", "en", "grammar:2: '謝謝' cannot be read aloud in 'en'"),
        ("好\nспасибо", "zh", "grammar:2: 'спасибо' cannot be read aloud"),
        ("public <s> = (tea | milk) ?;", "en", "is punctuation on its own"),
        ("好" * 101, "zh", "too long to say"),
    ],
)
def test_a_word_that_could_never_be_heard_is_refused(text, language, message):
    with pytest.raises(RecognizerError, match=message):
        pronounce(Grammar.from_text(text), language)


def test_a_live_microphones_offset_does_not_reach_the_ears(monkeypatch):
    heard = []
    monkeypatch.setattr(TypedRecognizer, "hear", lambda _, said: heard.append(said) or Verdict([]))
    for sound, _ in clips("zh-digits")[35:56:5]:
        quiet = sound * np.float32(0.05 / abs(sound).max())
        heard.clear()
        for offset in np.float32([0, 0.1]):
            play(of_set("zh-digits"), quiet + offset)
        plain, shifted = heard
        np.testing.assert_allclose(shifted.samples, plain.samples, atol=0.001)
