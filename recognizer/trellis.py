"""The store of ACDP's connecting pass: which grammar states are reached when, and how."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recognizer.layout import Integers

Records = NDArray[Any]

# The state before the first word. It has the start state's arcs, but nothing leads back to it.
ROOT = -1
NO_WAY = 1 << 30
MAX_NODES_A_FRAME = 100
_FIRST_NODES = 4_096


class Node(NamedTuple):
    """A grammar state, reached after some frames."""

    history: int  # a hash of the best units before it
    state: int
    frame: int
    depth: int  # how many those units are


class Link(NamedTuple):
    """A way into a node: the unit on `arc` from node `source` until frame `end`, then silence."""

    cost: int  # of the whole path
    distance: int  # the unit's own sum of local distances
    arc: int
    source: int
    end: int


NODE = np.dtype([(f, np.uint64 if f == "history" else np.int32) for f in Node._fields], align=True)
LINK = np.dtype([(field, np.int32) for field in Link._fields], align=True)


class Trellis(NamedTuple):
    nodes: Records  # by frame, then by cost
    links: Records  # nodes × alternatives, by cost; each comes by another arc
    first_node: Integers  # of those reached after m frames
    best: Integers  # the least cost after m frames
    offers: Records  # states × alternatives: the links of the frame being built
    offered: Integers  # how many states have offers, then those states
    entries: Records  # for each state, its best link so far into the unit being tried
    entered: Integers  # as `offered`

    @classmethod
    def allocate(cls, frames: int, states: int, alternatives: int) -> "Trellis":
        offers = np.zeros((states + 1, alternatives), LINK)
        offers["cost"], offers["arc"] = NO_WAY, -1
        return cls(
            np.empty(_FIRST_NODES, NODE),
            np.empty((_FIRST_NODES, alternatives), LINK),
            np.zeros(frames + 2, np.int32),
            np.zeros(frames + 1, np.int32),
            offers,
            np.zeros(states + 2, np.int32),
            offers[:, 0].copy(),
            np.zeros(states + 2, np.int32),
        )

    def reset(self) -> None:
        self.nodes[0] = 0, ROOT, 0, 0
        self.links[0] = NO_WAY, 0, -1, -1, 0
        self.links[0, 0] = 0, 0, -1, -1, 0
        self.first_node[1] = 1

    def with_room(self, frames: int, more: int) -> "Trellis":
        """This trellis, or a larger copy, with room for `more` frames after the first `frames`."""
        if self.first_node.item(frames + 1) + more * MAX_NODES_A_FRAME <= len(self.nodes):
            return self
        nodes, links = (np.concatenate([rows, rows]) for rows in (self.nodes, self.links))
        return self._replace(nodes=nodes, links=links)

    def nodes_after(self, frames: int) -> range:
        return range(self.first_node[frames], self.first_node[frames + 1])

    def final_nodes(self, frames: int, finals: Mapping[int, int]) -> dict[int, int]:
        """The nodes after `frames` that end a sentence, each with its state's cost in `finals`."""
        states = {node: self.node(node).state for node in self.nodes_after(frames)}
        return {node: finals[state] for node, state in states.items() if state in finals}

    def node(self, number: int) -> Node:
        return Node._make(self.nodes.item(number))

    def link(self, node: int) -> Link:
        """The best way into a node."""
        return Link._make(self.links.item(node, 0))

    def best_path(self, node: int) -> list[tuple[int, Link]]:
        """The units on the best way into `node`, in order, each with the node that it leads to."""
        path = []
        while (link := self.link(node)).source >= 0:
            path.append((node, link))
            node = link.source
        return path[::-1]
