"""How much of a translated text a lexicon can sign."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from renderer.lexicon import Lexicon
from translator.utterance import Utterance


@dataclass(frozen=True, slots=True)
class Missing:
    gloss: str
    label: str  # in plain words
    count: int
    shown_as: str  # "notation", "spelled" or "written"

    @property
    def meaning(self) -> str:
        """The label in brackets, to follow the gloss, if it says any more than that."""
        return f" ({self.label})" * (self.label.casefold() != self.gloss.casefold())


@dataclass(frozen=True, slots=True)
class Coverage:
    """A token is each use of a gloss. A type is a gloss, signed only if every use of it is."""

    tokens: int
    signed_tokens: int  # by a pack
    notated_tokens: int  # of the rest
    types: int
    signed_types: int
    missing: list[Missing]  # the most frequent first

    def running_shares(self) -> list[float]:
        """For each missing sign: the tokens signed by a pack, once it and all before it are."""
        gains = accumulate(each.count for each in self.missing)
        return [(self.signed_tokens + gain) / self.tokens for gain in gains]


def coverage_of(utterances: Iterable[Utterance], lexicon: Lexicon) -> Coverage:
    uses = Counter((sign.gloss, sign.label) for each in utterances for sign in each.signs)
    lacking: Counter[str] = Counter()
    examples: dict[str, tuple[str, str]] = {}
    notated = 0
    for (gloss, label), count in uses.most_common():
        shown_as = lexicon.source_of(gloss, label)
        if shown_as not in ("video", "pose"):
            lacking[gloss] += count
            notated += count * (shown_as == "notation")
            examples.setdefault(gloss, (label or gloss, shown_as))
    tokens, types = uses.total(), len({gloss for gloss, _ in uses})
    missing = [
        Missing(gloss, examples[gloss][0], count, examples[gloss][1])
        for gloss, count in lacking.most_common()
    ]
    return Coverage(tokens, tokens - lacking.total(), notated, types, types - len(missing), missing)
