"""Lattices from each recogniser in recorded noise, with the sentences that were said."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np

from recognizer.audio import Audio
from recognizer.dictation import Dictation
from recognizer.events import Heard
from recognizer.grammar import Grammar
from recognizer.stream import Recognizer
from recognizer.syllable_ear import SyllableEar
from recognizer.syllable_table import load_table
from recognizer.synthesis import speak
from recognizer.typed import TypedRecognizer
from recognizer.voice import Take, Voice
from tests.recognizer.many_speakers import RATE, clips, ear, noises, play, whisper
from tests.speech_models import TEMPLATES
from translator.built_in import built_in_pairs
from translator.languages import language_for
from translator.questions import asker

WHISPER = "base"
_DRAWS = 3  # of noise for each sentence, where recognition is cheap
_ENGLISH_WORDS = 400
_HELD_OUT = 4  # one in so many of the English pairs that those words can say


def in_noise(speech, decibels, seed):
    """One of the six recordings, at the ratio of the loudest 2,048 samples of each."""
    chance, speech = np.random.default_rng(seed), np.pad(speech, RATE // 2)
    noise = noises()[chance.choice(["kitchen", *(f"noise{n}" for n in range(1, 6))])]
    noise = noise[chance.integers(len(noise) - len(speech)) :][: len(speech)]
    loudest = [np.convolve(x[::8] ** 2, np.ones(256)).max() for x in (speech, noise)]
    mixed = speech + noise * np.sqrt(loudest[0] / loudest[1] / 10 ** (decibels / 10))
    return (mixed / max(1, np.abs(mixed).max())).astype(np.float32)


def heard(recognizer, spoken, decibels):
    """For each pair of samples and text, the text and the lattices of its utterances."""
    events = (play(recognizer, in_noise(x, decibels, n)) for n, (x, _) in enumerate(spoken))
    return [
        (text, [event.lattice for event in each if isinstance(event, Heard)])
        for each, (_, text) in zip(events, spoken, strict=True)
    ]


@cache
def mandarin_takes():
    return [Take.record(word, "-", [Audio(x, RATE)]) for x, word in clips("zh-words")]


def joined_mandarin(shuffled=False):
    """Model-written sentences that are in no pair, from one real take of each word.

    `shuffled` deals the same words out at random, so that context can only mislead.
    """
    fold, chance = language_for("zh").fold, np.random.default_rng(0)
    trained = {fold(re.sub(r"\W", "", text)) for text, _ in built_in_pairs("zh")}
    sounds = {t.text: t.pcm[t.start : t.stop].astype(np.float32) / 32_768 for t in mandarin_takes()}
    lines = Path(__file__).with_name("lattice_sentences.txt").read_text("utf-8").splitlines()
    spoken, dealt = [], iter(np.random.default_rng(1).permutation(" ".join(lines).split()).tolist())
    for words in map(str.split, lines):
        words = [next(dealt) for _ in words] if shuffled else words
        if fold("".join(words)) not in trained:
            # Played up to 10% faster or slower, so that no word is its own template.
            rates = 400 * chance.integers(36, 45, len(words))
            parts = [Audio(sounds[w], int(r)).at(RATE) for w, r in zip(words, rates, strict=True)]
            spoken.append((np.concatenate(parts), "".join(words)))
    return spoken


def enrolled_mandarin(decibels, shuffled=False):
    recognizer = Recognizer(Voice.of(mandarin_takes()))
    return heard(recognizer, joined_mandarin(shuffled) * _DRAWS, decibels)


def typed_mandarin(decibels, shuffled=False):
    grammar, model = Grammar.any_of(take.text for take in mandarin_takes()), whisper(WHISPER)
    recognizer = TypedRecognizer(grammar, "zh", model, SyllableEar(load_table(model, TEMPLATES)))
    return heard(recognizer, joined_mandarin(shuffled), decibels)


@cache
def english_split():
    """The commonest words, some built-in sentences that need no other, and the other pairs."""
    pairs = built_in_pairs("en")
    words = [tuple(re.findall(r"[\w']+", text)) for text, _ in pairs]
    uses = Counter(word.lower() for each in words for word in each)
    common = {word for word, _ in uses.most_common(_ENGLISH_WORDS) if not re.search(r"\d", word)}
    lower = [tuple(word.lower() for word in each) for each in words]
    held = list(dict.fromkeys(each for each in lower if common.issuperset(each)))[::_HELD_OUT]
    rest = [pair for pair, each in zip(pairs, lower, strict=True) if each not in held]
    return sorted(common), held, rest


def enrolled_english(decibels):
    """espeak-ng enrols single words, and says whole sentences faster and with more melody."""
    words, held, _ = english_split()
    voice = Voice.of(Take.record(word, "-", [speak(word, "en-us", 175)]) for word in words)
    texts = map(" ".join, held)
    spoken = [(speak(text, "en-us", 150, lively=True).at(RATE), text) for text in texts]
    return heard(Recognizer(voice), spoken * _DRAWS, decibels)


def dictated(language, decibels, joined=False):
    own_ear = ear(language) if language == "en" else None
    recognizer = Dictation(language, whisper(WHISPER), own_ear, (), asker(language))
    spoken = joined_mandarin() if joined else clips(f"{language}-sentences")
    return heard(recognizer, spoken, decibels)
