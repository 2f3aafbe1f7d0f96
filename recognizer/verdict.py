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
_SYLLABLE_FRAMES = 11  # about the shortest
# Around a sentence there are breaths and other voices; between its words, less is speech.
_LOUD_DB, _FAINT_DB = 12.0, 6.0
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
    before, after = loudness[: path[0].start], loudness[path[-1].end :]
    if is_speech(before[:-_BOUNDARY_FRAMES]) or is_speech(after[_BOUNDARY_FRAMES:]):
        return False
    gaps = (
        loudness[a.end + _BOUNDARY_FRAMES : b.start - _BOUNDARY_FRAMES] for a, b in pairwise(path)
    )
    return not any(is_speech(gap, _FAINT_DB) for gap in gaps)


def is_speech(loudness: Frames, threshold_db: float = _LOUD_DB) -> bool:
    """Whether there is more here than a click or a breath."""
    if len(loudness) <= _SYLLABLE_FRAMES:
        return False
    return int((loudness > threshold_db).sum()) > _SYLLABLE_FRAMES
