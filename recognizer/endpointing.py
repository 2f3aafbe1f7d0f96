"""Where speech starts and stops, judged against a noise floor that follows the room."""

import math

import numpy as np
from numpy.typing import NDArray

from recognizer.compiled import inlined, kernel
from recognizer.features import Frames

# How far back speech is still found when the floor only becomes known after it, as it does
# when a recording starts in the middle of a word.
LOOK_BACK = 150  # frames
BANDS = 2

_ONSET_DB = 10.0  # above the floor, to open an utterance
_FLOOR_FRAMES = 300
_PEAK_FRAMES = 100
_SMOOTH_FRAMES = 5
_SUSTAIN_DB = 6.0  # above the floor, to keep it open
# The lowest level is the room's only if the sound stayed near it. If not, it is a dip in
# speech, and the floor is taken to be lower.
_STEADY_DB, _STEADY_FRAMES = 2.0, 30
_DIP_DB = 10.0
# This far below the peak of the bright and of the voiced level, breath and echo are not speech.
_RANGE_DB = np.array([28, 24], np.float32)
# Below 16-bit dither. A muted or gated input says nothing about the room's noise.
_DIGITAL_SILENCE_DB = -85.0
_CLICK_FRAMES, _SHORTEST_SOUND = 5, 8
_SURELY_SPOKEN_FRAMES = 50  # a longer recording whose level never changes is only noise
_GUARD_FRAMES = 3  # windows that overlap digital silence

# `onset` is the level that opens an utterance, and `since_onset` the frames since one reached it.
# `quiet` counts the frames since one would have kept an utterance open. Levels are in dB.
MARK = np.dtype(
    [
        ("level", np.float32),
        ("floor", np.float32),
        ("peak", np.float32),
        ("onset", np.float32),
        ("since_onset", np.int32),
        ("quiet", np.int32),
    ]
)
Marks = NDArray[np.void]  # frames × BANDS


class Endpointer:
    """Follows each of the two levels on its own. A frame is speech if either says so."""

    def __init__(self) -> None:
        self._levels = np.full((BANDS, _FLOOR_FRAMES), -np.inf, np.float32)
        self._smoothed = self._levels.copy()
        self._noise = -self._levels
        self._counts = np.zeros((BANDS, 3), np.int64)

    def feed(self, levels: Frames) -> Marks:
        marks = np.empty(levels.shape, MARK)
        _mark_bands(levels, self._levels, self._smoothed, self._noise, self._counts, marks)
        return marks

    def interrupt(self) -> Marks:
        """The marks of a frame at which the sound is cut off."""
        return self.feed(np.full((1, BANDS), -np.inf, np.float32))


def frames_since(marks: Marks, field: str) -> NDArray[np.int32]:
    return np.asarray(marks[field].min(axis=1))


def loudness(marks: Marks) -> Frames:
    """How many dB each frame stands above what would count as silence."""
    above = marks["level"] - np.maximum(marks["floor"], marks["peak"] - _RANGE_DB)
    return np.asarray(above.max(axis=1))


def loud_frames(levels: Frames) -> NDArray[np.intp]:
    """The frames of a whole recording that are speech, without the clicks well away from it."""
    audible = levels[levels[:, 0] > _DIGITAL_SILENCE_DB]
    if len(audible) < _SHORTEST_SOUND:
        return np.zeros(0, np.intp)
    # The loudest few frames may be a click.
    peak, quietest = np.sort(audible, axis=0)[[-_CLICK_FRAMES, len(audible) // 20]]
    if len(audible) > _SURELY_SPOKEN_FRAMES and (peak < quietest + _SUSTAIN_DB).all():
        return np.zeros(0, np.intp)
    # A tightly cut recording has no floor of its own to go by.
    threshold = np.maximum(np.minimum(quietest, peak - 20) + 5, peak - _RANGE_DB)
    loud = np.flatnonzero((levels > threshold).any(axis=1))
    bursts = np.split(loud, np.flatnonzero(np.diff(loud) > 20) + 1)
    spoken = [b for b in bursts if len(b) >= _SHORTEST_SOUND and (levels[b] > peak - 20).any()]
    return np.concatenate([loud[:0], *spoken])


def longest_pause(loud: NDArray[np.intp]) -> int:
    return int(np.diff(loud).max(initial=1)) - 1


@kernel
def _mark_bands(
    levels: Frames,
    recent: Frames,
    smoothed: Frames,
    noise: Frames,
    counts: NDArray[np.int64],
    marks: Marks,
) -> None:
    for n in range(BANDS):
        _mark(levels[:, n], _RANGE_DB[n], recent[n], smoothed[n], noise[n], counts[n], marks[:, n])


@inlined
def _mark(
    levels: Frames,
    range_db: float,
    recent: Frames,
    smoothed: Frames,
    noise: Frames,
    counts: NDArray[np.int64],
    marks: Marks,
) -> None:
    """`recent`, `smoothed` and `noise` are rings, read backwards through negative indices."""
    now, audible, quiet = counts
    for n, level in enumerate(levels):
        now = (now + 1) % _FLOOR_FRAMES
        recent[now] = level
        power = 0.0
        for back in range(_SMOOTH_FRAMES):
            power += math.exp(recent[now - back] * (math.log(10) / 10))
        smoothed[now] = 10 * math.log10(power / _SMOOTH_FRAMES)
        audible = audible + 1 if level > _DIGITAL_SILENCE_DB else 0
        clear = audible >= _SMOOTH_FRAMES + 2 * _GUARD_FRAMES
        noise[now] = smoothed[now - _GUARD_FRAMES] if clear else np.inf

        floor, peak = np.float32(np.inf), level
        for value in noise:
            floor = min(floor, value)
        for back in range(_PEAK_FRAMES):
            peak = max(peak, recent[now - back])
        steady = 0
        for value in noise:
            steady += value < floor + np.float32(_STEADY_DB)
        doubt = max(0.0, 1 - steady / _STEADY_FRAMES)
        onset = floor + _ONSET_DB - doubt * (_ONSET_DB - _SUSTAIN_DB)
        floor -= doubt * _DIP_DB
        if doubt and not audible:
            # The sound ended before it showed its floor, so all of it may have been a word.
            onset = floor
        since_onset = 0
        while since_onset < LOOK_BACK and smoothed[now - since_onset] < onset:
            since_onset += 1
        quiet = 0 if smoothed[now] > max(floor + _SUSTAIN_DB, peak - range_db) else quiet + 1
        quiet = min(quiet, _FLOOR_FRAMES)

        mark = marks[n]
        mark.level, mark.floor, mark.peak = level, min(floor, peak), peak
        mark.onset, mark.since_onset, mark.quiet = onset, since_onset, quiet
    counts[0], counts[1], counts[2] = now, audible, quiet
