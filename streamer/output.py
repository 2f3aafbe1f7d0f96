"""Results go to standard output; progress and remarks go to standard error."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
_LOG_EVERY_SECONDS = 10
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f\x7f-\x9f]")
_ENDLESS_WORD = re.compile(r"(?<!\S)(\S{300})\S+(\S{200})")

# The share done of each job that now has a progress bar, for the presenter's page.
under_way: dict[str, float] = {}


def report(record: Mapping[str, object], plain: str, as_json: bool) -> None:
    print(json.dumps(record, ensure_ascii=False) if as_json else plain, flush=True)


def remark(message: str) -> None:
    """It may quote a file, which must neither steer the terminal nor flood it."""
    line = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], " ".join(message.splitlines()))
    print("handcast:", _ENDLESS_WORD.sub(r"\1…\2", line), file=sys.stderr, flush=True)


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterable[Item]:
    """Show a bar while `items` are consumed, if a person is watching."""
    if total:
        items = _counted(items, description, total)
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)


def _counted(items: Iterable[Item], description: str, total: int) -> Iterator[Item]:
    with _noted(description, total) as note:
        for done, item in enumerate(items):
            note(done)
            yield item


@contextmanager
def _noted(description: str, total: int) -> Iterator[Callable[[int], None]]:
    under_way[description] = 0.0
    try:
        yield lambda done: under_way.update({description: done / max(total, 1)})
    finally:
        under_way.pop(description, None)


def lasting_progress() -> Callable[[range, str], Iterable[int]]:
    """`progress` for a long job of many parts, which also writes a log a line now and then."""
    logged = monotonic()

    def log(rounds: range, description: str) -> Iterator[int]:
        nonlocal logged
        for done, item in enumerate(rounds):
            if monotonic() - logged > _LOG_EVERY_SECONDS:
                logged = monotonic()
                remark(f"{description}: {done / len(rounds):.0%}")
            yield item

    return progress if sys.stderr.isatty() else log


@contextmanager
def byte_progress(description: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that is told the bytes done: a bar for a person, a few lines for a log."""
    remark(f"{description}: {total / 1e6:,.0f} MB")
    with _noted(description, total) as note, _shown(description, total) as show:

        def tell(done: int) -> None:
            note(done)
            show(done)

        yield tell


@contextmanager
def _shown(description: str, total: int) -> Iterator[Callable[[int], None]]:
    if sys.stderr.isatty():
        from rich import progress as bars
        from rich.console import Console

        columns = bars.DownloadColumn(), bars.TransferSpeedColumn(), bars.TimeRemainingColumn()
        console = Console(stderr=True)
        with bars.Progress(
            bars.BarColumn(), *columns, console=console, redirect_stdout=False
        ) as bar:
            console.show_cursor()  # a stopped server exits without tidying the terminal
            task = bar.add_task(description, total=total)
            yield lambda done: bar.update(task, completed=done)
        return
    logged = monotonic()

    def log(done: int) -> None:
        nonlocal logged
        if monotonic() - logged > _LOG_EVERY_SECONDS:
            logged = monotonic()
            remark(f"{description}: {done / total:.0%}")

    yield log
