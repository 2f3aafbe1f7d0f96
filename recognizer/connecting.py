"""ACDP's connecting: joins matches of single words into sentences of the grammar, frame by frame.

    D_q(i) = min over arcs q' -n-> q and boundaries m of  D_q'(m) + cost of word n from m to i

Silence is a loop on every state. A state that falls a beam behind the best is dropped, so the
work follows the number of live states and not the size of the grammar.
"""

from typing import NamedTuple

import numpy as np

from recognizer.compiled import inlined, kernel
from recognizer.lanes import LANES
from recognizer.layout import Integers
from recognizer.network import Transitions
from recognizer.trellis import MAX_NODES_A_FRAME, NO_WAY, ROOT, Records, Trellis

_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


class Span(NamedTuple):
    """The frames to connect, and on what terms. Costs are in units of local distance."""

    first: int
    stop: int
    earliest: int  # no word may start before this frame
    start_state: int
    beam: int
    word_cost: int


@kernel
def connect_spotted(
    trellis: Trellis,
    transitions: Transitions,
    span: Span,
    silence: Integers,
    matches: Records,
    boundary_range: int,
) -> None:
    """The paper's rule: a match from B to i may follow any m within `boundary_range` of B, at a
    cost of D · (i - m) / J. Each match's lag becomes its lag under the grammar."""
    taken = 0
    for end in range(span.first + 1, span.stop + 1):
        _offer_silence(trellis, end, silence[end - 1])
        frame_began = taken
        while taken < len(matches) and matches[taken].end == end:
            leader, unit_began = matches[taken], taken
            while taken < len(matches) and matches[taken].end == end:
                match = matches[taken]
                if match.unit != leader.unit:
                    break
                if taken == unit_began or match.start != leader.start:
                    low = max(span.earliest, match.start - boundary_range)
                    for m in range(low, min(end, match.start + boundary_range + 1)):
                        _enter(trellis, span, m, end, int(match.rate * (end - m)))
                taken += 1
            shift = _follow(trellis, transitions, span, leader.unit, end) - leader.lag
            for n in range(unit_began, taken):
                matches[n].lag += shift
        _close_frame(trellis, end, span.beam)
        for n in range(frame_began, taken):
            matches[n].lag -= trellis.best[end]


@kernel
def connect_realigned(
    trellis: Trellis,
    transitions: Transitions,
    span: Span,
    silence: Integers,
    units: Integers,
    proposals: Integers,
    costs: Integers,
    beam: int,
) -> None:
    """Two-level DP over the proposals alone, with their exact costs.

    A proposal is tried at the ends where it could come within `beam` of the best path.
    """
    for end in range(span.first + 1, span.stop + 1):
        _offer_silence(trellis, end, silence[end - 1])
        for proposal in range(len(proposals)):
            begin, by_start = proposals[proposal, 1], costs[proposal, end - 1 - span.first]
            boundaries, least = range(max(begin, span.earliest), min(end, begin + LANES)), NO_WAY
            for m in boundaries:
                least = min(least, trellis.best[np.uintp(m)] + by_start[np.uintp(m - begin)])
            if least + span.word_cost > trellis.best[end] + beam:
                continue
            for m in boundaries:
                _enter(trellis, span, m, end, by_start[np.uintp(m - begin)])
            _follow(trellis, transitions, span, units[proposals[proposal, 0]], end)
        _close_frame(trellis, end, span.beam)


@inlined
def _offer_silence(trellis: Trellis, end: int, cost: int) -> None:
    trellis.best[end] = trellis.best[end - 1] + cost
    for node in range(trellis.first_node[end - 1], trellis.first_node[end]):
        state = trellis.nodes[node].state
        _note(trellis.offered, state)
        for n in range(trellis.links.shape[1]):
            trellis.offers[state, n] = trellis.links[node, n]
            trellis.offers[state, n].cost = min(NO_WAY, trellis.links[node, n].cost + cost)


@inlined
def _enter(trellis: Trellis, span: Span, boundary: int, end: int, distance: int) -> None:
    """Keep for each live state the best of the boundaries at which one unit may follow it."""
    at, limit = np.uintp(boundary), trellis.best[np.uintp(end)] + span.beam - span.word_cost
    for node in range(trellis.first_node[at], trellis.first_node[at + np.uintp(1)]):
        cost = trellis.links[np.uintp(node), 0].cost + distance
        if cost > limit:
            break
        state = trellis.nodes[np.uintp(node)].state
        entry = trellis.entries[state]
        if cost < entry.cost:
            if entry.cost == NO_WAY:
                _note(trellis.entered, state)
            entry.cost, entry.distance, entry.source = cost, distance, node


@inlined
def _follow(trellis: Trellis, transitions: Transitions, span: Span, unit: int, end: int) -> int:
    """Take the unit's arcs out of the entered states, and return the least cost reached."""
    least = NO_WAY
    for n in range(1, trellis.entered[0] + 1):
        state = trellis.entered[n]
        entry = trellis.entries[state]
        state = span.start_state if state == ROOT else state
        arc, stop = transitions.first_arc[state], transitions.first_arc[state + 1]
        arc = _first_at_least(transitions.units, arc, stop, unit)
        while arc < stop and transitions.units[arc] == unit:
            cost = entry.cost + span.word_cost + transitions.costs[arc]
            least = min(least, cost)
            links = trellis.offers[transitions.targets[arc]]
            if links[0].cost == NO_WAY:
                _note(trellis.offered, transitions.targets[arc])
            place = _make_room(links, arc, cost)
            if place >= 0:
                link = links[place]
                link.cost, link.distance = cost, entry.distance
                link.arc, link.source, link.end = arc, entry.source, end
            arc += 1
        entry.cost = NO_WAY
    trellis.entered[0] = 0
    trellis.best[end] = min(trellis.best[end], least)
    return least


@inlined
def _first_at_least(values: Integers, low: int, high: int, wanted: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if values[np.uintp(middle)] < wanted else (low, middle)
    return low


@inlined
def _note(counted: Integers, state: int) -> None:
    counted[0] += 1
    counted[counted[0]] = state


@inlined
def _make_room(links: Records, arc: int, cost: int) -> int:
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
def _close_frame(trellis: Trellis, end: int, beam: int) -> None:
    """Turn the best offers into the nodes reached after `end` frames."""
    offers, states = trellis.offers, trellis.offered[1:]
    kept, limit = 0, trellis.best[end] + beam
    for n in range(trellis.offered[0]):
        state = states[n]
        cost = offers[state, 0].cost
        if cost <= limit:
            states[n], states[kept], place = states[kept], state, kept
            while place and cost < offers[states[place - 1], 0].cost:
                states[place], states[place - 1] = states[place - 1], state
                place -= 1
            kept = min(kept + 1, MAX_NODES_A_FRAME)

    number = trellis.first_node[end]
    for n in range(trellis.offered[0]):
        links = offers[states[n]]
        if n < kept:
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
            link.cost, link.arc = NO_WAY, -1
    trellis.first_node[end + 1] = number
    trellis.offered[0] = 0
