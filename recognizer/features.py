"""Streaming MFCC, equal to what python_speech_features gives for the whole signal."""

import math

import numpy as np
from numpy.typing import NDArray
from python_speech_features import get_filterbanks, lifter, sigproc
from scipy.fft import dct

from recognizer.audio import Samples
from recognizer.compiled import inlined, kernel

Frames = NDArray[np.float32]

# The telephone band, so that a voice sounds the same through every microphone and sample rate.
RATE = 8_000
LOW_HZ, HIGH_HZ = 100, 3_700
WINDOW, HOP, FFT_SIZE = 200, 80, 256  # samples
FRAMES_PER_SECOND = RATE // HOP
FILTERS, CEPSTRA, LIFTER = 24, 13, 22
PRE_EMPHASIS = 0.97
# Filling spectral valleys to this share of the mean hides the noise that would otherwise fill them.
VALLEY_FLOOR = 0.03
DELTA_REACH = 2  # frames on each side
COLUMNS = 2 * CEPSTRA + 1  # of the features: cepstra, their slopes, and the voiced energy
_VOICED_HZ = 200, 2_000

_TINY = float(np.finfo(float).eps)
_HAMMING = np.hamming(WINDOW)
_FILTERBANK = get_filterbanks(FILTERS, FFT_SIZE, RATE, LOW_HZ, HIGH_HZ)
_FILTER_BINS = np.array([np.flatnonzero(weights)[[0, -1]] for weights in _FILTERBANK])
_TO_CEPSTRA = np.ascontiguousarray(lifter(dct(np.eye(FILTERS), norm="ortho")[:, :CEPSTRA], LIFTER))
_BAND_HZ = _FILTERBANK.argmax(axis=1) * RATE / FFT_SIZE
_EMPHASIS = np.abs(1 - PRE_EMPHASIS * np.exp(-2j * np.pi * _BAND_HZ / RATE)) ** 2
_TO_VOICED = ((_VOICED_HZ[0] <= _BAND_HZ) & (_VOICED_HZ[1] >= _BAND_HZ)) / _EMPHASIS


class MfccStream:
    """Gives frames of the log energy, 12 cepstra, and the log energy of the voiced band."""

    def __init__(self, plain: bool = False) -> None:
        """Only if `plain` are spectral valleys and a microphone's DC offset left in."""
        self._plain = plain
        # One sample leads the leftovers, for the pre-emphasis of the next.
        self._leftover = np.zeros(1, np.float32)

    def feed(self, samples: Samples) -> Frames:
        signal = np.concatenate([self._leftover, samples])
        count = max(0, (len(signal) - 1 - WINDOW) // HOP + 1)
        self._leftover = signal[count * HOP :]
        cepstra = np.empty((count, CEPSTRA + 1), np.float32)
        if count:
            frames = np.empty((count, FFT_SIZE))
            _cut_frames(signal, not self._plain, frames)
            power = sigproc.powspec(frames, FFT_SIZE)
            bands, floor = np.empty(FILTERS), 0.0 if self._plain else VALLEY_FLOOR
            _to_cepstra(power, _FILTERBANK, _FILTER_BINS, floor, bands, cepstra)
        return cepstra


class DeltaStream:
    """Appends each coefficient's slope to its frame, and so runs DELTA_REACH frames late."""

    def __init__(self) -> None:
        self._context = np.empty((0, CEPSTRA + 1), np.float32)

    def feed(self, cepstra: Frames) -> Frames:
        if not len(self._context):
            self._context = cepstra[:1].repeat(DELTA_REACH, axis=0)
        window = np.concatenate([self._context, cepstra])
        self._context = window[-2 * DELTA_REACH :]
        features = np.empty((max(0, len(window) - 2 * DELTA_REACH), COLUMNS), np.float32)
        _append_deltas(window, features)
        return features

    def flush(self) -> Frames:
        """The frames still held. What is fed next starts afresh."""
        features = self.feed(self._context[-1:].repeat(DELTA_REACH, axis=0))
        self._context = self._context[:0]
        return features


def whole_features(samples: Samples) -> Frames:
    deltas = DeltaStream()
    return np.concatenate([deltas.feed(MfccStream().feed(samples)), deltas.flush()])


def levels(features: Frames) -> Frames:
    """Frames × 2, in dB: the bright level, which hears an "s", and the voiced one, which hears
    a soft vowel through hiss. A full-scale 1 kHz tone is at about 10 in both."""
    return features[:, :: COLUMNS - 1] * np.float32(10 / math.log(10))


@kernel
def _cut_frames(signal: Samples, centre: bool, frames: NDArray[np.float64]) -> None:
    for number in range(len(frames)):
        frame, samples = frames[number], signal[number * HOP :]
        offset = (1 - PRE_EMPHASIS) * _mean(samples[:WINDOW]) if centre else 0.0
        for n in range(WINDOW):
            frame[n] = (samples[n + 1] - PRE_EMPHASIS * samples[n] - offset) * _HAMMING[n]
        frame[WINDOW:] = 0


@inlined
def _mean(samples: Samples) -> float:
    # Whole numbers add up in any order, so the compiler may use vectors.
    total = 0
    for n in range(len(samples)):
        total += int(samples[n] * np.float32(2**30))
    return total / 2**30 / len(samples)


@kernel
def _to_cepstra(
    power: NDArray[np.float64],
    filterbank: NDArray[np.float64],
    filter_bins: NDArray[np.int64],
    valley_floor: float,
    bands: NDArray[np.float64],
    cepstra: Frames,
) -> None:
    # The library's own mfcc() builds its filters anew on each call, at many times this cost.
    for frame in range(len(power)):
        voiced = 0.0
        for band in range(FILTERS):
            energy = 0.0
            for bin_ in range(filter_bins[band, 0], filter_bins[band, 1] + 1):
                energy += filterbank[band, bin_] * power[frame, bin_]
            bands[band] = energy
            voiced += energy * _TO_VOICED[band]
        floor = valley_floor * bands.mean()
        cepstra[frame] = 0
        for band in range(FILTERS):
            log_energy = math.log(max(bands[band] + floor, _TINY))
            for n in range(1, CEPSTRA):
                cepstra[frame, n] += log_energy * _TO_CEPSTRA[band, n]
        cepstra[frame, 0] = math.log(max(power[frame].sum(), _TINY))
        cepstra[frame, CEPSTRA] = math.log(max(voiced, _TINY))


@kernel
def _append_deltas(window: Frames, features: Frames) -> None:
    norm = DELTA_REACH * (DELTA_REACH + 1) * (2 * DELTA_REACH + 1) / 3
    for frame in range(len(features)):
        centre = frame + DELTA_REACH
        for n in range(CEPSTRA):
            slope = 0.0
            for step in range(1, DELTA_REACH + 1):
                slope += step * (window[centre + step, n] - window[centre - step, n])
            features[frame, n] = window[centre, n]
            features[frame, CEPSTRA + n] = slope / norm
        features[frame, -1] = window[centre, -1]
