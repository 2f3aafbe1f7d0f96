"""The model-labelled landmarks of the shared clips, brought onto the canvas."""

import av
import numpy as np
from scipy.ndimage import gaussian_filter1d

from renderer.canvas import FPS, HEIGHT, WIDTH

# A hanging wrist is about 1.45 shoulder widths below the shoulders, and an elbow 0.8.
RAISED_ABOVE = 1.0
HANGING_BELOW = 1.3
TOLERANCE = 0.15  # shoulder widths


def on_canvas(tracks):
    """The tracked arms in pixels."""
    return tracks.arms * tracks.signer.shoulder_width + (tracks.signer.x, tracks.signer.y)


class Reference:
    def __init__(self, clip, frames):
        track = np.load(clip.parents[1] / "tracks" / clip.parent.name / f"{clip.stem}.npz")
        with av.open(clip) as container:
            stream = container.streams.video[0]
            size = np.array([stream.width, stream.height])
            stretch = np.array([float(stream.sample_aspect_ratio or 1), 1])
        scale = stretch * (np.array([WIDTH, HEIGHT]) / (size * stretch)).min()
        body = (track["body"].astype(float) - size / 2) * scale + [WIDTH / 2, HEIGHT / 2]
        shown = ((np.arange(frames) + 0.49) * float(track["fps"]) / FPS).astype(int)
        body = body[shown.clip(max=len(body) - 1)]
        self.shoulder_width = np.nanmedian(np.linalg.norm(body[:, 0] - body[:, 1], axis=1))
        self.origin = np.nanmedian(body[:, :2].mean(axis=1), axis=0)
        self.elbows = body[:, [3, 2]]
        self.wrists = body[:, [5, 4]]
        self.depths = (self.wrists[..., 1] - np.nanmedian(body[:, :2, 1])) / self.shoulder_width
        self.raised = self.depths < RAISED_ABOVE

    def errors(self, wrists):
        """In shoulder widths, for each raised hand in each frame. An untracked one is far off."""
        errors = np.linalg.norm(wrists - self.wrists, axis=2)[self.raised] / self.shoulder_width
        return np.nan_to_num(errors, nan=np.inf)

    def stroke(self):
        """The first and last frame in which the higher hand is up and not in its rise or fall.

        Rising and falling wrists cover about four shoulder widths a second; under one counts as
        signing. None if the landmarks show no such frame.
        """
        depth = gaussian_filter1d(np.nan_to_num(self.depths, nan=1.5).min(axis=1), 1.0)
        speed = np.gradient(depth) * FPS
        up = depth < RAISED_ABOVE
        started, unfinished = np.flatnonzero(up & (speed > -1)), np.flatnonzero(up & (speed < 1))
        return (started[0], unfinished[-1]) if len(started) and len(unfinished) else None
