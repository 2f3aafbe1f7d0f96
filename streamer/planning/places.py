"""Where a lexicon's signs start and end in the signing space."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from renderer.lexicon import Lexicon
from renderer.notation.compiling import compiled
from renderer.notation.entries import Entry
from renderer.notation.words import NotationError
from renderer.poses.skeleton import arms_of
from renderer.space import Cells, stroke_grid
from streamer.storage import home, staged
from translator.labels import label
from translator.planning.transitions import CELLS, SIDE, Place

Grid = tuple[Cells, Cells] | None

MAX_REMEMBERED = 10_000  # notated signs; past that, the earliest are worked out again
_STORED = TypeAdapter(dict[str, Grid])


def places_of(glosses: Iterable[str], lexicon: Lexicon) -> dict[str, Place]:
    """Of each sign's first take, or its notation. One that is spelled or written has none."""
    notated = _NotatedGrids(home() / "cache" / f"places-{version('handcast')}.json")
    places = {}
    for gloss in dict.fromkeys(glosses):
        place = None
        for number in lexicon.takes(gloss, label(gloss)):
            if number >= 0:
                take = lexicon.recordings[number].take
                place = place or leading_place(take.grid, take.left_handed)
            elif lexicon.synthesiser:
                place = leading_place(notated.grid(lexicon.synthesiser.entries_of(~number)))
        if place:
            places[gloss] = place
    notated.save()
    return places


def leading_place(grid: Grid, left_handed: bool = False) -> Place | None:
    """Of the leading hand, or of the other while that rests, as a right-handed signer has it."""
    cells = []
    for hands in grid or ():
        raised = [cell for cell in hands if cell is not None and 0 <= cell < CELLS]
        if raised and left_handed:
            row, column = divmod(raised[-1], SIDE)
            cells.append(row * SIDE + SIDE - 1 - column)
        elif raised:
            cells.append(raised[0])
    return Place(*cells) if len(cells) == 2 else None


class _NotatedGrids:
    """Kept on disk by what the notation says, since a whole language takes seconds to compile."""

    def __init__(self, path: Path) -> None:
        self._path, self._has_changed = path, False
        self._grids: dict[str, Grid] = {}
        with suppress(OSError, ValidationError):
            self._grids = _STORED.validate_json(path.read_bytes())

    def grid(self, entries: Sequence[Entry]) -> Grid:
        said = ascii([entry.parts for entry in entries])
        key = blake2b(said.encode(), digest_size=12).hexdigest()
        if key not in self._grids:
            self._grids[key], self._has_changed = None, True
            with suppress(NotationError):  # `signs check` says what is wrong with it
                self._grids[key] = stroke_grid(arms_of(compiled(*entries).bare))
        return self._grids[key]

    def save(self) -> None:
        if self._has_changed:
            latest = dict(list(self._grids.items())[-MAX_REMEMBERED:])
            with suppress(OSError), staged(self._path) as draft:
                draft.write_bytes(_STORED.dump_json(latest))
