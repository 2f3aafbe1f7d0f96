"""ACDP's connecting: joins matches of single words into sentences of the grammar, frame by frame.

    D_q(i) = min over arcs q' -n-> q and boundaries m of  D_q'(m) + cost of word n from m to i

Silence is a loop on every state. A state that falls a beam behind the best is dropped, so the
work follows the number of live states and not the size of the grammar.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recognizer.compiled import inlined, kernel
from recognizer.lanes import LANES
from recognizer.layout import Integers, Layout
from recognizer.network import Transitions
from recognizer.realignment import UNREACHED
from recognizer.spotting import NO_PATH, START_BITS, START_MASK
from recognizer.trellis import MAX_NODES_A_FRAME, ROOT, Records, Trellis

Costs = NDArray[np.float32]
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


class Span(NamedTuple):
    """The frames to connect, and on what terms. Costs are in units of local distance."""

    first: int
    stop: int
    earliest: int  # no word may start before this frame
    start_state: int
    beam: float
    word_cost: float
    nat: float  # what one nat of grammar cost weighs


class Shortlist(NamedTuple):
    """Scratch space for one frame's matches, and what the span's matches came to."""

    passed: Integers  # matches within the beam, as rank × templates + template
    totals: Costs  # of each match, after the best path of any state
    leaders: Integers  # units × few: each unit's best matches with distinct starts, or -1
    grammar_costs: Costs  # of each unit: what holding it to the grammar adds
    lags: Costs  # of each match: how near it came to the best path, at any frame of the span
    starts: Integers  # and where it started then

    @classmethod
    def allocate(cls, layout: Layout, starts: int) -> "Shortlist":
        matches, units = starts * len(layout.lengths), int(layout.units.max()) + 1
        return cls(
            np.empty(matches, np.int32),
            np.empty(matches, np.float32),
            np.full((units, starts + 1), -1, np.int32),
            np.empty(units, np.float32),
            np.empty(matches, np.float32),
            np.empty(matches, np.int32),
        )


@kernel
def connect_spotted(
    trellis: Trellis,
    transitions: Transitions,
    span: Span,
    silence: Costs,
    layout: Layout,
    matches: Integers,
    boundary_range: int,
    shortlist: Shortlist,
) -> None:
    """The paper's rule: a match from B to i may follow any m within `boundary_range` of B, at a
    cost of D · (i - m) / J."""
    templates = len(layout.lengths)
    passed, totals, leaders, grammar_costs, lags, starts = shortlist
    lags[:] = np.inf
    for frame in range(span.first, span.stop):
        end, paths = frame + 1, matches[frame - span.first]
        _offer_silence(trellis, frame, silence[frame])
        count = _shortlist(trellis.best, span, layout, paths, end, shortlist)

        for n in range(count):
            unit = layout.units[passed[n] % templates]
            if leaders[unit, 0] < 0:
                continue
            blind, held = totals[leaders[unit, 0]], np.float32(np.inf)
            for leader in leaders[unit]:
                if leader < 0:
                    break
                path = paths[leader // templates, leader % templates]
                start = path & START_MASK
                rate = (path >> START_BITS) / layout.lengths[leader % templates]
                low = max(span.earliest, start - boundary_range)
                for boundary in range(low, min(end, start + boundary_range + 1)):
                    cost = rate * (end - boundary)
                    held = min(
                        held, _offer_unit(trellis, transitions, span, unit, boundary, end, cost)
                    )
            leaders[unit] = -1
            grammar_costs[unit] = max(0.0, held - blind)
        _close_frame(trellis, transitions, end, span.beam)

        for match in passed[:count]:
            lag = totals[match] + grammar_costs[layout.units[match % templates]] - trellis.best[end]
            if lag < lags[match]:
                lags[match] = lag
                starts[match] = paths[match // templates, match % templates] & START_MASK


@kernel
def connect_realigned(
    trellis: Trellis,
    transitions: Transitions,
    span: Span,
    silence: Costs,
    layout: Layout,
    proposals: Integers,
    costs: Integers,
) -> None:
    """Two-level DP over the proposals alone, with their exact costs."""
    for frame in range(span.first, span.stop):
        _offer_silence(trellis, frame, silence[frame])
        for proposal in range(len(proposals)):
            unit = layout.units[proposals[proposal, 0]]
            for lane in range(LANES):
                boundary = proposals[proposal, 1] + lane
                cost = costs[proposal, frame - span.first, lane]
                if cost < UNREACHED and boundary >= span.earliest:
                    _offer_unit(trellis, transitions, span, unit, boundary, frame + 1, cost)
        _close_frame(trellis, transitions, frame + 1, span.beam)


@inlined
def _shortlist(
    best: Costs, span: Span, layout: Layout, paths: Integers, end: int, shortlist: Shortlist
) -> int:
    """List the matches that would be within the beam if the grammar allowed them."""
    templates, count = len(layout.lengths), 0
    limit = np.float32(best[end] + span.beam)
    for rank in range(len(paths)):
        for template in range(templates):
            path, match = paths[rank, template], rank * templates + template
            start = path & START_MASK
            cost = np.float32((path >> START_BITS) * (end - start)) / np.float32(
                layout.lengths[template]
            )
            total = best[start] + cost + np.float32(span.word_cost)
            shortlist.totals[match], shortlist.passed[count] = total, match
            count += (total < limit) & (path < NO_PATH)

    for match in shortlist.passed[:count]:
        leaders = shortlist.leaders[layout.units[match % templates]]
        total, place = shortlist.totals[match], len(leaders) - 1
        if leaders[place] >= 0 and total >= shortlist.totals[leaders[place]]:
            continue
        start = paths[match // templates, match % templates] & START_MASK
        for n, leader in enumerate(leaders):
            if leader < 0 or paths[leader // templates, leader % templates] & START_MASK == start:
                place = n
                break
        if leaders[place] < 0 or total < shortlist.totals[leaders[place]]:
            while place and total < shortlist.totals[leaders[place - 1]]:
                leaders[place] = leaders[place - 1]
                place -= 1
            leaders[place] = match
    return count


@inlined
def _offer_silence(trellis: Trellis, frame: int, cost: float) -> None:
    trellis.best[frame + 1] = trellis.best[frame] + cost
    for node in range(trellis.first_node[frame], trellis.first_node[frame + 1]):
        state = trellis.nodes[node].state
        _note_offered(trellis.offered, state)
        for n in range(trellis.links.shape[1]):
            trellis.offers[state, n] = trellis.links[node, n]
            trellis.offers[state, n].cost += cost


@inlined
def _offer_unit(
    trellis: Trellis,
    transitions: Transitions,
    span: Span,
    unit: int,
    boundary: int,
    end: int,
    distance: float,
) -> np.float32:
    """Follow every live state at `boundary` with `unit`, and return the least cost reached."""
    least = np.float32(np.inf)
    for node in range(trellis.first_node[boundary], trellis.first_node[boundary + 1]):
        before = trellis.links[node, 0].cost + distance + span.word_cost
        if before > trellis.best[end] + span.beam:
            break
        state = trellis.nodes[node].state
        state = span.start_state if state == ROOT else state
        arc, stop = transitions.first_arc[state], transitions.first_arc[state + 1]
        arc = _first_at_least(transitions.units, arc, stop, unit)
        while arc < stop and transitions.units[arc] == unit:
            cost = np.float32(before + transitions.costs[arc] * span.nat)
            least = min(least, cost)
            trellis.best[end] = min(trellis.best[end], cost)
            links = trellis.offers[transitions.targets[arc]]
            if links[0].cost == np.inf:
                _note_offered(trellis.offered, transitions.targets[arc])
            place = _make_room(links, arc, cost)
            if place >= 0:
                link = links[place]
                link.cost, link.distance = cost, distance
                link.arc, link.source, link.end = arc, node, end
            arc += 1
    return least


@inlined
def _first_at_least(values: Integers, low: int, high: int, wanted: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if values[middle] < wanted else (low, middle)
    return low


@inlined
def _note_offered(offered: Integers, state: int) -> None:
    offered[0] += 1
    offered[offered[0]] = state


@inlined
def _make_room(links: Records, arc: int, cost: float) -> int:
    """Where a link goes among a state's best, one for each arc; -1 if it is not among them."""
    place = len(links) - 1
    for n in range(place):
        if links[n].arc == arc:
            place = n
    if cost >= links[place].cost:
        return -1
    while place and cost < links[place - 1].cost:
        links[place] = links[place - 1]
        place -= 1
    return place


@inlined
def _close_frame(trellis: Trellis, transitions: Transitions, end: int, beam: float) -> None:
    """Turn the best offers into the nodes reached after `end` frames."""
    offers, states = trellis.offers, trellis.offered[1:]
    kept = 0
    for n in range(trellis.offered[0]):
        state = states[n]
        cost = offers[state, 0].cost
        if cost <= trellis.best[end] + beam:
            place = min(kept, MAX_NODES_A_FRAME)
            if place < MAX_NODES_A_FRAME or cost < offers[states[place - 1], 0].cost:
                states[n], states[place] = states[place], state
                while place and cost < offers[states[place - 1], 0].cost:
                    states[place], states[place - 1] = states[place - 1], state
                    place -= 1
                kept += 1

    number = trellis.first_node[end]
    for n in range(trellis.offered[0]):
        links = offers[states[n]]
        if n < min(kept, MAX_NODES_A_FRAME):
            node = trellis.nodes[number]
            node.state, node.frame, node.depth, node.history = states[n], end, 0, 0
            if states[n] != ROOT:
                source = trellis.nodes[links[0].source]
                node.depth = source.depth + 1
                node.history = (source.history + np.uint64(links[0].arc + 1)) * _HASH_FACTOR
            for alternative in range(len(links)):
                trellis.links[number, alternative] = links[alternative]
            number += 1
        for link in links:
            link.cost, link.arc = np.inf, -1
    trellis.first_node[end + 1] = number
    trellis.offered[0] = 0
