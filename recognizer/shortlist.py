"""The few matches worth connecting, and the fewer worth realigning.

This is where the search is pruned without regard to the grammar: a match stays if some string of
the voice's words that ends with it is near the best such string.
"""

import numpy as np

from recognizer.compiled import inlined, kernel
from recognizer.connecting import Span
from recognizer.lanes import LANES
from recognizer.layout import Integers, Layout
from recognizer.spotting import NO_PATH, START_BITS, START_MASK
from recognizer.trellis import Records

MAX_PROPOSALS = 24  # a step
_MATCHES_A_UNIT = 4  # a frame, and proposals a step: takes of one word must not crowd out the rest

# A template heard from frame `start` up to `end`, at ACDP's cost D / J a frame. `lag` is how far
# the best path through it is behind the best of all.
MATCH = np.dtype(
    [
        ("template", np.int32),
        ("unit", np.int32),
        ("start", np.int32),
        ("end", np.int32),
        ("rate", np.float32),
        ("lag", np.int32),
    ],
    align=True,
)


class Shortlist:
    def __init__(self, layout: Layout, step: int, frames: int) -> None:
        self._layout = layout
        units = int(layout.units.max()) + 1
        self._totals = np.empty(len(layout.lengths), np.int32)
        self._leaders = np.empty((units, _MATCHES_A_UNIT, 2), np.int32)
        self._matches = np.empty(step * units * _MATCHES_A_UNIT, MATCH)
        self._proposals = np.empty((MAX_PROPOSALS, 3), np.int32)
        self.unbound = np.zeros(frames + 1, np.int32)  # the least cost of m frames, with no grammar

    def select(
        self, paths: Integers, span: Span, silence: Integers, boundary_range: int, beam: int
    ) -> Records:
        """From the spotter's paths, the matches in order of end, then unit, then cost."""
        scratch = self.unbound, self._totals, self._leaders, self._matches
        count = _select(paths, span, silence, boundary_range, beam, self._layout, *scratch)
        return self._matches[:count]

    def propose(self, matches: Records, beam: int) -> Integers:
        """Rows of a template, the first of LANES starts and a lag, for those that lag least."""
        return self._proposals[: _propose(matches, beam, self._layout.units, self._proposals)]


@kernel
def _select(
    paths: Integers,
    span: Span,
    silence: Integers,
    boundary_range: int,
    beam: int,
    layout: Layout,
    unbound: Integers,
    totals: Integers,
    leaders: Integers,
    matches: Records,
) -> int:
    lengths, units, count = layout.lengths, layout.units, 0
    word_cost = span.word_cost
    for frame in range(span.first, span.stop):
        end, ending = frame + 1, paths[frame - span.first]
        best = _total_up(ending[0], end, lengths, unbound, totals) + word_cost
        best = min(best, unbound[frame] + silence[frame])
        limit = best + beam - word_cost
        leaders[:, :, 0] = limit
        for template in range(len(totals)):
            if totals[template] < leaders[np.uintp(units[template]), _MATCHES_A_UNIT - 1, 0]:
                _insert(leaders[units[template]], totals[template], template * len(ending))
        # Further starts are tried only for the template that leads its unit.
        for ranked in leaders:
            if ranked[0, 0] < limit:
                template = ranked[0, 1] // len(ending)
                for rank in range(1, len(ending)):
                    path = ending[rank, template]
                    if path < NO_PATH:
                        total = unbound[path & START_MASK] + _rescaled(path, end, lengths[template])
                        if total < ranked[_MATCHES_A_UNIT - 1, 0]:
                            _insert(ranked, total, template * len(ending) + rank)
                best = min(best, ranked[0, 0] + word_cost)
        unbound[end] = best

        for unit in range(len(leaders)):
            for place in range(_MATCHES_A_UNIT):
                lag = leaders[unit, place, 0] + word_cost - best
                if leaders[unit, place, 0] >= limit:
                    break
                template, rank = divmod(leaders[unit, place, 1], len(ending))
                match, path = matches[count], ending[rank, template]
                match.template, match.unit, match.lag = template, unit, lag
                match.start, match.end = path & START_MASK, end
                match.rate = (path >> START_BITS) / lengths[template]
                count += 1
                low, high = match.start - boundary_range, match.start + boundary_range
                for m in range(max(0, low), min(end, high + 1)):
                    total = unbound[np.uintp(m)] + int(match.rate * (end - m)) + word_cost
                    unbound[end] = min(unbound[end], total)
    return count


@inlined
def _total_up(
    paths: Integers, end: int, lengths: Integers, before: Integers, totals: Integers
) -> int:
    """Each path's cost, rescaled to the frames that it spans, after the best string before it."""
    for n in range(len(totals)):
        totals[n] = _rescaled(paths[n], end, lengths[n]) if paths[n] < NO_PATH else NO_PATH
    least = np.int32(NO_PATH)
    for n in range(len(totals)):
        totals[n] += before[np.uintp(paths[n] & START_MASK) if paths[n] < NO_PATH else np.uintp(0)]
        least = min(least, totals[n])
    return int(least)


@inlined
def _rescaled(path: int, end: int, length: int) -> np.int32:
    """The paper's D · (i - m) / J."""
    frames = np.float32(np.int32(end - (path & START_MASK)))
    return np.int32(np.float32(np.int32(path >> START_BITS)) * frames / np.float32(length))


@inlined
def _insert(leaders: Integers, total: int, match: int) -> None:
    place = _MATCHES_A_UNIT - 1
    while place and total < leaders[place - 1, 0]:
        leaders[place, 0], leaders[place, 1] = leaders[place - 1, 0], leaders[place - 1, 1]
        place -= 1
    leaders[place, 0], leaders[place, 1] = total, match


@kernel
def _propose(matches: Records, beam: int, units: Integers, proposals: Integers) -> int:
    count = 0
    for match in matches:
        if match.lag >= beam:
            continue
        begin = max(0, match.start - LANES // 2)
        # It competes with its own earlier sighting; else, where there is no room, with the worst.
        twin = worst = worst_alike = -1
        alike = 0
        for n in range(count):
            template, lag = proposals[n, 0], proposals[n, 2]
            if template == match.template and abs(proposals[n, 1] - begin) < LANES // 2:
                twin = n
                break
            worst = n if worst < 0 or lag > proposals[worst, 2] else worst
            if units[template] == match.unit:
                alike += 1
                worst_alike = n if alike == 1 or lag > proposals[worst_alike, 2] else worst_alike
        if twin >= 0:
            place = twin
        elif alike == _MATCHES_A_UNIT:
            place = worst_alike
        else:
            place = worst if count == len(proposals) else count
        if place == count or match.lag < proposals[place, 2]:
            proposals[place, 0], proposals[place, 1] = match.template, begin
            proposals[place, 2] = match.lag
            count += place == count
    return count
