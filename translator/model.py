"""A trained model, and the JSON that it is stored as."""

import hashlib
import json
from dataclasses import asdict, dataclass, field

from translator.alignment import Positions
from translator.errors import TranslatorError
from translator.evidence import Translations
from translator.language_model import SignCounts
from translator.ordering import Swaps
from translator.particles import Particles
from translator.strict_order import Rules

FORMAT = "handcast-translator"
VERSION = 1


@dataclass(frozen=True, slots=True)
class Weights:
    """Of each log score against the word translations'. Development pairs tune them."""

    language: float = 0.4
    position: float = 0.1
    swap: float = 0.7
    move: float = 0.0  # added for each pair of units that change places
    sign: float = 0.0  # added for each sign


@dataclass(frozen=True, slots=True)
class Model:
    language: str
    spellings: dict[str, str]  # folded gloss -> as the corpus writes it
    simplified: bool  # the corpus is in Simplified script, so copied words should be too
    translations: Translations
    primary_positions: Positions
    secondary_positions: Positions
    primary_swaps: Swaps
    secondary_swaps: Swaps
    signs: SignCounts
    weights: Weights
    particles: Particles = field(default_factory=dict)
    rules: Rules = field(default_factory=dict)  # empty unless the corpus keeps a strict order


def dump_model(model: Model) -> str:
    body = asdict(model)
    document = {"format": FORMAT, "version": VERSION, "sha256": _digest(body), "model": body}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n"


def is_model(data: bytes) -> bool:
    """Whether a file begins as a model of any version does, even if the rest is damaged."""
    return f'"{FORMAT}"'.encode() in data[:100]


def parse_model(data: bytes, name: str) -> Model:
    if not is_model(data):
        raise TranslatorError(f"{name}: not a Handcast translation model")
    try:
        document = json.loads(data)
        if document["version"] > VERSION:
            raise TranslatorError(
                f"{name}: model version {document['version']} is newer than this Handcast reads "
                f"({VERSION}); upgrade Handcast"
            )
        body = document["model"]
        if document["sha256"] != _digest(body):
            raise ValueError("wrong checksum")
        parts = {"signs": SignCounts(**body["signs"]), "weights": Weights(**body["weights"])}
        return Model(**body | parts)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise TranslatorError(f"{name}: the model is damaged; train it again") from error


def _digest(body: object) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()
