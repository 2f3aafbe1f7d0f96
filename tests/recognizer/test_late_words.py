"""A short last word after a break, which Whisper leaves out, may be a "not"."""

import numpy as np
import pytest

from recognizer.events import Heard, Rejected
from tests.benchmarks.late_words import late_word, recognizer_for, trimmed, with_word
from tests.benchmarks.latency import chosen_clips
from tests.recognizer.many_speakers import RATE, clip, clips, dictation, noises, play, text, typed


def softly_after_a_break(sentence, word):
    takes = {said: trimmed(samples) for samples, said in clips("zh-words")}
    said = np.concatenate([takes[each] for each in sentence.split()])
    return with_word(said, takes[word], 0.4, 0.4)[0]


@pytest.mark.parametrize("word", ["不", "三"])
def test_a_grammar_rejects_a_sentence_that_leaves_it_unexplained(word):
    events = play(typed("我明天去學校\n關燈", "zh"), softly_after_a_break("我 明天 去 学校", word))
    assert list(map(type, events)) == [Rejected]


@pytest.mark.parametrize("number", [2, 10, 12])
def test_a_not_after_the_pause_is_rejected_by_itself_rather_than_passed_over(number):
    samples, _ = chosen_clips("zh-commands", tuning=True)[number]
    sound, start = with_word(samples, late_word("zh-commands", number), 0.7, 1)
    heard, late = play(recognizer_for("zh-commands"), sound)
    assert (type(heard), type(late)) == (Heard, Rejected)
    assert late.start == pytest.approx(start, abs=0.2)


def test_clatter_after_a_sentence_is_not_taken_for_a_word():
    for number, (samples, _) in enumerate(chosen_clips("zh-commands", tuning=True)[:3]):
        sound = np.pad(samples, (0, 3 * RATE))
        kitchen = np.resize(np.roll(noises()["kitchen"], -number * RATE), len(sound))
        sound += kitchen * (0.3 * trimmed(samples).std() / kitchen.std())
        assert list(map(type, play(recognizer_for("zh-commands"), sound))) == [Heard]


@pytest.mark.parametrize("word", ["不", "三"])
def test_dictation_keeps_a_negation_or_a_number(word):
    events = play(dictation("zh"), softly_after_a_break("他 想 喝 咖啡", word))
    assert text(events) == f"他想喝咖啡{word}"


def test_dictation_makes_up_no_word_for_what_it_cannot_make_out():
    clipped = late_word("en-digits", 10)  # a "six" that has lost its hiss
    sound, _ = with_word(clip("en-sentences", "Then whose"), clipped, 0.3, 1)
    assert list(map(type, play(dictation("en"), sound))) == [Heard, Rejected]
