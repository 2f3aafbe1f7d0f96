"""A converted wav2vec 2.0 model, which hears English as letters."""

import math
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recognizer.audio import Samples
from recognizer.models.manifest import read_manifest
from recognizer.models.session import open_session
from recognizer.models.spectrogram import FRAME

_SHORTEST = 1_600  # samples
_WINDOW_FRAMES, _CONTEXT_FRAMES = 300, 30


class Wav2Vec2:
    def __init__(self, folder: Path) -> None:
        facts = read_manifest(folder, "wav2vec2").facts
        self.letters: dict[str, int] = facts["letters"]  # `|` ends a word
        self.blank: int = facts["blank"]
        self._session = open_session(folder / "model.onnx")

    def posteriors(self, samples: Samples) -> NDArray[np.float32]:
        """Frames × letters, as logs; a frame is 20 ms of the 16 kHz samples."""
        samples = np.pad(samples, (0, max(0, _SHORTEST - len(samples))))
        normal = (samples - samples.mean()) / (samples.std() + np.float32(1e-9))
        # Long speech is heard in overlapping windows, which bounds the memory.
        frames = len(normal) // FRAME
        edges = np.linspace(0, frames, math.ceil(frames / _WINDOW_FRAMES) + 1).astype(int)
        parts = []
        for first, stop in pairwise(edges):
            begin = max(0, first - _CONTEXT_FRAMES)
            window = normal[begin * FRAME : (stop + _CONTEXT_FRAMES) * FRAME]
            (heard,) = self._session.run(None, {"samples": window[None, None]})
            parts.append(heard[first - begin : stop - begin])
        return np.concatenate(parts)
