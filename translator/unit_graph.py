"""A word lattice turned into a lattice of units, which is what the decoder searches.

Segmenting and tagging need context, so each close rival of a word is tagged within its best
path. The tagged paths are merged wherever they agree on a unit. The graph therefore also holds
their combinations, which were never listed.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from recognizer.lattice import Arc, Lattice
from translator.choices import Chooser
from translator.chunking import chunk
from translator.languages.scanning import normalise
from translator.numbers import numerals
from translator.tokens import Role, Token, Unit

# A word competes only if its best path is nearly as probable as the best of all. Among homophones
# in the TSL and ASL corpora, context spoils as many words as it mends once the odds pass 2 to 1.
CLOSE = -math.log(0.7)
MAX_RIVALS = 32

_Node = tuple[int, int, Hashable]  # sorts in time order by its first two parts
_START: _Node = (-1, 0, None)


class Edge(NamedTuple):
    source: int
    target: int
    unit: Unit
    arcs: tuple[Arc, ...] = ()  # those that begin within the unit


class _Reading(NamedTuple):
    path: list[Arc]
    offsets: list[int]  # of each arc's word in the text
    units: list[Unit]
    # What only the acoustics may decide: negations, numbers, names, unknown words, whole phrases.
    guarded: list[tuple[str, Arc]]
    lengths: list[int]  # content words before each unit, and last in all


def text_graph(text: str, chooser: Chooser) -> list[Edge]:
    units = chunk(chooser.tag(normalise(text)))
    return [Edge(position, position + 1, unit) for position, unit in enumerate(units)]


def lattice_graph(lattice: Lattice, chooser: Chooser, gap: Callable[[str, str], str]) -> list[Edge]:
    """Edges sorted by source, from node 0 to the highest; none if there is nothing to sign."""
    best, *rivals = (_read(path, chooser, gap) for path in _close_paths(lattice))
    if not best.units:
        return []
    end: _Node = (lattice.final, 0, None)
    found: dict[tuple[_Node, _Node, Hashable], tuple[Unit, tuple[Arc, ...]]] = {}
    for reading in [best, *(rival for rival in rivals if _may_replace(rival, best))]:
        nodes = [_START, *list(_nodes(reading))[1:], end]
        cuts = [bisect_left(reading.offsets, unit.tokens[0].start) for unit in reading.units]
        cuts = [0, *cuts[1:], len(reading.path)]
        for at, unit in enumerate(reading.units):
            arcs = tuple(reading.path[cuts[at] : cuts[at + 1]])
            found.setdefault((nodes[at], nodes[at + 1], (arcs, _identity(unit))), (unit, arcs))
    ordered = sorted(dict.fromkeys(n for key in found for n in key[:2]), key=lambda n: n[:2])
    number = {node: position for position, node in enumerate(ordered)}
    edges = (Edge(number[key[0]], number[key[1]], *value) for key, value in found.items())
    return sorted(edges, key=lambda edge: edge.source)


def _close_paths(lattice: Lattice) -> Iterator[list[Arc]]:
    """The best path, then the best through each pair of close arcs that is not yet covered."""
    before: dict[int, tuple[float, Arc | None]] = {0: (0.0, None)}
    after: dict[int, tuple[float, Arc | None]] = {lattice.final: (0.0, None)}
    for arc in lattice.arcs:
        cost = before[arc.source][0] + arc.cost
        if arc.target not in before or cost < before[arc.target][0]:
            before[arc.target] = cost, arc
    for arc in reversed(lattice.arcs):
        cost = after[arc.target][0] + arc.cost
        if arc.source not in after or cost <= after[arc.source][0]:
            after[arc.source] = cost, arc

    def cost_through(arcs: Sequence[Arc]) -> float:
        return before[arcs[0].source][0] + sum(a.cost for a in arcs) + after[arcs[-1].target][0]

    limit = after[0][0] + CLOSE
    singles = sorted(([arc] for arc in lattice.arcs), key=cost_through)
    singles = [single for single in singles if cost_through(single) <= limit]
    best = lattice.best_path()
    on_best = set(best)
    rivals = [arc for (arc,) in singles if arc not in on_best][: 4 * MAX_RIVALS]
    doubles = [[one, other] for one in rivals for other in rivals if one.target == other.source]
    yield best
    paths, said = [on_best], {tuple(arc.word for arc in best)}
    for arcs in singles + sorted(doubles, key=cost_through):
        if len(said) > MAX_RIVALS or len(paths) > 4 * MAX_RIVALS or cost_through(arcs) > limit:
            return
        if not any(path.issuperset(arcs) for path in paths):
            path = arcs[::-1]
            while step := before[path[-1].source][1]:
                path.append(step)
            path.reverse()
            while step := after[path[-1].target][1]:
                path.append(step)
            paths.append(set(path))
            if (words := tuple(arc.word for arc in path)) not in said:  # not just other times
                said.add(words)
                yield path


def _read(path: list[Arc], chooser: Chooser, gap: Callable[[str, str], str]) -> _Reading:
    words = [arc.word for arc in path]
    pieces = [normalise(word) + gap(word, after) for word, after in pairwise([*words, ""])]
    offsets = [0, *accumulate(map(len, pieces))]
    tokens = chooser.tag("".join(pieces))
    units = chunk(tokens)
    ends = [*(token.start for token in tokens[1:]), offsets.pop()]
    guarded, content = [], []
    for token, end in zip(tokens, ends, strict=False):
        if token.role in {Role.STOP, Role.PARTICLE, Role.FUNCTION}:
            continue
        first = bisect_right(offsets, token.start) - 1
        arcs = bisect_left(offsets, end) - bisect_left(offsets, token.start)
        content += [token.start] * arcs
        if token.negative and token.role is not Role.NEGATION and token.key.startswith("不"):
            guarded.append(("不", path[first]))  # what it negates may still be in doubt
        elif _is_guarded(token) or "不" in token.key or chooser.is_new(token):
            guarded.append((token.key, path[first]))
        elif token.start > offsets[first] and _holds_a_word(
            pieces[first][: token.start - offsets[first]]
        ):
            guarded.append((path[first].word, path[first]))  # one arc says several words
    lengths = [bisect_left(content, unit.tokens[0].start) for unit in units]
    return _Reading(path, offsets, units, guarded, [*lengths, len(content)])


def _is_guarded(token: Token) -> bool:
    exact = token.negative or token.verbatim or token.asks or token.role is Role.NUMBER
    return exact or bool(numerals(token.key))


def _holds_a_word(text: str) -> bool:
    return any(map(str.isalnum, text))


def _questions(reading: _Reading) -> list[bool]:
    return [unit.asks for unit in reading.units if unit.ends_clause]


def _may_replace(rival: _Reading, best: _Reading) -> bool:
    """The language model may exchange familiar words, but not add, remove or touch the rest."""
    if rival.lengths[-1] != best.lengths[-1] or _questions(rival) != _questions(best):
        return False
    return len(rival.guarded) == len(best.guarded) and all(
        word == other and arc.start <= heard.end and heard.start <= arc.end
        for (word, arc), (other, heard) in zip(rival.guarded, best.guarded, strict=True)
    )


def _nodes(reading: _Reading) -> Iterator[_Node]:
    """The node before each unit. Paths share one only if what they have said so far compares."""
    guarded = [arc.source for _, arc in reading.guarded]
    clause: tuple[tuple[bool, bool], ...] = ()  # these marks depend on words further on
    for unit, length in zip(reading.units, reading.lengths, strict=False):
        start = unit.tokens[0].start
        at = bisect_right(reading.offsets, start) - 1
        arc, within = reading.path[at], start - reading.offsets[at]
        state = (_identity(unit), length, bisect_left(guarded, arc.source), arc, clause)
        yield arc.source, within, state
        if unit.settles:
            clause = ()
        elif unit.anchored or unit.asks:
            clause += ((unit.anchored, unit.asks),)


def _identity(unit: Unit) -> Hashable:
    words = tuple((token.key, token.copy, token.role, token.glued) for token in unit.tokens)
    return words, unit.anchored, unit.opens, unit.settles, unit.ends_clause, unit.asks
