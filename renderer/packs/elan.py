"""An ELAN file (.eaf), read as it is written: its tiers, and the media that they annotate."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from renderer.errors import RendererError

ELAN_SUFFIX = ".eaf"
MAX_BYTES = 64 * 2**20
_MAX_TIER_DEPTH = 32


@dataclass(frozen=True, slots=True)
class Annotation:
    """Times are milliseconds. Unless `is_timed`, they only lie within or around the true ones."""

    name: str  # its id in the file
    text: str
    start: int
    end: int
    is_timed: bool


@dataclass(frozen=True, slots=True)
class Tier:
    name: str
    participant: str
    annotations: list[Annotation]
    parent: str = ""  # the name of the tier that this one depends on, if any


@dataclass(frozen=True, slots=True)
class Medium:
    relative: str  # to the file's folder, with forward slashes; empty if it is not stated
    name: str
    origin: int  # the millisecond of the recording at which the annotations' time is 0


@dataclass(frozen=True, slots=True)
class Document:
    media: list[Medium]  # without sound files
    tiers: list[Tier]


def read_elan(path: Path) -> Document:
    try:
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            raise RendererError(f"{path}: not a file within the limit of {MAX_BYTES >> 20} MB")
        root = ElementTree.parse(path).getroot()
    except OSError as error:
        raise RendererError(f"{path}: {error.strerror}") from error
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise RendererError(f"{path}: not an ELAN file: {error}") from error
    if root.tag != "ANNOTATION_DOCUMENT":
        raise RendererError(f"{path}: not an ELAN file: no ANNOTATION_DOCUMENT")
    for header in root.iterfind("HEADER"):
        if (units := header.get("TIME_UNITS", "milliseconds")) != "milliseconds":
            raise RendererError(f"{path}: its times are in {units}; save it again in ELAN")
    descriptors = root.iterfind("HEADER/MEDIA_DESCRIPTOR")
    visible = (each for each in descriptors if not each.get("MIME_TYPE", "").startswith("audio"))
    return Document([_medium(path, each) for each in visible], _tiers(path, root))


def _medium(path: Path, descriptor: Element) -> Medium:
    relative, absolute = (
        unquote(descriptor.get(key, "")).replace("\\", "/").removeprefix("file:")
        for key in ("RELATIVE_MEDIA_URL", "MEDIA_URL")
    )
    name = (relative or absolute).rpartition("/")[2]
    origin = _milliseconds(path, descriptor, "TIME_ORIGIN") or 0
    return Medium(relative.lstrip("/") if relative.startswith("/.") else relative, name, origin)


def _tiers(path: Path, root: Element) -> list[Tier]:
    slots = {
        slot.get("TIME_SLOT_ID", ""): _milliseconds(path, slot, "TIME_VALUE")
        for slot in root.iterfind("TIME_ORDER/TIME_SLOT")
    }
    elements = {tier: tier.findall("ANNOTATION/*") for tier in root.iterfind("TIER")}
    by_name = {each.get("ANNOTATION_ID"): each for tier in elements.values() for each in tier}
    subdivisions: set[Element] = set()
    for tier in elements.values():
        children = Counter(each.get("ANNOTATION_REF") for each in tier)
        del children[None]
        subdivisions.update(each for each in tier if children[each.get("ANNOTATION_REF")] > 1)
    chain = [_slots_of(each) for each in by_name.values() if each.tag != "REF_ANNOTATION"]
    earliest = _passed_along(slots, chain)
    latest = _passed_along(slots, [(last, first) for first, last in reversed(chain)])

    def annotation(element: Element) -> Annotation:
        """One that refers to another has that one's time, unless it is only a piece of it."""
        aligned, is_whole = element, True
        for _ in range(_MAX_TIER_DEPTH):
            if aligned.tag != "REF_ANNOTATION":
                break
            is_whole &= aligned not in subdivisions
            aligned = by_name.get(aligned.get("ANNOTATION_REF"), aligned)
        first, last = _slots_of(aligned)
        known = [time for time in (earliest.get(first), latest.get(last)) if time is not None] or [
            0
        ]
        text = " ".join(element.findtext("ANNOTATION_VALUE", "").split())
        is_timed = is_whole and None not in map(slots.get, (first, last)) and known[0] < known[-1]
        return Annotation(element.get("ANNOTATION_ID", ""), text, min(known), max(known), is_timed)

    return [
        Tier(
            tier.get("TIER_ID", ""),
            tier.get("PARTICIPANT", "").strip(),
            [*map(annotation, held)],
            tier.get("PARENT_REF", ""),
        )
        for tier, held in elements.items()
    ]


def _slots_of(element: Element) -> tuple[str, str]:
    return element.get("TIME_SLOT_REF1", ""), element.get("TIME_SLOT_REF2", "")


def _passed_along(
    slots: dict[str, int | None], chain: list[tuple[str, str]]
) -> dict[str, int | None]:
    """The pieces of a subdivided annotation may share slots that have no time: lend them one."""
    times = dict(slots)
    for lender, slot in chain:
        if times.get(slot) is None:
            times[slot] = times.get(lender)
    return times


def _milliseconds(path: Path, element: Element, key: str) -> int | None:
    text = element.get(key, "").strip()
    if text and not (text.removeprefix("-").isdecimal() and len(text) < 12):
        place = element.get("TIME_SLOT_ID", element.tag)
        raise RendererError(f"{path}: {place}: the {key} {text[:20]!r} is not in milliseconds")
    return int(text) if text else None
