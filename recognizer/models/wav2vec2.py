"""A converted wav2vec 2.0 model, which hears English as letters."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recognizer.audio import Samples
from recognizer.models.manifest import read_manifest
from recognizer.models.session import open_session

_SHORTEST = 1_600  # samples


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
        return np.asarray(self._session.run(None, {"samples": normal[None, None]})[0])
