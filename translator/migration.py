"""Model files of an earlier version, as today's model."""

from typing import Any

from translator.counts import ALL, EDGE, Counts, Table
from translator.model import Model, Weights
from translator.ordering import SWAPPED
from translator.search.options import name_key

# Version 1 kept the probabilities of the translations that it trusted, and not their counts.
_USES = 1000


def from_version_1(body: dict[str, Any]) -> Model:
    """It has no network, so its counts are weighed as it weighed them."""
    translations: Table = body["translations"]
    phrases = {
        word: {ALL: _USES, **{phrase: share * _USES for phrase, share in row.items()}}
        for word, row in translations.items()
        if row
    }
    own_signs = {}
    for key, row in translations.items():
        word, _, role = key.removesuffix(")").rpartition(" (")
        if role in {"modal", "preposition", "adverb", "determiner"} and "" in row:
            phrases[word] = phrases.pop(key)
        elif len(row) == 1 and (gloss := next(iter(row))) in body["spellings"]:
            is_opaque = gloss.isascii() and gloss not in translations
            if is_opaque or key == name_key(word):
                own_signs[key] = gloss
    adjacent: Table = {}
    for gloss, later in body["signs"]["adjacent"].items():
        row = {other.strip() or EDGE: count for other, count in later.items()}
        adjacent[gloss.strip() or EDGE] = {**row, ALL: sum(row.values())}
    primary, secondary = (
        {kind: {SWAPPED: swapped, ALL: seen} for kind, (swapped, seen) in body[name].items()}
        for name in ("primary_swaps", "secondary_swaps")
    )
    counts = Counts(
        phrases=phrases,
        signs={EDGE: {ALL: sum(row[ALL] for row in adjacent.values())}},
        adjacent=adjacent,
        distant=body["signs"]["distant"],
        primary_swaps=primary,
        secondary_swaps=secondary,
    )
    return Model(
        body["language"],
        body["spellings"],
        body["simplified"],
        counts,
        Weights(lexical=1.0, **body["weights"]),
        own_signs=own_signs,
        particles=body.get("particles", {}),
        rules=body.get("rules", {}),
        positions=[body["primary_positions"], body["secondary_positions"]],
    )
