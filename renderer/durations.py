"""How long a sentence would take at each haste, from its plan."""

from typing import NamedTuple

from renderer.canvas import FPS
from renderer.haste import Haste, shortened
from renderer.lexicon import Lexicon
from renderer.timeline import Planner
from translator.utterance import Utterance

_PLANNED_SIGNS = 24  # the rest of a long text is taken to be like its beginning
_GUESSED_SECONDS = 1.3  # a sign, unhurried


class Duration(NamedTuple):
    """Seconds from the end of the sentence before."""

    last_sign: float
    end: float


Durations = dict[Haste, Duration]


def guessed(utterance: Utterance) -> Durations:
    """Costs nothing."""
    count, each = len(utterance.signs), {h: _GUESSED_SECONDS / h.speed for h in Haste}
    return {haste: Duration((count - 1) * one, count * one) for haste, one in each.items()}


def planned(utterance: Utterance, lexicon: Lexicon) -> Durations:
    """Takes as long as compiling its signs does, which drawing them is then spared."""
    return {haste: _planned(shortened(utterance, haste)[0], lexicon, haste) for haste in Haste}


def _planned(utterance: Utterance, lexicon: Lexicon, haste: Haste) -> Duration:
    frames, last_sign, count = 0, 0.0, 0
    for sign, shots in Planner(lexicon).sentence(utterance, True, lambda: haste):
        frames += sum(shot.bridge + shot.length for shot in shots)
        if sign:
            last_sign, count = sign.start, count + 1
        if count == _PLANNED_SIGNS:
            break
    rest = frames / FPS * (len(utterance.signs) - count) / max(count, 1)
    return Duration(last_sign + rest, frames / FPS + rest)
