"""A signer's corrections, as rows of a phrasebook and as pairs to train on."""

import io
from collections.abc import Sequence

from streamer.studio.records import Correction, Records
from streamer.textfiles import write_rows
from translator.pairs import Pair
from translator.phrasebook.entries import VERSION, Entry, PairRow

PLACE = "the studio's correction"


def rows_of(records: Records) -> list[PairRow]:
    return [row_of(name, each) for name, each in records.corrections.items()]


def row_of(name: str, correction: Correction) -> PairRow:
    return PairRow(f"{PLACE} {name}".strip(), correction.text, correction.glosses)


def name_of(place: str) -> str | None:
    """Of the correction that a phrasebook's row is, if it is one."""
    return place.removeprefix(f"{PLACE} ") if place.startswith(PLACE) else None


def as_table(records: Records) -> str:
    """Reading it drops the space that keeps a spreadsheet from running a cell."""
    rows = ((each.text, " ".join(each.glosses)) for each in records.corrections.values())
    with io.StringIO() as file:
        file.write(f"# Handcast phrasebook {VERSION}\n")
        write_rows(file, [("text", "glosses"), *rows], "\t", " ")
        return file.getvalue()


def training_pairs(records: Records, language: str) -> list[Pair]:
    """The corrections without slots, and the kept sentences whose text is known."""
    entries = (Entry(row, language) for row in rows_of(records))
    pairs = [Pair(each.row.text, tuple(each.glosses)) for each in entries if not each.slots]
    return pairs + [
        Pair(each.text, unspaced(each.glosses))
        for each in records.recordings.values()
        if each.state == "kept" and each.text
    ]


def unspaced(glosses: Sequence[str]) -> tuple[str, ...]:
    """A sign's name may have spaces, but a gloss has none."""
    return tuple("-".join(gloss.split()) for gloss in glosses)
