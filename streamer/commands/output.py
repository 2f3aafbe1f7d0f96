"""Results go to standard output; progress and remarks go to standard error."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import TypeVar

Item = TypeVar("Item")


def report(record: Mapping[str, object], plain: str, as_json: bool) -> None:
    print(json.dumps(record, ensure_ascii=False) if as_json else plain, flush=True)


def remark(message: str) -> None:
    print("handcast:", *message.splitlines(), file=sys.stderr, flush=True)


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterable[Item]:
    """Show a bar while `items` are consumed, if a person is watching."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)
