"""Reads a notation file's signs and handshapes."""

import re
from itertools import dropwhile
from pathlib import Path

from renderer.notation.clauses import Shapes, read_move, read_posture
from renderer.notation.entries import Entry, Part, Reference
from renderer.notation.hand import Shape
from renderer.notation.handshapes import read_shape
from renderer.notation.words import Block, Line, blocks_of, clauses_of
from renderer.poses.expression import EXPRESSIONS

_CHOICES = {
    "checked": ("recording", "description", "parts"),
    "agrees": ("both", "object"),
    "mirror": ("never",),
}
_HANDS = {"right": (0,), "left": (1,), "both": (0, 1)}
_MOVES = ("move", "move right", "move left", "move both", "with left")
_OF_THE_SIGN = ("checked", "by", "agrees", "mirror")
_FIELDS = (*_HANDS, *_MOVES, *_OF_THE_SIGN, "then", "parts", "face")
_MOST_LINES = 60
_SHAPE = re.compile(r"shape +(?!\|)(.+)", re.IGNORECASE)


def read_file(path: Path, shared: Shapes) -> tuple[list[Entry], dict[str, Shape]]:
    """A file's own handshapes serve that file alone, and come before the `shared` ones."""
    signs, own = [], {}
    # Lines above the first sign that have no fields are a title.
    for block in dropwhile(lambda block: not block.lines, blocks_of(path)):
        if heading := _SHAPE.fullmatch(block.heading.text):
            shape = read_shape(block)
            for name in _names(block.heading, heading[1].casefold()):
                if name in own:
                    raise block.heading.error(f"the handshape {name} is already defined")
                own[name] = shape
        else:
            signs.append(block)
    shapes = {**shared, **own}
    return [_read_sign(block, shapes) for block in signs], own


def _names(heading: Line, text: str) -> tuple[str, ...]:
    names = tuple(filter(None, map(str.strip, text.split("|"))))
    if not names:
        raise heading.error("the name is missing")
    return names


def _read_sign(block: Block, shapes: Shapes) -> Entry:
    if len(block.lines) > _MOST_LINES:
        raise block.heading.error(f"a sign may have {_MOST_LINES} lines at most")
    entry = Entry(block.heading, _names(block.heading, block.heading.text), [], tuple(block.lines))
    part: Part | None = None
    for line in block.lines:
        if line.field not in _FIELDS:
            raise line.unknown("a field", line.field, _FIELDS)
        if line.field in _OF_THE_SIGN:
            _read_about(entry, line)
        elif line.field == "then":
            if line.text:
                raise line.error("it stands alone; the next part begins on the next line")
            part = None
        elif line.field == "parts":
            part = None
            entry.written += [Reference(line, name) for name in re.split(r"\s+\+\s+", line.text)]
        else:
            if part is None:
                entry.written.append(part := Part(line))
            _read_into(part, line, shapes)
    for written in entry.written:
        if isinstance(written, Part) and not any(written.start):
            raise written.line.error("this part has no hand: add `right:` or `both:`")
    if not entry.written:
        raise block.heading.error(
            f"{entry.names[0]} has no hand: add `right:`, `both:` or `parts:`"
        )
    return entry


def _read_about(entry: Entry, line: Line) -> None:
    if line.field == "by":
        entry.transcriber, _, entry.reviewer = map(str.strip, line.text.partition(","))
        return
    known = _CHOICES[line.field]
    kind, *sources = line.text.replace(",", " ").split() or [""]
    if kind.casefold() not in known or (sources and line.field != "checked"):
        raise line.error(f"say one of {', '.join(known)}")
    if line.field == "checked":
        entry.evidence, entry.sources = kind.casefold(), tuple(sources)
    elif line.field == "agrees":
        entry.agrees = kind.casefold()
    else:
        entry.keeps_side = True


def _read_into(part: Part, line: Line, shapes: Shapes) -> None:
    if line.field == "face":
        for words in clauses_of(line):
            while words:
                part.face += (words.one_of("an expression", EXPRESSIONS),)
    elif line.field in _HANDS:
        part.is_symmetric = line.field == "both"
        for side in _HANDS[line.field]:
            if part.start[side] or part.steps:
                raise line.error("the hands are already placed; begin a new part with `then`")
            part.start[side] = read_posture(line, shapes, mirror=line.field == "left")
    else:
        _read_step(part, line, shapes)


def _read_step(part: Part, line: Line, shapes: Shapes) -> None:
    usual = "both" if part.is_symmetric else "right" if part.start[0] else "left"
    hands = line.field.partition(" ")[2] or usual
    if line.field != "with left":
        part.steps.append([None, None])
    elif not part.steps or part.steps[-1][1]:
        raise line.error("it must follow a movement of the right hand alone")
    if hands != "both" and re.search("alternate|parallel", line.text, re.IGNORECASE):
        raise line.error("`alternate` and `parallel` are for `move both:`")
    for side in _HANDS[hands]:
        if not part.start[side]:
            raise line.error("the hand must be placed before it moves")
        is_second = hands == "both" and side == 1
        part.steps[-1][side] = read_move(line, shapes, hands == "left", is_second)
