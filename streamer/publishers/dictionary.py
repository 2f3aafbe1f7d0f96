"""National Chung Cheng University's dictionary: its list of signs, their entries and sentences."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from streamer.publishers.download import MAX_ITEMS, Download, Job, Question, field, one_line, rows
from streamer.publishers.sentences import read_sentences
from streamer.publishers.site import AbsentError, RefusedError, ReplyError, Site
from translator.pairs import Pair

Listing = dict[int, list[str]]  # each entry's names

_STROKES = range(1, 36)  # of a name's first character, by which the site lists its signs
_PAGE_SIZE = 200
_MAX_PAGES = 100
_MAX_NAME = 100
_ENTRIES = "dictionary/entries"


class Entry(NamedTuple):
    name: str
    clip: str  # empty if the sign has no video


class _Page(NamedTuple):
    names: list[tuple[int, str]]
    size: int  # with the rows that were of no use
    total: int | None


def fetch_listing(site: Site, download: Download) -> Listing:
    what = "the dictionary's list of signs"
    listing: Listing = {}
    jobs = [
        Job(f"the list for stroke count {n}", partial(_list_stroke, site, download, n, listing))
        for n in _STROKES
    ]
    if not download.work_through(jobs, len(jobs), what):
        download.missing.setdefault(what, download.skipped[-1])
    for number in _STROKES:  # after a stop, too, what earlier runs kept is of use
        for page in range(1, _MAX_PAGES + 1):
            if (held := download.held(_page(number, page), _read_page)) is None:
                break
            _add(held, listing)
    if not listing:
        download.missing.setdefault(what, "it is empty")
        for number in _STROKES:
            download.forget(_page(number, 1))
    return listing


def fetch_entry(site: Site, download: Download, number: int) -> Entry:
    return download.obtain(site, _entry(number), _read_entry)


def held_entry(download: Download, number: int) -> Entry | None:
    return download.held(_entry(number), _read_entry)


def held_entries(download: Download) -> Iterator[tuple[int, Entry]]:
    """Of every run so far, in the dictionary's order."""
    stems = (path.stem for path in (download.folder / _ENTRIES).glob("*.json"))
    for number in sorted(map(int, filter(str.isdecimal, stems))):
        if entry := held_entry(download, number):
            yield number, entry


def fetch_examples(site: Site, download: Download, number: int) -> None:
    download.obtain(site, _examples(number), _read_examples)


def held_pairs(download: Download) -> list[Pair]:
    """Each pair once, although the site gives a sentence under several of its signs."""
    pairs = []
    for number, _ in held_entries(download):
        found, faults = download.held(_examples(number), _read_examples) or ([], [])
        pairs += found
        download.skipped += (f"sign {number}, {fault}" for fault in faults)
    return list(dict.fromkeys(pairs))


def _list_stroke(site: Site, download: Download, strokes: int, listing: Listing) -> None:
    """Pages are counted by what arrives, since the site may send fewer rows than were asked for."""
    seen: set[tuple[int, str]] = set()
    arrived, total = 0, None
    for number in range(1, _MAX_PAGES + 1):
        page = download.obtain(site, _page(strokes, number), _read_page)
        total = page.total or total
        if unusable := page.size - len(page.names):
            download.skipped.append(
                f"the list for stroke count {strokes}: rows with no usable id or name: {unusable}"
            )
        if seen.issuperset(page.names):
            if total and arrived < total:
                download.forget(_page(strokes, number))
                cause = "repeats a page" if page.names else "ends"
                download.skipped.append(
                    f"the list for stroke count {strokes}: it {cause} after {arrived} of {total}"
                )
            return
        if len(listing) + page.size > MAX_ITEMS:
            download.forget(_page(strokes, number))
            raise RefusedError(f"more than the limit of {MAX_ITEMS:,} signs")
        seen.update(page.names)
        _add(page, listing)
        arrived += page.size
        if total and arrived >= total:
            return
    raise RefusedError(f"more than the limit of {_MAX_PAGES} pages")


def _add(page: _Page, listing: Listing) -> None:
    for number, name in page.names:
        if name not in listing.setdefault(number, []):
            listing[number].append(name)


def _page(strokes: int, page: int) -> Question:
    query = f"field=stroke&value={strokes}&page={page}&pageSize={_PAGE_SIZE}&lang=zh"
    return Question(f"dictionary/lists/{strokes}-{page}.json", f"api/pinSearch?{query}")


def _entry(number: int) -> Question:
    return Question(f"{_ENTRIES}/{number}.json", f"api/querySearch?id={number}&lang=zh")


def _examples(number: int) -> Question:
    return Question(f"dictionary/sentences/{number}.json", f"api/sentence?id={number}&lang=zh")


def _read_page(reply: object) -> _Page:
    listed = rows(reply, "Record")
    names = []
    for row in listed:
        try:
            names.append((_whole_number(field(row, "id")), _name(field(row, "name"))))
        except ReplyError:
            continue
    if listed and not names:
        raise RefusedError("no row has a usable `id` and `name`")
    try:
        return _Page(names, len(listed), _whole_number(field(reply, "Total")))
    except ReplyError:
        return _Page(names, len(listed), None)


def _read_entry(reply: object) -> Entry:
    if not (records := rows(reply, "Record")):
        raise AbsentError("the dictionary has no entry")
    return Entry(_name(field(records[0], "name")), _path(field(records[0], "clip")))


def _read_examples(reply: object) -> tuple[list[Pair], list[str]]:
    return read_sentences(rows(reply, "Record"), "translation", "gloss")


def _whole_number(value: object) -> int:
    digits = one_line(value)
    if not digits.isdecimal() or len(digits) > 18:
        raise RefusedError("a field is no whole number")
    return int(digits)


def _name(value: object) -> str:
    name = one_line(value)
    # A spreadsheet that opens the index would run such a name as a formula.
    if not 0 < len(name) <= _MAX_NAME or name[0] in "=+-@":
        raise RefusedError(f"{name[:20]!r} is no name for a sign")
    return name


def _path(value: object) -> str:
    """Spaces are part of it, as are brackets and apostrophes."""
    if not isinstance(value, str | None):
        raise RefusedError("the clip's path is not text")
    path = (value or "").strip().removeprefix("/")
    is_plain = path.isprintable() and "\\" not in path and len(path) < 500
    if path and not (is_plain and {"", ".", ".."}.isdisjoint(path.split("/"))):
        raise RefusedError(f"{path[:60]!r} is no path within the site")
    return path
