"""A `.pose` file as the landmarks of our one signer."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from renderer.canvas import FPS
from renderer.errors import RendererError
from renderer.packs.pack import MAX_SECONDS
from renderer.poses import limbs
from renderer.poses.faces import face_from_eyes, refaced
from renderer.poses.filling import Carried, carried
from renderer.poses.framing import as_written, framed
from renderer.poses.hands import Floats, Hand, length
from renderer.poses.handshapes import depth_unit, rebuilt
from renderer.poses.layouts import EYES
from renderer.poses.placing import placed
from renderer.poses.recording import open_recording
from renderer.poses.rest import REST
from renderer.poses.screening import screened
from renderer.poses.series import Flags, filled, resampled, runs, seen_in, steadied
from renderer.poses.skeleton import ELBOWS, FACE, HANDS, SHOULDERS, WRISTS, Landmarks
from renderer.space import RAISED_DEPTH

_FINGER_JITTER = 0.01
_SIGNING_DEPTH = 0.9  # below this a hand is on its way up or down, and often blurred
_WORTH_REPORTING = 1 / 3  # of frames missing
_LONG_GAP = 0.3  # seconds, in which a handshape may have come and gone
_LEAST_RAISED_FRAMES = 6
_CLEAR_LEAD = 2.0


@dataclass(frozen=True)
class Posed:
    landmarks: Landmarks
    left_handed: bool  # the left hand clearly leads; the landmarks are not mirrored
    problems: tuple[str, ...]


def read_pose(
    path: Path, start: float = 0, end: float | None = None, max_seconds: float = MAX_SECONDS
) -> Posed:
    """The sign from `start` to `end` seconds; `end` may lie beyond the file's.

    Raises RendererError for a file that cannot be used.
    """
    recording = open_recording(path, start, end, max_seconds)
    if (own := as_written(recording)) is not None:
        return Posed(own, _left_leads(own, own[:, WRISTS, 1] < _SIGNING_DEPTH), ())
    view = framed(recording)
    if view is None:
        raise RendererError(f"{path}: no shoulders are seen; it needs MediaPipe or OpenPose points")
    points, swapped = screened(view.points, recording.fps)
    points = resampled(points, recording.fps)
    hands = np.stack([points[:, hand] for hand in HANDS], axis=1)
    if np.isnan(hands).all():
        raise RendererError(f"{path}: no hand is seen in any frame")

    shapes: Hand = hands - hands[:, :, :1]
    z_unit = depth_unit(shapes.reshape(-1, *shapes.shape[2:]))
    shapes[..., 2] *= z_unit
    shapes = steadied(shapes, _FINGER_JITTER)
    arms = points[:, WRISTS, :2]
    tracks = [
        carried(n, hands[:, n, 0, :2], rebuilt(shapes[:, n], n), arms[:, n], view.floor)
        for n in range(2)
    ]
    landmarks = _on_our_signer(points, shapes, tracks, view.floor)

    raised = np.fmin(landmarks[:, WRISTS, 1], arms[..., 1]) < min(_SIGNING_DEPTH, view.floor)
    problems = list(_gaps(tracks, raised, seen_in(points[:, FACE])))
    if swapped:
        problems.append("the left and right hands were confused in some frames")
    if view.stretched:
        problems.append("the figure was stretched, and its true shape is estimated from the face")
    if not z_unit:
        problems.append("it has no depth, so which fingers are in front is a guess")
    return Posed(landmarks, _left_leads(landmarks, raised), tuple(problems))


def _on_our_signer(
    points: Floats, recorded: Hand, tracks: list[Carried], floor: float
) -> Landmarks:
    wrists = np.stack([track.wrists for track in tracks], axis=1)
    shapes = np.stack([track.shapes for track in tracks], axis=1)
    # The signer's own hands, in the frames that were filled in too.
    differences = np.stack([filled((recorded - shapes)[:, n, :, :2]) for n in range(2)], axis=1)
    hands = wrists[:, :, None] + shapes[..., :2] + differences

    face = points[:, FACE, :2]
    if not seen_in(face).any():
        face = face_from_eyes(points[:, EYES, :2])
    faces = refaced(face, calm=wrists[..., 1].min(axis=1) > RAISED_DEPTH)

    shoulders = limbs.our_shoulders(points[:, SHOULDERS, :2])
    elbows = np.where(points[:, ELBOWS, 1:2] < floor, points[:, ELBOWS, :2], np.nan)
    trunk = limbs.trunk_scale(points[:, SHOULDERS, :2], elbows)
    elbows[..., 1] *= trunk
    wrists = placed(hands, shapes, faces, trunk)
    depths = points[:, WRISTS, 2] - filled(points[:, SHOULDERS, 2].mean(axis=1))[:, None]
    wrists = np.dstack([wrists, limbs.wrist_depths(shoulders, elbows, wrists, depths, shapes)])

    landmarks = np.tile(REST, (len(points), 1, 1))
    landmarks[:, SHOULDERS], landmarks[:, WRISTS], landmarks[:, FACE] = shoulders, wrists, faces[1]
    landmarks[:, ELBOWS] = limbs.our_elbows(shoulders, elbows, wrists)
    for side, hand in enumerate(HANDS):
        landmarks[:, hand] = landmarks[:, WRISTS[side], None] + shapes[:, side]
    return landmarks


def _gaps(tracks: list[Carried], raised: Flags, faced: Flags) -> Iterator[str]:
    for name, track, up in zip(("right", "left"), tracks, raised.T, strict=True):
        if up.sum() < _LEAST_RAISED_FRAMES:
            continue
        missing = 1 - track.seen[up].mean()
        longest = max((stop - start for start, stop in runs(up & ~track.seen)), default=0) / FPS
        if not track.seen.any():
            yield f"the {name} arm is raised but its hand is never seen, so it is left hanging"
        elif missing >= _WORTH_REPORTING:
            yield f"the {name} hand is missing in {missing:.0%} of its raised frames"
        elif longest >= _LONG_GAP:
            yield f"the {name} hand is missing for {longest:.1f} s while raised"
    if not any(track.seen.any() for track in tracks):
        yield "no hand is raised"
    faceless = 1 - faced.mean()
    if faceless == 1:
        yield "it has no face, so the expression is neutral"
    elif faceless >= _WORTH_REPORTING:
        yield f"the face is missing in {faceless:.0%} of the frames"


def _left_leads(landmarks: Landmarks, raised: Flags) -> bool:
    """Whether the left hand signs alone, or does far more than the right while both are up."""
    hands = np.stack([landmarks[:, hand, :2] for hand in HANDS], axis=1)
    right, left = raised.sum(axis=0)
    if max(right, left) > _CLEAR_LEAD * min(right, left):
        return bool(left > right)
    both = raised[:, 0] & raised[:, 1]
    right, left = length(np.diff(hands, axis=0)).mean(axis=2)[both[1:] & both[:-1]].sum(axis=0)
    return bool(left > _CLEAR_LEAD * right + 0.1)
