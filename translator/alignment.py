"""The two alignment passes (equations 10 and 11), trained by expectation-maximisation."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from translator.counts import UNSIGNED

Positions = list[list[float]]  # [j][i] is P(a_j = i | j)
Progress = Callable[[range, str], Iterable[int]]
Words = tuple[str, ...]
UnitPair = tuple[Sequence[Words], Sequence[Words]]  # source units, target units
Expected = dict[tuple[str, str], float]  # how often a word is linked to a gloss, or to UNSIGNED
Doubles = NDArray[np.float64]
_Indices = NDArray[np.intp]

POSITIONS = 16  # later positions share the last one's probabilities
ROUNDS = 5  # of each model or pass
_NEGLIGIBLE = 1e-12


class Alignment(NamedTuple):
    expected: Expected
    primary: Positions
    secondary: Positions


def position_probability(positions: Positions, source: int, target: int) -> float:
    """P(a_j | j): IBM model 2's distortion, without the two lengths."""
    beyond = max(0, source - POSITIONS + 1)
    return positions[source - beyond][min(max(0, target - beyond), POSITIONS - 1)]


class Pass:
    """EM for P(source | target) = Σ_a Π_j P(a_j | j) · P(source_j | target_a_j), at one level.

    A link joins source unit `j` of `m` to target unit `i` of `l`. Targets count from 1, and 0 is
    NULL. Each word of a unit is drawn from any sign of the unit that it is linked to.
    """

    def __init__(self, pairs: Sequence[UnitPair], start: Expected | None = None) -> None:
        sources = [source for source, _ in pairs]
        targets = [[(UNSIGNED,), *target] for _, target in pairs]
        (words, word_at), (glosses, gloss_at) = _numbered(sources), _numbered(targets)
        m, places = _sizes(sources), _sizes(targets)
        word_counts, gloss_counts = (
            np.array([sum(map(len, units)) for units in side], np.intp)
            for side in (sources, targets)
        )
        source_sizes, target_sizes = (
            _sizes([unit for units in side for unit in units]) for side in (sources, targets)
        )
        self._source, target = _crossed(m, places)
        self.pair = _owners(m)[self._source]
        self.j, self.i = self._source - _starts(m)[self.pair], target - _starts(places)[self.pair]
        self.m, self.l = m[self.pair], places[self.pair] - 1
        # A draw is a word and a target unit; a cell is a word and one sign of that unit.
        said, unit = _crossed(word_counts, places)
        first_link = _starts(np.repeat(places, m))[_owners(source_sizes)[said]]
        self._link = first_link + unit - _starts(places)[_owners(places)[unit]]
        self._signs = target_sizes[unit]
        self._draw = _owners(self._signs)
        said, signed = _crossed(word_counts, gloss_counts)
        cells = word_at[said] * len(glosses) + gloss_at[signed]
        kinds, self._kind = np.unique(cells, return_inverse=True)
        word_of, self._gloss_of = np.divmod(kinds, len(glosses))
        named = zip(word_of.tolist(), self._gloss_of.tolist(), strict=True)
        self._names = [(words[word], glosses[gloss]) for word, gloss in named]
        self._counts: Doubles = np.ones(len(kinds))
        self.translations: Doubles = np.ones(len(kinds))  # P(word | gloss), ordered as `expected`
        if start:
            self._maximise(np.array([start.get(name, 0.0) for name in self._names]))

    def reestimate(self, alignments: Doubles | float = 1.0) -> Doubles:
        """One round, given each link's prior; all alike is IBM model 1. Gives their posteriors."""
        cells = np.maximum(self.translations, _NEGLIGIBLE)[self._kind]
        draws = np.bincount(self._draw, cells)
        links = alignments * np.exp(np.bincount(self._link, np.log(draws / self._signs)))
        posteriors = self.normalised(links)
        shares = cells * (posteriors[self._link] / draws)[self._draw]
        self._maximise(np.bincount(self._kind, shares).astype(np.float64))
        return posteriors

    def normalised(self, links: Doubles) -> Doubles:
        """So that the links of each source unit sum to 1."""
        shares: Doubles = links / np.bincount(self._source, links)[self._source]
        return shares

    def expected(self) -> Expected:
        return dict(zip(self._names, self._counts.tolist(), strict=True))

    def best_targets(self, posteriors: Doubles) -> list[list[tuple[int, float]]]:
        """For each source unit of each pair, its likeliest `i` and the posterior of that link."""
        best = np.lexsort((-posteriors, self._source))[self.i == 0]
        found = zip(*(each[best].tolist() for each in (self.pair, self.i, posteriors)), strict=True)
        return [[(i, p) for _, i, p in run] for _, run in groupby(found, key=lambda link: link[0])]

    def _maximise(self, counts: Doubles) -> None:
        self._counts = counts
        totals = np.bincount(self._gloss_of, counts)[self._gloss_of]
        self.translations = counts / np.maximum(totals, _NEGLIGIBLE)


def align(sentences: Sequence[tuple[Sequence[Words], Words]], progress: Progress) -> Alignment:
    """Each sentence is its primary units, of which there is at least one, and its glosses."""
    # Glosses come untagged, so IBM model 1 first shows which of them form fragments.
    flat = Pass([(singly(sum(units, ())), singly(glosses)) for units, glosses in sentences])
    for _ in progress(range(2 * ROUNDS), "Aligning words"):
        posteriors = flat.reestimate()
    grouped = [
        (units, _sign_units(units, glosses, links))
        for (units, glosses), links in zip(sentences, flat.best_targets(posteriors), strict=True)
    ]
    first = Pass(grouped, flat.expected())
    primary, posteriors = _fit_positions(first, progress(range(ROUNDS), "Aligning primary units"))
    fragments = [
        (singly(unit), singly(targets[i - 1]))
        for (units, targets), links in zip(grouped, first.best_targets(posteriors), strict=True)
        for unit, (i, _) in zip(units, links, strict=True)
        if i and len(unit) > 1 and len(targets[i - 1]) > 1
    ]
    secondary = _smoothed(np.zeros((POSITIONS, POSITIONS)))
    if fragments:
        rounds = progress(range(ROUNDS), "Aligning secondary units")
        secondary, _ = _fit_positions(Pass(fragments, first.expected()), rounds)
    return Alignment(first.expected(), primary.round(7).tolist(), secondary.round(7).tolist())


def singly(words: Iterable[str]) -> list[Words]:
    return [(word,) for word in words]


def _fit_positions(model: Pass, rounds: Iterable[int]) -> tuple[Doubles, Doubles]:
    """P(a_j | j), and the last posteriors. The paper has no NULL; here it has an even share."""
    is_signed, beyond = model.i > 0, np.maximum(0, model.j - POSITIONS + 1)
    cell = (model.j - beyond) * POSITIONS + (model.i - 1 - beyond).clip(0, POSITIONS - 1)
    positions = np.ones((POSITIONS, POSITIONS))
    for _ in rounds:
        placed = model.normalised(positions.ravel()[cell] * is_signed)
        posteriors = model.reestimate(np.where(is_signed, placed * model.l, 1))
        moves = np.bincount(cell, posteriors * is_signed, POSITIONS**2)
        positions = _smoothed(moves.reshape(POSITIONS, POSITIONS).astype(np.float64))
    return positions, posteriors


def _smoothed(moves: Doubles) -> Doubles:
    """Counts into probabilities, over a gentle pull toward the diagonal."""
    j, i = np.indices(moves.shape)
    rows: Doubles = moves + 5 / (2 + abs(i - j))
    rows /= rows.sum(axis=1, keepdims=True)
    return rows


def _sign_units(
    units: Sequence[Words], glosses: Words, links: list[tuple[int, float]]
) -> list[Words]:
    """Neighbouring glosses form a fragment if the surest words of each are in one."""
    owners = [number for number, unit in enumerate(units) for _ in unit]
    ranked = sorted(zip(links, owners, strict=True), key=lambda link: link[0][1])
    owner = {i - 1: number for (i, _), number in ranked}
    runs = groupby(range(len(glosses)), key=lambda i: owner.get(i, -1 - i))
    return [tuple(glosses[i] for i in run) for _, run in runs]


def _numbered(sentences: Sequence[Sequence[Words]]) -> tuple[list[str], _Indices]:
    numbers: dict[str, int] = {}
    words = (word for units in sentences for unit in units for word in unit)
    at = np.array([numbers.setdefault(word, len(numbers)) for word in words], np.intp)
    return list(numbers), at


def _sizes(groups: Sequence[Sequence[object]]) -> _Indices:
    return np.array(list(map(len, groups)), np.intp)


def _starts(sizes: _Indices) -> _Indices:
    starts: _Indices = sizes.cumsum() - sizes
    return starts


def _owners(sizes: _Indices) -> _Indices:
    """For each item of groups of these sizes, laid end to end, the number of its group."""
    return np.repeat(np.arange(len(sizes)), sizes)


def _crossed(rows: _Indices, columns: _Indices) -> tuple[_Indices, _Indices]:
    """Each row with each column of its group, both numbered through all groups."""
    group = _owners(rows)
    row = _owners(columns[group])
    return row, np.arange(len(row)) - _starts(columns[group])[row] + _starts(columns)[group][row]
