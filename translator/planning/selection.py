"""Choosing sentences until every transition is covered. Both are known here by number."""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence

from translator.planning.scores import select_score

Numbers = frozenset[int]
Merit = Callable[[int, Numbers], float]  # of a sentence, given those of its transitions still new

# What one more sentence costs, in signs. This and the weight of rarity were tuned on tsl-ministry.
_SENTENCE_COST = 20


def greedy(sentences: Sequence[Numbers], merit: Merit) -> list[int]:
    """The best sentence each time, or the earliest of equals, while any adds something.

    A merit can only fall as more is covered, so only the top of the heap is ever scored again.
    """
    heap = [(-merit(n, each), n, len(each)) for n, each in enumerate(sentences) if each]
    heapq.heapify(heap)
    chosen, uncovered = [], set[int]().union(*sentences)
    while uncovered:
        _, number, scored_with = heapq.heappop(heap)
        new = sentences[number] & uncovered
        if len(new) == scored_with:
            chosen.append(number)
            uncovered -= new
        elif new:
            heapq.heappush(heap, (-merit(number, new), number, len(new)))
    return chosen


def published_selection(
    sentences: Sequence[Numbers], scores: Sequence[float], totals: Sequence[int]
) -> list[int]:
    return greedy(sentences, lambda n, new: select_score(scores[n], len(new), totals[n]))


def thrifty_selection(sentences: Sequence[Numbers], signs: Sequence[int]) -> list[int]:
    """Rare transitions first, since the sentences that hold them bring the usual ones along.

    What later choices made needless is dropped, and the rest is put in order of what it adds.
    """
    holders = Counter(transition for each in sentences for transition in each)
    rarity = {transition: count**-0.5 for transition, count in holders.items()}

    def merit(number: int, new: Numbers) -> float:
        return sum(map(rarity.__getitem__, sorted(new))) / (_SENTENCE_COST + signs[number])

    def gain(_: int, new: Numbers) -> float:
        """Of two that add as many, the one whose transitions are more usual."""
        return len(new) - 1 / (1 + sum(map(holders.__getitem__, new)))

    kept = _without_needless(sentences, greedy(sentences, merit))
    return [kept[n] for n in greedy([sentences[n] for n in kept], gain)]


def _without_needless(sentences: Sequence[Numbers], chosen: list[int]) -> list[int]:
    holders = Counter(transition for number in chosen for transition in sentences[number])
    kept = []
    for number in reversed(chosen):
        if all(holders[transition] > 1 for transition in sentences[number]):
            holders.subtract(sentences[number])
        else:
            kept.append(number)
    return kept
