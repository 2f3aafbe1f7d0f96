"""Lattices and recorded signs, made to order."""

import math
import random

from recognizer.lattice import Arc, Lattice
from translator.pairs import Pair
from translator.training import train
from translator.translation import Translator


def sausage(*slots):
    """Each slot is a word, or rival words with their posteriors."""
    return lattice(
        *(
            (at, at + 1, word, posterior)
            for at, slot in enumerate(slots)
            for word, posterior in ({slot: 1.0} if isinstance(slot, str) else slot).items()
        )
    )


def lattice(*arcs):
    """Each arc is (source, target, word, posterior); a node's number is its time."""
    return Lattice(tuple(Arc(s, t, w, s, t, -math.log(p), p) for s, t, w, p in sorted(arcs)))


def trained(code, rows):
    return Translator(train([Pair(text, tuple(glosses.split())) for text, glosses in rows], code))


class RecordedSigns:
    """`Takes` with so many takes of each gloss, each named (gloss, number) in `names`."""

    def __init__(self, counts, distance=None):
        self.names = [(gloss, n) for gloss, count in counts.items() for n in range(count)]
        self._takes = {}
        for take, (gloss, _) in enumerate(self.names):
            self._takes.setdefault(gloss, []).append(take)
        self._distance = distance

    def takes(self, gloss, label=""):
        return self._takes.get(gloss, [])

    def join_distance(self, first, second):
        if self._distance:
            return self._distance(self.names[first], self.names[second])
        return random.Random(first * len(self.names) + second).random()
