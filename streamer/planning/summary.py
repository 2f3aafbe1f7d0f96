"""What a plan covers and what it leaves out, in words."""

from collections.abc import Iterator, Sequence

from translator.pairs import Pair
from translator.planning.comparison import Comparison
from translator.planning.plans import Planned, Planner
from translator.planning.transitions import placed_share


def summary(
    plan: Sequence[Planned], pairs: Sequence[Pair], planner: Planner, comparison: Comparison
) -> Iterator[str]:
    signs = sum(len(each.glosses) for each in plan)
    covered, total = len(comparison.covered), len(comparison.uses)
    yield (
        f"sentences to film: {len(plan):,} ({signs:,} signs), which cover {covered:,} of the "
        f"corpus's {total:,} transitions"
    )
    if 0 < covered <= comparison.random.covered:
        sentences, signs_at_random = comparison.random.cost_of(covered)
        yield f"random choice needs {sentences:,.0f} ({signs_at_random:,.0f} signs) for as many"
    if made_up := sum(each.is_expansion for each in plan):
        yield f"made up by swapping one sign: {made_up:,}; a signer should check them first"
    elif planner.expands:
        yield "none of them is made up"
    if too_long := len(pairs) - len(planner.filmable(pairs)):
        yield f"left out for having more than {planner.longest} signs: {too_long:,}"
    yield from _unplaced(pairs, planner)


def _unplaced(pairs: Sequence[Pair], planner: Planner) -> Iterator[str]:
    sentences, places = [pair.glosses for pair in pairs], planner.counting.places
    signs = {gloss for glosses in sentences for gloss in glosses}
    if not (unplaced := signs - places.keys()):
        return
    yield (
        f"signs with no known place, for lack of a tracked recording or a notation: "
        f"{len(unplaced):,} of {len(signs):,}"
    )
    if planner.counting.every_sign:
        yield (
            "each of them counts as one transition, so the plan shows it once; "
            "film them, then plan again for the moves between them"
        )
    else:
        yield (
            f"the joins that touch them ({1 - placed_share(sentences, places):.0%}) are not "
            "counted; --missing lists the signs to record, and --every-sign plans them too"
        )
