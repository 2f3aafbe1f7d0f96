"""From a corpus and its signs' places to the sentences that are worth filming."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from translator.pairs import Pair
from translator.planning.choices import MAX_SIGNS, Method
from translator.planning.expansion import attested_expansions, parts_of_speech, published_expansions
from translator.planning.scores import Usage, sts
from translator.planning.selection import published_selection, thrifty_selection
from translator.planning.transitions import Counting, Transition
from translator.tokens import Glosses


@dataclass(frozen=True, slots=True)
class Planned:
    glosses: Glosses
    text: str  # empty for an expansion, which nobody has translated
    new_transitions: int = 0  # that no earlier sentence has
    made_from: Pair | None = None  # the corpus's sentence, if this one is an expansion of it

    @property
    def is_expansion(self) -> bool:
        return self.made_from is not None


@dataclass(frozen=True, slots=True)
class Planner:
    counting: Counting
    language: str
    method: Method = Method.DEFAULT
    expands: bool = False
    longest: int = MAX_SIGNS
    filmed: Sequence[Sequence[str]] = ()  # their transitions count as covered

    def plan(self, pairs: Sequence[Pair]) -> list[Planned]:
        """Sentences in the order in which to film them. The same input gives the same plan."""
        usage = Usage([pair.glosses for pair in pairs])
        usable = self.filmable(pairs)
        own = [Planned(pair.glosses, pair.text) for pair in usable]
        if not self.expands:
            return self._chosen(own, usage)
        roles = parts_of_speech(pairs, self.language, self.counting.places)
        if self.method is Method.PUBLISHED:
            made = published_expansions(usable, roles, usage)
            return self._chosen([*own, *(Planned(new, "", 0, old) for new, old in made)], usage)
        # A swap saves a sentence only in one that is nearly worth filming as it is.
        plain = self._chosen(own, usage)
        made = attested_expansions([Pair(each.text, each.glosses) for each in plain], roles, usage)
        mixed = self._chosen([*own, *(Planned(new, "", 0, old) for new, old in made)], usage)
        return min(plain, mixed, key=len)

    def filmable(self, pairs: Iterable[Pair]) -> list[Pair]:
        return [pair for pair in pairs if len(pair.glosses) <= self.longest]

    def _chosen(self, candidates: Sequence[Planned], usage: Usage) -> list[Planned]:
        first: dict[Glosses, Planned] = {}
        for candidate in candidates:
            first.setdefault(candidate.glosses, candidate)
        done = self.counting.uses(map(tuple, self.filmed))
        numbers: dict[Transition, int] = {}
        offers, totals = [], []
        for glosses in first:
            own = dict.fromkeys(self.counting.transitions(glosses))
            offers.append(
                frozenset(numbers.setdefault(t, len(numbers)) for t in own if t not in done)
            )
            totals.append(len(own))
        if self.method is Method.PUBLISHED:
            order = published_selection(offers, [sts(each, usage) for each in first], totals)
        else:
            order = thrifty_selection(offers, list(map(len, first)))
        sentences, covered, plan = list(first.values()), set[int](), []
        for number in order:
            plan.append(replace(sentences[number], new_transitions=len(offers[number] - covered)))
            covered |= offers[number]
        return plan
