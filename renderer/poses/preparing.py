"""A pose file, as a stroke between a rise from the avatar's rest and a fall back to it.

The recorded rise and fall are dropped: that is where trackers lose the hands.
"""

from pathlib import Path

from renderer.durable import save_array
from renderer.packs.pack import Footage, Part, Phases, Track
from renderer.poses.blending import between
from renderer.poses.reading import read_pose
from renderer.poses.rising import from_rest_to_rest, speeds
from renderer.poses.skeleton import arms_of
from renderer.stroke import annotated_phases, find_phases


def prepare_pose(path: Path, part: Part | None, clip: Path) -> tuple[Footage, Track]:
    posed = read_pose(path, part.start if part else 0, part.end if part else None)
    landmarks, problems = posed.landmarks, posed.problems
    if part and part.stroke:
        phases: Phases | None = annotated_phases(part, len(landmarks))
    else:
        phases = find_phases(arms_of(landmarks), speeds(landmarks).sum(axis=1))
    stroke = landmarks[phases.stroke_first : phases.stroke_last + 1] if phases else landmarks
    landmarks, track, timed = from_rest_to_rest(stroke, between)
    save_array(clip, landmarks.astype("<f2"))
    if phases:
        phases = timed
    else:
        track["change"] = 1
        problems = ("no hand was seen to rise", *problems)
    footage = Footage(
        source="pose",
        frames=len(landmarks),
        phases=phases,
        left_handed=posed.left_handed,
        problems=problems,
    )
    return footage, track
