"""The frame-synchronous search over one utterance: spot, connect, realign, connect again."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from recognizer.agreement import agreed_node
from recognizer.connecting import Shortlist, Span, connect_realigned, connect_spotted
from recognizer.features import Frames
from recognizer.lanes import LANES
from recognizer.layout import Distances, Layout
from recognizer.network import Network
from recognizer.proposals import MAX_PROPOSALS, propose
from recognizer.realignment import Realigner
from recognizer.spotting import Spotter
from recognizer.trellis import Trellis

STEP = 16  # frames searched at a time
MAX_FRAMES = 3_000  # a start must fit in spotting.START_BITS
_ALTERNATIVES = 4


class Ear(Protocol):
    """Where local distances come from."""

    layout: Layout
    dimensions: int

    def encode(self, features: Frames) -> NDArray[np.int16]: ...

    def measure(self, vectors: NDArray[np.int16], first: int, stop: int, ring: Distances) -> None:
        """Fill in frames `first` to `stop`. It may read and write up to STEP frames past them."""


@dataclass(frozen=True, slots=True)
class Settings:
    """Costs are in units of local distance, and were tuned with those of `mfcc_ear`."""

    starts: int = 2  # the paper's K
    boundary_range: int = 3  # the paper's r, in frames
    realign: bool = True  # False gives ACDP as published
    spot: bool = False  # keywords among other speech, in place of whole sentences
    beam: float = 3_000.0
    proposal_beam: float = 1_500.0
    word_cost: float = 450.0
    nat: float = 150.0  # the cost that makes a path e times less probable
    # A frame of silence costs what the nearest template frame does, plus a margin that grows
    # with its loudness: (dB, margin) at each corner.
    silence_margin: tuple[tuple[float, float], ...] = ((-6, 25), (2, 53), (22, 120))


class Search:
    def __init__(self, ear: Ear, network: Network, settings: Settings) -> None:
        self._ear, self._network, self._settings = ear, network, settings
        layout, states = ear.layout, len(network.transitions.first_arc) - 1
        reach = 2 * int(layout.lengths[0]) + LANES + 2 * STEP
        self._ring = np.empty((1 << reach.bit_length(), layout.cells), np.uint8)
        self._spotter = Spotter(layout, settings.starts, STEP)
        self._shortlist = Shortlist.allocate(layout, settings.starts)
        self._realigner = Realigner(layout, MAX_PROPOSALS, STEP)
        self.trellis = Trellis.allocate(MAX_FRAMES, states, _ALTERNATIVES)
        self._rough = Trellis.allocate(MAX_FRAMES, states, 1) if settings.realign else self.trellis
        self._margin = np.array(settings.silence_margin).T
        self._silence = np.empty(MAX_FRAMES, np.float32)
        self.nearest = np.empty(MAX_FRAMES, np.uint8)  # each frame's least local distance
        self.reset(0)

    def reset(self, start_state: int) -> None:
        self._start_state = start_state
        self.frames = self._earliest = 0
        self._spotter.reset()
        self._rough.reset()
        self.trellis.reset()

    def advance(self, vectors: NDArray[np.int16], loudness: Frames, stop: int) -> None:
        """Search the utterance's frames up to `stop`, which is at most STEP further on."""
        first, settings, layout = self.frames, self._settings, self._ear.layout
        transitions, shortlist = self._network.transitions, self._shortlist
        self._ear.measure(vectors, first, stop, self._ring)
        self._spotter.advance(self._ring, first, stop, self.nearest)
        margin = np.interp(loudness[first:stop], *self._margin)
        self._silence[first:stop] = self.nearest[first:stop] + margin

        terms = settings.beam, settings.word_cost, settings.nat
        span = Span(first, stop, self._earliest, self._start_state, *terms)
        given = transitions, span, self._silence, layout
        matches = self._spotter.matches
        connect_spotted(self._rough, *given, matches, settings.boundary_range, shortlist)
        if settings.realign:
            proposals = propose(shortlist.lags, shortlist.starts, layout, settings.proposal_beam)
            self._realigner.realign(self._ring, proposals, first, stop)
            connect_realigned(self.trellis, *given, proposals, self._realigner.costs)
        self.frames = stop

    def settle(self) -> int:
        """Drop the starts that no live path has, and return a node with the agreed history.

        Every later path extends a node that is left, so what is agreed never changes.
        """
        live = self._spotter.earliest_live_start(self.frames, self._rough.best, self._settings.beam)
        self._earliest = max(self._earliest, live - LANES // 2)
        return agreed_node(self.trellis, self._earliest, self.frames)
