"""Equation 9: one beam search over lattice paths, translations, both orders and takes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from recognizer.lattice import Arc
from translator.arrangement import Arranger, Order, Placed
from translator.choices import Choice, Chooser
from translator.epenthesis import START, Joins, Trail
from translator.language_model import LanguageModel
from translator.model import Model
from translator.takes import Takes
from translator.tokens import Glosses, Unit
from translator.unit_graph import Edge

_BEAM = 8
_FRAGMENT_BEAM = 3
_MARGIN = 6.0  # when one result is wanted, orders this far behind the best are given up


class Stretch(NamedTuple):
    """Units whose order is settled, with the stretches before them."""

    edges: tuple[Edge, ...]
    placed: tuple[Placed, ...]
    earlier: "Stretch | None"


class Hypothesis(NamedTuple):
    order: Order  # of the open stretch; its score is that of the whole hypothesis
    edges: tuple[Edge, ...] = ()  # of the open stretch
    settled: Stretch | None = None
    trails: tuple[Trail, ...] = START
    signed: int = 0  # a hash of the settled glosses, in order
    meaning: int = 0  # a hash of the same, in any order within each stretch


class Result(NamedTuple):
    stretches: list[Stretch]
    takes: list[int | None]
    arcs: list[Arc]


class Decoder:
    """Serves one translation."""

    def __init__(
        self, model: Model, signs: LanguageModel, chooser: Chooser, takes: Takes | None, top: int
    ) -> None:
        self._chooser = chooser
        self._primary = Arranger(model, signs, in_fragment=False)
        self._secondary = Arranger(model, signs, in_fragment=True)
        self._joins = Joins(takes)
        self._top = top

    def decode(self, edges: Sequence[Edge]) -> list[Result]:
        """The best translations of a unit graph, each with other glosses, best first."""
        open_at: defaultdict[int, list[Hypothesis]] = defaultdict(list, {0: [Hypothesis(Order())]})
        closing_at: defaultdict[int, list[Hypothesis]] = defaultdict(list)
        node, beam = -1, []
        for edge in edges:
            if edge.source != node:
                node = edge.source
                beam = self._prune(open_at.pop(node, [])) + self._settle(closing_at.pop(node, []))
            arrivals = closing_at if edge.unit.settles else open_at
            arrivals[edge.target] += self._advance(beam, edge)
        final = max(edge.target for edge in edges)
        return [_result(hypothesis) for hypothesis in self._settle(closing_at[final])]

    def _advance(self, beam: list[Hypothesis], edge: Edge) -> Iterator[Hypothesis]:
        """The first pass: place one primary unit, paying the acoustic cost of its words."""
        cost = sum(arc.cost for arc in edge.arcs)
        choices = [
            Choice(score - cost, glosses, shown)
            for score, glosses, shown in self._choices(edge.unit)
        ]
        for before, edges, settled, trails, signed, meaning in beam:
            edges = (*edges, edge)
            for order in self._primary.insertions(before, edge.unit, choices):
                if edge.unit.settles:
                    order = Order(order.score + self._primary.ending(order), order.placed)
                yield Hypothesis(order, edges, settled, trails, signed, meaning)

    def _choices(self, unit: Unit) -> list[Choice]:
        """The second pass: the best orders of the secondary units within a fragment."""
        if len(unit.tokens) == 1:
            return self._chooser.choices(unit.tokens[0])
        orders = [Order()]
        for token in unit.tokens:
            word, choices = Unit.of(token), self._chooser.choices(token)
            orders = [
                new for old in orders for new in self._secondary.insertions(old, word, choices)
            ]
            orders.sort(key=lambda order: -order.score)
            del orders[max(_FRAGMENT_BEAM, self._top) :]
        return [
            # The first pass scores these signs again, in their context.
            Choice(
                order.score - self._secondary.language_score(order),
                tuple(gloss for item in order.placed for gloss in item.choice.glosses),
                _shown(order),
            )
            for order in orders
        ]

    def _prune(self, hypotheses: list[Hypothesis]) -> list[Hypothesis]:
        hypotheses.sort(key=lambda hypothesis: -hypothesis.order.score)
        kept: dict[object, Hypothesis] = {}
        for hypothesis in hypotheses:
            behind = hypotheses[0].order.score - hypothesis.order.score
            if len(kept) >= max(_BEAM, 2 * self._top) or (self._top == 1 and behind > _MARGIN):
                break
            kept.setdefault((hypothesis.signed, _shown(hypothesis.order)), hypothesis)
        return list(kept.values())

    def _settle(self, hypotheses: list[Hypothesis]) -> list[Hypothesis]:
        """Choose takes and order together (equation 13's IE), among orders of the same signs.

        The best of those orders inherits the score of their likeliest, so smoothness never
        decides which words were heard or which signs translate them.
        """
        rivals: defaultdict[int, list[tuple[float, Hypothesis]]] = defaultdict(list)
        for order, edges, settled, trails, signed, meaning in self._prune(hypotheses):
            shown = _shown(order)
            meaning = hash((meaning, *sorted(shown)))
            if meaning not in rivals and len(rivals) == self._top:
                continue
            trails = self._joins.extend(trails, shown)
            joint = order.score + max(trail.score for trail in trails)
            stretch = Stretch(edges, order.placed, settled)
            closed = Hypothesis(
                Order(order.score), (), stretch, trails, hash((signed, shown)), meaning
            )
            rivals[meaning].append((joint, closed))
        ranked = []
        for orders in rivals.values():
            likeliest = orders[0][1].order.score
            smoothest = max(joint for joint, _ in orders)
            for joint, closed in orders:
                ranked.append(closed._replace(order=Order(likeliest - (smoothest - joint))))
        ranked.sort(key=lambda hypothesis: -hypothesis.order.score)
        return ranked[: self._top]


def _shown(order: Order) -> Glosses:
    return tuple([gloss for item in order.placed for gloss in item.choice.shown])


def _result(hypothesis: Hypothesis) -> Result:
    stretches = []
    stretch = hypothesis.settled
    while stretch is not None:
        stretches.append(stretch)
        stretch = stretch.earlier
    stretches.reverse()
    arcs = [arc for stretch in stretches for edge in stretch.edges for arc in edge.arcs]
    return Result(stretches, max(hypothesis.trails, key=lambda trail: trail.score).takes(), arcs)
