"""Two texts in, their links out."""

from collections.abc import Sequence

import numpy as np

from translator.aligner.links import Alignment, Link, Method
from translator.errors import TranslatorError

MAX_SENTENCES = 200_000  # in each text
MAX_CHARACTERS = 40_000_000  # in each text


def align(
    source: Sequence[str], target: Sequence[str], method: Method = Method.DEFAULT
) -> Alignment:
    """Every sentence is in exactly one link, and the links are in order."""
    _check(source, "first")
    _check(target, "second")
    ends = [np.cumsum([len(line) for line in text]) for text in (source, target)]
    middles = (ends[1] + np.append(0, ends[1][:-1])) / 2 / ends[1][-1]
    cuts = [0, *np.searchsorted(middles, ends[0] / ends[0][-1]).tolist()]
    links = [Link((i,), tuple(range(cuts[i], cuts[i + 1])), 0.5, True) for i in range(len(source))]
    return Alignment(links, [])


def _check(sentences: Sequence[str], which: str) -> None:
    if not sentences:
        raise TranslatorError(f"the {which} text is empty")
    if len(sentences) > MAX_SENTENCES:
        raise TranslatorError(
            f"the {which} text has {len(sentences):,} sentences, and the most is"
            f" {MAX_SENTENCES:,}: align it in parts"
        )
    if (size := sum(map(len, sentences))) > MAX_CHARACTERS:
        raise TranslatorError(
            f"the {which} text has {size:,} characters, and the most is"
            f" {MAX_CHARACTERS:,}: align it in parts"
        )
