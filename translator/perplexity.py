"""The paper's table 4: how predictable sentences are as words, word classes and components."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from translator.baselines.published import components
from translator.counts import EDGE
from translator.languages import language_for
from translator.languages.scanning import normalise
from translator.learning.word_classes import induce_classes
from translator.pairs import Pair
from translator.stretches import whole
from translator.tokens import SECONDARY, Token

Step = tuple[str, str]  # a symbol, and the next

_FRAGMENT = "PF"


class Perplexity(NamedTuple):
    bigram: float
    part_of_speech: float
    grammatical_components: float


def perplexities(pairs: Sequence[Pair], code: str, folds: Sequence[int]) -> Perplexity | None:
    """Equation 1 over all texts, each predicted from the other folds; None if none can be."""
    language = language_for(code)
    glosses = {language.fold(gloss) for pair in pairs for gloss in pair.glosses}
    tagged = (
        language.tag(normalise(pair.text), lambda word: language.fold(word) in glosses)
        for pair in pairs
    )
    sentences = [
        (fold, stretch, units)
        for fold, stretch in zip(folds, map(whole, tagged), strict=True)
        if stretch and (units := components(stretch))
    ]
    numbers = sorted({fold for fold, _, _ in sentences})
    if len(numbers) < 2:
        return None
    kinds = _word_steps, _class_steps, _component_steps
    logs, sizes = [0.0] * len(kinds), [0] * len(kinds)
    for number in numbers:
        others = [stretch for fold, stretch, _ in sentences if fold != number]
        classes = induce_classes(others)
        for at, steps_of in enumerate(kinds):
            seen, held_out = Counter[Step](), Counter[Step]()
            for fold, _, units in sentences:
                (held_out if fold == number else seen).update(steps_of(units, classes))
            logs[at] += log_probability(held_out, seen)
            sizes[at] += held_out.total()
    return Perplexity(*(math.exp(-log / size) for log, size in zip(logs, sizes, strict=True)))


def log_probability(steps: Counter[Step], seen: Counter[Step]) -> float:
    """Under a Witten-Bell bigram over an add-one unigram, in which all unseen symbols are one."""
    uses, followers, unigram = Counter[str](), Counter[str](), Counter[str]()
    for (earlier, later), count in seen.items():
        uses[earlier] += count
        followers[earlier] += 1
        unigram[later] += count
    size = unigram.total() + len(unigram) + 1
    total = 0.0
    for (earlier, later), count in steps.items():
        spare = max(1, followers[earlier])
        share = seen[earlier, later] + spare * (unigram[later] + 1) / size
        total += count * math.log(share / (uses[earlier] + spare))
    return total


def _word_steps(units: list[list[Token]], _classes: dict[str, str]) -> Iterator[Step]:
    return pairwise([EDGE, *(token.key for unit in units for token in unit), EDGE])


def _class_steps(units: list[list[Token]], classes: dict[str, str]) -> Iterator[Step]:
    tags = (classes.get(token.key, token.role) for unit in units for token in unit)
    return pairwise([EDGE, *tags, EDGE])


def _component_steps(units: list[list[Token]], classes: dict[str, str]) -> Iterator[Step]:
    """The sentence's primary units, and apart from them each fragment's secondary units."""
    primary = []
    for unit in units:
        tags = [classes.get(token.key, token.role) for token in unit]
        if len(unit) > 1 or unit[0].role in SECONDARY:
            yield from pairwise([f"SU {tag}" for tag in (EDGE, *tags, EDGE)])
            tags = [_FRAGMENT]
        primary += tags
    yield from pairwise([EDGE, *primary, EDGE])
