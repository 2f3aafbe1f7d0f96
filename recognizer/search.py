"""The frame-synchronous search over one utterance: spot, connect, realign, connect again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from recognizer.agreement import agreed_node
from recognizer.connecting import Span, connect_realigned, connect_spotted
from recognizer.lanes import LANES, aligned
from recognizer.layout import Distances, Integers, Layout
from recognizer.network import Network
from recognizer.realignment import Realigner
from recognizer.shortlist import MAX_PROPOSALS, Shortlist
from recognizer.silence import score_silence
from recognizer.spotting import Spotter
from recognizer.trellis import NO_WAY, Trellis

STEP = 16  # frames searched at a time
MAX_FRAMES = 3_000  # a start must fit in spotting.START_BITS
_ALTERNATIVES = 4

SilenceModel = Callable[[Distances, NDArray[Any], int, int, int, Integers], None]


class Ear(Protocol):
    """Where local distances come from."""

    layout: Layout

    def measure(self, vectors: NDArray[Any], first: int, stop: int, ring: Distances) -> None:
        """Fill in frames `first` to `stop`. It may read and write up to STEP frames past them."""


@dataclass(frozen=True, slots=True)
class Settings:
    """Costs are in units of local distance, and the defaults suit `mfcc_ear`'s."""

    starts: int = 2  # the paper's K
    boundary_range: int = 3  # the paper's r, in frames
    realign: bool = True  # False gives ACDP as published
    spot: bool = False  # keywords among other speech, in place of whole sentences
    verify: bool = True  # False takes the best sentence, however badly it fits
    beam: int = 1_500  # for grammar states
    match_beam: int = 1_200
    proposal_beam: int = 800
    word_cost: int = 450
    keyword_distance: int = 76  # a keyword must match better than this, a frame
    nat: int = 100  # the cost that makes a path e times less probable


class Search:
    def __init__(
        self,
        ear: Ear,
        network: Network,
        settings: Settings,
        silence_model: SilenceModel = score_silence,
    ) -> None:
        self._score_silence = silence_model
        self._ear, self._transitions, self._settings = ear, network.transitions, settings
        layout, states = ear.layout, len(network.transitions.first_arc) - 1
        reach = 2 * int(layout.lengths[0]) * settings.realign + LANES + 2 * STEP
        self._ring = aligned((1 << reach.bit_length(), layout.cells), np.uint8)
        self._silence = np.empty(MAX_FRAMES, np.int32)
        self._spotter = Spotter(layout, settings.starts, STEP)
        self._shortlist = Shortlist(layout, STEP, MAX_FRAMES)
        self._realigner = Realigner(layout, MAX_PROPOSALS, STEP)
        self._exact = Trellis.allocate(MAX_FRAMES, states, _ALTERNATIVES)
        self._rough = Trellis.allocate(MAX_FRAMES, states, 1 if settings.realign else _ALTERNATIVES)
        self._start_state = self.frames = self.earliest = 0

    @property
    def trellis(self) -> Trellis:
        return self._exact if self._settings.realign else self._rough

    def reset(self, start_state: int) -> None:
        """Begin an utterance."""
        self._start_state = start_state
        self.frames = self.earliest = 0
        self._spotter.reset()
        self._rough.reset()
        self._exact.reset()

    def advance(self, vectors: NDArray[Any], loudness: NDArray[Any], stop: int) -> None:
        """Search the utterance's frames up to `stop`, which is at most STEP further on."""
        first, settings, ring, silence = self.frames, self._settings, self._ring, self._silence
        self._ear.measure(vectors, first, stop, ring)
        most = settings.keyword_distance if settings.spot else NO_WAY
        self._score_silence(ring, loudness, first, stop, most, silence)
        paths = self._spotter.advance(ring, first, stop)
        span = Span(
            first, stop, self.earliest, self._start_state, settings.beam, settings.word_cost
        )
        matches = self._shortlist.select(
            paths, span, silence, settings.boundary_range, settings.match_beam
        )
        terms = self._transitions, span, silence
        self._rough = self._rough.with_room(first, STEP)
        connect_spotted(self._rough, *terms, matches, settings.boundary_range)
        if settings.realign:
            proposals = self._shortlist.propose(matches, settings.proposal_beam)
            costs = self._realigner.realign(ring, proposals, first, stop)
            units = self._ear.layout.units
            self._exact = self._exact.with_room(first, STEP)
            connect_realigned(self._exact, *terms, units, proposals, costs, settings.match_beam)
        self.frames = stop

    def settle(self) -> int:
        """Drop the starts that no live path has, and return a node with the agreed history.

        Every later path extends a node that is left, so what is agreed never changes.
        """
        lead_in, beam = self._shortlist.unbound, self._settings.beam
        live = self._spotter.earliest_live_start(self.frames, lead_in, beam)
        self.earliest = max(self.earliest, live - LANES // 2)
        return agreed_node(self.trellis, self.earliest, self.frames)

    def grammar_penalty(self, frames: int) -> int:
        """What keeping to the grammar has cost over the first frames."""
        return int(self._rough.best[frames] - self._shortlist.unbound[frames])
