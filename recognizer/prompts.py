"""What Whisper is told was said before, which sets its vocabulary and its way of writing."""

import random
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from recognizer.automaton import Automaton
from recognizer.models.spectrogram import RATE
from recognizer.models.token_tree import Prompt
from recognizer.models.whisper import Floats, Whisper
from recognizer.pronunciation import Pronunciations
from recognizer.readings import Reading
from recognizer.synthesis import speak
from recognizer.writing import join_words

_GRAMMAR_TOKENS = 40
_TERMS_TOKENS = 150
_STOPPING = 0.25  # the chance that an example ends where it may
_MAX_EXAMPLES, _MAX_WORDS = 50, 60


def grammar_prompt(whisper: Whisper, automaton: Automaton, sayings: Pronunciations) -> Prompt:
    """A few of the grammar's sentences. Figures are forbidden, as they hide how they were said."""
    vocabulary, language = whisper.vocabulary, sayings.language
    chance, used, text = random.Random(0), Counter[str](), ""
    for _ in range(_MAX_EXAMPLES):
        words = _example(automaton, chance, used)
        longer = text + written([sayings.readings[word][0] for word in words], language)
        if len(vocabulary.encode(longer)) <= _GRAMMAR_TOKENS:
            text = longer
        if len(used) == len(sayings.readings) and min(used.values()) >= 2:
            break
    # Whisper writes a lone Mandarin syllable as an English word, if it may.
    has_latin = any(item.isascii() for ways in sayings.readings.values() for item in ways[0])
    unwanted = re.compile(rb"[0-9]" if has_latin else rb"[0-9A-Za-z]")
    figures = [n for n, piece in enumerate(vocabulary.pieces) if unwanted.search(piece)]
    forbidden = np.array(whisper.suppressed + figures)
    return Prompt(_run_once(whisper, text), vocabulary.task(language), forbidden)


def dictation_prompt(whisper: Whisper, language: str) -> Prompt:
    """No context: each that was tried added errors, and an earlier clause can be repeated."""
    return Prompt(whisper.no_past, whisper.vocabulary.task(language), np.array(whisper.suppressed))


def terms_prompt(whisper: Whisper, language: str, terms: Sequence[str], plain: Prompt) -> Prompt:
    """As if the terms had just been mentioned."""
    text = "、".join(terms) + "。" if language == "zh" else " " + ", ".join(terms) + "."
    context = whisper.vocabulary.context(text)[:_TERMS_TOKENS]
    return Prompt(whisper.no_past, context + plain.tokens, plain.forbidden)


def _run_once(whisper: Whisper, text: str) -> list[Floats]:
    """A prompt hardly depends on the sound, so a made-up one serves for every utterance."""
    if not (context := whisper.vocabulary.context(text)):
        return whisper.no_past
    sound = whisper.encode(speak("Good morning, please open your books.", "en-us").at(RATE))
    causal = np.tri(len(context), dtype=np.bool_)
    return whisper.decode(sound, whisper.no_past, context, causal, [0])[2]


def written(sentence: list[Reading], language: str) -> str:
    """As Whisper would write it."""
    text = join_words([item for reading in sentence for item in reading])
    if language == "zh":
        return f"{text}。"
    return " " + re.sub(r"^.|\bi\b", lambda letter: letter[0].upper(), text) + "."


def _example(automaton: Automaton, chance: random.Random, used: Counter[str]) -> list[str]:
    state, words = 0, list[str]()
    while automaton.arcs[state] and len(words) < _MAX_WORDS:
        if words and state in automaton.finals and chance.random() < _STOPPING:
            break
        words.append(min(automaton.arcs[state], key=lambda word: (used[word], chance.random())))
        used[words[-1]] += 1
        state = automaton.arcs[state][words[-1]][0]
    return words
