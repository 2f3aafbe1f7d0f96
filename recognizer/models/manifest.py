"""What marks a folder as a converted model, and says whether it is whole."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recognizer.errors import RecognizerError

FORMAT_VERSION = 1
MANIFEST = "handcast-model.json"


class DamagedModel(RecognizerError):  # noqa: N818
    """Converting the model again would mend it."""


@dataclass(frozen=True, slots=True)
class Manifest:
    kind: str  # "whisper" or "wav2vec2"
    fingerprint: str  # of the weights, so that what was derived from them can be told apart
    facts: dict[str, Any]  # what running this kind of model needs to know


def write_manifest(folder: Path, manifest: Manifest) -> None:
    stored = {
        "handcast_model": FORMAT_VERSION,
        "kind": manifest.kind,
        "fingerprint": manifest.fingerprint,
        "facts": manifest.facts,
        "sizes": {path.name: path.stat().st_size for path in sorted(folder.iterdir())},
    }
    (folder / MANIFEST).write_text(json.dumps(stored), encoding="utf-8")


def read_manifest(folder: Path, kind: str | None = None) -> Manifest:
    """Given a `kind`, a model of another kind is refused."""
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if (version := stored["handcast_model"]) > FORMAT_VERSION:
            raise RecognizerError(f"{folder}: a model of format {version} needs a newer Handcast")
        for name, size in stored["sizes"].items():
            if not (folder / name).is_file() or (folder / name).stat().st_size != size:
                raise DamagedModel(f"{folder}: the model's {name} is missing or incomplete")
        manifest = Manifest(stored["kind"], stored["fingerprint"], stored["facts"])
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise DamagedModel(f"{folder}: not a converted model, or a damaged one") from error
    if kind and manifest.kind != kind:
        raise RecognizerError(f"{folder}: a {manifest.kind} model, where a {kind} one is needed")
    return manifest
