"""From a trellis to a word lattice with times and posteriors."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from recognizer.lattice import BEAM, Arc, Lattice
from recognizer.network import Network
from recognizer.trellis import Trellis

_START, _FINAL = -1.0, math.inf


class _Edge(NamedTuple):
    """A word between trellis nodes; within a recorded phrase the nodes are fractions."""

    source: float
    target: float
    word: str
    start: float  # frames
    end: float
    cost: float  # nats


def backtrace(
    trellis: Trellis,
    network: Network,
    ends: dict[int, int],
    nat: int,
    seconds: Callable[[float], float],
) -> Lattice:
    """The paths into the nodes `ends`, each with its cost of ending there.

    A node's links come by different arcs of a deterministic automaton, so each path is another
    sentence and its share of the total is that sentence's posterior.
    """
    edges = sorted(_edges(trellis, network, ends, nat))
    before = defaultdict(lambda: math.inf, {_START: 0.0})
    for edge in edges:
        before[edge.target] = _either(before[edge.target], before[edge.source] + edge.cost)
    after = defaultdict(lambda: math.inf, {_FINAL: 0.0})
    for edge in reversed(edges):
        after[edge.source] = _either(after[edge.source], after[edge.target] + edge.cost)

    numbers = {node: number for number, node in enumerate(sorted(after))}
    arcs = []
    for source, target, word, start, end, cost in edges:
        given_source = max(0.0, cost + after[target] - after[source])
        posterior = min(1.0, math.exp(after[_START] - before[source] - cost - after[target]))
        span = seconds(start), seconds(end)
        arcs.append(Arc(numbers[source], numbers[target], word, *span, given_source, posterior))
    return Lattice(tuple(arcs))


def _edges(trellis: Trellis, network: Network, ends: dict[int, int], nat: int) -> list[_Edge]:
    costs = trellis.links["cost"]
    limit = min(costs.item(node, 0) + cost for node, cost in ends.items()) + BEAM * nat
    remaining = dict(ends)  # the least cost from each node to an end
    latest_first = sorted(-node for node in ends)
    edges: list[_Edge] = []
    while latest_first:
        node = -heapq.heappop(latest_first)
        for total, _, arc, source, end in trellis.links[node].tolist():
            if total + remaining[node] > limit:
                break
            _, _, start, depth = trellis.node(source)
            cost = total - (costs.item(source, 0) if depth else 0) + ends.get(node, 0)
            if depth:
                onward = cost + (0 if node in ends else remaining[node])
                if source not in remaining:
                    heapq.heappush(latest_first, -source)
                remaining[source] = min(onward, remaining.get(source, onward))

            words = network.words[arc]
            # The joints inside a phrase get numbers of their own, rising and just under `node`.
            inner = [node - 1 / (2 + len(edges) + n) for n in range(len(words) - 1)]
            joints = [source if depth else _START, *inner, _FINAL if node in ends else node]
            share = (end - start) / len(words)
            for n, word in enumerate(words):
                times = start + n * share, start + (n + 1) * share
                edges.append(_Edge(joints[n], joints[n + 1], word, *times, cost / nat / len(words)))
    return edges


def _either(first: float, second: float) -> float:
    """The cost of the summed probabilities."""
    return min(first, second) - math.log1p(math.exp(-abs(first - second)))
