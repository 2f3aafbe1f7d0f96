"""Whisper's log-mel spectrogram, at one level however loud the speaker is."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.fft import rfft

from recognizer.audio import Samples

RATE = 16_000
FRAME = 320  # samples to an encoder frame, which is two spectrogram frames
_WINDOW, _HOP = 400, 160
_PEAK, _RANGE = 1.0, 8.0  # in tens of dB
_LINEAR_MELS, _MELS_A_NEPER = 15.0, 27 / np.log(6.4)  # Slaney's scale: linear up to 1 kHz


def log_mel(samples: Samples, frames: int, mels: int) -> NDArray[np.float32]:
    """1 × mels × 2·frames, with silence after the samples.

    The level is fixed so that silence always looks the same, as `padding` needs.
    """
    padded = np.zeros(frames * FRAME + _WINDOW, np.float32)
    padded[_WINDOW // 2 :][: len(samples)] = samples / max(float(np.abs(samples).max()), 1e-9)
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP][: 2 * frames]
    power = np.abs(rfft(windows * np.hanning(_WINDOW + 1)[:-1].astype(np.float32))) ** 2
    levels = np.log10(np.maximum(_filters(mels) @ power.T, 1e-20))
    levels = np.maximum(levels - levels.max(), -_RANGE) + _PEAK
    return np.asarray((levels[None] + 4) / 4, np.float32)


@cache
def _filters(mels: int) -> NDArray[np.float32]:
    scale = np.linspace(0, _LINEAR_MELS + np.log(RATE / 2_000) * _MELS_A_NEPER, mels + 2)
    above = np.exp((scale - _LINEAR_MELS) / _MELS_A_NEPER)
    edges = 1_000 * np.where(scale < _LINEAR_MELS, scale / _LINEAR_MELS, above)
    bins = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = [np.interp(bins, edges[n : n + 3], [0, 1, 0]) for n in range(mels)]
    return np.asarray(triangles * (2 / (edges[2:] - edges[:-2]))[:, None], np.float32)
