"""A timeline's shots as landmarks."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np

from renderer.packs.pack import damaged, read_array
from renderer.poses.blending import between
from renderer.poses.mirroring import mirrored
from renderer.poses.skeleton import POINTS, Landmarks
from renderer.shots import CLOSING, OPENING, Shot

_REMEMBERED_CLIPS = 128  # about 16 MB


def pose_all(shots: Iterable[Shot]) -> Landmarks:
    """Every frame of shots that show poses alone. The first has a recording."""
    pieces: list[Landmarks] = []
    for shot in shots:
        own = landmarks_of(shot) if shot.recording else pieces[-1][-1:]
        pieces.append(bridge_into(shot, pieces[-1] if pieces else own[:1], own))
        pieces.append(own if len(own) == shot.length else np.repeat(own, shot.length, axis=0))
    return np.concatenate(pieces)


def landmarks_of(shot: Shot) -> Landmarks:
    recording = shot.recording
    assert recording
    clip, whole = _clip(recording.path, recording.take.frames), shot.frames.astype(int)
    landmarks, following = clip.take(whole, axis=0), clip.take(whole + 1, axis=0, mode="clip")
    following -= landmarks
    following *= (shot.frames - whole).astype(np.float32)[:, None, None]
    landmarks += following
    return mirrored(landmarks) if recording.is_mirrored else landmarks


def bridge_into(shot: Shot, before: Landmarks, own: Landmarks) -> Landmarks:
    if shot.glides:
        return between(before[CLOSING], own[OPENING], shot.bridge)
    return between(before[-1:], own[:1], shot.bridge)


@lru_cache(_REMEMBERED_CLIPS)
def _clip(path: Path, frames: int) -> Landmarks:
    """Import names a clip by its content, so what is remembered is never out of date."""
    stored = read_array(path)
    if stored.shape != (frames, POINTS, 3) or stored.dtype.kind != "f":
        raise damaged(path, "it does not hold this sign's landmarks")
    if not np.isfinite(stored).all():
        raise damaged(path, "some of its landmarks are missing")
    return stored.astype(np.float32)
