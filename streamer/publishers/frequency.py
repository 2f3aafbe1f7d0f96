"""Which of the dictionary's signs are wanted first."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from renderer.glosses import loose_key, without_place_label
from renderer.packs.naming import named
from streamer.publishers.dictionary import Listing
from translator.pairs import Pair

_NOTE = re.compile(r"\(.*?\)")  # 告訴(我) is the sign 告訴
_NEXT_VARIANT = 0.1  # of a word's uses: a second sign for it is worth less than a first for another


def by_frequency(listing: Listing, pairs: Iterable[Pair]) -> list[int]:
    """The entries, by how often the pairs use any of their names."""
    entries_of: defaultdict[str, list[int]] = defaultdict(list)
    # A word's plain name sorts ahead of its variants, and its own entry has fewest other names.
    for name, _, number in sorted((n, len(listing[e]), e) for e in listing for n in listing[e]):
        if number not in (entries := entries_of[_key(named(name).names[0])]):
            entries.append(number)
    uses: Counter[str] = Counter()
    for gloss, count in Counter(gloss for pair in pairs for gloss in pair.glosses).items():
        for part in filter(None, gloss.split("+")):  # X++ repeats a sign, and X+Y joins two
            uses[_key(part) if _key(part) in entries_of else _key(_NOTE.sub("", part))] += count
    worth = dict.fromkeys(sorted(listing), 0.0)
    for word, entries in entries_of.items():
        for place, number in enumerate(entries):
            worth[number] += uses[word] * _NEXT_VARIANT**place
    return sorted(worth, key=lambda number: -worth[number])


def _key(name: str) -> str:
    return loose_key(without_place_label(name) or name)
