"""A plan, measured against its corpus and against choosing from that at random."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from translator.pairs import Pair
from translator.planning.curves import Curve, Progress
from translator.planning.plans import Planned, Planner
from translator.planning.transitions import Transition

ORDERS = 100


@dataclass(frozen=True, slots=True)
class Comparison:
    uses: Counter[Transition]  # the corpus's own; others that an expansion brings do not count
    covered: set[Transition]  # those of them that the plan holds
    planned: Curve
    random: Curve
    random_skipping: Curve  # passing over each sentence that adds nothing


def compare(plan: Sequence[Planned], pairs: Sequence[Pair], planner: Planner) -> Comparison:
    """Random choice is held to the same length of sentence as the plan."""
    counting, chosen = planner.counting, [each.glosses for each in plan]
    uses = counting.uses(pair.glosses for pair in pairs)
    corpus = Progress([pair.glosses for pair in planner.filmable(pairs)], counting, uses)
    return Comparison(
        uses,
        uses.keys() & counting.uses(chosen),
        Progress(chosen, counting, uses).in_order(),
        corpus.at_random(ORDERS),
        corpus.at_random(ORDERS, skips=True),
    )
