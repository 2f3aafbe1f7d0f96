"""A short last word after a break, which Whisper leaves out, may be a "not"."""

import numpy as np
import pytest

from recognizer.events import Heard, Rejected
from tests.benchmarks.late_words import late_word, trimmed, with_word
from tests.recognizer.many_speakers import clip, clips, dictation, play, text, typed


def softly_after_a_break(sentence, word):
    takes = {said: trimmed(samples) for samples, said in clips("zh-words")}
    said = np.concatenate([takes[each] for each in sentence.split()])
    return with_word(said, takes[word], 0.4, 0.4)[0]


@pytest.mark.parametrize("word", ["不", "三"])
def test_a_grammar_rejects_a_sentence_that_leaves_it_unexplained(word):
    events = play(typed("我明天去學校\n關燈", "zh"), softly_after_a_break("我 明天 去 学校", word))
    assert list(map(type, events)) == [Rejected]


@pytest.mark.parametrize("word", ["不", "三"])
def test_dictation_keeps_a_negation_or_a_number(word):
    events = play(dictation("zh"), softly_after_a_break("他 想 喝 咖啡", word))
    assert text(events) == f"他想喝咖啡{word}"


def test_dictation_makes_up_no_word_for_what_it_cannot_make_out():
    clipped = late_word("en-digits", 10)  # a "six" that has lost its hiss
    sound, _ = with_word(clip("en-sentences", "Then whose"), clipped, 0.3, 1)
    assert list(map(type, play(dictation("en"), sound))) == [Heard, Rejected]
