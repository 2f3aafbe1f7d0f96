"""The shared speech sets at 16 kHz, the neural recognisers, and how their results are scored."""

import json
import re
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from recognizer.audio import Audio, read_blocks
from recognizer.dictation import Dictation
from recognizer.events import Heard
from recognizer.grammar import Grammar
from recognizer.letter_ear import LetterEar
from recognizer.models.wav2vec2 import Wav2Vec2
from recognizer.models.whisper import Whisper
from recognizer.readings import pieces
from recognizer.spelling import simplified
from recognizer.syllable_ear import SyllableEar
from recognizer.syllable_table import load_table
from recognizer.typed import TypedRecognizer
from recognizer.writing import join_words
from streamer.models.names import DEFAULT_WAV2VEC2
from tests.shared_data import shared
from tests.speech_models import TEMPLATES, model_folder
from translator.questions import asker

RATE = 16_000
NOISY_COFFEE = "en-coffee at 6 dB"


@cache
def whisper(size="small"):
    return Whisper(model_folder(size))


@cache
def wav2vec2():
    return Wav2Vec2(model_folder(DEFAULT_WAV2VEC2))


@cache
def ear(language):
    if language == "en":
        return LetterEar(wav2vec2())
    return SyllableEar(load_table(whisper(), TEMPLATES))


@cache
def typed(text, language, second_pass=True):
    return TypedRecognizer(Grammar.from_text(text), language, whisper(), ear(language), second_pass)


def dictation(language, terms=()):
    needs_ear = terms or language == "en"
    return Dictation(
        language, whisper(), ear(language) if needs_ear else None, terms, asker(language)
    )


def load(path):
    blocks = list(read_blocks(path))
    return Audio(np.concatenate([block.samples for block in blocks]), blocks[0].rate).at(RATE)


@cache
def clips(name):
    """Pairs of samples and transcript."""
    if name == NOISY_COFFEE:
        return [(in_kitchen(x, 6, n), text) for n, (x, text) in enumerate(clips("en-coffee"))]
    folder = shared(f"speech/{name}")
    lines = (folder / "transcripts.tsv").read_text(encoding="utf-8").splitlines()
    return [(load(folder / file), text) for file, _, text in (s.split("\t") for s in lines)]


def clip(name, beginning):
    return next(samples for samples, text in clips(name) if text.startswith(beginning))


def grammar_text(name):
    """The set's own grammar, or else the list of its transcripts."""
    path = shared(f"speech/{name.split()[0]}") / "grammar.jsgf"
    if path.exists():
        return path.read_text(encoding="utf-8")
    return "\n".join(text.replace('"', "") for _, text in clips(name))


@cache
def noises():
    """A minute of each."""
    seconds = np.arange(60 * RATE) / RATE
    made = {
        "zeros": 0 * seconds,
        "hiss": np.random.default_rng(0).normal(0, 0.03, len(seconds)),
        "hum": sum(np.sin(2 * np.pi * 60 * n * seconds) / n for n in range(1, 9)) / 20,
    }
    files = sorted(shared("speech/noise").glob("*.flac"))
    found = {path.stem: np.resize(load(path), len(seconds)) for path in files}
    return {name: samples.astype(np.float32) for name, samples in (made | found).items()}


def babble(language, voices, seconds, seed=0):
    """That many people, all talking at once."""
    chance, pool = np.random.default_rng(seed), clips(f"{language}-sentences")
    picks = (chance.choice(len(pool), 2 + seconds) for _ in range(voices))
    talks = (np.concatenate([without_pauses(pool[n][0]) for n in each]) for each in picks)
    return sum(talk[: seconds * RATE] for talk in talks) / voices


def in_kitchen(speech, decibels, seed):
    """The ratio is that of the loudest 2,048 samples of each."""
    kitchen = noises()["kitchen"]
    noise = kitchen[np.random.default_rng(seed).integers(len(kitchen) - len(speech)) :]
    noise = noise[: len(speech)]
    loudest = [
        np.square(x[: len(x) // 2048 * 2048]).reshape(-1, 2048).sum(axis=1).max()
        for x in (speech, noise)
    ]
    mixed = speech + noise * np.sqrt(loudest[0] / loudest[1] / 10 ** (decibels / 10))
    return (mixed / max(1, np.abs(mixed).max())).astype(np.float32)


def without_pauses(samples):
    """With every stretch 27 dB below the peak taken out, and at one level."""
    frames = samples[: len(samples) // 160 * 160].reshape(-1, 160)
    loud = frames.var(axis=1) > frames.var(axis=1).max() / 500
    kept = frames[np.convolve(loud, np.ones(13), "same") > 0].ravel()
    return kept / np.abs(kept).max() / 2


def play(recognizer, samples, partials=False, piece=1_600):
    """The events of a stream that is fed `piece` samples at a time."""
    stream = recognizer.open_stream(partials)
    parts = (Audio(samples[at : at + piece], RATE) for at in range(0, len(samples), piece))
    return [event for part in parts for event in stream.feed(part)] + stream.end()


def best_arcs(events):
    return [arc for e in events if isinstance(e, Heard) for arc in e.lattice.best_path()]


def words(events):
    return [arc.word for arc in best_arcs(events)]


def text(events):
    return join_words(words(events))


def units(written, language, like=()):
    """Words or characters, whatever their case, script and punctuation. Figures are read aloud,
    in the way that is closest to `like`."""
    stretches = [ways for ways in pieces(written.lower(), language) if ways]
    if not stretches:
        return re.findall(r"\w+", written)
    chosen = [ways[0] for ways in stretches]

    def flat(readings):
        items = simplified(tuple(item.replace("'", "") for each in readings for item in each))
        return [{"妳": "你"}.get(item, item) for item in items]

    for at, ways in enumerate(stretches if like else ()):
        others = ([*chosen[:at], way, *chosen[at + 1 :]] for way in ways)
        chosen = min(others, key=lambda other: Levenshtein.distance(flat(other), like))
    return flat(chosen)


def edits(heard, said, language):
    """The edits that turn what was said into what was heard, and the units that were said."""
    truth = units(said, language)
    return Levenshtein.editops(truth, units(heard, language, truth)).as_list(), truth


@cache
def coffee_slots():
    rules = re.findall(r"<(\w+)>=([^<;]+);", grammar_text("en-coffee"))
    order = ["roast", "size", "numberOfShots", "coffeeDrink", "milkAmount", "sugarAmount"]
    return {slot: sorted(dict(rules)[slot].split("|"), key=len, reverse=True) for slot in order}


def errors(name, heard, said):
    """Errors and their maximum: by word for digits, and otherwise for the whole utterance."""
    if name.startswith("en-coffee"):
        rest, order = f" {' '.join(heard)} ", {}
        for slot, values in coffee_slots().items():
            if value := next((value for value in values if f" {value} " in rest), None):
                order[slot], rest = value, rest.replace(f" {value} ", " _ ", 1)
        return int(order != {slot: value.strip() for slot, value in json.loads(said).items()}), 1
    truth = said.split() if name.startswith("en") else list(said)
    if "digits" in name or name == "en-enrolment":
        return Levenshtein.distance(heard, truth), len(truth)
    return int(units(" ".join(heard), name[:2]) != units(said, name[:2])), 1
