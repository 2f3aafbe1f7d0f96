"""The speech in a recording that was begun and ended with a click, in a room that is not quiet.

Loudness alone takes a click or a clatter for speech, and a voice detector misses the edges of a
word. So the detector finds the word, and loudness its edges. The constants were tuned on takes 0
to 3 of the Free Spoken Digit Dataset and 40 Mandarin words, with recorded noise and made clicks.
"""

import numpy as np
from numpy.typing import NDArray

from recognizer import features
from recognizer.audio import Audio, Samples
from recognizer.errors import RecognizerError
from recognizer.models.silero import CHUNK, Silero
from recognizer.voice import RATE

_HOP = RATE // features.FRAMES_PER_SECOND
_LIKELY, _SURE, _SURE_FRAMES = 0.3, 0.7, 6  # a stretch of likely voice counts if so much is sure
# The detector misses a short word that begins at once, so a short recording is given a run-up.
_SHORT_SECONDS, _RUN_UP = 1.0, 8 * CHUNK
_PEAKS = 0.3, 1.0
_BACKGROUND_DB = 15.0  # a voice this far below the loudest is someone else's
_NOISE_PERCENTILE, _ABOVE_NOISE_DB = 60, 4.0
# In frames: how far an "s" reaches past the voice, and the closure of a stop within a word.
_REACH, _CLOSURE = 20, 8


def trimmed(audio: Audio) -> Audio:
    """From the first word to the last. Raises RecognizerError if nobody speaks."""
    samples = audio.at(RATE)
    levels = features.levels(features.whole_features(audio.at(features.RATE)))
    stretches = _voiced_stretches(samples, min(len(levels), len(samples) // _HOP))
    if not stretches:
        raise RecognizerError("there is no speech in the recording")
    faintest = levels[np.concatenate(stretches)].max() - _BACKGROUND_DB
    voiced = np.concatenate([each for each in stretches if levels[each].max() > faintest])
    first, last = _edges(levels, voiced[0], voiced[-1])
    return Audio(samples[first * _HOP : (last + 1) * _HOP], RATE)


def _voiced_stretches(samples: Samples, count: int) -> list[NDArray[np.intp]]:
    """The frames of each, among the first `count`."""
    run_up = _RUN_UP if len(samples) < _SHORT_SECONDS * RATE else 0
    swing = np.pad(samples - samples.sum() / max(1, len(samples)), (run_up, 0))
    # The detector is fickle, and what it misses at one level it mostly finds at another.
    odds = np.max([_odds(swing, peak) for peak in _PEAKS], axis=0)
    frames = odds[(np.arange(count) * _HOP + run_up) // CHUNK]
    return [
        run for run in _runs(frames > _LIKELY, 0) if (frames[run] > _SURE).sum() >= _SURE_FRAMES
    ]


def _odds(samples: Samples, peak: float) -> list[float]:
    """Of a voice in each chunk, once the sound is brought to that peak."""
    gain = np.float32(peak / np.abs(samples).max(initial=1e-4))
    chunks = np.pad(samples * gain, (0, -len(samples) % CHUNK)).reshape(-1, CHUNK)
    return list(map(Silero().measure, chunks))


def _edges(levels: features.Frames, first: int, last: int) -> tuple[int, int]:
    """Of the sounds that stand out from the room and touch the voiced frames `first` to `last`."""
    frames = np.arange(len(levels))
    is_near = (first - _REACH <= frames) & (frames <= last + _REACH)
    if (~is_near).sum() < _REACH:  # it is tightly cut already
        return 0, len(levels)
    noise = np.percentile(levels[~is_near], _NOISE_PERCENTILE, axis=0)
    sounds = _runs(is_near & (levels > noise + _ABOVE_NOISE_DB).any(axis=1), _CLOSURE)
    spoken = [sound for sound in sounds if sound[0] <= last and first <= sound[-1]]
    return (spoken[0][0], spoken[-1][-1]) if spoken else (first, last)


def _runs(is_set: NDArray[np.bool_], gap: int) -> list[NDArray[np.intp]]:
    """The frames that are set, divided where more than `gap` are not."""
    frames = np.flatnonzero(is_set)
    return list(filter(len, np.split(frames, np.flatnonzero(np.diff(frames) > gap + 1) + 1)))
