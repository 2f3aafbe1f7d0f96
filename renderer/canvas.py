"""The one picture format that clips, text and the encoder share."""

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace
from numpy.typing import NDArray
from PIL import Image

WIDTH = 640
HEIGHT = 480
FPS = 30

# Planar YUV 4:2:0 (BT.601, limited range) of shape (height * 3 / 2, width). Decoder and encoder
# both use it, so most frames are never converted. A picture is not changed once it is handed on.
Picture = NDArray[np.uint8]


def frames_in(seconds: float) -> int:
    return round(seconds * FPS)


def planes(picture: Picture) -> tuple[Picture, Picture, Picture]:
    """Views of Y, U and V."""
    height, width = picture.shape[0] * 2 // 3, picture.shape[1]
    u, v = picture[height:].reshape(2, height // 2, width // 2)
    return picture[:height], u, v


def plain(luma: int) -> Picture:
    picture = np.full((HEIGHT * 3 // 2, WIDTH), 128, np.uint8)
    picture[:HEIGHT] = luma
    return picture


def paste(picture: Picture, patch: Picture, left: int, top: int) -> None:
    """Copy `patch` into `picture`; `left` and `top` are even."""
    for target, source, step in zip(planes(picture), planes(patch), (1, 2, 2), strict=True):
        target[top // step :, left // step :][: source.shape[0], : source.shape[1]] = source


def blend(before: Picture, after: Picture, share: float) -> Picture:
    """`before` with `share` of `after` mixed in."""
    weight = round(share * 256)
    mixed = np.multiply(before, 256 - weight, dtype=np.uint16)
    mixed += np.multiply(after, weight, dtype=np.uint16)
    mixed >>= 8
    return mixed.astype(np.uint8)


def to_frame(picture: Picture) -> av.VideoFrame:
    frame = av.VideoFrame.from_numpy_buffer(picture, format="yuv420p")
    frame.colorspace, frame.color_range = Colorspace.ITU601, ColorRange.MPEG
    return frame


def to_image(picture: Picture) -> Image.Image:
    return Image.fromarray(to_frame(picture).to_ndarray(format="rgb24", threads=1))


def from_image(image: Image.Image) -> Picture:
    frame = av.VideoFrame.from_ndarray(np.asarray(image), format="rgb24")
    return np.asarray(frame.to_ndarray(format="yuv420p", threads=1), np.uint8)
