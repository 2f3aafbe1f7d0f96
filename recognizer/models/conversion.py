"""From a Hugging Face folder of safetensors to a folder that Handcast runs. No PyTorch."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from recognizer.errors import RecognizerError
from recognizer.models.graph import Graph, Weights, quantise
from recognizer.models.manifest import Manifest, write_manifest
from recognizer.models.padding import PADDING, record_padding
from recognizer.models.wav2vec2_graph import write_wav2vec2
from recognizer.models.whisper_graphs import write_decoder, write_encoder

SOURCE_FILES = (
    "config.json",
    "generation_config.json",
    "tokenizer.json",
    "vocab.json",
    "model.safetensors",
    "model-*-of-*.safetensors",
)
# Later PyTorch versions store a normalised weight under other names.
_RENAMED = {
    "parametrizations.weight.original0": "weight_g",
    "parametrizations.weight.original1": "weight_v",
}


def convert(source: Path, target: Path) -> None:
    """Write the new folder `target`. It is a model only once its manifest is there."""
    try:
        config = _read_json(source / "config.json")
        kind = config.get("model_type")
        if kind not in ("whisper", "wav2vec2"):
            raise RecognizerError(f"a {kind} model; Handcast runs Whisper and wav2vec2")
        weights = _open_weights(source)
        target.mkdir()
        conversion = _convert_whisper if kind == "whisper" else _convert_wav2vec2
        write_manifest(target, conversion(source, target, config, weights))
    except RecognizerError as error:
        raise RecognizerError(f"{source}: {error}") from error
    except KeyError as error:
        raise RecognizerError(f"{source}: the model has no {error}") from error
    except (SafetensorError, ValueError, TypeError, AttributeError) as error:
        raise RecognizerError(f"{source}: the model is damaged: {error}") from error


def _read_json(path: Path) -> Any:
    if not path.is_file():
        raise RecognizerError(f"the model has no {path.name}")
    return json.loads(path.read_bytes())


def _open_weights(source: Path) -> Weights:
    places = {}
    for path in sorted(source.glob("model*.safetensors")):
        with safe_open(path, "np") as file:
            for stored in file.keys():  # noqa: SIM118
                name = stored.removeprefix("model.").removeprefix("wav2vec2.")
                for new, old in _RENAMED.items():
                    name = name.replace(new, old)
                places[name] = path, stored
    if not places:
        raise RecognizerError("the model has no model.safetensors")

    def read(name: str) -> NDArray[np.float32]:
        # Opened each time, or the whole file would stay mapped into memory.
        path, stored = places[name]
        with safe_open(path, "np") as file:
            return np.asarray(file.get_tensor(stored), np.float32)

    return read


def _write(
    path: Path, weights: Weights, build: Callable[[Graph], None], blockwise: bool = False
) -> str:
    with path.with_suffix(".weights").open("wb") as data:
        graph = Graph(path, data, weights, blockwise)
        build(graph)
    return graph.digest.hexdigest()


def _convert_whisper(
    source: Path, target: Path, config: dict[str, Any], weights: Weights
) -> Manifest:
    generation = _read_json(source / "generation_config.json")
    aligning = generation["alignment_heads"]
    _read_json(source / "tokenizer.json")
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    fingerprint = _write(target / "encoder.onnx", weights, lambda g: write_encoder(g, config))
    _write(target / "decoder.onnx", weights, lambda g: write_decoder(g, config, aligning), True)
    steps, scales = quantise(weights("decoder.embed_tokens.weight"))
    np.save(target / "token_steps.npy", steps)
    np.save(target / "token_scales.npy", scales)
    np.save(target / "places.npy", weights("decoder.embed_positions.weight"))
    facts = {
        "mels": config["num_mel_bins"],
        "width": config["d_model"],
        "heads": config["decoder_attention_heads"],
        "encoder_layers": config["encoder_layers"],
        "decoder_layers": config["decoder_layers"],
        "multilingual": generation.get("is_multilingual", True),
        "suppressed": generation["suppress_tokens"],
    }
    np.savez(target / PADDING, **record_padding(target, facts))
    return Manifest("whisper", fingerprint, facts)


def _convert_wav2vec2(
    source: Path, target: Path, config: dict[str, Any], weights: Weights
) -> Manifest:
    letters = {letter.lower(): n for letter, n in _read_json(source / "vocab.json").items()}
    if missing := [letter for letter in "|abcdefghijklmnopqrstuvwxyz" if letter not in letters]:
        raise RecognizerError(f"the model does not spell English: it has no {missing[0]!r}")
    fingerprint = _write(target / "model.onnx", weights, lambda g: write_wav2vec2(g, config))
    return Manifest("wav2vec2", fingerprint, {"letters": letters, "blank": config["pad_token_id"]})
