"""One signer's points out of a `.pose` file, as they were recorded."""

import math
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from renderer.errors import RendererError
from renderer.packs.pack import MIN_SECONDS
from renderer.poses.hands import Floats, length
from renderer.poses.layouts import sources
from renderer.poses.skeleton import FACE, HANDS, SHOULDERS

if TYPE_CHECKING:
    from pose_format import PoseHeader
    from pose_format.utils.reader import BufferReader

_RATES = (5, 240)
_TRUNCATED_RATES = (23, 29, 47, 59, 119)  # of 24000/1001 and its kin
_MAX_PEOPLE, _MAX_POINTS = 16, 2000
_MAX_HEADER_BYTES = 1 << 18
_MAX_COORDINATE = 1e6
_LEAST_CONFIDENCE = 0.15  # OpenPose always gives a hand, and says by this that it saw none


@dataclass(frozen=True)
class Recording:
    points: Floats  # (frames, the layouts' points, 3) in the file's units, NaN where not seen
    fps: float
    size: tuple[int, int]  # the picture's width and height, as the header gives them


def open_recording(path: Path, start: float, end: float | None, max_seconds: float) -> Recording:
    """Only the frames from `start` to `end` seconds are read."""
    from pose_format import PoseHeader
    from pose_format.numpy import NumPyPoseBody
    from pose_format.utils.reader import BufferReader

    try:
        content = np.memmap(path, mode="r").data
        if round(struct.unpack_from("<f", content)[0], 3) not in (0.1, 0.2):
            raise RendererError(f"{path}: not a .pose file of version 0.1 or 0.2")
        opening = BufferReader(bytes(content[:_MAX_HEADER_BYTES]))
        header = PoseHeader.read(opening)
        reader = BufferReader(content)
        reader.read_offset = opening.read_offset
        fps, frames = _extent(path, header, opening, len(content))
    except OSError as error:
        raise RendererError(f"{path}: {error.strerror}") from error
    except (struct.error, ValueError, TypeError) as error:
        raise RendererError(f"{path}: not a .pose file, or cut short in its header") from error

    stop = frames / fps if end is None else min(end, frames / fps)
    if not 0 <= start <= frames / fps:
        raise RendererError(f"{path}: starts at {start:g} s, but lasts {frames / fps:.2f} s")
    if not stop - start >= MIN_SECONDS - 1e-6:
        seconds = max(stop - start, 0)
        raise RendererError(f"{path}: lasts {seconds:.2f} s; a sign takes {MIN_SECONDS} s or more")
    if stop - start > max_seconds:
        raise RendererError(f"{path}: lasts {stop - start:.0f} s; the limit is {max_seconds:g} s")
    first = math.floor(start * fps + 1e-6)
    body = NumPyPoseBody.read(
        header, reader, start_frame=first, end_frame=math.ceil(stop * fps - 1e-6)
    )
    points = _in_our_layout(header, body.data.data, body.confidence)
    signer = np.arange(len(points)), _signer(points)
    size = header.dimensions.width, header.dimensions.height
    return Recording(points[signer], fps, size)


def _extent(
    path: Path, header: "PoseHeader", reader: "BufferReader", size: int
) -> tuple[float, int]:
    """The true frame rate and the number of frames. pose-format misreads a file that is cut."""
    old = round(header.version, 3) == 0.1
    fps, stated, people = reader.unpack(struct.Struct("<HHH" if old else "<fIH"))
    points, axes = header.total_points(), header.num_dims()
    if not (0 < people <= _MAX_PEOPLE and 0 < points <= _MAX_POINTS and axes in (2, 3)):
        raise RendererError(
            f"{path}: the header gives {people} people with {points} points in {axes} dimensions"
        )
    if not _RATES[0] <= fps <= _RATES[1]:
        raise RendererError(f"{path}: {fps:g} frames a second is not {_RATES[0]} to {_RATES[1]}")
    stored, spare = divmod(size - reader.read_offset, people * points * (axes + 1) * 4)
    # The old version's count wraps round at 16 bits.
    if stored < stated or (old and (spare or stored % 65536 != stated)):
        raise RendererError(f"{path}: cut short or damaged: it holds {stored} of {stated} frames")
    return (fps + 1) / 1.001 if fps in _TRUNCATED_RATES else fps, stored if old else stated


def _in_our_layout(header: "PoseHeader", data: Floats, confidence: Floats) -> Floats:
    used, weights = sources(header.components)
    data, confidence = data[:, :, used], confidence[:, :, used]
    # Some writers mark a point that was not found by (0, 0) alone.
    seen = (confidence > 0) & (np.abs(data) < _MAX_COORDINATE).all(-1) & data[..., :2].any(-1)
    points = np.zeros((*data.shape[:2], len(weights), 3), np.float32)
    points[..., : data.shape[-1]] = weights @ np.where(seen[..., None], data, 0)
    needed = np.abs(weights).T
    missing = ((~seen).astype(np.float32) @ needed > 0) | ~needed.any(axis=0)
    points[missing] = np.nan
    sureness = np.where(seen, confidence.clip(0, 1), 0) @ needed
    for part in (*HANDS, FACE):
        doubtful = missing[..., part].any(-1) | (sureness[..., part].mean(-1) < _LEAST_CONFIDENCE)
        points[doubtful, part] = np.nan
    return points


def _signer(points: Floats) -> NDArray[np.intp]:
    """The place in each frame's list of the person whose hands move most."""
    frames, people = points.shape[:2]
    shoulders = points[:, :, SHOULDERS, :2]
    necks = shoulders.mean(axis=2)
    present = np.isfinite(necks[..., 0])
    if people == 1 or not present.any():
        return np.zeros(frames, np.intp)
    fullest = present.sum(axis=1).argmax()
    widths = length(shoulders[fullest, :, 0] - shoulders[fullest, :, 1])
    best, most = np.zeros(frames, np.intp), -1.0
    for person in np.flatnonzero(present[fullest]):
        away = np.nan_to_num(length(necks - necks[fullest, person]), nan=np.inf)
        slots = away.argmin(axis=1)
        own = points[np.arange(frames), slots, HANDS[1].start : HANDS[0].stop, :2]
        own[away.min(axis=1) > widths[person]] = np.nan
        travel = float(np.nansum(length(own[3:] - own[:-3])))
        if travel > most:
            best, most = slots, travel
    return best
