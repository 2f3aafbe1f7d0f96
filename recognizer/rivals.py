"""From a few whole sentences and their scores to a lattice."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recognizer.lattice import BEAM, Arc, Lattice


class Word(NamedTuple):
    text: str
    start: float  # seconds
    end: float
    trust: float = 1.0  # the probability that it is right, if one of the sentences must be


class Rival(NamedTuple):
    score: float  # a log probability, give or take a constant
    words: Sequence[Word]


def lattice_of(rivals: Sequence[Rival], offset: float = 0.0) -> Lattice:
    """One path for each different sentence. Times are moved on by `offset`.

    Sentences share nodes until they part, and again where the rest of them is the same.
    """
    distinct: dict[tuple[str, ...], Rival] = {}
    for rival in sorted(rivals, key=lambda rival: -rival.score):
        distinct.setdefault(tuple(word.text for word in rival.words), rival)
    ranked = list(distinct.values())
    ranked = [rival for rival in ranked if rival.score >= ranked[0].score - BEAM]
    scores = np.array([rival.score for rival in ranked])
    shares = np.exp(scores - np.logaddexp.reduce(scores)).tolist()
    texts = [tuple(word.text for word in rival.words) for rival in ranked]
    beginnings = Counter(text[:end] for text in texts for end in range(len(text)))

    Node = tuple[int, int, tuple[str, ...]]  # in an order that every arc follows  # noqa: N806
    heard: dict[tuple[Node, Node, str], Word] = {}
    through: Counter[tuple[Node, Node, str]] = Counter()
    leaving: Counter[Node] = Counter()
    for text, rival, share in zip(texts, ranked, shares, strict=True):
        nodes = [
            (0, n, text[:n])
            if n == 0 or (n < len(text) and beginnings[text[:n]] > 1)
            else (1, n - len(text), text[n:])
            for n in range(len(text) + 1)
        ]
        for source, target, word in zip(nodes, nodes[1:], rival.words, strict=False):
            heard.setdefault((source, target, word.text), word)
            through[source, target, word.text] += share
            leaving[source] += share

    numbers = {node: n for n, node in enumerate(sorted([*leaving, (1, 0, ())]))}
    arcs = []
    for (source, target, text_), word in sorted(heard.items()):
        share = through[source, target, text_]
        span = max(0.0, round(offset + word.start, 3)), max(0.0, round(offset + word.end, 3))
        cost, posterior = max(0.0, float(np.log(leaving[source] / share))), share * word.trust
        arcs.append(Arc(numbers[source], numbers[target], text_, *span, cost, min(1.0, posterior)))
    return Lattice(tuple(arcs))
