"""A `.pose` file as the landmarks of our one signer."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from renderer.canvas import FPS
from renderer.poses.recording import open_recording
from renderer.poses.rest import REST
from renderer.poses.skeleton import HANDS, POINTS, WRISTS, Landmarks


@dataclass(frozen=True)
class Posed:
    landmarks: Landmarks
    left_handed: bool  # the left hand clearly leads; the landmarks are not mirrored
    problems: tuple[str, ...]


def read_pose(
    path: Path, start: float = 0, end: float | None = None, max_seconds: float = 30
) -> Posed:
    recording = open_recording(path, start, end, max_seconds)
    points = recording.points[:, :POINTS]
    points = points - np.nanmedian(points[:, :2].mean(axis=1), axis=0)
    points /= np.nanmedian(points[:, 0, 0] - points[:, 1, 0])
    points[..., 2] = REST[:, 2] + points[..., 2]
    points = points[np.arange(0, len(points) - 0.5, recording.fps / FPS).round().astype(int)]
    points = np.where(np.isnan(points), REST, points)
    for hand, wrist in zip(HANDS, WRISTS, strict=True):
        points[:, wrist] = points[:, hand.start]
    return Posed(points, False, ())
