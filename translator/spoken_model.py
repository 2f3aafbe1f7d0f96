"""A language model of the spoken side: trigrams of words, or of Han characters."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from translator.counts import ALL, EDGE, NO_ROW, Table
from translator.languages.plain import Language
from translator.languages.scanning import normalise, scan

Items = tuple[str, ...]

ORDER = 3
_DISCOUNT = 0.8
_PRIOR = 0.0


@lru_cache(maxsize=16384)
def items(text: str, language: Language) -> Items:
    """Its words and Han characters, folded, without punctuation."""
    spans = (span for span in scan(normalise(text)) if span.kind != "stop")
    cut = (item for span in spans for item in (span.text if span.kind == "han" else [span.text]))
    return tuple(map(language.fold, cut))


def count_spoken(texts: Iterable[str], language: Language) -> Table:
    """Each history, space-separated and perhaps empty -> the next item, and ALL of them."""
    rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text in dict.fromkeys(texts):
        said = (EDGE, *items(text, language), EDGE)
        for at in range(1, len(said)):
            for start in range(max(0, at - ORDER + 1), at + 1):
                rows[" ".join(said[start:at])][said[at]] += 1
    return {history: {**row, ALL: row.total()} for history, row in rows.items()}


def support(table: Table, history: Items, word: Items) -> float:
    """log P(word | history) / P(word): how much better the word fits here than anywhere.

    Unlike a probability, it does not favour short paths or common words.
    """
    total = 0.0
    for at, item in enumerate(word[: ORDER - 1]):
        total += math.log(
            _probability(table, (*history, *word[:at]), item) / _probability(table, word[:at], item)
        )
    return total


def _probability(table: Table, history: Items, item: str) -> float:
    """With absolute discounting."""
    row = table.get("", NO_ROW)
    probability = row.get(item, 0.5) / row.get(ALL, 1)
    for length in range(1, min(ORDER, len(history) + 1)):
        if not (row := table.get(" ".join(history[-length:]), NO_ROW)):
            break
        spare = _DISCOUNT * (len(row) - 1) + _PRIOR
        probability = (max(row.get(item, 0) - _DISCOUNT, 0) + spare * probability) / (
            row[ALL] + _PRIOR
        )
    return probability
