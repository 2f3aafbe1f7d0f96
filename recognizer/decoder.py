"""One utterance at a time: frames in, events out."""

import numpy as np

from recognizer import verdict
from recognizer.backtrace import backtrace
from recognizer.events import Agreed, Event, Heard, Rejected
from recognizer.features import FRAMES_PER_SECOND, Frames
from recognizer.network import Network
from recognizer.search import MAX_FRAMES, STEP, Ear, Search, Settings
from recognizer.trellis import ROOT

# Unbroken speech is cut into pieces after this long, so that memory and delay stay bounded.
_CUT_AFTER_FRAMES = 2_000


class Decoder:
    def __init__(self, ear: Ear, network: Network, settings: Settings) -> None:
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
        state = trellis.nodes[trellis.first_node[self._held]]["state"]
        return state == ROOT or state in self._network.finals

    def finish(self) -> list[Event]:
        self._catch_up()
        trellis, finals = self._search.trellis, self._network.finals
        ends = {}
        for node in trellis.nodes_after(self._held):
            if (state := trellis.nodes[node].item()[1]) in finals:
                ends[node] = finals[state]
        costs = {node: trellis.links[node, 0].item()[0] for node in ends}
        # Forcing the last words of a sentence out of an unfinished one would invent them.
        if not ends or min(costs.values()) > trellis.best[self._held] + self._settings.word_cost:
            return self._reject(self._held)
        return self._conclude(min(ends, key=lambda node: costs[node] + ends[node]), ends)

    def _feed(self, vectors: np.ndarray, loudness: Frames) -> list[Event]:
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
        depth = trellis.nodes[agreed].item()[3]
        if self._held + 2 * STEP > MAX_FRAMES or (self._held > _CUT_AFTER_FRAMES and depth > 1):
            return self._cut(agreed if depth > 1 else int(trellis.first_node[self._held]))
        if depth == self._agreed:
            return []
        self._agreed = depth
        arcs = trellis.links["arc"][trellis.best_path(agreed), 0]
        return [Agreed(tuple(word for arc in arcs for word in self._network.words[arc]))]

    def _cut(self, node: int) -> list[Event]:
        """Close the utterance at its longest late pause, and search on from the state there."""
        trellis = self._search.trellis
        path = trellis.best_path(node)
        late = [n for n in path if trellis.nodes[n]["frame"] > self._held // 3]
        if late:
            node = max(
                late, key=lambda n: (trellis.nodes[n]["frame"] - trellis.links[n, 0]["end"], n)
            )
            _, state, frame, _ = trellis.nodes[node].item()
            events = self._conclude(node, {node: 0})
        else:
            state, frame, events = 0, self._held, self._reject(self._held)
        rest = slice(frame, self._held)
        vectors, loudness = self._vectors[rest].copy(), self._loudness[rest].copy()
        self.begin(self._offset + frame, state)
        return events + self._feed(vectors, loudness)

    def _conclude(self, best: int, ends: dict[int, int]) -> list[Event]:
        trellis = self._search.trellis
        frames = trellis.nodes[best].item()[2]
        fits, weights = [], 0
        for node in trellis.best_path(best):
            _, distance, arc, source, end = trellis.links[node, 0].item()
            fits.append(verdict.Fit(trellis.nodes[source].item()[2], end, distance))
            weights += self._network.transitions.costs.item(arc)
        penalty = self._search.grammar_penalty(frames) - weights
        if not (
            self._settings.spot or verdict.is_believable(fits, self._loudness[:frames], penalty)
        ):
            return self._reject(frames)
        return [Heard(backtrace(trellis, self._network, ends, self._settings.nat, self._seconds))]

    def _reject(self, frames: int) -> list[Event]:
        if self._agreed or (verdict.is_speech(self._loudness[:frames]) and not self._settings.spot):
            return [Rejected(self._seconds(0), self._seconds(frames))]
        return []

    def _seconds(self, frame: float) -> float:
        return round((self._offset + frame) / FRAMES_PER_SECOND, 3)
