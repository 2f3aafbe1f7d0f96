"""A timeline's shots as landmarks."""

from collections.abc import Iterable

import numpy as np

from renderer.packs.pack import damaged, read_array
from renderer.poses.blending import between
from renderer.poses.mirroring import mirrored
from renderer.poses.skeleton import POINTS, Landmarks
from renderer.shots import CLOSING, OPENING, Shot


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
    stored = read_array(recording.path)
    if stored.shape != (recording.take.frames, POINTS, 3) or stored.dtype.kind != "f":
        raise damaged(recording.path, "it does not hold this sign's landmarks")
    whole = shot.frames.astype(int)
    clip = stored[whole[0] : whole[-1] + 2].astype(np.float32)
    shares = (shot.frames - whole).astype(np.float32)[:, None, None]
    whole -= whole[0]
    landmarks: Landmarks = clip[whole]
    landmarks += shares * (clip[np.minimum(whole + 1, len(clip) - 1)] - landmarks)
    return mirrored(landmarks) if recording.is_mirrored else landmarks


def bridge_into(shot: Shot, before: Landmarks, own: Landmarks) -> Landmarks:
    if shot.glides:
        return between(before[CLOSING], own[OPENING], shot.bridge)
    return between(before[-1:], own[:1], shot.bridge)
