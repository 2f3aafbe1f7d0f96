"""The JSON that a model is stored as."""

import base64
import hashlib
import json
from dataclasses import fields
from typing import Any

import numpy as np

from translator.counts import Counts
from translator.errors import TranslatorError
from translator.migration import from_version_1
from translator.model import Method, Model, Weights
from translator.network import Array, Network

FORMAT = "handcast-translator"
VERSION = 2
_BODY = b'"model":'


def dump_model(model: Model) -> str:
    body = _shallow(model) | {"counts": _shallow(model.counts), "weights": model.weights._asdict()}
    if network := model.network:
        body["network"] = {
            "vocabulary": list(network.vocabulary),
            "vectors": _packed(network.vectors),
            "layers": {name: _packed(layer) for name, layer in network.layers.items()},
        }
    text = json.dumps(body, ensure_ascii=False, separators=(",", ":"))
    digest = hashlib.sha256(text.encode()).hexdigest()
    return f'{{"format":"{FORMAT}","version":{VERSION},"sha256":"{digest}","model":{text}}}\n'


def is_model(data: bytes) -> bool:
    """Whether a file begins as a model of any version does, even if the rest is damaged."""
    return f'"{FORMAT}"'.encode() in data[:100]


def parse_model(data: bytes, name: str) -> Model:
    if not is_model(data):
        raise TranslatorError(f"{name}: not a Handcast translation model")
    try:
        document = json.loads(data)
        version, body = document["version"], document["model"]
        if version > VERSION:
            raise TranslatorError(
                f"{name}: model version {version} is newer than this Handcast reads "
                f"({VERSION}); upgrade Handcast"
            )
        summed = data.partition(_BODY)[2].rstrip()[:-1]
        if version == 1:
            summed = json.dumps(body, sort_keys=True).encode()
        if document["sha256"] != hashlib.sha256(summed).hexdigest():
            raise ValueError("wrong checksum")
        return from_version_1(body) if version == 1 else _model(body)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise TranslatorError(f"{name}: the model is damaged; train it again") from error


def _model(body: dict[str, Any]) -> Model:
    parts: dict[str, Any] = {
        "counts": Counts(**body["counts"]),
        "weights": Weights(**body["weights"]),
        "method": Method(body["method"]),
    }
    if network := body["network"]:
        parts["network"] = Network(
            {name: number for number, name in enumerate(network["vocabulary"], 1)},
            _unpacked(network["vectors"]),
            {name: _unpacked(layer) for name, layer in network["layers"].items()},
        )
    return Model(**body | parts)


def _shallow(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _packed(array: Array) -> dict[str, Any]:
    return {
        "shape": array.shape,
        "float16": base64.b64encode(array.astype("<f2").tobytes()).decode(),
    }


def _unpacked(packed: dict[str, Any]) -> Array:
    values = np.frombuffer(base64.b64decode(packed["float16"]), "<f2")
    return values.reshape(packed["shape"]).astype(np.float32)
