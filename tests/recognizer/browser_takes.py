"""A word as a browser records it: a click, a wait, the word and another click, in room noise."""

from functools import cache

import numpy as np
from scipy.signal import butter, lfilter

from tests.recognizer.recordings import RATE, load
from tests.shared_data import shared

_PEAK = 0.3


@cache
def _noises():
    return [load(path) for path in sorted(shared("speech/noise").glob("*.flac"))]


def _loudest(samples):
    return np.convolve(np.square(samples), np.ones(1024), "valid").max()


def _click(rng):
    """A button's press and release, which are made up."""
    times, low = np.arange(RATE // 8) / RATE, rng.choice([80, 300, 1500])
    shape = np.exp(-times / 0.003) + 0.3 * np.exp(-times / rng.uniform(0.004, 0.03))
    band = butter(2, [low, min(3800, 8 * low)], "band", fs=RATE)
    press, release = lfilter(*band, rng.normal(size=(2, len(times)))) * shape
    both = np.concatenate([press, release * rng.uniform(0.4, 1)])
    return both / np.abs(both).max() * _PEAK * 10 ** (rng.uniform(-15, 6) / 20)


def in_a_room(speech, rng, decibels=25):
    """With a wait before and after it, and noise that far below it."""
    speech = speech * (_PEAK / np.abs(speech).max())
    waits = (rng.uniform(0.5, 1.6, 2) * RATE).astype(int)
    sound = np.pad(speech, waits)
    noise = _noises()[rng.integers(len(_noises()))]
    noise = np.resize(np.roll(noise, rng.integers(len(noise))), len(sound))
    return sound + noise * np.sqrt(_loudest(sound) / _loudest(noise) / 10 ** (decibels / 10))


def with_clicks(sound, rng):
    first, last = _click(rng), _click(rng)
    return sound + np.concatenate([first, np.zeros(len(sound) - len(first) - len(last)), last])


def pcm_of(samples):
    return (np.clip(samples, -1, 1) * 32_767).astype("<i2").tobytes()


def browser_take(speech, rng, decibels=25):
    return pcm_of(with_clicks(in_a_room(speech, rng, decibels), rng))
