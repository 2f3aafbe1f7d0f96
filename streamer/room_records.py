"""Rooms' links and choices, kept so that they survive a restart."""

import logging
import secrets
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Annotated

from filelock import FileLock, Timeout
from pydantic import AfterValidator, BaseModel, Field, StrictBool, ValidationError

from streamer.errors import StreamerError
from streamer.languages import language_code
from streamer.storage import staged
from streamer.textfiles import printable

VERSION = 1
MAX_TITLE_CHARACTERS = 80
MAX_GLOSSARY_CHARACTERS = 64_000
_FILE = "rooms.json"
_Token = Annotated[str, Field(pattern=r"^[\w-]{12,64}$")]

log = logging.getLogger(__name__)


class Choices(BaseModel, frozen=True, extra="forbid"):
    """What a presenter may change."""

    title: Annotated[str, Field(max_length=MAX_TITLE_CHARACTERS), AfterValidator(printable)] = ""
    language: Annotated[str, Field(max_length=40), AfterValidator(language_code)] = "zh"
    glossary: Annotated[str, Field(max_length=MAX_GLOSSARY_CHARACTERS)] = ""
    approved_only: StrictBool = False

    def changed(self, changes: Mapping[str, object]) -> "Choices":
        """A glossary goes with its language."""
        stays = changes.get("language", self.language) == self.language
        return self.model_copy(update={"glossary": self.glossary if stays else "", **changes})


class RoomRecord(BaseModel):
    name: _Token = Field(default_factory=lambda: secrets.token_urlsafe(16))  # lets one watch
    secret: _Token = Field(default_factory=lambda: secrets.token_urlsafe(24))  # lets one speak
    key: _Token = Field(default_factory=lambda: secrets.token_hex(6))  # opens nothing: for folders
    choices: Choices = Choices()

    def with_new_links(self) -> "RoomRecord":
        return RoomRecord(key=self.key, choices=self.choices)


class _Version(BaseModel):
    version: int


class Records(_Version):
    version: int = VERSION
    port: int
    any_port: bool  # the server was started with --port 0
    started_with: Choices | None = None  # what the command line asked of the first room
    rooms: list[RoomRecord] = []


class RoomStore:
    """One server's records. With no `path`, as in a home that is read-only, nothing is kept."""

    def __init__(self, records: Records, path: Path | None = None) -> None:
        self.records, self._path = records, path

    def begin(self, asked: Choices, new_links: bool, pins_language: bool = False) -> None:
        """The first room keeps each of its presenter's choices, until the command line changes it.

        A command line that names a recogniser or a source of speech `pins_language`.
        """
        records = self.records
        records.rooms = records.rooms or [RoomRecord(choices=asked)]
        if new_links:
            records.rooms = [room.with_new_links() for room in records.rooms]
        before, first = records.started_with or asked, records.rooms[0]
        changes = {name: value for name, value in asked if value != getattr(before, name)}
        changes |= {"language": asked.language} if pins_language else {}
        records.started_with, first.choices = asked, first.choices.changed(changes)
        self.save()

    def save(self) -> None:
        if self._path is None:
            return
        try:
            with staged(self._path) as draft:
                draft.touch(0o600)
                draft.write_text(self.records.model_dump_json(indent=1), encoding="utf-8")
        except OSError as error:
            _warn(error)


@contextmanager
def open_store(root: Path, port: int, any_port: bool) -> Iterator[RoomStore]:
    """The records of the server that last had this port. No other process can take them."""
    fresh = Records(port=port, any_port=any_port)
    with ExitStack() as held:
        try:
            root.mkdir(0o700, parents=True, exist_ok=True)
            with FileLock(root / ".lock"):
                store = _claim(root, fresh, held)
        except OSError as error:
            _warn(error)
            store = RoomStore(fresh)
        yield store


def _claim(root: Path, fresh: Records, held: ExitStack) -> RoomStore:
    paths = sorted(root.glob(f"*/{_FILE}"), key=lambda path: -path.stat().st_mtime_ns)
    known = [(_read(path), path) for path in paths]
    # A port that the system picked says nothing of which server this is.
    suits = [
        (records, path)
        for records, path in known
        if (records.any_port if fresh.any_port else records.port == fresh.port)
    ]
    unused = (root / str(number) / _FILE for number in count(1))
    new = ((fresh, path) for path in unused if not path.exists())
    for candidates in suits, new:
        for records, path in candidates:
            with suppress(Timeout):
                path.parent.mkdir(exist_ok=True)
                held.enter_context(FileLock(path.with_name("lock"), timeout=0))
                records.port, records.any_port = fresh.port, fresh.any_port
                return RoomStore(records, path)
    raise AssertionError("there is no end to new folders")


def _read(path: Path) -> Records:
    stored = path.read_bytes()
    try:
        if _Version.model_validate_json(stored).version > VERSION:
            raise StreamerError(f"{path}: written by a newer Handcast; upgrade to open its rooms")
        return Records.model_validate_json(stored)
    except ValidationError:
        # The cause would quote the secrets.
        raise StreamerError(f"{path}: damaged; delete it, and its rooms get new links") from None


def _warn(error: OSError) -> None:
    log.warning("the rooms cannot be saved, so their links will not survive a restart: %s", error)
