"""Pictures to H.264: as fragments of a live MP4 stream, or as a file."""

import io
import os
import struct
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import OutputContainer
from av.subtitles.stream import SubtitleStream
from av.video.frame import PictureType
from av.video.reformatter import ColorRange
from PIL import Image

from renderer.canvas import FPS, HEIGHT, WIDTH, Picture
from renderer.imaging import to_frame, to_image

_TICKS_PER_SECOND = 90_000
_TICKS_PER_FRAME = _TICKS_PER_SECOND // FPS
_MILLISECOND = Fraction(1, 1000)
_BT601 = 6
_LIVE = {
    "preset": "ultrafast",
    "tune": "zerolatency",
    "profile": "main",
    "crf": "30",
    "forced-idr": "1",
    # With its buffer, the boxes and a room's events, the cap keeps any 10 s under 600 kbit/s.
    # MP4 wants each unit behind its length. Key frames come only where a fragment asks for one.
    "x264-params": "annexb=0:keyint=infinite:scenecut=0:vbv-maxrate=480:vbv-bufsize=400"
    ":cabac=1:deblock=0,0",
}
_FILE = {"preset": "superfast", "crf": "22", "g": str(FPS)}
# A constant quantiser spends nothing on the flat backdrop, and needs no look ahead.
_CLIP = {
    "preset": "ultrafast",
    "tune": "zerolatency",
    "qp": "21",
    "x264-params": "keyint=infinite",
}
_KEY_SAMPLE = 0x02000000
_DEPENDENT_SAMPLE = 0x01010000


@dataclass(frozen=True, slots=True)
class Caption:
    text: str
    start: float  # seconds
    end: float


class FragmentEncoder:
    """One H.264 stream, cut into MP4 fragments wherever the caller likes.

    FFmpeg writes the initialisation segment. Its muxer releases a fragment only when the next one
    begins, which would keep the end of a sentence off the screen, so fragments are boxed here.
    """

    def __init__(self) -> None:
        header = io.BytesIO()
        options = {
            "movflags": "empty_moov+default_base_moof+skip_trailer",
            "video_track_timescale": str(_TICKS_PER_SECOND),
        }
        with av.open(header, "w", format="mp4", options=options) as container:
            self._codec = _add_stream(container, _LIVE).codec_context
            container.start_encoding()
        self.init_segment = header.getvalue()
        profile = self.init_segment.index(b"avcC") + 5
        self.mime_type = f'video/mp4; codecs="avc1.{self.init_segment[profile:][:3].hex()}"'
        self.frames = 0
        self._fragments = 0

    def encode(self, pictures: Sequence[Picture], key: bool) -> bytes:
        """One fragment that holds all of `pictures`, the first as a key frame if `key`."""
        start = self.frames
        packets = []
        for picture in pictures:
            frame = to_frame(picture)
            frame.pts = self.frames
            if key and self.frames == start:
                frame.pict_type = PictureType.I
            packets += self._codec.encode(frame)
            self.frames += 1
        self._fragments += 1
        return _fragment(self._fragments, start, packets)


def write_video(
    path: Path, pictures: Iterable[Picture], captions: Sequence[Caption] = (), credit: str = ""
) -> None:
    """Write an ordinary MP4 file, which any player can open and seek in."""
    _write_mp4(path, pictures, _FILE, captions, credit)


def write_clip(path: Path, pictures: Iterable[Picture]) -> None:
    """Write a pack's clip, which is quick to make and to decode."""
    _write_mp4(path, pictures, _CLIP, (), "")


def write_gif(path: Path, pictures: Iterable[Picture]) -> None:
    """Write a looping GIF at half size, with a palette for each frame so that memory stays flat."""
    with av.open(str(path.absolute()), "w", format="gif") as container:
        stream = container.add_stream("gif", FPS)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = WIDTH // 2, HEIGHT // 2, "pal8"
        for number, indexed in enumerate(_each_indexed(pictures)):
            frame = av.VideoFrame.from_ndarray(indexed, format="pal8")
            frame.pts = number
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))


def _each_indexed(pictures: Iterable[Picture]) -> Iterator[Any]:  # PyAV's stubs omit this form
    """Choosing palettes is most of the work, so the cores share it and a held picture gets one."""
    coming: deque[Future[tuple[Picture, Picture]]] = deque()
    last = None
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for picture in pictures:
            if last is None or not np.array_equal(picture, last):
                last, indexed = picture, pool.submit(_indexed, to_image(picture).reduce(2))
            coming.append(indexed)
            if len(coming) > FPS:
                yield coming.popleft().result()
        yield from (each.result() for each in coming)


def _indexed(image: Image.Image) -> tuple[Picture, Picture]:
    """Each colour is the mean of its pixels, or the backdrop's tint would flicker."""
    indexes = np.asarray(image.quantize(method=Image.Quantize.MAXCOVERAGE))
    counts = np.bincount(indexes.ravel(), minlength=256).clip(1)
    palette = np.full((256, 4), 255, np.uint8)
    for channel, levels in enumerate(np.asarray(image).reshape(-1, 3).T, start=1):
        palette[:, channel] = np.rint(np.bincount(indexes.ravel(), levels, 256) / counts)
    return indexes, palette


def _write_mp4(
    path: Path,
    pictures: Iterable[Picture],
    options: dict[str, str],
    captions: Sequence[Caption],
    credit: str,
) -> None:
    with av.open(str(path.absolute()), "w", "mp4", {"movflags": "faststart"}) as container:
        stream = _add_stream(container, options)
        if credit:
            container.metadata["copyright"] = credit
        if captions:
            _add_captions(container, captions)
        for number, picture in enumerate(pictures):
            frame = to_frame(picture)
            frame.pts = number
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))


def _add_captions(container: OutputContainer, captions: Sequence[Caption]) -> None:
    """3GPP timed text, in which a sample is its length and then plain UTF-8."""
    stream = container.add_stream("mov_text")
    assert isinstance(stream, SubtitleStream)
    stream.codec_context.subtitle_header = b"[Script Info]\nScriptType: v4.00+\n"
    stream.codec_context.time_base = _MILLISECOND
    for caption in captions:
        text, start = caption.text.encode(), round(caption.start * 1000)
        packet: av.Packet[Any] = av.Packet(struct.pack(">H", len(text)) + text)
        packet.stream, packet.time_base = stream, _MILLISECOND
        packet.pts = packet.dts = start
        packet.duration = round(caption.end * 1000) - start
        if packet.duration:
            container.mux(packet)


def _add_stream(container: OutputContainer, options: dict[str, str]) -> av.VideoStream:
    stream = container.add_stream("libx264", FPS, options=dict(options))
    assert isinstance(stream, av.VideoStream)
    codec = stream.codec_context
    codec.width, codec.height, codec.pix_fmt = WIDTH, HEIGHT, "yuv420p"
    codec.colorspace, codec.color_range = _BT601, ColorRange.MPEG
    codec.thread_count = 1
    return stream


def _fragment(
    number: int, first_frame: int, packets: Sequence["av.Packet[av.VideoStream]"]
) -> bytes:
    """A `moof` and `mdat` pair (ISO/IEC 14496-12, section 8.8)."""
    samples = b"".join(
        struct.pack(
            ">III",
            _TICKS_PER_FRAME,
            packet.size,
            _KEY_SAMPLE if packet.is_keyframe else _DEPENDENT_SAMPLE,
        )
        for packet in packets
    )

    def header(data_offset: int) -> bytes:
        track = (
            _box(b"tfhd", struct.pack(">II", 0x020000, 1))  # offsets count from the moof; track 1
            + _box(b"tfdt", struct.pack(">IQ", 1 << 24, first_frame * _TICKS_PER_FRAME))
            # 0x701: a data offset, then each sample's duration, size and flags.
            + _box(b"trun", struct.pack(">IIi", 0x701, len(packets), data_offset) + samples)
        )
        return _box(b"moof", _box(b"mfhd", struct.pack(">II", 0, number)) + _box(b"traf", track))

    return header(len(header(0)) + 8) + _box(b"mdat", b"".join(map(bytes, packets)))


def _box(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body) + 8) + kind + body
