"""What stays still in a clip: its black bars, its backdrop, its light and its publisher's marks."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from renderer.canvas import Picture
from renderer.imaging import colours_of
from renderer.space import Arms
from renderer.tracking.tracks import Tracks
from renderer.video.backdrop import find_backdrop, unlikeness
from renderer.video.marks import find_lettering, find_logos, merged
from renderer.video.scene import REDUCTION, Box, Colours, Map, figure, ranked, typical_colour

# In shoulder widths.
_CHEEKS = Box(-0.12, -0.66, 0.12, -0.46)
_SHOULDER = Box(0.25, 0.0, 0.42, 0.2)  # the signer's left one, which hands seldom cover
_CLEAR_OF_THE_SIGNER = 0.42
RAGGED_EDGES = (10, 4)  # pixels at the sides, and above and below, that tape and scalers leave dark
_SOLID = 2.0  # unlikeness to the backdrop
_BAR_LUMA = 24
_BAR_SHARE = 0.5  # of a row or column: a bar has less lit, even with lettering in it
_LEAST_LIT_EDGE, _LEAST_PICTURE, _MOST_BEYOND = 0.8, 0.25, 0.03


@dataclass(frozen=True, slots=True)
class Setting:
    """Boxes are on the uncalibrated canvas."""

    plate: Picture  # the signer in mid-sign, without what only passes by
    plate_arms: Arms
    area: Box  # what was filmed
    backdrop: Map | None  # of the area, at half size; None unless it is plain
    skin: Map
    clothes: Map
    marks: list[Box]


def survey(pictures: Mapping[int, Picture], frame: Box, tracks: Tracks, stroke: range) -> Setting:
    """From a few pictures from all through the clip, by their numbers."""
    signer, arms = tracks.signer, tracks.arms[list(pictures)]
    stills = np.stack([colours_of(picture) for picture in pictures.values()])
    still = ranked(stills, len(stills) // 2)
    frame = frame.moved(1 / REDUCTION)
    filmed = _within_bars(still, frame)
    area = filmed.inset(*np.array(RAGGED_EDGES) / REDUCTION).moved(REDUCTION).even()
    inner = area.moved(1 / REDUCTION).slices

    skin = typical_colour(stills, signer, _CHEEKS)
    near = [figure(still.shape, signer, each, _CLEAR_OF_THE_SIGNER) for each in arms]
    clear = np.mean(near, axis=0) < 0.4
    covered = figure(still.shape, signer, np.median(arms, axis=0), 0.18)
    backdrop = find_backdrop(still[inner], clear[inner], covered[inner], skin)

    bars = np.zeros_like(clear)
    bars[frame.slices], bars[filmed.slices] = True, False
    plain = bars if backdrop is None else bars | clear
    marks = find_lettering(stills, frame, signer, plain)
    marks += find_logos(bars & (still[..., 0] > 2 * _BAR_LUMA), bars, ~bars)
    if backdrop is not None:
        solid = unlikeness(still[inner], backdrop) > _SOLID
        logos = find_logos(solid, clear[inner], covered[inner])
        marks += (logo.moved(1, inner[1].start, inner[0].start) for logo in logos)

    signing = [number for number in pictures if number in stroke] or list(pictures)
    chosen = [signing[0], signing[len(signing) // 2], signing[-1]]
    return Setting(
        ranked((pictures[number] for number in chosen), 1),
        tracks.arms[chosen[1]],
        area,
        backdrop,
        skin,
        typical_colour(stills, signer, _SHOULDER),
        [mark.moved(REDUCTION) for mark in merged(marks)],
    )


def _within_bars(still: Colours, frame: Box) -> Box:
    """Black bars leave a lit rectangle, with its corners. A black backdrop leaves a signer."""
    lit = still[frame.slices][..., 0] > _BAR_LUMA
    shares = [lit.mean(axis=axis) for axis in (0, 1)]
    columns, rows = (np.flatnonzero(share > _BAR_SHARE * share.max()) for share in shares)
    if not (len(columns) and len(rows)):
        return frame
    inside = lit[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    edges = inside[:4], inside[:, :4], inside[:, -4:]
    is_whole = min(edge.mean() for edge in edges) >= _LEAST_LIT_EDGE
    # A lit torso is such a rectangle too, but it has a head above it.
    beyond = lit.sum() - inside.sum()
    if (
        not is_whole
        or inside.size < _LEAST_PICTURE * lit.size
        or beyond > _MOST_BEYOND * inside.size
    ):
        return frame
    return Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1).moved(1, *frame.edges[:2])
