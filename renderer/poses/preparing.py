"""A pose file, as a stroke between a rise from the avatar's rest and a fall back to it.

The recorded rise and fall are dropped: that is where trackers lose the hands.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from renderer.bridging import CONTEXT_FRAMES, transition_frames
from renderer.canvas import FPS
from renderer.packs.pack import TRACK, Footage, Part, Phases, Track
from renderer.poses.blending import between
from renderer.poses.reading import read_pose
from renderer.poses.rest import REST
from renderer.poses.skeleton import FACE, HANDS, Landmarks, arms_of
from renderer.stroke import annotated_phases, find_phases

_STIRRING = 0.45  # shoulder widths a second, of the fastest point; anything slower is a hold
_MOVING_POINTS = np.r_[FACE.start : FACE.stop : 8, HANDS[0], HANDS[1]]


def prepare_pose(path: Path, part: Part | None, clip: Path) -> tuple[Footage, Track]:
    posed = read_pose(path, part.start if part else 0, part.end if part else None)
    landmarks, problems = posed.landmarks, posed.problems
    if part and part.stroke:
        phases: Phases | None = annotated_phases(part, len(landmarks))
    else:
        phases = find_phases(arms_of(landmarks), _speeds(landmarks).sum(axis=1))
    stroke = landmarks[phases.stroke_first : phases.stroke_last + 1] if phases else landmarks
    rest = REST[None]
    rise, fall = (_transition(*ends) for ends in ((rest, stroke), (stroke, rest)))
    landmarks = np.concatenate([rest, rise, stroke, fall, rest])
    np.save(clip, landmarks.astype("<f2"))

    track = np.ones(len(landmarks), TRACK)
    track["arms"] = arms_of(landmarks)
    if phases:
        track["change"] = _speeds(landmarks).max(axis=1) / _STIRRING
        first, last = 1 + len(rise), len(rise) + len(stroke)
        phases = Phases(rise=0, stroke_first=first, stroke_last=last, rest=len(landmarks) - 1)
    else:
        problems = ("no hand was seen to rise", *problems)
    footage = Footage(
        source="pose",
        frames=len(landmarks),
        phases=phases,
        left_handed=posed.left_handed,
        problems=problems,
    )
    return footage, track


def _transition(before: Landmarks, after: Landmarks) -> Landmarks:
    steps = transition_frames(arms_of(before[-1]), arms_of(after[0]))
    return between(before[-CONTEXT_FRAMES:], after[:CONTEXT_FRAMES], steps)


def _speeds(landmarks: Landmarks) -> NDArray[np.float32]:
    velocities = np.gradient(landmarks[:, _MOVING_POINTS, :2], axis=0) * FPS
    return np.asarray(np.linalg.norm(velocities, axis=2), np.float32)
