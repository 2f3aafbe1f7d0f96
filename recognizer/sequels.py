"""Whether what a grammar allows after a whole sentence could change what that sentence means."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from recognizer.automaton import Automaton
from recognizer.meaning import is_digit, negations, numerals
from recognizer.pronunciation import Pronunciations
from recognizer.readings import Reading

Onward = Collection[tuple[int, str]]  # words that may come next, each with the state that it leaves


class Sequels:
    def __init__(self, automaton: Automaton, sayings: Pronunciations) -> None:
        self._readings = sayings.readings
        self._negations = _Search(automaton, sayings, lambda said: negations(said) > 0)
        self._other_words = _Search(automaton, sayings, lambda said: not _are_digits(said))

    def only_add(self, words: Sequence[str], onward: Onward) -> bool:
        """After "five", "two" only adds, unlike "hundred" or "not"."""
        endings = [said[-1:] for said in self._readings[words[-1]]]
        if self._negations.finds(onward):
            return False
        if not any(map(numerals, endings)):
            return True
        return all(map(_are_digits, endings)) and not self._other_words.finds(onward)


class _Search:
    """For a kind of word that may come, sooner or later."""

    def __init__(
        self, automaton: Automaton, sayings: Pronunciations, is_sought: Callable[[Reading], bool]
    ) -> None:
        self._arcs, sources = automaton.arcs, defaultdict(set)
        self._words = {word for word, ways in sayings.readings.items() if any(map(is_sought, ways))}
        for state, arcs in enumerate(self._arcs):
            for target, _ in arcs.values():
                sources[target].add(state)
        pending = [n for n, arcs in enumerate(self._arcs) if not self._words.isdisjoint(arcs)]
        self._states = set(pending)
        while pending:
            earlier = sources[pending.pop()] - self._states
            self._states |= earlier
            pending += earlier

    def finds(self, onward: Onward) -> bool:
        return any(
            word in self._words or self._arcs[state][word][0] in self._states
            for state, word in onward
        )


def _are_digits(reading: Reading) -> bool:
    return all(map(is_digit, reading))
