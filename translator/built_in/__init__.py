"""The models that come with Handcast, and the model-written pairs that they are trained on."""

import gzip
from pathlib import Path

from translator.errors import TranslatorError
from translator.model import Model
from translator.model_file import parse_model
from translator.pairs import Pair

LANGUAGES = ("zh", "en")


def model_path(code: str) -> Path:
    if code not in LANGUAGES:
        raise TranslatorError(
            f"no built-in translator for the language {code!r}, only for "
            f"{' and '.join(LANGUAGES)}; make one with `handcast train` and pass --model"
        )
    return Path(__file__).with_name(f"{code}.json.gz")


def built_in_model(code: str) -> Model:
    path = model_path(code)
    return parse_model(gzip.decompress(path.read_bytes()), str(path))


def built_in_pairs(code: str) -> list[Pair]:
    lines = model_path(code).with_name(f"{code}.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return [Pair(text, tuple(glosses.split())) for text, glosses in rows]
