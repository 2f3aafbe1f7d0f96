"""How well each frame's pitch suits each part of each Mandarin tone.

Synthetic syllables carry their tones badly, and 買 (buy) differs from 賣 (sell) by nothing else.
Only the slope is used, since one word does not tell how high a speaker's voice is.
"""

import numpy as np
from scipy.fft import irfft, rfft
from scipy.ndimage import uniform_filter1d

from recognizer.audio import Samples
from recognizer.models.spectrogram import FRAME, RATE
from recognizer.models.whisper import Floats

QUARTERS = 4
_WINDOW = 640
_LAGS = slice(RATE // 450, RATE // 65)
_PERIODIC, _QUIET = 0.6, 1e-3
_JUMP = 2.5  # semitones a frame: more is the tracker's mistake
_MAX_COST = 0.5
_ANY = -9.0, 9.0
# For each tone, the least and greatest semitones a frame in each quarter of a syllable.
_SLOPES = np.array(
    [
        [_ANY, (-0.1, 0.25), (-0.1, 0.15), (-0.15, 0.15)],
        [_ANY, (-0.2, 9), (0.1, 9), (0.15, 9)],
        [(-9, 0.1), (-0.7, -0.05), (-0.6, 0.5), (-0.5, 9)],
        [_ANY, (-9, 0.0), (-9, -0.3), (-9, -0.3)],
        [_ANY, (-9, 0.1), (-9, 0.1), (-9, 0.1)],
    ],
    np.float32,
)


def tone_costs(samples: Samples) -> Floats:
    """Frames × five tones × four quarters. A frame with no pitch suits them all."""
    pitch = _semitones(samples)
    steps = np.diff(pitch, append=np.nan)
    known = np.abs(steps) < _JUMP
    slopes = uniform_filter1d(np.where(known, steps, 0), 3) / (
        uniform_filter1d(1.0 * known, 3) + 1e-9
    )
    at = slopes[:, None, None]
    outside = np.maximum(_SLOPES[..., 0] - at, at - _SLOPES[..., 1])
    return np.asarray(np.clip(outside, 0, _MAX_COST) * known[:, None, None], np.float32)


def _semitones(samples: Samples) -> Floats:
    """By autocorrelation, corrected for its window (Boersma 1993). NaN where unvoiced."""
    padded = np.pad(samples, (_WINDOW // 2 - FRAME // 2, _WINDOW))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::FRAME]
    frames, window = frames[: -(-len(samples) // FRAME)], np.hanning(_WINDOW)
    signals = np.vstack([(frames - frames.mean(axis=1, keepdims=True)) * window, window])
    *_, own = alike = irfft(np.abs(rfft(signals, 2 * _WINDOW)) ** 2)[:, : _LAGS.stop + 1]
    energy = alike[:-1, 0]
    shares = alike[:-1] / (energy[:, None] + 1e-12) / (own / own[0])
    lags = np.arange(_LAGS.start, _LAGS.stop)
    peaks = (shares[:, lags] > shares[:, lags - 1]) & (shares[:, lags] >= shares[:, lags + 1])
    # Every multiple of the period fits too, so the shortest is favoured.
    best = lags[np.where(peaks, shares[:, lags] - 0.06 * np.log2(lags), -np.inf).argmax(axis=1)]
    before, top, after = (shares[np.arange(len(best)), best + n] for n in (-1, 0, 1))
    period = best + np.clip((before - after) / (2 * (before - 2 * top + after) - 1e-9), -0.5, 0.5)
    voiced = (top > _PERIODIC) & (energy > _QUIET * energy.max())
    return np.asarray(np.where(voiced, -12 * np.log2(period), np.nan), np.float32)
