"""Files of any size, made cheaply in the working folder. Each function returns the name."""

import os
import struct
from fractions import Fraction
from math import isqrt
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import av
import numpy as np

from streamer.textfiles import MAX_TEXT_BYTES
from tests.renderer.poses.acting import acted, store

_RATE = 8000


def text(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(content, encoding="utf-8")
    return name


def lines(name, pattern, count):
    """No more than a text file may hold, or it would be that limit which is tried."""
    count = min(count, MAX_TEXT_BYTES // len(pattern.format(count) + "\n"))
    return text(name, "".join(pattern.format(number) + "\n" for number in range(count)))


def sparse(name, size, opening=b"a" * 5000):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(opening)
    os.truncate(name, size)
    return name


def sound(seconds, speech_seconds=1, rate=_RATE, channels=1):
    """A Sun audio file, whose length need not fit in its header. It begins with loud bursts."""
    times = np.arange(min(speech_seconds, 60) * _RATE) / _RATE
    bursts = np.sin(2000 * times) * (times % 0.5 < 0.35) * 100
    header = struct.pack(">4s5I", b".snd", 24, 2**32 - 1, 2, rate, channels)
    return sparse("a.au", 24 + seconds * _RATE, header + bursts.astype(np.int8).tobytes())


def enrolment(*about):
    return text("takes.tsv", f"{sound(*about)}\tword\n")


def video(seconds=1, pixels=64 * 64):
    """Of a frame a second. The picture is as large as FFmpeg can decode, at most."""
    side = min(isqrt(pixels) // 16 * 16 + 16, 16_000)
    Path("clips").mkdir()
    with av.open("clips/a.mp4", "w") as container:
        stream = container.add_stream("libx264", Fraction(1), options={"preset": "ultrafast"})
        stream.width = stream.height = side
        stream.thread_count = 1
        frame = av.VideoFrame.from_ndarray(np.zeros((side * 3 // 2, side), np.uint8), "yuv420p")
        for frame.pts in range(seconds):
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return "clips/a.mp4"


def pose(seconds):
    Path("clips").mkdir()
    store(Path("clips/a.pose"), acted()[[0] * 5 * seconds], fps=5)
    return "clips"


def archive(manifest_bytes):
    """Only its directory claims that size."""
    with ZipFile("a.zip", "w", ZIP_DEFLATED) as file:
        file.writestr("a/pack.json", "{}")
        file.getinfo("a/pack.json").file_size = manifest_bytes
    return "a.zip"
