"""A word lattice as rival readings of each stretch."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate, pairwise

from recognizer.lattice import Lattice
from translator.languages.plain import Language
from translator.languages.scanning import normalise
from translator.model import Model
from translator.search.decoder import Reading
from translator.stretches import stretches
from translator.tagging import tag
from translator.takes import Takes


def readings(
    lattice: Lattice,
    model: Model,
    language: Language,
    takes: Takes | None,
    gap: Callable[[str, str], str],
) -> list[list[Reading]]:
    """For each stretch of the best path in turn, its own reading first. Empty if none has signs."""
    path = lattice.best_path()
    words = [arc.word for arc in path]
    pieces = [normalise(word) + gap(word, after) for word, after in pairwise([*words, ""])]
    offsets, text = [0, *accumulate(map(len, pieces))][:-1], "".join(pieces)
    found = list(stretches(tag(text, model, language, takes), text))
    cuts = [0, *(bisect_left(offsets, stretch.tokens[0].start) for stretch in found[1:]), len(path)]
    return [
        [Reading(stretch, 0.0, tuple(path[start:end]))]
        for stretch, (start, end) in zip(found, pairwise(cuts), strict=False)
    ]
