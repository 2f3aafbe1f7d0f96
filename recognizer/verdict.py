"""Whether the best sentence of the grammar is what was said. A wrong word is worse than none.

The limits are in units of the MFCC ear's local distance, and were tuned on the same takes.
"""

from itertools import pairwise
from typing import NamedTuple

from recognizer.features import Frames

# Chance does not keep up a fair match for long, so a longer utterance may match a little worse.
_MAX_MEAN_DISTANCE, _LENIENCE, _LENIENT_FRAMES = 80.0, 8.0, 150
_MAX_WORD_DISTANCE = 116.0
_MAX_ABOVE_OTHER_WORDS = 72.0
_MAX_UNEXPLAINED_FRAMES = 12.0  # of loud sound in one gap: about the shortest syllable
_BOUNDARY_FRAMES = 3
# How much better the voice's words may fit when no grammar holds them, plus this much a word.
_MAX_GRAMMAR_PENALTY, _PENALTY_A_WORD = 500.0, 40.0


class Fit(NamedTuple):
    """One unit of a path."""

    start: int  # frames
    end: int
    distance: float  # summed over those frames


def is_believable(path: list[Fit], loudness: Frames, grammar_penalty: float) -> bool:
    if grammar_penalty > _MAX_GRAMMAR_PENALTY + _PENALTY_A_WORD * len(path):
        return False
    frames, distance = sum(fit.end - fit.start for fit in path), sum(fit.distance for fit in path)
    if distance / frames > _MAX_MEAN_DISTANCE + _LENIENCE * min(1, frames / _LENIENT_FRAMES):
        return False
    for start, end, own in path if len(path) > 1 else ():
        others = (distance - own) / (frames - (end - start))
        if own / (end - start) > min(_MAX_WORD_DISTANCE, others + _MAX_ABOVE_OTHER_WORDS):
            return False
    # A loud stretch that no word explains could have been a "not".
    edges = [Fit(0, -_BOUNDARY_FRAMES, 0), *path, Fit(len(loudness) + _BOUNDARY_FRAMES, 0, 0)]
    gaps = ((a.end + _BOUNDARY_FRAMES, b.start - _BOUNDARY_FRAMES) for a, b in pairwise(edges))
    return not any(
        stop - first > _MAX_UNEXPLAINED_FRAMES and is_speech(loudness[first:stop])
        for first, stop in gaps
    )


def is_speech(loudness: Frames) -> bool:
    """Whether there is more here than a click or a breath."""
    return bool(((loudness - 8) / 8).clip(0, 1).sum() > _MAX_UNEXPLAINED_FRAMES)
