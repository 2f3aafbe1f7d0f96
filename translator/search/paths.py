"""A word lattice as rival readings of each stretch."""

from itertools import pairwise

from recognizer.lattice import Lattice
from translator.languages.plain import Language
from translator.model import Model
from translator.search.decoder import Reading
from translator.search.hearing import Gap, Hearing, Written
from translator.search.rivals import RivalSearch
from translator.stretches import Stretch, stretches, whole
from translator.tagging import tag
from translator.takes import Takes
from translator.tokens import Token

_MAX_READINGS = 3  # of one stretch; each costs a menu
_MAX_TRIED = 8
_WITHIN = 2.0  # nats behind the likeliest reading, which the signs might yet make up
_CONTEXT_ARCS = 20  # on each side; enough to show that a clause is a run-on


def readings(
    lattice: Lattice, model: Model, language: Language, takes: Takes | None, gap: Gap
) -> list[list[Reading]]:
    """The likeliest readings of each stretch of the best path. Empty if none has signs."""
    arcs = lattice.best_path()
    best = Written(arcs, gap)
    found = list(stretches(tag(best.text, model, language, takes), best.text, model.free))
    cuts = [0, *(best.place(stretch.tokens[0]) for stretch in found[1:]), len(arcs)]
    spans = list(zip(found, pairwise(cuts), strict=False))
    parts = [[Reading(stretch, 0.0, tuple(arcs[first:end]))] for stretch, (first, end) in spans]
    if len(lattice.arcs) == len(arcs):
        return parts

    # An arc that reaches into two stretches is a phrase, and a lone word has no context.
    is_cut = [True, *(best.begins_arc(stretch.tokens[0]) for stretch in found[1:]), True]
    hearings = {
        number: Hearing.of(stretch, best, end, model)
        for number, (stretch, (first, end)) in enumerate(spans)
        if is_cut[number] and is_cut[number + 1] and end - first > 1
    }
    pinned = {arc for hearing in hearings.values() for _, arc in hearing.guarded}
    search = RivalSearch(lattice, arcs, pinned, model, language)
    for number, hearing in hearings.items():
        (stretch, (first, end)), kept = spans[number], parts[number]
        opens = not number or found[number - 1].units[-1].ends_clause
        before, after = arcs[max(0, first - _CONTEXT_ARCS) : first], arcs[end : end + _CONTEXT_ARCS]
        for rival in search.rivals(first, end, opens, stretch.units[-1].ends_clause)[:_MAX_TRIED]:
            if rival.score < kept[0].score - _WITHIN or (
                len(kept) == _MAX_READINGS and rival.score <= kept[-1].score
            ):
                break
            path, stop = Written([*before, *rival.arcs, *after], gap), len(before) + len(rival.arcs)
            tokens = tag(path.text, model, language, takes)
            other = _between(tokens, path.offsets[len(before)], path.offsets[stop])
            if other and hearing.admits(Hearing.of(other, path, stop, model)):
                kept.append(Reading(other, rival.score, rival.arcs))
                kept.sort(key=lambda reading: -reading.score)
                kept[:] = [r for r in kept[:_MAX_READINGS] if r.score >= kept[0].score - _WITHIN]
    return parts


def _between(tokens: list[Token], start: int, end: int) -> Stretch | None:
    """The stretch between two offsets in the text; None if a unit lies across either."""
    if not (around := whole(tokens)):
        return None
    inside: dict[int, list[Token]] = {}
    for token, unit in zip(around.tokens, around.unit_of, strict=True):
        if start <= token.start < end:
            inside.setdefault(unit, []).append(token)
    if not inside or any(len(own) < around.unit_of.count(unit) for unit, own in inside.items()):
        return None
    return Stretch.of([(around.units[unit], own) for unit, own in inside.items()])
