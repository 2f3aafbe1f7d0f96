"""The signs that may be added to a stretch although no word stands for them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from translator.counts import ALL, EDGE, INSERTED, NO_ROW
from translator.model import Model
from translator.stretches import Stretch

# Chosen on parts of the training sets named in docs/methods/translation-model.md.
_MAX_ASSOCIATES = 6
_PERSON = re.compile("[我你他她]们?|(?:ix|poss|self)-[12]p.*|ich|du|wir")


def associates(stretch: Stretch, model: Model) -> defaultdict[str, float]:
    """Glosses that come with the stretch's words more often than by chance, and by how much."""
    counts = model.counts
    pairs = counts.adjacent.get(EDGE, NO_ROW).get(ALL, 1)
    found: defaultdict[str, float] = defaultdict(float)
    for key in dict.fromkeys(stretch.keys):
        row = counts.together.get(key, NO_ROW)
        for gloss, count in row.items():
            if count > 1 and gloss != ALL:
                excess = (count - 1) / (row[ALL] + 2) - counts.signs[gloss][ALL] / pairs
                if excess > 0:
                    found[gloss] += excess
    return found


def insertions(spoken: list[str], associated: Mapping[str, float], model: Model) -> Iterator[str]:
    """One that names someone or something must have been said as well."""
    signs = model.counts.signs

    def inserted_share(gloss: str) -> float:
        row = signs.get(gloss, NO_ROW)
        return (row.get(INSERTED, 0) + 0.5) / (row.get(ALL, 0) + 2)

    likely = sorted(associated, key=lambda g: associated[g] * inserted_share(g), reverse=True)
    for gloss in [*model.insertions, *likely[: _MAX_ASSOCIATES * model.free]]:
        is_word = bool(_PERSON.fullmatch(gloss)) if model.free else inserted_share(gloss) < 0.7
        if gloss in spoken or not is_word:
            yield gloss
