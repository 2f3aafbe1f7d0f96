"""Weighted word automata, and how to make them deterministic and minimal.

Costs are whole hundredths of a nat, so that equal ones compare equal. A sentence costs what its
cheapest path does.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from recognizer.errors import RecognizerError

COSTS_PER_NAT = 100
MAX_STATES = 50_000
MAX_STEPS = 1_000_000
# Rival paths whose costs drift apart for ever would never determinise. This far behind, a path
# stops falling back: odds of 1 in 20,000 lose to any audible difference already.
_MAX_LAG = 10 * COSTS_PER_NAT

State = TypeVar("State", bound=Hashable)


class Step(NamedTuple):
    target: int
    cost: int = 0
    word: str | None = None  # None consumes nothing
    tag: str | None = None


@dataclass(frozen=True, slots=True)
class Automaton:
    """Deterministic, from state 0. With no states, it accepts nothing."""

    arcs: list[dict[str, tuple[int, int]]]  # for each state, word -> (target, cost)
    finals: dict[int, int]  # state -> cost


def _least_costs(
    starts: Iterable[tuple[int, int]], neighbours: Callable[[int], Iterable[tuple[int, int]]]
) -> dict[int, int]:
    """Dijkstra's search. `starts` and `neighbours` give (state, cost) pairs."""
    queue = sorted((cost, state) for state, cost in starts)
    reached: dict[int, int] = {}
    while queue:
        cost, state = heapq.heappop(queue)
        if state not in reached:
            reached[state] = cost
            for target, extra in neighbours(state):
                heapq.heappush(queue, (cost + extra, target))
    return reached


def _explore(
    start: State, expand: Callable[[State], tuple[Mapping[str, tuple[State, int]], int | None]]
) -> Automaton:
    """Number the states that `start` leads to. `expand` gives a state's arcs and final cost."""
    states, numbers = [start], {start: 0}
    automaton = Automaton([], {})
    arc_count = 0
    for number, state in enumerate(states):
        arcs, final_cost = expand(state)
        for target, _ in arcs.values():
            if target not in numbers:
                numbers[target] = len(states)
                states.append(target)
        arc_count += len(arcs)
        if len(states) > MAX_STATES or arc_count > MAX_STEPS:
            raise _too_large()
        automaton.arcs.append({word: (numbers[to], cost) for word, (to, cost) in arcs.items()})
        if final_cost is not None:
            automaton.finals[number] = final_cost
    return automaton


def _too_large() -> RecognizerError:
    return RecognizerError(
        f"expands past the limit of {MAX_STATES:,} states or {MAX_STEPS:,} transitions"
    )


def determinise(steps: list[list[Step]], final: int) -> Automaton:
    """The subset construction, from state 0. A subset holds states and how far each one lags."""
    silent = [[(s.target, s.cost) for s in outgoing if s.word is None] for outgoing in steps]
    work = 0

    def expand(
        subset: frozenset[tuple[int, int]],
    ) -> tuple[dict[str, tuple[frozenset[tuple[int, int]], int]], int | None]:
        nonlocal work
        closure = _least_costs(subset, silent.__getitem__)
        moves: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for state, lag in closure.items():
            work += len(steps[state])
            for target, cost, word, _ in steps[state]:
                if word is not None:
                    moves[word][target] = min(lag + cost, moves[word].get(target, lag + cost))
        if work > MAX_STEPS:
            raise _too_large()
        arcs = {}
        for word, targets in moves.items():
            least = min(targets.values())
            lags = frozenset((to, min(cost - least, _MAX_LAG)) for to, cost in targets.items())
            arcs[word] = lags, least
        return arcs, closure.get(final)

    return _explore(frozenset({(0, 0)}), expand)


def minimise(automaton: Automaton) -> Automaton:
    """The smallest automaton for the same sentences, with the cheapest of them at cost 0."""
    sources: list[list[tuple[int, int]]] = [[] for _ in automaton.arcs]
    for state, outgoing in enumerate(automaton.arcs):
        for target, cost in outgoing.values():
            sources[target].append((state, cost))
    ahead = _least_costs(automaton.finals.items(), sources.__getitem__)
    if 0 not in ahead:
        return Automaton([], {})

    # States with the same futures look alike only once costs are paid as early as possible.
    arcs = {
        state: {
            word: (target, cost + ahead[target] - ahead[state])
            for word, (target, cost) in automaton.arcs[state].items()
            if target in ahead
        }
        for state in ahead
    }
    finals = {state: cost - ahead[state] for state, cost in automaton.finals.items()}
    leader = _merge_equivalent(arcs, finals)
    return _explore(
        leader[0],
        lambda state: (
            {word: (leader[target], cost) for word, (target, cost) in arcs[state].items()},
            finals.get(state),
        ),
    )


def _merge_equivalent(
    arcs: dict[int, dict[str, tuple[int, int]]], finals: dict[int, int]
) -> dict[int, int]:
    """Hopcroft's refinement. Maps each state to one that stands for all its equals."""
    incoming: defaultdict[int, list[tuple[tuple[str, int], int]]] = defaultdict(list)
    by_final_cost: defaultdict[int | None, set[int]] = defaultdict(set)
    for state, outgoing in arcs.items():
        by_final_cost[finals.get(state)].add(state)
        for word, (target, cost) in outgoing.items():
            incoming[target].append(((word, cost), state))
    classes = list(by_final_cost.values())
    class_of = {state: number for number, members in enumerate(classes) for state in members}
    waiting = set(range(len(classes)))

    while waiting:
        by_label: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
        for target in classes[waiting.pop()]:
            for label, state in incoming[target]:
                by_label[label].append(state)
        for states in by_label.values():
            touched: defaultdict[int, set[int]] = defaultdict(set)
            for state in states:
                touched[class_of[state]].add(state)
            for old, part in touched.items():
                if len(part) < len(classes[old]):
                    classes[old] -= part
                    class_of.update(dict.fromkeys(part, len(classes)))
                    smaller = len(part) <= len(classes[old])
                    waiting.add(len(classes) if smaller or old in waiting else old)
                    classes.append(part)
    leaders = [min(members) for members in classes]
    return {state: leaders[number] for state, number in class_of.items()}


def of_length(automaton: Automaton, length: int) -> Automaton:
    """Only the sentences of `length` words: the paper's variant that counts words as states."""

    def expand(pair: tuple[int, int]) -> tuple[dict[str, tuple[tuple[int, int], int]], int | None]:
        state, count = pair
        if count == length:
            return {}, automaton.finals.get(state)
        outgoing = automaton.arcs[state].items()
        return {word: ((target, count + 1), cost) for word, (target, cost) in outgoing}, None

    return minimise(_explore((0, 0), expand))
