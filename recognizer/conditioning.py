"""Faults of wiring and recording that would cost words: opposite phase, an offset, a low level."""

import numpy as np
from numpy.typing import NDArray

_OPPOSED = -0.5  # the correlation below which two channels would mostly cancel
_NOTABLE_OFFSET = 0.1  # of the sound's standard deviation; below it, silence stays exactly zero


class Mixer:
    """The mean of the channels, with any that runs against the loudest turned over."""

    def __init__(self, channels: int) -> None:
        self._covariance = np.zeros((channels, channels))  # of all the sound so far

    def mix(self, frames: NDArray[np.float32]) -> NDArray[np.float32]:
        """From samples × channels."""
        if frames.shape[1] == 1 or not len(frames):
            return frames[:, 0]
        swing = frames - frames.mean(axis=0, dtype=np.float64)
        self._covariance += swing.T @ swing
        spread = np.sqrt(self._covariance.diagonal())
        is_opposed = self._covariance[spread.argmax()] < _OPPOSED * spread.max() * spread
        # The first keeps its sign, or the mix would turn over whenever another became the loudest.
        signs = np.where(is_opposed == is_opposed[0], np.float32(1), np.float32(-1))
        return np.asarray(frames @ signs / np.float32(len(signs)))


class Centring:
    """Takes away a constant offset, which the neural ears would hear as a loud hum."""

    def __init__(self) -> None:
        self._sum, self._count = 0.0, 0

    def centre(self, samples: NDArray[np.float32]) -> NDArray[np.float32]:
        self._sum += float(samples.sum(dtype=np.float64))
        self._count += len(samples)
        offset = np.float32(self._sum / self._count)
        return samples - offset if abs(offset) > _NOTABLE_OFFSET * samples.std() else samples
