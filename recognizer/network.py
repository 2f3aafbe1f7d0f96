"""The grammar over what was recorded. A unit is one recorded word, or one recorded phrase."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from recognizer.automaton import COSTS_PER_NAT, MAX_STEPS
from recognizer.errors import RecognizerError
from recognizer.grammar import Grammar
from recognizer.layout import Integers
from recognizer.spelling import Spelling, differ_only_in_script, simplified, spelling

_NAMED_IN_A_MESSAGE = 10


class Transitions(NamedTuple):
    """Each state's arcs, sorted by unit."""

    first_arc: Integers  # of each state, then the number of arcs
    units: Integers
    targets: Integers
    costs: Integers


@dataclass(frozen=True, slots=True)
class Network:
    transitions: Transitions
    words: list[tuple[str, ...]]  # of each arc, as the grammar writes them
    finals: dict[int, int]  # state -> cost


def build_network(grammar: Grammar, units: dict[Spelling, int], nat: int) -> Network:
    """Costs become `nat` to the nat. A grammar with a word that no unit says is refused."""
    automaton = grammar.automaton
    spellings = {word: spelling(word) for word in grammar.lines}
    by_sound = defaultdict(list)
    for spelled in units:
        by_sound[simplified(spelled)].append(spelled)
    prefixes = {sound[:end] for sound in by_sound for end in range(1, len(sound))}

    @cache
    def recordings_of(said: Spelling) -> tuple[list[int], bool]:
        """The units that say it, and whether a longer one begins with it."""
        sound = simplified(said)
        alike = [said] if said in units else by_sound.get(sound, [])
        return [units[u] for u in alike if differ_only_in_script(u, said)], sound in prefixes

    def weigh(cost: int) -> int:
        return round(cost * nat / COSTS_PER_NAT)

    def spoken_from(state: int) -> Iterator[tuple[int, int, int, list[tuple[int, str]]]]:
        pending: list[tuple[int, Spelling, int, list[tuple[int, str]]]] = [(state, (), 0, [])]
        while pending:
            source, said, cost, path = pending.pop()
            for word, (target, extra) in automaton.arcs[source].items():
                onward = said + spellings[word]
                found, begins_a_phrase = recordings_of(onward)
                for unit in found:
                    yield unit, target, cost + extra, [*path, (source, word)]
                if begins_a_phrase:
                    pending.append((target, onward, cost + extra, [*path, (source, word)]))

    arcs, first_arc, covered = [], [0], set()
    for state in range(len(automaton.arcs)):
        for unit, target, cost, path in sorted(spoken_from(state)):
            arcs.append((unit, target, weigh(cost), tuple(word for _, word in path)))
            covered.update(path)
        first_arc.append(len(arcs))
        if len(arcs) > MAX_STEPS:
            raise RecognizerError(
                f"{grammar.origin}: with the voice's phrases, expands past the limit of "
                f"{MAX_STEPS:,} transitions"
            )
    unsaid = {
        word
        for state, outgoing in enumerate(automaton.arcs)
        for word in outgoing
        if (state, word) not in covered
    }
    if unsaid:
        raise _unrecorded(grammar, unsaid)

    arc_units, targets, costs, words = zip(*arcs, strict=True)
    transitions = Transitions(
        np.array(first_arc, np.int32),
        np.array(arc_units, np.int32),
        np.array(targets, np.int32),
        np.array(costs, np.int32),
    )
    finals = {state: weigh(cost) for state, cost in automaton.finals.items()}
    return Network(transitions, list(words), finals)


def _unrecorded(grammar: Grammar, words: Iterable[str]) -> RecognizerError:
    ordered = sorted(words, key=lambda word: (grammar.lines[word], word))
    named = ", ".join(repr(word) for word in ordered[:_NAMED_IN_A_MESSAGE])
    more = len(ordered) - _NAMED_IN_A_MESSAGE
    return RecognizerError(
        f"{grammar.origin}:{grammar.lines[ordered[0]]}: the voice has no recording of {named}"
        + (f" and {more} more" if more > 0 else "")
        + "; enrol each word on its own, and put spaces between the grammar's words"
    )
