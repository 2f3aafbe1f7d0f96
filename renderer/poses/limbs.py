"""Shoulders and arms of our signer's build, and how far in front the hands are.

Arrays are (frames, 2 sides, ...), and NaN where a joint was not in the picture.
"""

import numpy as np

from renderer.poses.hands import Floats, Hand, eased, length, unit
from renderer.poses.rest import REST
from renderer.poses.series import blurred, filled
from renderer.poses.skeleton import ELBOWS, SHOULDERS, WRISTS

_SHOULDERS, _ELBOWS, _WRISTS = (REST[list(pair)] for pair in (SHOULDERS, ELBOWS, WRISTS))
UPPER_ARM, FOREARM = float(length(_ELBOWS - _SHOULDERS)[0]), float(length(_WRISTS - _ELBOWS)[0])
# Trackers lift the shoulders with the arms, so only a little of a lift is believed.
_SWAY = np.array([0.2, 0.04], np.float32)
_BODY_FRONT = -0.32  # just clear of the lips and the chest
_USUAL_DEPTH = -0.6
_HANDS_OVERLAP = 0.35  # between their middles
_DEEPEST_OVERLAP = 0.2
_ELBOW_HANGS = np.array([(-0.45, 1, 0.3), (0.45, 1, 0.3)], np.float32)


def our_shoulders(recorded: Floats) -> Floats:
    """One width apart, with the signer's sway and tilt."""
    moves = blurred(filled(recorded - _SHOULDERS[:, :2]), 2)
    moves[..., 0] = moves[..., 0].mean(axis=1, keepdims=True)
    shoulders = np.tile(_SHOULDERS, (len(recorded), 1, 1))
    shoulders[..., :2] += _SWAY * np.tanh(moves / _SWAY)
    return shoulders


def trunk_scale(shoulders: Floats, elbows: Floats) -> float:
    """Our upper arm over the signer's, which shows its length when it hangs."""
    lengths = length(elbows - shoulders)
    lengths = lengths[lengths > UPPER_ARM / 2]
    if not len(lengths):
        return 1
    return float(np.clip(UPPER_ARM / np.percentile(lengths, 75), 0.85, 1.1))


def wrist_depths(
    shoulders: Floats, elbows: Floats, wrists: Floats, recorded: Floats, shapes: Hand
) -> Floats:
    """From how short the arms look, and from the `recorded` z, whose unit is unknown."""
    by_length = -_hidden(elbows - shoulders[..., :2], UPPER_ARM) - _hidden(wrists - elbows, FOREARM)
    depths = np.where(np.isnan(by_length), _USUAL_DEPTH, by_length)
    raised = (lifted(wrists) > 0.9) & np.isfinite(recorded)
    if raised.any() and (usual := np.median(recorded[raised])) < 0:
        scaled = (recorded * (min(np.median(depths[raised]), _BODY_FRONT) / usual)).clip(-1.3, 0)
        depths = np.where(np.isnan(scaled), depths, (depths + scaled) / 2)
    else:
        scaled = depths + np.array([-0.05, 0.05], np.float32)  # mostly the right hand is in front
    depths = blurred(depths, 3)

    # Where the hands overlap, the tracker knows better than the arms which one is in front.
    middles = wrists + shapes[..., :2].mean(axis=2)
    overlap = eased(2 - length(middles[:, 0] - middles[:, 1]) / _HANDS_OVERLAP)[:, None]
    lead = blurred(filled(scaled - scaled[:, ::-1]), 4).clip(-_DEEPEST_OVERLAP, _DEEPEST_OVERLAP)
    depths += overlap * (depths.mean(axis=1, keepdims=True) + lead / 2 - depths)
    sunk = (depths + shapes[..., 2].max(axis=2) - _BODY_FRONT).clip(0)
    depths -= np.maximum(sunk, overlap * sunk[:, ::-1])
    result: Floats = _WRISTS[:, 2] + (depths - _WRISTS[:, 2]) * lifted(wrists)
    return result


def our_elbows(shoulders: Floats, recorded: Floats, wrists: Floats) -> Floats:
    """Elbows that give the arms their lengths, swung out as far as the `recorded` ones (x, y)."""
    upper = recorded - shoulders[..., :2]
    hints = np.dstack([upper, -_hidden(upper, UPPER_ARM)]) + 0.15 * _ELBOW_HANGS
    hints = blurred(np.where(np.isnan(hints), _ELBOW_HANGS, hints), 2)
    reach = length(wrists - shoulders)[..., None].clip(0.1)
    axis = (wrists - shoulders) / reach
    along = (UPPER_ARM**2 - FOREARM**2 + reach**2) / (2 * reach)
    sideways = unit(hints - axis * (hints * axis).sum(axis=-1, keepdims=True))
    elbows = shoulders + axis * along + sideways * np.sqrt((UPPER_ARM**2 - along**2).clip(0))
    hanging = _ELBOWS + (shoulders - _SHOULDERS + wrists - _WRISTS) / 2
    result: Floats = hanging + (blurred(elbows, 1) - hanging) * lifted(wrists, 0.6)[..., None]
    return result


def lifted(wrists: Floats, span: float = 0.4) -> Floats:
    """0 for a hanging arm, rising to 1 when the wrist is `span` higher."""
    return eased((_WRISTS[:, 1] - wrists[..., 1]) / span)


def _hidden(shown: Floats, full: float) -> Floats:
    """The depth of a bone of length `full`, of which `shown` is seen from the front."""
    depths: Floats = np.sqrt((full**2 - length(shown) ** 2).clip(0))
    return depths
