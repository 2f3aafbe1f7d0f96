"""A recording of what Whisper makes of the silence that fills its 30 s window.

Whisper repeats itself when its window is cut short, and a whole window costs twenty times what a
sentence needs. But the silent part hardly depends on the speech before it. So its keys and values
are computed once, averaged in blocks, and attended to in its place.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recognizer.models.session import open_session
from recognizer.models.spectrogram import RATE, log_mel
from recognizer.synthesis import speak

PADDING = "padding.npz"
WINDOW_FRAMES = 1_500
BLOCK_FRAMES = 10
_SPEECH = {
    "en-us": "Good morning, please open your books.",
    "cmn-latn-pinyin+f3": "ni3 hao3 qing3 da3 kai1 ke4 ben3",
}


def attended_names(layers: int) -> list[str]:
    return [f"{part}{layer}" for layer in range(layers) for part in ("keys", "values")]


def record_padding(folder: Path, facts: dict[str, Any]) -> dict[str, Any]:
    """Keys and values as heads × blocks × head width, and `states` as blocks × width."""
    encoder = open_session(folder / "encoder.onnx")
    names, heads, width = attended_names(facts["encoder_layers"]), facts["heads"], facts["width"]
    alone = dict.fromkeys(names, np.zeros((heads, 0, width // heads), np.float32))
    alone["rest_states"] = np.zeros((0, width), np.float32)
    alone["bias"] = np.zeros(WINDOW_FRAMES, np.float32)
    runs = []
    for voice, text in _SPEECH.items():
        mel = log_mel(speak(text, voice).at(RATE), WINDOW_FRAMES, facts["mels"])
        wanted = [f"own_{name}" for name in names] + ["states"]
        runs.append([_blocks(each) for each in encoder.run(wanted, {"mel": mel, **alone})])
    means = (np.mean(each, axis=0) for each in zip(*runs, strict=True))
    return dict(zip([*names, "states"], means, strict=True))


def _blocks(frames: NDArray[np.float32]) -> NDArray[np.float32]:
    grouped = frames.reshape(*frames.shape[:-2], -1, BLOCK_FRAMES, frames.shape[-1])
    return np.asarray(grouped.mean(axis=-2))
