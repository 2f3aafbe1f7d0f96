"""Whether what a grammar allows after a whole sentence could change what that sentence means."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from recognizer.automaton import Automaton
from recognizer.meaning import is_digit, negations, numerals
from recognizer.pronunciation import Pronunciations
from recognizer.readings import Reading


class Sequels:
    def __init__(self, automaton: Automaton, sayings: Pronunciations) -> None:
        self._readings = sayings.readings
        self._may_negate = self._leading_to(automaton, lambda said: negations(said) > 0)
        self._may_compound = self._leading_to(automaton, lambda said: not _are_digits(said))

    def only_add(self, words: Sequence[str], states: Iterable[int]) -> bool:
        """Going on from those states: "two" after "five" only adds, unlike "hundred" or "not"."""
        onward, endings = set(states), [said[-1:] for said in self._readings[words[-1]]]
        if onward & self._may_negate:
            return False
        if not any(map(numerals, endings)):
            return True
        return all(map(_are_digits, endings)) and not onward & self._may_compound

    def _leading_to(self, automaton: Automaton, matters: Callable[[Reading], bool]) -> set[int]:
        """The states after which a word that matters may come, sooner or later."""
        words = {word for word, ways in self._readings.items() if any(map(matters, ways))}
        sources = defaultdict(set)
        for state, arcs in enumerate(automaton.arcs):
            for target, _ in arcs.values():
                sources[target].add(state)
        found = {state for state, arcs in enumerate(automaton.arcs) if not words.isdisjoint(arcs)}
        pending = list(found)
        while pending:
            earlier = sources[pending.pop()] - found
            found |= earlier
            pending += earlier
        return found


def _are_digits(reading: Reading) -> bool:
    return all(map(is_digit, reading))
