"""A converted Whisper model. It holds no state, so any number of streams may share it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from recognizer.audio import Samples
from recognizer.models.manifest import read_manifest
from recognizer.models.padding import BLOCK_FRAMES, PADDING, WINDOW_FRAMES, attended_names
from recognizer.models.session import loading, open_session
from recognizer.models.spectrogram import FRAME, log_mel
from recognizer.models.vocabulary import Vocabulary

Floats = NDArray[np.float32]

_MARGIN_FRAMES = 40  # of silence that is really encoded; with 10, sentences lose their ends
_CAREFUL_MARGIN_FRAMES = 100
_BLOCKS_FOR_THE_DECODER = 3
_TAP_DEPTH = 5 / 6
MAX_SAMPLES = (WINDOW_FRAMES - _MARGIN_FRAMES) * FRAME


@dataclass(frozen=True, slots=True)
class Encoded:
    frames: Floats  # one every 20 ms, from the layer that best matches sounds across speakers
    inputs: dict[str, Floats]  # for the decoder


class Whisper:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        manifest = read_manifest(folder, "whisper")
        facts, self.fingerprint = manifest.facts, manifest.fingerprint
        self._encoder = open_session(folder / "encoder.onnx", threads)
        self._decoder = open_session(folder / "decoder.onnx", threads)
        with loading(folder):
            self.vocabulary = Vocabulary(folder / "tokenizer.json", facts["multilingual"])
            self._steps = np.load(folder / "token_steps.npy", mmap_mode="r")
            self._scales = np.load(folder / "token_scales.npy")
            self._places = np.load(folder / "places.npy")
            with np.load(folder / PADDING) as padding:
                self._padding = dict(padding)
        self.suppressed = [n for n in facts["suppressed"] if n < self.vocabulary.end]
        self._padding_states = self._padding.pop("states")
        self._mels, self._names = facts["mels"], attended_names(facts["decoder_layers"])
        self._tap = f"layer{round(facts['encoder_layers'] * _TAP_DEPTH)}"
        nothing = np.zeros((facts["heads"], 0, facts["width"] // facts["heads"]), np.float32)
        self.no_past = [nothing] * len(self._names)

    @property
    def max_tokens(self) -> int:
        return len(self._places)

    def encode(self, samples: Samples, carefully: bool = False) -> Encoded:
        """At most MAX_SAMPLES, at 16 kHz. `carefully` encodes more of the silence after them."""
        heard = math.ceil(len(samples) / FRAME)
        margin = _CAREFUL_MARGIN_FRAMES if carefully else _MARGIN_FRAMES
        blocks = math.ceil(min(heard + margin, WINDOW_FRAMES) / BLOCK_FRAMES)
        frames, rest = blocks * BLOCK_FRAMES, self._padding_states[blocks:]
        firsts = np.arange(0, len(rest), _BLOCKS_FOR_THE_DECODER)
        counts = np.diff(firsts, append=len(rest)).astype(np.float32)
        inputs = {name: whole[:, blocks:] for name, whole in self._padding.items()}
        inputs["mel"] = log_mel(samples, frames, self._mels)
        inputs["bias"] = _bias(frames, np.ones(len(rest), np.float32))
        inputs["rest_states"] = np.add.reduceat(rest, firsts) / counts[:, None]
        names = [f"sound_{name}" for name in self._names]
        tapped, *sound = self._encoder.run([self._tap, *names], inputs)
        return Encoded(
            tapped[:heard], dict(zip(names, sound, strict=True), bias=_bias(frames, counts))
        )

    def no_speech(self, sound: Encoded) -> float:
        """Whisper's own probability that nobody spoke."""
        alone = np.ones((1, 1), np.bool_)
        logits, _, _ = self.decode(sound, self.no_past, [self.vocabulary.start], alone, [0])
        return float(softmax(logits[0])[self.vocabulary.no_speech])

    def decode(
        self,
        sound: Encoded,
        past: list[Floats],
        tokens: Sequence[int],
        sees: NDArray[np.bool_],
        wanted: Sequence[int],
    ) -> tuple[Floats, Floats, list[Floats]]:
        """`sees` says which of the past and new tokens each new one follows, itself included.

        Returns the logits after the `wanted` tokens, the aligning heads' attention as
        heads × tokens × frames, and the past with the new tokens added.
        """
        embedded = self._steps[tokens] * self._scales[tokens][:, None]
        inputs = {
            "embedded": embedded + self._places[sees.sum(axis=1) - 1],
            "mask": np.where(sees, np.float32(0), np.float32(-1e9)),
            "wanted": np.array(wanted, np.float32),
            **dict(zip(self._names, past, strict=True)),
            **sound.inputs,
        }
        outputs = ["logits", "attention", *(f"all_{name}" for name in self._names)]
        logits, attention, *past = self._decoder.run(outputs, inputs)
        return logits, attention[:, :, : len(sound.frames)], past


def _bias(frames: int, blocks: Floats) -> Floats:
    """A mean draws as much attention as all the frames that it stands for."""
    return np.concatenate([np.zeros(frames, np.float32), np.log(blocks * BLOCK_FRAMES)])
