"""Any video file, read as pictures on the canvas at the canvas's frame rate."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from fractions import Fraction
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from renderer.canvas import BLACK, FPS, HEIGHT, WIDTH, Picture, paste, plain, planes
from renderer.errors import RendererError

MAX_PIXELS = 8192 * 4320
_DURATION_SLACK_SECONDS = 0.25
_DETAILED = 1.05
_WORTH_SEEKING_SECONDS = 4
_SEEK_LEADS_SECONDS = (1, 20)
# Containers only: a playlist under a clip's name must not make FFmpeg open other files.
_SUFFIXES = {
    **{"mov": ".mp4", "matroska": ".mkv", "avi": ".avi", "mpeg": ".mpg", "mpegts": ".ts"},
    **{"asf": ".wmv", "flv": ".flv", "ogg": ".ogv", "gif": ".gif", "mpegvideo": ".mpg"},
}
_OPTIONS = {"format_whitelist": ",".join(_SUFFIXES)}
_IN_WEBM = {"vp8", "vp9", "av1"}


class Probe(NamedTuple):
    suffix: str  # that suits the container
    pixels: int
    frames: int  # 0 if the header does not say


def read_pictures(path: Path, first: int = 0) -> Generator[Picture, None, None]:
    """The clip from canvas frame `first` on: upright, whole, and at its true speed."""
    with closing(read_zoomed(path, first, 1.0)) as patches:
        yield from map(centred, patches)


def read_zoomed(path: Path, first: int, zoom: float) -> Generator[Picture, None, None]:
    """The same without black bars, at `zoom` times the size that fits the canvas."""
    with _open(path) as container:
        stream = container.streams.video[0]
        aspect = stream.sample_aspect_ratio or Fraction(1)
        reformatter = VideoReformatter()
        position = first
        for frame, until in _timed_frames(container, first / FPS):
            if position < until:
                picture = _fit(frame, aspect, zoom, reformatter)
                for _ in range(position, until):
                    yield picture
                position = until


def is_detailed(path: Path) -> bool:
    """Whether the clip has more pixels than the canvas can hold."""
    with _open(path) as container:
        stream = container.streams.video[0]
        return max(stream.width / WIDTH, stream.height / HEIGHT) > _DETAILED


def probe(path: Path) -> Probe:
    with _open(path) as container:
        stream = container.streams.video[0]
        suffix = _SUFFIXES[container.format.name.partition(",")[0]]
        if suffix == ".mkv" and stream.codec_context.codec.canonical_name in _IN_WEBM:
            suffix = ".webm"
        return Probe(suffix, stream.width * stream.height, stream.frames)


def check_whole(path: Path) -> None:
    """Refuse a file that ends before its header says: half a sign may be another sign."""
    with _open(path) as container:
        video = container.streams.video[0]
        # FFmpeg scales an AVI's duration to the file's size, but not its count of frames.
        ticks = video.frames if container.format.name == "avi" else video.duration
        if video.frames and ticks:
            declared, streams = float(ticks * (video.time_base or 0)), [video.index]
        else:  # only the whole has a length, and its sound may outlast its picture
            declared = (container.duration or 0) / av.time_base
            streams = [stream.index for stream in container.streams]
        period = 1 / float(video.guessed_rate or FPS)
        end = 0.0
        for packet in container.demux(streams):
            if (stamp := packet.dts if packet.pts is None else packet.pts) is not None:
                tick = float(packet.time_base)
                end = max(end, stamp * tick + max((packet.duration or 0) * tick, period))
    if end < declared - _DURATION_SLACK_SECONDS:
        raise RendererError(f"{path}: cut short, at {end:.1f} of {declared:.1f} s")


@contextmanager
def _open(path: Path) -> Iterator[InputContainer]:
    if not path.is_file():
        raise RendererError(f"{path}: no such file")
    try:
        with av.open(str(path.absolute()), options=_OPTIONS, metadata_errors="ignore") as container:
            if not container.streams.video or container.streams.video[0].codec_context is None:
                raise RendererError(f"{path}: holds no video")
            stream = container.streams.video[0]
            if stream.width * stream.height > MAX_PIXELS:
                raise RendererError(f"{path}: its picture is larger than the limit of 8K")
            stream.thread_count = 1
            yield container
    except av.FFmpegError as error:
        cause = error.strerror if isinstance(error, OSError) else "not a readable video"
        raise RendererError(f"{path}: {cause}") from error


def _timed_frames(container: InputContainer, start: float) -> Iterator[tuple[av.VideoFrame, int]]:
    """Each frame, with the number of the canvas frame at which the next one takes over."""
    stream = container.streams.video[0]
    period = 1 / float(stream.guessed_rate or FPS)
    previous, origin, time = None, 0.0, -period
    for frame in _frames_reaching(container, start):
        # Some containers stamp frames in decoding order, or not at all.
        stamp = frame.time if frame.pts is not None and container.format.name != "avi" else None
        time = time + period if stamp is None else stamp
        if previous is None:
            origin = time
        else:
            yield previous, round((time - origin) * FPS + 0.01)
        previous = frame
    if previous is not None:
        yield previous, round((time + period - origin) * FPS + 0.01)


def _frames_reaching(container: InputContainer, start: float) -> Iterator[av.VideoFrame]:
    """The first frame, from which time counts, and all from some time before `start`."""
    stream = container.streams.video[0]
    if start > _WORTH_SEEKING_SECONDS and container.format.name != "avi":
        opening = next(container.decode(stream), None)
        if opening is None:
            return
        yield opening
        # A container without an index may land too late, so it is sent further back.
        for lead in (*_SEEK_LEADS_SECONDS, start) if opening.pts is not None else ():
            container.seek(round((opening.time + max(start - lead, 0)) * av.time_base))
            packets = dropwhile(lambda packet: not packet.is_keyframe, container.demux(stream))
            frames = chain.from_iterable(packet.decode() for packet in packets)
            for landed in islice(frames, 1):
                if lead >= start or (
                    landed.pts is not None and landed.time <= opening.time + start
                ):
                    yield from chain([landed], frames)
                    return
    yield from container.decode(stream)


def _fit(
    frame: av.VideoFrame, aspect: Fraction, zoom: float, reformatter: VideoReformatter
) -> Picture:
    turns = round(frame.rotation / 90) % 4
    width, height = frame.width * float(aspect), float(frame.height)
    room = (HEIGHT, WIDTH) if turns % 2 else (WIDTH, HEIGHT)
    scale = zoom * min(room[0] / width, room[1] / height)
    scaled = reformatter.reformat(
        frame,
        max(2, round(width * scale / 2) * 2),
        max(2, round(height * scale / 2) * 2),
        "yuv420p",
        dst_colorspace=Colorspace.ITU601 if frame.colorspace == Colorspace.ITU709 else None,
        dst_color_range=ColorRange.MPEG if frame.color_range == ColorRange.JPEG else None,
        interpolation="AREA" if scale < 1 else "BICUBIC",
        threads=1,
    )
    patch = np.asarray(scaled.to_ndarray(), np.uint8)
    if turns:
        turned = [np.rot90(plane, turns) for plane in planes(patch)]
        patch = np.concatenate(turned, axis=None).reshape(-1, turned[0].shape[1])
    return patch


def centred(patch: Picture) -> Picture:
    rows, columns = planes(patch)[0].shape
    if (rows, columns) == (HEIGHT, WIDTH):
        return patch
    picture = plain(BLACK)
    paste(picture, patch, (WIDTH - columns) // 4 * 2, (HEIGHT - rows) // 4 * 2)
    return picture
