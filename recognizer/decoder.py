"""One utterance at a time: frames in, events out."""

import numpy as np
from numpy.typing import NDArray

from recognizer import verdict
from recognizer.backtrace import backtrace
from recognizer.events import Agreed, Event, Heard, Rejected
from recognizer.features import FRAMES_PER_SECOND, Frames
from recognizer.mfcc_ear import MfccEar
from recognizer.network import Network
from recognizer.search import MAX_FRAMES, STEP, Search, Settings
from recognizer.trellis import ROOT

# Unbroken speech is cut into pieces, so that memory and delay stay bounded.
_CUT_AFTER_FRAMES = MAX_FRAMES - 4 * STEP
_UNSETTLED_FRAMES = 200  # the best path may still change this far back
LONG_PAUSE_FRAMES = 150  # without a word, this ends any utterance


class Decoder:
    def __init__(self, ear: MfccEar, network: Network, settings: Settings) -> None:
        self._ear, self._network, self._settings = ear, network, settings
        self._search = Search(ear, network, settings)
        self._vectors = np.zeros((MAX_FRAMES + STEP, ear.dimensions), np.int16)
        self._loudness = np.zeros(MAX_FRAMES, np.float32)
        self._offset = self._held = self._agreed = 0

    def begin(self, frame: int, state: int = 0) -> None:
        """Start an utterance at this frame of the stream."""
        self._search.reset(state)
        self._offset, self._held, self._agreed = frame, 0, 0

    def feed(self, features: Frames, loudness: Frames) -> list[Event]:
        return self._feed(self._ear.encode(features), loudness)

    def is_complete(self) -> bool:
        """Whether nothing more needs saying: the words so far are a sentence, or there are none."""
        self._catch_up()
        trellis = self._search.trellis
        state = trellis.node(trellis.nodes_after(self._held)[0]).state
        return state == ROOT or state in self._network.finals

    def finish(self) -> list[Event]:
        self._catch_up()
        return self._finish_at(self._held)

    def _finish_at(self, frames: int) -> list[Event]:
        trellis = self._search.trellis
        ends = trellis.final_nodes(frames, self._network.finals)
        costs = {node: trellis.link(node).cost for node in ends}
        # Forcing the last words of a sentence out of an unfinished one would invent them.
        if not ends or min(costs.values()) > trellis.best[frames] + self._settings.word_cost:
            return self._reject(frames)
        return self._conclude(min(ends, key=lambda node: costs[node] + ends[node]), ends)

    def _feed(self, vectors: NDArray[np.int16], loudness: Frames) -> list[Event]:
        events: list[Event] = []
        while len(vectors):
            count = min(len(vectors), self._search.frames + STEP - self._held)
            filled = slice(self._held, self._held + count)
            self._vectors[filled], self._loudness[filled] = vectors[:count], loudness[:count]
            vectors, loudness, self._held = vectors[count:], loudness[count:], filled.stop
            if self._held == self._search.frames + STEP:
                self._catch_up()
                events += self._report(self._search.settle())
        return events

    def _catch_up(self) -> None:
        if self._held > self._search.frames:
            self._search.advance(self._vectors, self._loudness, self._held)

    def _report(self, agreed: int) -> list[Event]:
        trellis = self._search.trellis
        depth, earliest = trellis.node(agreed).depth, self._search.earliest
        # Noise can hide a pause from the endpointer, but not from the search.
        if earliest - trellis.link(trellis.nodes_after(earliest)[0]).end > LONG_PAUSE_FRAMES:
            return self._finish_at(earliest) + self._restart(earliest, 0)
        if self._held > _CUT_AFTER_FRAMES:
            return self._cut()
        if depth == self._agreed:
            return []
        self._agreed = depth
        units = (self._network.words[link.arc] for _, link in trellis.best_path(agreed))
        return [Agreed(tuple(word for words in units for word in words))]

    def _cut(self) -> list[Event]:
        """Close the utterance at its longest late pause, and search on from the state there."""
        trellis = self._search.trellis
        best = trellis.nodes_after(self._held)[0]
        late = range(self._held // 3, self._held - _UNSETTLED_FRAMES)
        path = [(trellis.node(node), node, link) for node, link in trellis.best_path(best)]
        pauses = [(at.frame - link.end, node) for at, node, link in path if at.frame in late]
        if not pauses:
            return self._reject(self._held) + self._restart(self._held, 0)
        _, node = max(pauses)
        _, state, frame, _ = trellis.node(node)
        return self._conclude(node, {node: 0}) + self._restart(frame, state)

    def _restart(self, frame: int, state: int) -> list[Event]:
        rest = slice(frame, self._held)
        vectors, loudness = self._vectors[rest].copy(), self._loudness[rest].copy()
        self.begin(self._offset + frame, state)
        return self._feed(vectors, loudness)

    def _conclude(self, best: int, ends: dict[int, int]) -> list[Event]:
        trellis = self._search.trellis
        frames, links = trellis.node(best).frame, [link for _, link in trellis.best_path(best)]
        fits = [verdict.Fit(trellis.node(k.source).frame, k.end, k.distance) for k in links]
        weights = sum(self._network.transitions.costs.item(link.arc) for link in links)
        penalty = self._search.grammar_penalty(frames) - weights
        verify = self._settings.verify and not self._settings.spot
        if verify and not verdict.is_believable(fits, self._loudness[:frames], penalty):
            return [Rejected(self._seconds(0), self._seconds(frames))]
        return [Heard(backtrace(trellis, self._network, ends, self._settings.nat, self._seconds))]

    def _reject(self, frames: int) -> list[Event]:
        if self._agreed or (verdict.is_speech(self._loudness[:frames]) and not self._settings.spot):
            return [Rejected(self._seconds(0), self._seconds(frames))]
        return []

    def _seconds(self, frame: float) -> float:
        return round((self._offset + frame) / FRAMES_PER_SECOND, 3)
