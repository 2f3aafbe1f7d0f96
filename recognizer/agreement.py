"""The words on which all live paths agree."""

from recognizer.compiled import kernel
from recognizer.trellis import Trellis


@kernel
def agreed_node(trellis: Trellis, earliest: int, frames: int) -> int:
    """A node whose best history begins that of every node from frame `earliest` to `frames`."""
    nodes, links = trellis.nodes, trellis.links
    agreed = trellis.first_node[frames]
    for node in range(trellis.first_node[earliest], trellis.first_node[frames + 1]):
        while nodes[node].history != nodes[agreed].history:
            if nodes[node].depth > nodes[agreed].depth:
                node = links[node, 0].source
            else:
                agreed = links[agreed, 0].source
    return int(agreed)
