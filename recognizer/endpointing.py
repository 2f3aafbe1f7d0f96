"""Where speech starts and stops, judged against a noise floor that follows the room."""

import math

import numpy as np
from numpy.typing import NDArray

from recognizer.compiled import kernel
from recognizer.features import Frames

# How far back speech is still found when the floor only becomes known after it, as it does
# when a recording starts in the middle of a word.
LOOK_BACK = 150  # frames

_ONSET_DB = 10.0  # above the floor, to open an utterance
_FLOOR_FRAMES = 300
_PEAK_FRAMES = 100
_SMOOTH_FRAMES = 5
_SUSTAIN_DB = 6.0  # above the floor, to keep it open
# The lowest level is the room's only if the sound stayed near it. If not, it is a dip in
# speech, and the floor is taken to be lower.
_STEADY_DB, _STEADY_FRAMES = 2.0, 30
_DIP_DB = 10.0
_RANGE_DB = 28.0  # below the peak, echo and breath are no longer speech
# Below 16-bit dither. A muted or gated input says nothing about the room's noise.
_DIGITAL_SILENCE_DB = -85.0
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
Marks = NDArray[np.void]


class Endpointer:
    def __init__(self) -> None:
        self._levels = np.full(_FLOOR_FRAMES, -np.inf, np.float32)
        self._smoothed = np.full(_FLOOR_FRAMES, -np.inf, np.float32)
        self._noise = np.full(_FLOOR_FRAMES, np.inf, np.float32)
        self._counts = np.zeros(3, np.int64)

    def feed(self, levels: Frames) -> Marks:
        marks = np.empty(len(levels), MARK)
        _mark(levels, self._levels, self._smoothed, self._noise, self._counts, marks)
        return marks

    def interrupt(self) -> Marks:
        """The mark of a frame at which the sound is cut off."""
        return self.feed(np.full(1, -np.inf, np.float32))


def loudness(marks: Marks) -> Frames:
    """How many dB each frame stands above what would count as silence."""
    return np.asarray(marks["level"] - np.maximum(marks["floor"], marks["peak"] - _RANGE_DB))


def speech_span(levels: Frames) -> slice | None:
    """The frames of the one word or phrase in a recording, without clicks well away from it."""
    audible = levels[levels > _DIGITAL_SILENCE_DB]
    if len(audible) < 2 * _SMOOTH_FRAMES:
        return None
    peak, quietest = audible.max(), np.percentile(audible, 5)
    # A tightly cut recording has no floor of its own to go by.
    floor = min(quietest, peak - 20)
    loud = np.flatnonzero(levels > max(floor + 5, peak - _RANGE_DB))
    bursts = np.split(loud, np.flatnonzero(np.diff(loud) > 20) + 1)
    spoken = [b for b in bursts if len(b) >= 8 and levels[b].max() > peak - 20]
    steady_noise = len(audible) > 50 and peak < quietest + _SUSTAIN_DB
    if not spoken or steady_noise:
        return None
    return slice(spoken[0][0], spoken[-1][-1] + 1)


@kernel
def _mark(
    levels: Frames,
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
        quiet = 0 if smoothed[now] > max(floor + _SUSTAIN_DB, peak - _RANGE_DB) else quiet + 1
        quiet = min(quiet, _FLOOR_FRAMES)

        mark = marks[n]
        mark.level, mark.floor, mark.peak = level, min(floor, peak), peak
        mark.onset, mark.since_onset, mark.quiet = onset, since_onset, quiet
    counts[0], counts[1], counts[2] = now, audible, quiet
