"""The store of ACDP's connecting pass: which grammar states are reached when, and how."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recognizer.layout import Integers

Records = NDArray[Any]

# The state before the first word. It has the start state's arcs, but nothing leads back to it.
ROOT = -1
NO_WAY = 1 << 30
MAX_NODES_A_FRAME = 100

# A grammar state reached after some frames. `history` is a hash of the `depth` units before it.
NODE = np.dtype(
    [("history", np.uint64), ("state", np.int32), ("frame", np.int32), ("depth", np.int32)],
    align=True,
)
# A way into a node: the unit on `arc` from node `source` until frame `end`, then silence.
# `cost` is the whole path's, and `distance` the unit's own sum of local distances.
LINK = np.dtype(
    [
        ("cost", np.int32),
        ("distance", np.int32),
        ("arc", np.int32),
        ("source", np.int32),
        ("end", np.int32),
    ],
    align=True,
)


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
        # Pages of these are touched, and so take memory, only as nodes are written to them.
        nodes = (frames + 1) * min(MAX_NODES_A_FRAME, states + 1)
        offers = np.zeros((states + 1, alternatives), LINK)
        offers["cost"] = NO_WAY
        return cls(
            np.empty(nodes, NODE),
            np.empty((nodes, alternatives), LINK),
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

    def nodes_after(self, frames: int) -> range:
        return range(self.first_node[frames], self.first_node[frames + 1])

    def best_path(self, node: int) -> list[int]:
        """The nodes at which each unit on the best way into `node` has ended, in order."""
        path = []
        while (source := self.links[node, 0].item()[3]) >= 0:
            path.append(node)
            node = source
        return path[::-1]
