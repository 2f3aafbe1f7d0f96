"""The word list: the words and groups that the links show to translate each other."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

import numpy as np

from translator.aligner.association import associated, bead_tables
from translator.aligner.cleaning import Text
from translator.aligner.cognates import WordPairs, cognates, together
from translator.aligner.compiled import Integers
from translator.aligner.links import Link, WordLink
from translator.aligner.terms import Terms, words_and_groups

_CONFIDENT = 0.5
_LEAST_EVIDENCE = 10.0  # nats
_COGNATE_DICE = 0.5


class LinkedTerms:
    """Which terms of each text the links hold."""

    def __init__(self, source: Terms, target: Terms, links: Sequence[Link]) -> None:
        self.source, self.target = source, target
        beads = [
            (link.source[0], link.target[0], link.source[-1] + 1, link.target[-1] + 1)
            for link in links
            if link.source and link.target
        ]
        self.tables = bead_tables(
            source.units(), target.units(), np.array(beads, np.int64).reshape(-1, 4)
        )

    def counts(self, pairs: WordPairs) -> tuple[Integers, Integers]:
        """For each pair, the links that hold both terms, and the two terms' links added up."""
        source, target = self.tables[0].tocsc(), self.tables[1].tocsc()
        source, target = source[:, pairs.source], target[:, pairs.target]
        return (source * target).sum(axis=0), source.sum(axis=0) + target.sum(axis=0)

    def word_link(self, source: int, target: int, score: float, count: int, by: str) -> WordLink:
        spellings = self.source.spelling(source), self.target.spelling(target)
        return WordLink(*spellings, float(score), int(count), by)


def word_list(source: Text, target: Text, links: Sequence[Link]) -> list[WordLink]:
    confident = [link for link in links if link.confidence >= _CONFIDENT]
    linked = LinkedTerms(words_and_groups(source, 2), words_and_groups(target, 2), confident)
    learnt = associated(*linked.tables, _LEAST_EVIDENCE)
    alike = cognates(source.words, target.words)
    pairs = together(learnt, alike)
    both, either = linked.counts(pairs)
    scores = 2 * both / (either + 1)  # Dice's, but less for pairs that were seldom seen
    by_links = np.isin(pairs.keys(), learnt.keys())
    by_spelling = np.isin(pairs.keys(), alike.keys())
    kept = np.flatnonzero(by_links | (scores >= _COGNATE_DICE))

    words: list[WordLink] = []
    taken: dict[tuple[int, int], bool] = defaultdict(bool)
    for n in kept[np.argsort(-scores[kept], kind="stable")].tolist():
        first, second = int(pairs.source[n]), int(pairs.target[n])
        parts = list(product(linked.source.words(first), linked.target.words(second)))
        # A pair that only repeats part of a surer one adds nothing.
        if not all(taken[part] for part in parts):
            taken.update(dict.fromkeys(parts, True))
            by = "cognate" if by_spelling[n] else "links"
            words.append(linked.word_link(first, second, scores[n], both[n], by))
    return words
