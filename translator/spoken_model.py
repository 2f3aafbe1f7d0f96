"""A language model of the spoken side: bigrams of words, or of Han characters."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from translator.counts import ALL, EDGE, NO_ROW, Table
from translator.languages.plain import Language
from translator.languages.scanning import normalise, scan

Items = tuple[str, ...]

_ANYWHERE = ""  # the row of what follows any item at all
# They sound alike, and a corpus cannot know who is meant, so the recogniser's spelling stands.
_GENDERLESS = str.maketrans("她妳", "他你")
_DISCOUNT = 0.8
_DOUBT = 3  # uses that are taken to show nothing, so that a rare item says little of the next


@lru_cache(maxsize=16384)
def items(text: str, language: Language) -> Items:
    """Its words and Han characters, folded, without punctuation."""
    spans = (span for span in scan(normalise(text).translate(_GENDERLESS)) if span.kind != "stop")
    cut = (item for span in spans for item in (span.text if span.kind == "han" else [span.text]))
    return tuple(map(language.fold, cut))


def count_spoken(texts: Iterable[str], language: Language) -> Table:
    """`Counts.spoken`. A text that is translated twice was not said twice."""
    rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text in dict.fromkeys(texts):
        for earlier, later in pairwise([EDGE, *items(text, language), EDGE]):
            rows[earlier][later] += 1
            rows[_ANYWHERE][later] += 1
    return {earlier: {**row, ALL: row.total()} for earlier, row in rows.items()}


def support(table: Table, earlier: str, later: str) -> float:
    """log P(later | earlier) / P(later): how much better it fits here than anywhere.

    Unlike a probability, this favours neither short paths nor common words. It is 0 where the
    table knows nothing of either item.
    """
    row, anywhere = table.get(earlier, NO_ROW), table.get(_ANYWHERE, NO_ROW)
    if not (earlier and row and later in anywhere):
        return 0.0
    seen = max(row.get(later, 0) - _DISCOUNT, 0) * anywhere[ALL] / anywhere[later]
    spare = _DISCOUNT * (len(row) - 1) + _DOUBT
    return math.log((seen + spare) / (row[ALL] + _DOUBT))
