"""Dictation and glossaries on real speech, with the default models."""

from functools import cache

import numpy as np
import pytest

from recognizer.audio import Audio
from recognizer.dictation import Dictation
from recognizer.errors import RecognizerError
from recognizer.events import Agreed, Heard
from recognizer.glossary import Term
from recognizer.voice import Take
from recognizer.writing import join_words, traditional
from tests.recognizer.many_speakers import (
    RATE,
    babble,
    best_arcs,
    clip,
    clips,
    dictation,
    edits,
    noises,
    play,
    text,
    units,
    whisper,
    without_pauses,
    words,
)

plain = cache(dictation)


def kinds_of_error(events, pairs, language):
    changes, truth = edits(text(events), " ".join(said for _, said in pairs), language)
    return [kind for kind, _, _ in changes], len(truth)


def test_captions_grow_while_the_speaker_goes_on_and_change_nothing_final():
    sound = clip("en-sentences", "The next day")
    *partials, final = play(plain("en"), sound, partials=True)
    assert text([final]) == "The next day, the boy met the old man at noon."
    assert partials
    assert all(isinstance(event, Agreed) for event in partials)
    assert join_words(partials[-1].words).startswith("The next day")
    assert play(plain("en"), sound, piece=len(sound)) == [final]


def test_mandarin_is_traditional_whatever_whisper_writes():
    for said in ("根据新基金法", "创造更多"):
        heard = text(play(plain("zh"), clip("zh-commands", said)))
        assert heard.replace("《", "").startswith(traditional(said))
        assert traditional(heard) == heard


@pytest.mark.parametrize(
    ("language", "said", "asks"),
    [
        ("zh", "妳為什麼要哭", True),
        ("zh", "有一些實際", True),
        ("zh", "他就講得", False),
        ("en", "But what is it", True),
        ("en", "And that's another", False),
    ],
)
def test_questions_are_told_from_statements(language, said, asks):
    heard = text(play(plain(language), clip(f"{language}-sentences", said)))
    assert heard
    assert (heard[-1] in "?？") == asks


@pytest.mark.parametrize("language", ["zh", "en"])
def test_nothing_is_lost_when_speakers_follow_each_other_without_a_pause(language):
    pairs = clips(f"{language}-sentences")[12:20]
    events = play(plain(language), np.concatenate([without_pauses(x) for x, _ in pairs]))
    kinds, total = kinds_of_error(events, pairs, language)
    assert kinds.count("delete") + kinds.count("insert") <= 3
    assert len(kinds) <= 0.15 * total
    starts = [arc.start for arc in best_arcs(events)]
    assert starts == sorted(starts)


def test_a_sentence_that_whisper_passes_over_for_the_next_is_still_heard():
    first, second = (clip("zh-sentences", said) for said in ("這點怎樣", "不常流淚"))
    heard = text(play(plain("zh"), np.concatenate([first, second])))
    assert heard.startswith("這點怎樣")
    assert heard.count("不") == heard.count("眼睛") == 1


def test_one_speaker_who_never_pauses_is_cut_with_no_word_lost_or_doubled():
    pairs = clips("zh-commands")[32:40]
    events = play(plain("zh"), np.concatenate([without_pauses(x) for x, _ in pairs]))
    kinds, total = kinds_of_error(events, pairs, "zh")
    assert len(events) >= 3
    assert all(best_arcs([e])[-1].end - best_arcs([e])[0].start < 10 for e in events)
    assert set(kinds) <= {"replace"}
    assert len(kinds) <= 0.1 * total


def test_what_is_really_said_again_is_written_again():
    sound = np.tile(without_pauses(clip("zh-sentences", "中央與地方")), 3)
    assert units(text(play(plain("zh"), sound)), "zh") == units("中央與地方" * 3, "zh")
    said = "八八六四八五七三"
    heard = text(play(plain("zh"), clip("zh-commands", said)))
    assert edits(heard, said, "zh")[0] == []


def test_noise_gives_no_event():
    for name, noise in noises().items():
        assert play(plain("en"), noise[: 12 * RATE], partials=True) == [], name


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_room_full_of_talk_gives_no_words(language):
    for seed in range(2):
        assert words(play(plain(language), babble(language, 10, 4, seed))) == []


def test_a_doubtful_word_has_rivals_and_a_low_confidence():
    (event,) = play(plain("en"), clip("en-sentences", "Chaney"))
    name, *rest = event.lattice.best_path()
    assert len({arc.word for arc in event.lattice.arcs if arc.source == 0}) > 1
    assert event.lattice.confidence(name) < min(map(event.lattice.confidence, rest[:2]))


def test_a_stream_may_end_at_the_very_moment_of_a_cut():
    stream, talk = plain("zh").open_stream(False), babble("zh", 10, 12)
    for chunk in talk.reshape(-1, 512):
        if events := stream.feed(Audio(chunk, RATE)):
            break
    assert events
    assert words(stream.end()) == []


def test_a_stream_goes_on_after_its_end():
    sound, stream = clip("en-sentences", "But what is it"), plain("en").open_stream(False)
    (first,), (second,) = (stream.feed(Audio(sound, RATE)) + stream.end() for _ in range(2))
    assert isinstance(second, Heard)
    shift = second.lattice.best_path()[0].start - first.lattice.best_path()[0].start
    assert shift == pytest.approx(len(sound) / RATE, abs=0.1)
    assert stream.end() == []


@pytest.mark.parametrize(
    ("language", "terms", "untouched"),
    [
        ("zh", {"抒解": "抒解", "原來這裡": "闲聊", "也必須": "民意"}, "他就講得"),
        ("en", {"Verus": "Verus", "Barmulloch": "Barmulloch", "Chaney": "Chaney"}, "Emma tapped"),
    ],
)
def test_a_glossary_mends_its_terms_and_nothing_else(language, terms, untouched):
    helped, name = dictation(language, [Term(t) for t in terms.values()]), f"{language}-sentences"
    for said, term in terms.items():
        assert traditional(term) not in text(play(plain(language), clip(name, said)))
        assert traditional(term) in words(play(helped, clip(name, said)))
    sound = clip(name, untouched)
    assert text(play(helped, sound)) == text(play(plain(language), sound))


def test_a_term_does_not_respell_an_everyday_word():
    sound = clip("en-sentences", "But what is it")
    assert text(play(dictation("en", [Term("IT"), Term("What")]), sound)) == "But what is it?"
    assert "下面" in text(play(dictation("zh", [Term("麵")]), clip("zh-sentences", "瞭解下面")))


def test_a_term_never_takes_the_place_of_a_negation_that_sounds_like_it():
    heard = text(play(dictation("zh", [Term("部介意")]), clip("zh-sentences", "如果大家")))
    assert "不介意" in heard


@pytest.mark.parametrize(
    ("language", "name", "recorded", "said", "other"),
    [
        ("en", "en-keywords", "computer", "computer", "jarvis"),
        ("zh", "zh-words", "时间", "時間尺度", "他就講得"),
    ],
)
def test_a_recorded_term_need_not_sound_as_it_is_written(language, name, recorded, said, other):
    take = Take.record("Ωμέγα", "", [Audio(clip(name, recorded), RATE)])
    helped = dictation(language, [Term("Ωμέγα", (take,))])
    sounds = clips(name if language == "en" else "zh-sentences")[::-1]
    for beginning, found in (said, True), (other, False):
        sound = next(samples for samples, each in sounds if each.startswith(beginning))
        assert ("Ωμέγα" in text(play(helped, sound))) == found


def test_what_cannot_be_heard_is_refused():
    with pytest.raises(RecognizerError, match="does not know the language 'xx'"):
        Dictation("xx", whisper())
    with pytest.raises(RecognizerError, match=r"'光合作用' cannot be read aloud.*give a recording"):
        dictation("en", [Term("光合作用")])
