"""The download folder, which keeps each good reply whole, and how its gaps are filled."""

import hashlib
import json
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from filelock import FileLock, Timeout

from streamer.errors import StreamerError
from streamer.output import lasting_progress
from streamer.publishers.site import AbsentError, DownError, ReplyError, Site
from streamer.scratch import SCRATCH_PREFIX
from streamer.storage import staged

Item = TypeVar("Item")

VERSION = 1
MAX_JSON_BYTES = 16 * 2**20
MAX_ITEMS = 20_000  # signs, or passages
# In a row. A working site may well lack some clips, so more of those are borne.
MAX_FAILED, MAX_ABSENT = 5, 100
_STATE = "fetch.json"


class Question(NamedTuple):
    """A request whose reply is JSON."""

    file: str
    path: str
    posted: Mapping[str, str] | None = None


class Job(NamedTuple):
    name: str
    run: Callable[[], object]


class Download:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.skipped: list[str] = []  # single things, each with its cause
        self.missing: dict[str, str] = {}  # whole parts of what was asked for, and why
        self._failures: Counter[str] = Counter()  # by job, over all runs
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
            state = json.loads((folder / _STATE).read_bytes())
            if state["version"] > VERSION:
                raise StreamerError(f"{folder}: made by a newer Handcast; upgrade to continue")
            self._failures.update({job: int(n) for job, n in dict(state["failures"]).items()})
        self._save()

    def held(self, question: Question, read: Callable[[Any], Item]) -> Item | None:
        """What `read` makes of the kept reply. A damaged one counts as none."""
        try:
            return read(_decoded((self.folder / question.file).read_bytes()))
        except (FileNotFoundError, ReplyError):
            return None

    def obtain(self, site: Site, question: Question, read: Callable[[Any], Item]) -> Item:
        """The site is asked only if no reply is kept, and its reply is kept only if it reads."""

        def keep(body: bytes) -> Item:
            found = read(_decoded(body))
            with staged(self.folder / question.file) as draft:
                draft.write_bytes(body)
            return found

        if (found := self.held(question, read)) is not None:
            return found
        return site.ask(question.path, keep, MAX_JSON_BYTES, question.posted)

    def forget(self, question: Question) -> None:
        """For a reply that reads well, and yet is not what the next run should rely on."""
        (self.folder / question.file).unlink(missing_ok=True)

    def work_through(self, jobs: Iterable[Job], total: int, what: str) -> bool:
        """Whether every job succeeded. Too many failures in a row end the work."""
        ticks = iter(lasting_progress()(range(total), f"Fetching {what}"))
        failed = absent = 0
        is_whole = True
        try:
            for job, is_retry in self._failed_last(jobs):
                next(ticks, None)
                if failed >= MAX_FAILED or absent >= MAX_ABSENT:
                    if not is_retry:
                        raise DownError(f"too many failures in a row, such as {self.skipped[-1]}")
                    self.skipped.append(f"{job.name}: failed before, and waits for the next run")
                    continue
                try:
                    job.run()
                except ReplyError as error:
                    is_whole = False
                    absent += isinstance(error, AbsentError)
                    failed += not isinstance(error, AbsentError)
                    self.skipped.append(f"{job.name}: {error}")
                    self._failures[job.name] += 1
                else:
                    failed = absent = 0
                    del self._failures[job.name]
        except DownError as error:
            self.missing[what] = str(error)
            return False
        finally:
            self._save()
        return is_whole

    def _failed_last(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, bool]]:
        """So that a few that always fail cannot stop every run at the same place."""
        retries = []
        for job in jobs:
            if self._failures[job.name]:
                retries.append(job)
            else:
                yield job, False
        for job in sorted(retries, key=lambda job: self._failures[job.name]):
            yield job, True

    def _save(self) -> None:
        with staged(self.folder / _STATE) as draft:
            draft.write_text(json.dumps({"version": VERSION, "failures": self._failures}))


@contextmanager
def open_download(folder: Path) -> Iterator[Download]:
    """The system frees the lock of a killed process, whose half-written files can then go."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise StreamerError(f"{folder}: another `handcast signs fetch` is at work here") from None
    with lock:
        for scratch in list(folder.rglob(f"{SCRATCH_PREFIX}*")):
            shutil.rmtree(scratch, ignore_errors=True)
        yield Download(folder)


def file_stem(name: str) -> str:
    """For any name from the network: safe on every system, and its own."""
    # The end is kept as it is, since import reads a region from it: `afraid_n`.
    readable = re.sub(r"[^a-z0-9_]+", "-", name.rpartition("/")[2].lower())[-40:]
    return f"{hashlib.blake2b(name.encode(), digest_size=6).hexdigest()}-{readable}"


def field(record: object, name: str) -> Any:
    if not isinstance(record, dict) or name not in record:
        raise ReplyError(f"the reply has no `{name}`")
    return record[name]


def rows(record: object, name: str) -> list[Any]:
    """Both sites may write an empty list as null."""
    found = field(record, name)
    if not isinstance(found, list | None):
        raise ReplyError(f"the reply's `{name}` is no list")
    return found or []


def one_line(value: object) -> str:
    """A field that should be text, with nothing in it that a terminal or a table would obey."""
    if isinstance(value, bool) or not isinstance(value, str | int | None):
        raise ReplyError("a field is not text")
    words = " ".join(("" if value is None else str(value)).split())
    return words if words.isprintable() else "".join(filter(str.isprintable, words))


def _decoded(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        is_page = body.lstrip().startswith(b"<")
        raise ReplyError("a web page, not JSON" if is_page else "the reply is not JSON") from error
