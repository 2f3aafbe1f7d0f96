"""What a user may call a speech model, and the folder of the store that each name leads to."""

import os
import re
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from streamer.errors import StreamerError

Kind = Literal["whisper", "wav2vec2"]

DEFAULT_WHISPER = "small"
DEFAULT_WAV2VEC2 = "facebook/wav2vec2-base-960h"
SIZES = "tiny", "base", "small", "medium", "large-v2", "large-v3", "large-v3-turbo"
_SHORT_SIZES = {"large": "large-v3", "turbo": "large-v3-turbo"}
_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Repository:
    name: str  # on Hugging Face, as owner/model

    @property
    def key(self) -> str:
        return self.name.lower().replace("/", "--")  # no name on the hub holds "--"


@dataclass(frozen=True, slots=True)
class Folder:
    path: Path

    @property
    def name(self) -> str:
        return str(self.path)

    @property
    def family(self) -> str:
        """How the keys of all this folder's conversions begin."""
        path = self.path.resolve()
        return f"folder--{path.name[:40]}-{_digest(os.fsencode(path))}-"

    @property
    def key(self) -> str:
        """Changes with the weights, so that a model trained again is converted again."""
        weights = [path.stat() for path in sorted(self.path.glob("*.safetensors"))]
        return self.family + _digest(repr([(w.st_size, w.st_mtime_ns) for w in weights]).encode())


def resolve(name: str, kind: Kind) -> Repository | Folder:
    size = name.strip().lower().removeprefix("whisper-")
    size = _SHORT_SIZES.get(size, size)
    if kind == "whisper" and size in SIZES:
        return Repository(f"openai/whisper-{size}")
    if name and Path(name).is_dir():
        return Folder(Path(name))
    if _REPOSITORY.fullmatch(name) and "--" not in name and not Path(name).exists():
        return Repository(name)
    sizes = f"a size ({', '.join(SIZES)}), " * (kind == "whisper")
    raise StreamerError(f"--{kind} {name}: expected {sizes}a folder, or OWNER/NAME on Hugging Face")


def name_of(key: str) -> str:
    """What to list a folder of the store as."""
    return key if key.startswith("folder--") else key.replace("--", "/")


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=4).hexdigest()
