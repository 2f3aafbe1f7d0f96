"""Ordering units by insertion: the one search step of both the syntax and the phrase level."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from translator.alignment import position_probability
from translator.choices import Choice
from translator.language_model import BOUNDARY, REACH, LanguageModel
from translator.model import Model
from translator.ordering import may_precede, swap_odds
from translator.strict_order import Case, strict_odds
from translator.tokens import OPERATORS, Glosses, Role, Unit


class Placed(NamedTuple):
    unit: Unit
    choice: Choice
    source: int  # its rank in spoken order
    history: Glosses  # the last signs up to and including its own
    fluency: float  # language and position scores up to and including it


class Order(NamedTuple):
    """Units read so far, in sign order."""

    score: float = 0.0
    placed: tuple[Placed, ...] = ()
    floor: int = 0  # where the current predicate begins
    trailing: int = 0  # how many units at the end have been put off to close the predicate


class Arranger:
    """Scores orders at one level. It caches, and so serves one translation."""

    def __init__(self, model: Model, signs: LanguageModel, in_fragment: bool) -> None:
        self._signs = signs
        self._weights = model.weights
        self._in_fragment = in_fragment
        self._rules = model.rules
        self._swaps = model.secondary_swaps if in_fragment else model.primary_swaps
        self._positions = model.secondary_positions if in_fragment else model.primary_positions
        self._gains: dict[tuple[Glosses, Glosses], tuple[float, Glosses]] = {}
        self._odds: dict[tuple[Role, str, Role, str], float | None] = {}
        self._moves: dict[tuple[int, int], float] = {}

    def insertions(self, order: Order, unit: Unit, choices: Sequence[Choice]) -> Iterator[Order]:
        """Every safe way to add the next spoken unit to `order`."""
        placed = order.placed
        if unit.opens:
            order = Order(order.score, placed, len(placed))
        slots = (
            [(self._ruled_slot(order, unit), 0.0, 0)] if self._rules else self._slots(order, unit)
        )
        base = order.score - (placed[-1].fluency if placed else 0.0)
        for choice in choices:
            if not choice.glosses:
                yield Order(order.score + choice.score, placed, order.floor, order.trailing)
                continue
            for slot, odds, trailing in slots:
                items = list(placed[:slot])
                self._append(items, unit, choice, len(placed))
                for item in placed[slot:]:
                    self._append(items, item.unit, item.choice, item.source)
                score = base + choice.score + odds + items[-1].fluency
                yield Order(score, tuple(items), order.floor, trailing)

    def ending(self, order: Order) -> float:
        """The language model's score for stopping here."""
        return self._gain(order.placed[-1].history, (BOUNDARY,))[0] if order.placed else 0.0

    def language_score(self, order: Order) -> float:
        glosses = tuple(gloss for item in order.placed for gloss in item.choice.glosses)
        return self._gain((), glosses)[0]

    def _ruled_slot(self, order: Order, unit: Unit) -> int:
        """The one place that a corpus with a strict order gives `unit`."""
        end = len(order.placed)
        total, best = 0.0, (0.0, end)
        for slot in range(end - 1, order.floor - 1, -1):
            passed, source = order.placed[slot].unit, order.placed[slot].source
            case = Case(passed, unit, source == end - 1, source == order.floor)
            if (odds := strict_odds(self._rules, case)) is None:
                break
            total += odds
            best = max(best, (total, slot))
        return best[1]

    def _slots(self, order: Order, unit: Unit) -> list[tuple[int, float, int]]:
        """Each place that `unit` can reach, with its swap score and the new `trailing`."""
        placed, end = order.placed, len(order.placed)
        slots = [(end, 0.0, 0)]
        total, trailing = 0.0, 0
        for slot in range(end - 1, order.floor - 1, -1):
            passed = placed[slot].unit
            if not may_precede(unit, passed, self._in_fragment):
                break
            if passed.role is Role.WH and any(p.unit.role in OPERATORS for p in placed[slot:]):
                break  # a wh-word stays or goes last, and does not part 去 from its 不想
            odds = self._swap(unit, passed)
            if odds is None and end - slot > order.trailing:
                break
            total += self._weights.swap * (odds or 0.0) + self._weights.move
            if unit.role is Role.TIME:
                trailing = order.trailing
            elif passed.role not in {Role.VERB, Role.WORD, Role.FUNCTION}:
                trailing = end - slot
            if not (self._in_fragment and slot and passed.tokens[0].glued):
                slots.append((slot, total, trailing))
        if unit.role is Role.WH:
            return slots
        if unit.role is Role.TIME:  # it goes ahead of the verb or stays, never before an object
            verbs = (at for at in range(order.floor, end) if placed[at].unit.role is Role.VERB)
            verb = next(verbs, end)
            slots = [slot for slot in slots if slot[0] <= verb or slot[0] == end]
        # A negation that has left its place goes to the very end, not in among the objects.
        return [slot for slot in slots if slot[0] <= end - order.trailing] or slots

    def _swap(self, later: Unit, earlier: Unit) -> float | None:
        kind = later.role, later.key, earlier.role, earlier.key
        if kind not in self._odds:
            self._odds[kind] = swap_odds(self._swaps, later, earlier)
        return self._odds[kind]

    def _append(self, items: list[Placed], unit: Unit, choice: Choice, source: int) -> None:
        history, fluency = (items[-1].history, items[-1].fluency) if items else ((), 0.0)
        gain, history = self._gain(history, choice.glosses)
        if source != len(items):
            gain += self._move(source, len(items))
        items.append(Placed(unit, choice, source, history, fluency + gain))

    def _move(self, source: int, target: int) -> float:
        """log P(a_j | j), against that of staying in place."""
        if (source, target) not in self._moves:
            moved = position_probability(self._positions, source, target)
            stayed = position_probability(self._positions, source, source)
            self._moves[source, target] = self._weights.position * math.log(moved / stayed)
        return self._moves[source, target]

    def _gain(self, history: Glosses, glosses: Glosses) -> tuple[float, Glosses]:
        key = history, glosses
        if (known := self._gains.get(key)) is None:
            total = 0.0
            for gloss in glosses:
                if history or not self._in_fragment:  # a fragment does not know what precedes it
                    total += self._signs.gain(history, gloss)
                history = (*history[1 - REACH :], gloss)
            known = self._gains[key] = self._weights.language * total, history
        return known
