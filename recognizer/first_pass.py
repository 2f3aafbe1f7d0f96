"""ACDP over a neural ear's frames: the search of enrolled voices, with typed templates."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from recognizer.backtrace import backtrace
from recognizer.grammar import Grammar
from recognizer.lattice import Lattice
from recognizer.layout import Distances, Integers, lay_out
from recognizer.models.whisper import Floats
from recognizer.network import build_network
from recognizer.search import STEP, Search
from recognizer.spelling import Spelling, spelling
from recognizer.typed_ear import SILENCE, Symbols, TypedEar

_REALIGNABLE = 16_000_000  # cells × frames, for which that takes up to 64 MB


class Templates:
    """ACDP's ear for strings of symbols. A frame's vector is its distance to every symbol."""

    def __init__(self, ear: TypedEar, units: Sequence[Sequence[Symbols]]) -> None:
        """`units` gives the ways to say each one."""
        takes = [(n, t) for n, ways in enumerate(units) for way in ways for t in ear.templates(way)]
        self.layout, order = lay_out([len(rows) for _, rows in takes], [n for n, _ in takes])
        self._symbols = np.full(self.layout.cells, SILENCE, np.intp)
        for number, given in enumerate(order):
            self._symbols[self.layout.cells_of(number)] = takes[given][1]

    def measure(self, vectors: NDArray[np.uint8], first: int, stop: int, ring: Distances) -> None:
        for frame in range(first, stop):
            vectors[frame].take(self._symbols, out=ring[frame % len(ring)], mode="clip")


class FirstPass:
    def __init__(
        self, ear: TypedEar, grammar: Grammar, ways: Mapping[str, Iterable[Symbols]]
    ) -> None:
        units: dict[Spelling, dict[Symbols, None]] = {}
        for word in grammar.lines:
            units.setdefault(spelling(word), {}).update(dict.fromkeys(ways[word]))
        numbers = {spelled: n for n, spelled in enumerate(units)}
        self._ear, self._network = ear, build_network(grammar, numbers, ear.settings.nat)
        templates = Templates(ear, [list(each) for each in units.values()])
        # Realigning keeps every distance for as long as the longest template can last.
        realign = templates.layout.cells * int(templates.layout.lengths[0]) < _REALIGNABLE
        settings = replace(ear.settings, realign=realign)
        # A pass takes milliseconds, so streams take turns with one search and its memory.
        self._search = Search(templates, self._network, settings, _given_silence)
        self._turn = threading.Lock()

    def hear(self, costs: Floats, start: float) -> Lattice | None:
        """The grammar's best sentences, however badly they fit; None if it finished none."""
        distances, edges = self._ear.condense(costs)
        silence, search, finals = distances[:, SILENCE], self._search, self._network.finals
        with self._turn:
            search.reset(0)
            for first in range(0, len(distances), STEP):
                search.advance(distances, silence, min(first + STEP, len(distances)))
            trellis = search.trellis
            ends = trellis.final_nodes(len(distances), finals)
            if not ends:
                return None
            frames = np.arange(len(edges))
            return backtrace(
                trellis,
                self._network,
                ends,
                self._ear.settings.nat,
                lambda frame: max(0.0, round(start + float(np.interp(frame, frames, edges)), 3)),
            )


def _given_silence(
    ring: Distances, given: NDArray[np.uint8], first: int, stop: int, most: int, costs: Integers
) -> None:
    costs[first:stop] = given[first:stop]
