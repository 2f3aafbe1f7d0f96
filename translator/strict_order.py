"""The order of a corpus that follows rules, which then replaces the cautious default.

Recorded signing varies too much to show that an object may pass a subject without taking its
role. A corpus that does so every time has said that this is its grammar.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from translator.tokens import NOMINAL, Role, Unit

Rules = dict[str, float]  # a feature of two units -> its log odds that they change places

_ROUNDS = 12
_STEP = 0.6
_MIN_SWAPS = 4


class Case(NamedTuple):
    """Two units of one predicate, in spoken order."""

    earlier: Unit
    later: Unit
    adjacent: bool
    first: bool  # `earlier` begins the predicate


def learn(cases: Sequence[tuple[Case, bool]]) -> Rules:
    """Logistic regression on whether each case is swapped; nothing if no rule explains them."""
    swaps = sum(swapped for _, swapped in cases)
    if swaps < _MIN_SWAPS:
        return {}
    # Rules are picked up from a few surprises, and those grow slower than the corpus.
    allowed = 0.05 * swaps + 2 * math.sqrt(swaps)
    surprises: set[int] = set()
    rules: defaultdict[str, float] = defaultdict(float)
    for _ in range(_ROUNDS):
        for number, (case, swapped) in enumerate(cases):
            features = _features(case)
            odds = sum(rules[feature] for feature in features)
            if (odds > 0) != swapped:
                surprises.add(number)
                if len(surprises) > min(allowed, 0.75 * swaps):
                    return {}
            error = swapped - (1 + math.tanh(odds / 2)) / 2
            for feature in features:
                rules[feature] += _STEP * error
    seen = {licence: 1.0 for case, swapped in cases if swapped for licence in _licences(case)}
    return {feature: round(odds, 3) for feature, odds in rules.items()} | seen


def strict_odds(rules: Rules, case: Case) -> float | None:
    """The log odds of a swap; None if the corpus never swaps anything like them."""
    if not any(licence in rules for licence in _licences(case)):
        return None
    return sum(rules.get(feature, 0.0) for feature in _features(case))


def ruled_order(rules: Rules, units: Sequence[Unit], borders: Sequence[int]) -> list[int]:
    """Each unit's rank. In turn, each goes as far forward as the rules favour, up to a border."""
    placed: list[int] = []
    for number, unit in enumerate(units):
        floor = borders.index(borders[number])
        total, best = 0.0, (0.0, number)
        for slot in range(number - 1, floor - 1, -1):
            passed = placed[slot]
            case = Case(units[passed], unit, passed == number - 1, passed == floor)
            if (odds := strict_odds(rules, case)) is None:
                break
            total += odds
            best = max(best, (total, slot))
        placed.insert(best[1], number)
    return [placed.index(number) for number in range(len(units))]


def _licences(case: Case) -> list[str]:
    """A word that is pinned to keep its scope moves only if the corpus moves it when pinned."""
    pinned = any(unit.anchored and unit.role not in NOMINAL for unit in case[:2])
    return [f"{'pinned' if pinned else 'free'}: {kind}" for kind in _kinds(case)]


def _kinds(case: Case) -> list[str]:
    earlier, later = ("noun" if unit.role in NOMINAL else unit.role for unit in case[:2])
    kinds = [f"={case.earlier.key} {later}", f"{earlier} ={case.later.key}"]
    if earlier is Role.WORD:
        return kinds
    return [*kinds, f"{earlier} {later}"]


def _features(case: Case) -> list[str]:
    kinds = _kinds(case)
    place = f"{case.first:d}{case.later.ends_clause:d}"
    near = (f"{case.adjacent:d} {kind}" for kind in kinds)
    return ["any", place, f"={case.earlier.key}", f" ={case.later.key}", *kinds, *near]
