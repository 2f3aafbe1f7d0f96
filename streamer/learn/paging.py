"""A long list, a page at a time."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def paged(items: Sequence[Item], page: int, size: int) -> tuple[Sequence[Item], dict[str, int]]:
    """The page's items, and where it lies. `page` counts from 1; one past the end is the last."""
    pages = max(1, -(-len(items) // size))
    page = min(page, pages)
    place = {"total": len(items), "page": page, "pages": pages}
    return items[(page - 1) * size : page * size], place
