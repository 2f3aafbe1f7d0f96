"""A hand in every frame: carried across gaps, and hanging when down or out of the picture."""

from dataclasses import dataclass

import numpy as np

from renderer.bridging import glide
from renderer.canvas import frames_in
from renderer.poses.hands import Floats, Hand, eased, length, morphed
from renderer.poses.rest import REST
from renderer.poses.series import Flags, filled, runs, seen_in, steadied
from renderer.poses.skeleton import HANDS, MIDDLE_KNUCKLE, WRISTS
from renderer.space import RAISED_DEPTH

_HANGS_BELOW = RAISED_DEPTH + 0.1
_RELAXES_BELOW = 0.7  # a hand that is lost on its way down keeps its shape as far as this
_LONGEST_BLIND_GAP = frames_in(0.7)  # with no arm to follow, a hand missing for longer has dropped
_LONGEST_BLIND_END = frames_in(0.2)
_BLINK = 4  # frames: no hand gets to rest and back, or up and down, in so few
_ARM_OFF = 0.4  # an arm that ends farther than this from its hand is not followed
_OFFSET_LASTS = 5  # frames
_FALL_PER_FRAME = 0.18
_WRIST_JITTER = 0.012


@dataclass(frozen=True)
class Carried:
    wrists: Floats  # (frames, 2)
    shapes: Hand  # with the wrist at the origin
    seen: Flags  # the shape was recorded
    hanging: Flags


def carried(side: int, wrists: Floats, shapes: Hand, arm: Floats, floor: float) -> Carried:
    """`wrists` and `shapes` are the hand's, NaN where it is missing; `arm` is the body's wrist."""
    rest = REST[WRISTS[side], :2]
    relaxed = REST[HANDS[side]] - REST[WRISTS[side]]
    seen = seen_in(shapes)
    knuckles = wrists[:, 1] + shapes[:, MIDDLE_KNUCKLE, 1]
    dropped = np.where(
        seen,
        np.minimum(wrists[:, 1], knuckles) > _HANGS_BELOW,
        arm[:, 1] > min(floor, RAISED_DEPTH),
    )
    seen &= ~dropped
    if not seen.any():
        still = np.tile(rest, (len(seen), 1)), np.tile(relaxed, (len(seen), 1, 1))
        return Carried(*still, seen, ~seen)

    offsets = np.where(seen[:, None], wrists - arm, np.nan)
    path = np.where(seen[:, None], wrists, np.nan)
    for start, stop in runs(~seen):
        path[start:stop] = _along_arm(arm, offsets, dropped, start, stop)
    hanging = _hanging(path, dropped, rest)
    path[hanging] = rest
    for start, stop in runs(~seen_in(path)):
        _bridge(path, start, stop, rest)
    path = np.where(hanging[:, None], rest, steadied(path, _WRIST_JITTER))

    shapes = np.where(hanging[:, None, None], relaxed, shapes)
    for start, stop in runs(~seen & ~hanging):
        shapes[start:stop] = _shapes_across(side, shapes, path[:, 1], hanging, start, stop)
    return Carried(path, shapes, seen, hanging)


def _along_arm(arm: Floats, offsets: Floats, dropped: Flags, start: int, stop: int) -> Floats:
    """The wrists of a gap, where the body's wrist gives them."""
    around = slice(max(start - 1, 0), stop + 1)
    # The last sighting before a gap is often a poor one, so its offset from the arm fades.
    known = np.flatnonzero(seen_in(offsets[around])) + around.start
    since = np.abs(np.arange(start, stop)[:, None] - known).min(axis=1, initial=len(arm))
    nearby = filled(offsets[around])[start - around.start :][: stop - start]
    usual = np.median(offsets[seen_in(offsets)], axis=0) if seen_in(offsets).any() else 0
    fading = np.exp(-((since[:, None] / _OFFSET_LASTS) ** 2)).astype(np.float32)
    path: Floats = arm[start:stop] + usual + (nearby - usual) * fading
    path[dropped[start:stop]] = np.nan
    if (length(offsets[around]) > _ARM_OFF).any():
        path[:] = np.nan
    # An arm that twitches up from rest and back, with no hand on it, has not signed.
    for first, last in runs(seen_in(path)):
        if first > 0 and last < len(path) and last - first <= _BLINK:
            path[first:last] = np.nan
    return path


def _hanging(path: Floats, dropped: Flags, rest: Floats) -> Flags:
    """The frames at rest, leaving the hand time to get there and back."""
    hanging = np.zeros(len(path), bool)
    for start, stop in runs(~seen_in(path)):
        inside = start > 0 and stop < len(path)
        down = np.flatnonzero(dropped[start:stop])
        if not len(down) and stop - start <= (_LONGEST_BLIND_GAP if inside else _LONGEST_BLIND_END):
            continue
        first = start + _travel(path[start - 1], rest) if start else 0
        last = stop - _travel(path[stop], rest) if stop < len(path) else stop
        hanging[first : max(last, 0)] = True
        if not inside:
            hanging[-1 if start else 0] |= stop - start > _BLINK
    return hanging


def _travel(place: Floats, rest: Floats) -> int:
    return 2 + round(float(length(place - rest)) / _FALL_PER_FRAME)


def _bridge(path: Floats, start: int, stop: int, rest: Floats) -> None:
    """Fill a gap in `path`. At an end of the clip the hand stays, or is on its way down."""
    before, after = path[max(start - 2, 0) : start], path[stop : stop + 2]
    before, after = before[seen_in(before)], after[seen_in(after)]
    if len(before) and len(after):
        path[start:stop] = glide(before, after, stop - start)
    else:
        edge = before[::-1] if len(before) else after
        falling = edge[0, 1] > _RELAXES_BELOW and edge[0, 1] > edge[-1, 1]
        steps = max(stop - start, _travel(edge[0], rest))
        onward = glide(edge[::-1], rest[None], steps)[: stop - start] if falling else edge[:1]
        path[start:stop] = onward if len(before) else onward[::-1]
    path[start:stop, 1] = path[start:stop, 1].clip(max=rest[1])


def _shapes_across(
    side: int, shapes: Hand, heights: Floats, hanging: Flags, start: int, stop: int
) -> Hand:
    """Between two sightings the hand turns evenly. Next to rest it changes only while low."""
    if start == 0 or stop == len(shapes):
        return shapes[start - 1 : start] if start else shapes[stop : stop + 1]
    first, last = start - 1, stop
    shares: Floats = np.arange(1, stop - start + 1, dtype=np.float32) / (stop - start + 1)
    if hanging[first] != hanging[last]:
        if hanging[first]:
            first, last, shares = last, first, shares[::-1]
        top = min(max(heights[first], _RELAXES_BELOW), _HANGS_BELOW)
        lowered = (heights[start:stop] - top) / (heights[last] - top)
        # Limited by time too, since the wrist covers most of the way in a frame or two.
        shares = eased(np.minimum(lowered, shares * max((stop - start + 1) / 6, 1)))
    return morphed(shapes[first][None], shapes[last][None], (side,), shares, shares)[:, 0]
