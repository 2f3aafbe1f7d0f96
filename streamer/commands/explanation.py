"""`translate --explain`: how a text was translated, for a program and for a person."""

import unicodedata
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from translator.explanation import Explanation
from translator.phrasebook.approving import ApprovedFirst
from translator.translation import Translator

Record = dict[str, Any]


def explain(
    translator: Translator | ApprovedFirst, text: str, top: int
) -> tuple[list[Record], str]:
    """A record for each part of `text`, which a phrasebook's row or the model translates."""
    if isinstance(translator, Translator):
        model, parts = translator, [(text, "")]
    else:
        model, parts = translator.translator, [(p.text, p.place) for p in translator.parts(text)]
    records: list[Record] = []
    lines: list[str] = []
    for part, place in parts:
        found = [] if place else model.explain(part, top)
        records.append(
            {"text": part, "phrasebook": place, "translations": list(map(asdict, found))}
        )
        lines += [f"{part.strip()}: approved in {place}"] if place else _described(found)
    return records, "".join(f"\n  {line}".rstrip() for line in lines)


def _described(explanations: list[Explanation]) -> Iterator[str]:
    units = (f"[{' '.join(unit.words)}]{unit.role}" for unit in explanations[0].units)
    yield f"units: {' '.join(units)}"
    for number, explanation in enumerate(explanations, 1):
        yield f"{number}. {' '.join(explanation.glosses)}  (score {explanation.score:.2f})"
        rows = [
            (
                " ".join(step.words) + "*" * step.guarded,
                " ".join(step.glosses),
                step.origin,
                f"{step.score:6.2f}",
                ", ".join(f"{name} {part:.2f}" for name, part in step.terms.items()),
            )
            for step in explanation.alignments
        ]
        yield from (
            f"   {row}" for row in _in_columns([("words", "signs", "", " score", ""), *rows])
        )
        if explanation.unsigned:
            yield f"   not signed: {' '.join(explanation.unsigned)}"


def _in_columns(rows: list[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield "  ".join(cell + " " * (width - _width(cell)) for cell, width in cells)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
