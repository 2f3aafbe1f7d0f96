"""How much of a translated text a lexicon can sign."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from renderer.lexicon import Lexicon
from translator.utterance import Utterance


@dataclass(frozen=True, slots=True)
class Missing:
    gloss: str
    label: str  # in plain words
    count: int


@dataclass(frozen=True, slots=True)
class Coverage:
    """A token is each use of a gloss. A type is a gloss, signed only if every use of it is."""

    tokens: int
    signed_tokens: int
    types: int
    signed_types: int
    missing: list[Missing]  # the most frequent first


def coverage_of(utterances: Iterable[Utterance], lexicon: Lexicon) -> Coverage:
    uses = Counter((sign.gloss, sign.label) for each in utterances for sign in each.signs)
    lacking: Counter[str] = Counter()
    labels: dict[str, str] = {}
    for (gloss, label), count in uses.most_common():
        if not lexicon.takes(gloss, label):
            lacking[gloss] += count
            labels.setdefault(gloss, label or gloss)
    types = len({gloss for gloss, _ in uses})
    missing = [Missing(gloss, labels[gloss], count) for gloss, count in lacking.most_common()]
    return Coverage(
        uses.total(), uses.total() - lacking.total(), types, types - len(missing), missing
    )
