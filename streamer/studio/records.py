"""All that was decided in one language's studio, as it is stored in `studio.json`."""

import secrets
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from renderer.verdicts import Verdict, Verdicts
from streamer.errors import StreamerError
from streamer.studio.places import has_studio, records_path

VERSION = 1

State = Literal["draft", "kept", "deleted"]
Original = Annotated[str, Field(pattern=r"^clips/[0-9a-f]+\.\w+$")]  # named by its content


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def new_id() -> str:
    return secrets.token_hex(6)


class Span(BaseModel, frozen=True):
    """One sign of a recording, and the seconds of its stroke."""

    gloss: str
    start: float
    end: float
    is_used: bool = True
    problems: tuple[str, ...] = ()


class Recording(BaseModel, frozen=True):
    original: Original
    seconds: float
    signs: tuple[Span, ...] = Field(min_length=1)
    is_cut: bool  # at its spans; otherwise it is one sign, which is found as import finds it
    is_guess: bool = False
    state: State = "draft"
    text: str = ""
    aliases: tuple[str, ...] = ()
    replaces: str = ""  # a recording that is deleted when this one is kept
    replaces_all: bool = False  # keeping it puts every other take of its signs out of use
    time: str = Field(default_factory=now)

    @property
    def glosses(self) -> tuple[str, ...]:
        return tuple(sign.gloss for sign in self.signs)


class Correction(BaseModel, frozen=True):
    text: str
    glosses: tuple[str, ...]  # in a phrasebook's notation
    time: str = Field(default_factory=now)


class Spoken(BaseModel, frozen=True):
    original: Original
    seconds: float
    text: str
    is_deleted: bool = False
    time: str = Field(default_factory=now)


class Edits(BaseModel, frozen=True):
    """New values for rows of the tables in `Records`. None removes a row."""

    recordings: dict[str, Recording | None] = {}
    verdicts: dict[str, Verdict | None] = {}
    corrections: dict[str, Correction | None] = {}
    speech: dict[str, Spoken | None] = {}
    terms: dict[str, str | None] = {}


class Step(BaseModel, frozen=True):
    step: int
    action: str
    name: str
    undoing: Edits


class _Version(BaseModel, frozen=True):
    version: int


class Records(_Version, frozen=True):
    """Each table has its oldest row first."""

    version: int = VERSION
    id: str = Field(default_factory=new_id)
    recordings: dict[str, Recording] = {}
    verdicts: dict[str, Verdict] = {}
    corrections: dict[str, Correction] = {}
    speech: dict[str, Spoken] = {}
    terms: dict[str, str] = {}  # the pack's credit and licence
    steps: int = 0  # ever taken, so that no number comes twice
    history: tuple[Step, ...] = ()

    @property
    def originals(self) -> set[str]:
        videos = {each.original for each in self.recordings.values()}
        return videos | {each.original for each in self.speech.values()}


_UNUSED = Records()
_latest: dict[Path, tuple[object, Records]] = {}


def read_records(language: str) -> Records:
    """Empty if the language has no studio. Until the file changes, the object is the same."""
    if not has_studio(language):
        return _UNUSED
    path = records_path(language)
    status = path.stat()
    stamp = status.st_ino, status.st_mtime_ns, status.st_size
    latest = _latest.get(path)
    if latest is None or latest[0] != stamp:
        latest = _latest[path] = stamp, _read(path)
    return latest[1]


def verdicts_on(language: str) -> Verdicts:
    return Verdicts(read_records(language).verdicts)


def _read(path: Path) -> Records:
    stored = path.read_bytes()
    try:
        if _Version.model_validate_json(stored).version > VERSION:
            raise StreamerError(f"{path}: written by a newer Handcast; upgrade to open it")
        return Records.model_validate_json(stored)
    except ValidationError as error:
        # Going on without it would show the signs that it flags.
        advice = "restore it from a backup, or move its folder away"
        raise StreamerError(f"{path}: damaged ({error.errors()[0]['msg']}); {advice}") from error
