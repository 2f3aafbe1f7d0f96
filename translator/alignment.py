"""The two alignment passes (equations 10 and 11), trained by expectation-maximisation."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from translator.tokens import Glosses, Unit

Positions = list[list[float]]  # [j][i] is P(a_j = i | j)
Links = dict[int, int]  # source position -> target position
Progress = Callable[[range, str], Iterable[int]]
_Item = TypeVar("_Item")
_Words = tuple[str, ...]
_Pair = tuple[Sequence[_Words], Sequence[_Words]]  # source units, target units

POSITIONS = 16  # later positions share the last one's probabilities
_NULL = ""  # the gloss of words that are not signed
_NULL_SHARE = 0.15
# Without it a rare gloss explains every word of its few sentences (Moore 2004).
_SMOOTHING = 1.0
_MIN_POSTERIOR = 0.2


class Alignment(NamedTuple):
    links: list[Links]  # for each sentence, word -> gloss
    primary: Positions
    secondary: Positions


def position_probability(positions: Positions, source: int, target: int) -> float:
    """P(a_j | j): IBM model 2's distortion, without the two lengths."""
    beyond = max(0, source - POSITIONS + 1)
    return positions[source - beyond][min(max(0, target - beyond), POSITIONS - 1)]


@lru_cache(maxsize=1 << 18)
def likeness(word: str, gloss: str) -> float:
    """A prior for the pair: glosses are mostly spelled like the words that they translate."""
    if word == gloss:
        return 200.0
    if word.isascii() or gloss.isascii():
        return (
            20.0 if min(len(word), len(gloss)) > 2 and (word[:4] in gloss or gloss in word) else 1.0
        )
    return 20.0 if word in gloss or gloss in word else 5.0 if set(word) & set(gloss) else 1.0


class Pass:
    """P(source | target) = Σ_a Π_j P(a_j | j) · P(source_j | target_a_j), for one level."""

    def __init__(self, translations: dict[tuple[str, str], float] | None = None) -> None:
        self.translations = translations or {}  # (word, gloss) -> P(word | gloss)
        self.positions = _normalised([[0.0] * POSITIONS for _ in range(POSITIONS)])
        self._inverse: dict[tuple[str, str], float] = {}  # (word, gloss) -> P(gloss | word)

    def unit_probability(self, source: _Words, target: _Words) -> float:
        """P(source_j | target_i). A fragment's words are each drawn from any of its signs."""
        lookup = self.translations.get
        return math.prod(
            sum(lookup((word, gloss), 1e-6) for gloss in target) / len(target)
            + _NULL_SHARE * lookup((word, _NULL), 1e-6) * (len(source) > 1)
            for word in source
        )

    def posteriors(self, j: int, source: _Words, targets: Sequence[_Words]) -> list[float]:
        """The E step: P(a_j = i | source, target) for each i, and last for no sign at all."""
        lookup = self.translations.get
        beyond = max(0, j - POSITIONS + 1)
        row = self.positions[j - beyond]
        if beyond or len(targets) > POSITIONS:
            row = [position_probability(self.positions, j, i) for i in range(len(targets))]
        scale = (1 - _NULL_SHARE) / sum(row[: len(targets)])
        word, single = source[0], len(source) == 1
        terms = [
            scale * position * lookup((word, target[0]), 1e-6)
            if single and len(target) == 1
            else scale * position * self.unit_probability(source, target)
            for position, target in zip(row, targets, strict=False)
        ]
        terms.append(_NULL_SHARE * self.unit_probability(source, (_NULL,)))
        total = sum(terms)
        return [term / total for term in terms]

    def reestimate(self, pairs: Sequence[_Pair], positions: bool = True) -> None:
        """One round of EM."""
        counts: defaultdict[tuple[str, str], float] = defaultdict(float)
        moves = [[0.0] * POSITIONS for _ in range(POSITIONS)]
        for sources, targets in pairs:
            for j, source in enumerate(sources):
                *linked, unlinked = self.posteriors(j, source, targets)
                for word in source:
                    counts[word, _NULL] += unlinked
                for i, posterior in enumerate(linked):
                    if posterior > 1e-3:
                        self._share(counts, source, targets[i], posterior)
                        if j < POSITIONS and i < POSITIONS:
                            moves[j][i] += posterior
        totals: defaultdict[str, float] = defaultdict(lambda: _SMOOTHING)
        uses: defaultdict[str, float] = defaultdict(lambda: _SMOOTHING)
        for (word, gloss), count in counts.items():
            totals[gloss] += count
            uses[word] += count
        self._inverse = {pair: count / uses[pair[0]] for pair, count in counts.items()}
        self.translations = {
            pair: (count + 0.5 * (pair[0] == pair[1])) / totals[pair[1]]
            for pair, count in counts.items()
        }
        if positions:
            self.positions = _normalised(moves)

    def best_links(self, pair: _Pair) -> Links:
        """One target for each source at most, and the reverse; the surest are linked first."""
        sources, targets = pair
        ranked = sorted(
            (-posterior * self._strength(source, targets[i]), abs(i - j), j, i)
            for j, source in enumerate(sources)
            for i, posterior in enumerate(self.posteriors(j, source, targets)[:-1])
            if posterior > _MIN_POSTERIOR or source == targets[i]
        )
        links: Links = {}
        for _, _, j, i in ranked:
            if j not in links and i not in links.values():
                links[j] = i
        return links

    def _strength(self, source: _Words, target: _Words) -> float:
        lookup = self.translations.get
        pairs = ((word, gloss) for word in source for gloss in target)
        return max(lookup(p, 1e-6) * self._inverse.get(p, 1e-3) * likeness(*p) for p in pairs)

    def _share(
        self, counts: dict[tuple[str, str], float], source: _Words, target: _Words, weight: float
    ) -> None:
        for word in source:
            if len(target) == 1:
                counts[word, target[0]] += weight
                continue
            shares = [self.translations.get((word, gloss), 1e-6) for gloss in target]
            for gloss, share in zip(target, shares, strict=True):
                counts[word, gloss] += weight * share / sum(shares)


def align(sentences: Sequence[tuple[list[Unit], Glosses]], progress: Progress) -> Alignment:
    """Link words to glosses, which are given folded like the words' keys."""
    fragments = [[tuple(token.key for token in u.tokens) for u in units] for units, _ in sentences]
    flat = [
        (_singly(word for unit in units for word in unit), _singly(glosses))
        for units, (_, glosses) in zip(fragments, sentences, strict=True)
    ]
    # Glosses come untagged, so a word-level alignment first shows which of them form fragments.
    words = Pass(_first_guess(flat))
    for _ in progress(range(5), "Aligning words"):
        words.reestimate(flat, positions=False)  # or an early guess at the order sets in
    certain = inseparable(flat)
    rough = [_with(certain, pair, words.best_links(pair)) for pair in flat]
    grouped = [
        (units, _sign_units(units, glosses, links))
        for units, (_, glosses), links in zip(fragments, sentences, rough, strict=True)
    ]
    primary = Pass(words.translations)
    for _ in progress(range(2), "Aligning primary units"):
        primary.reestimate(grouped)
    unit_links = [primary.best_links(pair) for pair in grouped]
    within = [
        (_singly(sources[j]), _singly(targets[i]))
        for (sources, targets), links in zip(grouped, unit_links, strict=True)
        for j, i in links.items()
        if len(sources[j]) > 1
    ]
    secondary = Pass(words.translations)
    for _ in progress(range(2), "Aligning secondary units"):
        secondary.reestimate(within)
    links = [
        _with(certain, plain, _word_links(pair, linked, secondary, spare))
        for plain, pair, linked, spare in zip(flat, grouped, unit_links, rough, strict=True)
    ]
    return Alignment(links, primary.positions, secondary.positions)


def _singly(words: Iterable[str]) -> list[_Words]:
    return [(word,) for word in words]


def inseparable(
    pairs: Sequence[tuple[Sequence[_Item], Sequence[_Item]]], uses: int = 2
) -> dict[_Item, _Item]:
    """Each word that alone occurs in just the same pairs as a gloss. A small corpus needs this."""
    words, glosses = (_by_occurrences([pair[side] for pair in pairs]) for side in (0, 1))
    return {
        found[0]: glosses[numbers][0]
        for numbers, found in words.items()
        if len(numbers) >= uses and len(found) == 1 and numbers in glosses
    }


def _by_occurrences(sentences: Sequence[Sequence[_Item]]) -> dict[tuple[int, ...], list[_Item]]:
    places = defaultdict(list)
    for number, sentence in enumerate(sentences):
        for item in sentence:
            places[item].append(number)
    items = defaultdict(list)
    for item, numbers in places.items():
        items[tuple(numbers)].append(item)
    return items


def _with(certain: dict[_Words, _Words], pair: _Pair, links: Links) -> Links:
    sources, targets = pair
    sure: Links = {}
    for word in certain.keys() & set(sources):
        said = (j for j, source in enumerate(sources) if source == word)
        signed = (i for i, target in enumerate(targets) if target == certain[word])
        sure |= dict(zip(said, signed, strict=True))
    return {j: i for j, i in links.items() if i not in sure.values()} | sure


def _first_guess(pairs: Sequence[_Pair]) -> dict[tuple[str, str], float]:
    together = {(w, g) for sources, targets in pairs for (w,) in sources for (g,) in targets}
    unsigned = {(word, _NULL): 1e-2 for word, _ in together}
    return {pair: 1e-3 * likeness(*pair) for pair in together} | unsigned


def _sign_units(units: Sequence[_Words], glosses: Glosses, links: Links) -> list[_Words]:
    owners = [number for number, unit in enumerate(units) for _ in unit]
    owner = {i: owners[j] for j, i in links.items()}
    runs = groupby(range(len(glosses)), key=lambda i: owner.get(i, -1 - i))
    return [tuple(glosses[i] for i in run) for _, run in runs]


def _word_links(pair: _Pair, unit_links: Links, secondary: Pass, spare: Links) -> Links:
    sources, targets = pair
    links: Links = {}
    for j, i in unit_links.items():
        word, gloss = sum(map(len, sources[:j])), sum(map(len, targets[:i]))
        inner = {0: 0}
        if len(sources[j]) > 1 or len(targets[i]) > 1:
            inner = secondary.best_links((_singly(sources[j]), _singly(targets[i])))
        links |= {word + source: gloss + target for source, target in inner.items()}
    # Signers also split a fragment up, which the two passes cannot express.
    taken = set(links.values())
    return {j: i for j, i in spare.items() if i not in taken} | links


def _normalised(moves: Positions) -> Positions:
    """Counts into probabilities, over a gentle pull toward the diagonal."""
    rows = [[n + 5 / (2 + abs(i - j)) for i, n in enumerate(row)] for j, row in enumerate(moves)]
    return [[round(n / total, 7) for n in row] for row in rows for total in [sum(row)]]
