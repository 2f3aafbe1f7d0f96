"""Series of frames with gaps. A frame that was not seen is NaN."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from renderer.canvas import FPS
from renderer.poses.hands import Floats, length

Flags = NDArray[np.bool_]


def seen_in(series: Floats) -> Flags:
    return np.asarray(np.isfinite(series).all(axis=tuple(range(1, series.ndim))))


def runs(flags: Flags) -> list[tuple[int, int]]:
    """The start and stop of each stretch of true flags."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def filled(series: Floats, otherwise: Floats | float = 0) -> Floats:
    """Straight across gaps and level beyond the ends; `otherwise` if nothing was seen."""
    known = np.flatnonzero(seen_in(series))
    if not len(known):
        return np.full_like(series, otherwise)
    return _at(series[known], np.interp(range(len(series)), known, range(len(known))))


def resampled(series: Floats, fps: float) -> Floats:
    """At the canvas's rate. Beside a gap the nearer frame stands, seen or not."""
    places = np.arange(round(len(series) * FPS / fps)) * (fps / FPS)
    places = places.clip(max=len(series) - 1)
    mixed = _at(series, places)
    return np.where(np.isnan(mixed), series[places.round().astype(int)], mixed)


def blurred(series: Floats, frames: float) -> Floats:
    """A Gaussian mean of what was seen, with `frames` as its deviation. Gaps stay."""
    reach = int(3 * frames + 0.5)
    seen = np.isfinite(series)
    padding = [(0, 0), (reach, reach)] + [(0, 0)] * (series.ndim - 1)
    padded = np.pad(np.array([np.where(seen, series, 0), seen], np.float32), padding)
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1, dtype=np.float32) / frames) ** 2)
    total, weight = sliding_window_view(padded, len(kernel), axis=1) @ kernel
    return np.where(seen, total / weight.clip(1e-6), series)


def steadied(points: Floats, jitter: float) -> Floats:
    """Without tremors of about `jitter`. No point moves farther, so quick movements stay sharp."""
    change = blurred(points, 1.1) - points
    change /= np.sqrt(1 + (length(change)[..., None] / jitter) ** 2)
    return points + change


def _at(series: Floats, places: NDArray[np.floating]) -> Floats:
    earlier, later = np.floor(places).astype(int), np.ceil(places).astype(int)
    shares = (places - earlier).astype(np.float32).reshape(-1, *[1] * (series.ndim - 1))
    mixed: Floats = series[earlier] + (series[later] - series[earlier]) * shares
    return mixed
