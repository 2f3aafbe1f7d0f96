"""Synthetic words, for tests that must run without the shared recordings."""

import wave

import numpy as np

from recognizer.audio import Audio
from recognizer.voice import Take, Voice

RATE = 16_000
# Two resonances, in Hz, at the start and at the end of each word.
FORMANTS = {
    "rise": ((300, 800), (900, 2600)),
    "fall": ((900, 3000), (350, 1300)),
    "open": ((1200, 1400), (400, 3200)),
    "shut": ((300, 2200), (1500, 1800)),
}


def tune(word, seconds=0.4):
    time = np.arange(int(seconds * RATE)) / RATE
    harmonics = np.arange(120, 3800, 120)[:, None]
    gains = 0.01
    for start, end in zip(*FORMANTS[word], strict=True):
        gains = gains + np.exp(-(((harmonics - np.linspace(start, end, len(time))) / 150) ** 2))
    sound = (gains * np.sin(2 * np.pi * harmonics * time) * 300 / harmonics).sum(axis=0)
    return (0.1 * sound * np.hanning(len(time)) ** 0.3).astype(np.float32)


def say(*parts, seconds=0.44):
    """Words, and numbers for pauses of that many seconds, over a faint hiss."""
    pieces = [tune(p, seconds) if p in FORMANTS else np.zeros(int(p * RATE)) for p in parts]
    sound = np.concatenate([np.zeros(RATE // 2), *pieces, np.zeros(RATE // 4)])
    hiss = np.random.default_rng(0).normal(0, 1e-4, len(sound))
    return Audio((sound + hiss).astype(np.float32), RATE)


def voice(*texts):
    takes = (Take.record(text, "", [say(*text.split(), seconds=0.4)]) for text in texts or FORMANTS)
    return Voice.of(takes)


def write_wav(path, audio):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, audio.rate, 0, "NONE", ""))
        file.writeframes((audio.samples * 32_767).astype("<i2").tobytes())
    return path
