"""Real takes from the shared data, joined into strings and played to a recogniser."""

import random
from functools import cache
from typing import NamedTuple

import numpy as np

from recognizer.audio import Audio, read_blocks
from recognizer.events import Heard
from recognizer.voice import Take, Voice
from tests.shared_data import shared

RATE = 8_000
DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
SPEAKERS = ["george", "jackson", "lucas", "nicolas", "theo", "yweweler"]


class Recording(NamedTuple):
    file: str
    speaker: str
    text: str
    samples: np.ndarray


def load(path):
    blocks = list(read_blocks(path))
    return Audio(np.concatenate([block.samples for block in blocks]), blocks[0].rate).at(RATE)


@cache
def recordings(name):
    folder = shared(f"speech/{name}")
    lines = (folder / "transcripts.tsv").read_text(encoding="utf-8").splitlines()
    return [Recording(*row, load(folder / row[0])) for row in (s.split("\t") for s in lines)]


def digit_takes(speaker, numbers):
    """A speaker's takes with those numbers, from 0 to 9, of each digit."""
    takes = recordings("en-enrolment")
    return [r for r in takes if r.speaker == speaker and int(r.file[-6]) in numbers]


def voice_of(takes):
    return Voice.of(Take.record(r.text, r.speaker, [Audio(r.samples, RATE)]) for r in takes)


def join(takes, gap=0.0):
    silence = np.zeros(int(gap * RATE), np.float32)
    return Audio(np.concatenate([part for r in takes for part in (r.samples, silence)]), RATE)


def strings(takes, count, seed=0):
    """Strings of 3 to 7 takes with no pause between them, as (words, audio)."""
    chance = random.Random(seed)
    chosen = (chance.sample(takes, chance.randint(3, 7)) for _ in range(count))
    return [([r.text for r in string], join(string)) for string in chosen]


def play(recognizer, audio, piece=None):
    """All the events for a recording that is fed `piece` samples at a time."""
    stream, piece = recognizer.open_stream(), piece or len(audio.samples)
    starts = range(0, len(audio.samples), piece)
    fed = (stream.feed(Audio(audio.samples[at : at + piece], audio.rate)) for at in starts)
    return [event for events in fed for event in events] + stream.end()


def words_in(events):
    return [arc.word for e in events if isinstance(e, Heard) for arc in e.lattice.best_path()]


def word_errors(said, heard):
    row = list(range(len(heard) + 1))
    for n, word in enumerate(said, 1):
        diagonal, row[0] = row[0], n
        for m, other in enumerate(heard, 1):
            diagonal, row[m] = row[m], min(row[m] + 1, row[m - 1] + 1, diagonal + (word != other))
    return row[-1]
