"""One recording, made ready to be played: tracked, calibrated, and trimmed to its sign."""

from dataclasses import dataclass
from pathlib import Path

from renderer.packs.pack import Footage, Part, Track
from renderer.space import stroke_grid

POSE_SUFFIX = ".pose"


@dataclass(frozen=True, slots=True)
class Prepared:
    clip: Path
    footage: Footage
    track: Track


def prepare(recording: Path, part: Part | None, stem: Path) -> Prepared:
    """Write the clip to be played, at `stem` with a suffix added. Safe on several threads."""
    # Each is slow to load, and an import may need only one of them, or neither.
    if recording.suffix.lower() == POSE_SUFFIX:
        from renderer.poses.preparing import prepare_pose

        clip = stem.with_name(f"{stem.name}.npy")
        footage, track = prepare_pose(recording, part, clip)
    else:
        from renderer.video.preparing import prepare_video

        clip = stem.with_name(f"{stem.name}.mp4")
        footage, track = prepare_video(recording, part, clip)
    if phases := footage.phases:
        grid = stroke_grid(track["arms"][phases.stroke_first : phases.stroke_last + 1])
        footage = footage.model_copy(update={"grid": grid})
    return Prepared(clip, footage, track)
