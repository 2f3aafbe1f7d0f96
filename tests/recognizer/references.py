"""Plain versions of the searches, with no pruning and no vectors, to hold the kernels against.

`distances` is always input frames × template frames.
"""

import numba
import numpy as np

from recognizer.silence import score_silence
from recognizer.stream import Stream


def spotted_costs(distances):
    """ACDP's D(i, J) for each start and end, by a separate search from each start."""
    frames, length = distances.shape
    table = np.full((frames, frames), np.inf)
    for start in range(frames):
        cost = np.full((frames + 2, length + 1), np.inf)  # shifted by two frames and one row
        cost[start + 1, 0] = 0
        for i in range(start, frames):
            for j in range(length):
                ways = [cost[i + 1, j]]
                if j:
                    ways += [cost[i, j], cost[i + 1, j - 1] + distances[i, j - 1]]
                cost[i + 2, j + 1] = distances[i, j] + min(ways)
        table[start] = cost[2:, length]
    return table


@numba.njit
def exact_costs(distances):
    """The cost of the whole template for each start and end, one distance an input frame."""
    frames, length = distances.shape
    table = np.full((frames, frames), np.inf)
    for start in range(frames):
        span = min(frames - start, 2 * length)
        cost = np.full((span + 2, length + 2), np.inf)  # shifted by two frames and two rows
        cost[1, 1] = 0
        for i in range(span):
            for j in range(length):
                slow = cost[i, j + 1] + distances[start + i - 1, j]
                best = min(cost[i + 1, j + 1], cost[i + 1, j], slow)
                cost[i + 2, j + 2] = distances[start + i, j] + best
        table[start, start : start + span] = cost[2:, length + 1]
    return table


def two_level(templates, silence, arcs, finals, word_cost):
    """Sakoe's two-level DP. `templates` are (word, distances); `arcs[state][word]` is a target
    and a cost. Returns the least cost and its words."""
    frames, tables = len(silence), {}
    for word, distances in templates:
        tables[word] = np.minimum(exact_costs(distances), tables.get(word, np.inf))
    cost = np.full((len(arcs), frames + 1), np.inf)
    cost[0, 0] = 0
    said = {(0, 0): []}
    for end in range(1, frames + 1):
        for state in range(len(arcs)):
            cost[state, end] = cost[state, end - 1] + silence[end - 1]
            said[state, end] = said.get((state, end - 1))
        for state, outgoing in enumerate(arcs):
            for word, (target, weight) in outgoing.items():
                totals = cost[state, :end] + tables[word][:end, end - 1] + word_cost + weight
                start = int(totals.argmin())
                if totals[start] < cost[target, end]:
                    cost[target, end] = totals[start]
                    said[target, end] = [*said[state, start], word]
    final = min(finals, key=lambda state: cost[state, frames] + finals[state])
    return cost[final, frames] + finals[final], said[final, frames]


def one_pass(templates, silence, word_cost):
    """The one-pass algorithm, which knows no grammar. Returns the least cost and its words."""
    lengths = np.array([distances.shape[1] for _, distances in templates])
    distances = np.hstack([distances for _, distances in templates])
    cost, last_template, boundary = _one_pass(distances, lengths, silence, word_cost)
    words, end = [], len(silence)
    while end:
        if last_template[end] >= 0:
            words.append(templates[last_template[end]][0])
        end = boundary[end]
    return cost[-1], words[::-1]


@numba.njit
def _one_pass(distances, lengths, silence, word_cost):
    frames = len(silence)
    cost, last_template = np.zeros(frames + 1), np.full(frames + 1, -1)
    boundary = np.zeros(frames + 1, np.int64)
    # Shifted by two frames and two rows; row 1 is the way in from the previous word.
    inside = np.full((len(lengths), frames + 2, lengths.max() + 2), np.inf)
    began = np.zeros(inside.shape, np.int64)
    for i in range(frames):
        cost[i + 1], boundary[i + 1] = cost[i] + silence[i], i
        first = 0
        for n in range(len(lengths)):
            g, b, length = inside[n], began[n], lengths[n]
            g[i + 1, 1], b[i + 1, 1] = cost[i] + word_cost, i
            for j in range(length):
                best, start = g[i + 1, j + 1], b[i + 1, j + 1]
                if g[i + 1, j] < best:
                    best, start = g[i + 1, j], b[i + 1, j]
                slow = g[i, j + 1] + distances[i - 1, first + j]
                if slow < best:
                    best, start = slow, b[i, j + 1]
                b[i + 2, j + 2] = start
                g[i + 2, j + 2] = best + distances[i, first + j]
            if g[i + 2, length + 1] < cost[i + 1]:
                cost[i + 1], boundary[i + 1] = g[i + 2, length + 1], b[i + 2, length + 1]
                last_template[i + 1] = n
            first += lengths[n]
    return cost, last_template, boundary


class _Tap:
    """Stands where the decoder does, so that the references get the very frames that it would."""

    def __init__(self):
        self.fed = []

    def feed(self, features, loudness):
        self.fed.append((features, loudness))
        return []

    def begin(self, frame):
        pass

    def is_complete(self):
        return True

    def finish(self):
        return []


def listen(recognizer, audio):
    """The (word, distances) of each template, and the silence costs, for a whole recording."""
    stream = Stream(tap := _Tap())
    stream.feed(audio)
    stream.end()
    features, loudness = map(np.concatenate, zip(*tap.fed, strict=True))
    ear, frames = recognizer.ear, len(features)
    vectors = np.pad(ear.encode(features), ((0, 16), (0, 0)))
    ring = np.empty((1 << (frames + 16).bit_length(), ear.layout.cells), np.uint8)
    ear.measure(vectors, 0, frames, ring)
    silence = np.empty(frames, np.int32)
    score_silence(ring, loudness, 0, frames, 999, silence)
    network = recognizer.network
    words = dict(zip(network.transitions.units, network.words, strict=True))
    templates = [
        (" ".join(words[unit]), ring[:frames, ear.layout.cells_of(n)].astype(float))
        for n, unit in enumerate(ear.layout.units)
        if ear.layout.lengths[n]
    ]
    return templates, silence
