"""A lesson's file: a heading, then a JSON object for each sentence or correction."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from streamer.errors import StreamerError
from streamer.storage import home

VERSION = 1
SUFFIX = ".jsonl"
_Seconds = Annotated[float, Field(gt=-1e12, lt=1e12)]  # also if the clock was set meanwhile


class _Version(BaseModel):
    handcast_transcript: int = VERSION


class Heading(_Version):
    started: AwareDatetime
    title: str
    language: str


class Line(BaseModel, allow_inf_nan=False):
    line: int  # one that comes again is a correction, and keeps its first times
    start: _Seconds  # seconds from the lesson's start
    end: _Seconds
    text: str


@dataclass(frozen=True, slots=True)
class Lesson:
    heading: Heading
    lines: list[Line]


def transcripts_folder() -> Path:
    return home() / "transcripts"


def lessons_in(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"[!.]*{SUFFIX}"), key=lambda path: path.stem)


def read_heading(path: Path) -> Heading:
    with path.open("rb") as file:
        first = file.readline(2**12)
    try:
        if _Version.model_validate_json(first).handcast_transcript > VERSION:
            raise StreamerError(f"{path}: written by a newer Handcast; upgrade to read it")
        return Heading.model_validate_json(first)
    except ValidationError as error:
        raise StreamerError(f"{path}: not a Handcast transcript") from error


def read_lesson(path: Path) -> Lesson:
    heading, lines = read_heading(path), dict[int, Line]()
    for row in path.read_bytes().split(b"\n")[1:]:
        with suppress(ValidationError):  # a row that a power cut or a full disk broke off
            line = Line.model_validate_json(row)
            lines.setdefault(line.line, line).text = line.text
    return Lesson(heading, list(lines.values()))
