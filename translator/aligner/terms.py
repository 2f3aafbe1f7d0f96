"""A text's words, and the groups of them that recur."""

from dataclasses import dataclass

import numpy as np

from translator.aligner.cleaning import Kind, Text
from translator.aligner.compiled import Integers
from translator.aligner.units import Units

_LONGEST = {Kind.WORD: 3, Kind.IDEOGRAPH: 4, Kind.LETTER: 8}  # tokens in a group
_LEAST_COHESION = 0.3  # the share of a part's uses that lie in the group


@dataclass(frozen=True, slots=True)
class Terms:
    """A word's number as a term is its own. Groups follow the words, shorter ones first."""

    text: Text
    uses: Integers  # term numbers, in the text's order
    places: Integers  # the token at which each of those starts
    groups: Integers  # for each group, the first token of one use and the end

    def units(self) -> Units:
        size = len(self.text.words) + len(self.groups)
        return Units(self.uses, np.searchsorted(self.places, self.text.starts), size)

    def words(self, term: int) -> list[int]:
        if term < len(self.text.words):
            return [term]
        first, end = self.groups[term - len(self.text.words)]
        return [int(word) for word in self.text.tokens[first:end]]

    def spelling(self, term: int) -> str:
        first, *rest = self.words(term)
        spelt, space = self.text.spellings[first], " " * int(self.text.kinds[first] == Kind.WORD)
        if rest:
            start, end = self.groups[term - len(self.text.words)]
            for word, elided in zip(rest, self.text.elided[start + 1 : end], strict=True):
                spelt += ("'" if elided else space) + self.text.spellings[word]
        return spelt


def words_and_groups(text: Text, least: int) -> Terms:
    """Marks are left out. A group is used at least `least` times, and its words hold together."""
    kinds = text.kinds[text.tokens]
    places = np.flatnonzero(kinds != Kind.MARK)
    terms, word_counts = text.tokens[places], np.bincount(text.tokens)
    all_uses, all_places, groups = [terms], [places], [np.zeros((0, 2), np.int64)]
    counts, size = word_counts[terms], len(text.words)
    longest = np.array([_LONGEST.get(kind, 0) for kind in Kind])[kinds]
    joined = np.append(text.joined, False)
    for length in range(2, max(_LONGEST.values()) + 1):
        grows = joined[places + length - 1] & (counts >= least) & (longest[places] >= length)
        places, added = places[grows], text.tokens[places[grows] + length - 1]
        rarer = np.minimum(counts[grows], word_counts[added])
        _, firsts, terms, sizes = np.unique(
            terms[grows] << 32 | added, return_index=True, return_inverse=True, return_counts=True
        )
        # Unspaced words are all groups, so those need only recur.
        holds = (sizes >= _LEAST_COHESION * rarer[firsts]) | (kinds[places[firsts]] != Kind.WORD)
        kept = (sizes >= least) & holds
        all_uses.append((size + np.cumsum(kept) - 1)[terms[kept[terms]]])
        all_places.append(places[kept[terms]])
        groups.append(places[firsts[kept], None] + np.array([0, length]))
        counts, size = sizes[terms], size + int(kept.sum())
    order = np.argsort(np.concatenate(all_places), kind="stable")
    uses, places = np.concatenate(all_uses)[order], np.concatenate(all_places)[order]
    return Terms(text, uses, places, np.vstack(groups))
