"""The one picture format that clips, text and the encoder share."""

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, Colorspace
from numpy.typing import NDArray
from PIL import Image

WIDTH = 640
HEIGHT = 480
FPS = 30
BLACK = (16, 128, 128)

# Planar YUV 4:2:0 (BT.601, limited range) of shape (height * 3 / 2, width). Decoder and encoder
# both use it, so most frames are never converted. A picture is not changed once it is handed on.
Picture = NDArray[np.uint8]

# At this size OpenCV's own threads cost more than they save. Cores are shared out by clip or room.
cv2.setNumThreads(1)


def frames_in(seconds: float) -> int:
    return round(seconds * FPS)


def planes(picture: Picture) -> tuple[Picture, Picture, Picture]:
    """Views of Y, U and V."""
    height, width = picture.shape[0] * 2 // 3, picture.shape[1]
    u, v = picture[height:].reshape(2, height // 2, width // 2)
    return picture[:height], u, v


def yuv_of(rgb: tuple[int, int, int]) -> tuple[int, int, int]:
    weights = [[65.481, 128.553, 24.966], [-37.797, -74.203, 112], [112, -93.786, -18.214]]
    y, u, v = np.rint(np.array(weights) @ rgb / 255 + (16, 128, 128)).astype(int).tolist()
    return y, u, v


def plain(yuv: tuple[int, int, int]) -> Picture:
    picture = np.empty((HEIGHT * 3 // 2, WIDTH), np.uint8)
    for plane, level in zip(planes(picture), yuv, strict=True):
        plane[:] = level
    return picture


def cropped(picture: Picture, left: int, top: int, right: int, bottom: int) -> Picture:
    """A copy of a part of `picture`, whose border is repeated if need be. The edges are even."""
    part = np.empty(((bottom - top) * 3 // 2, right - left), np.uint8)
    for source, target, step in zip(planes(picture), planes(part), (1, 2, 2), strict=True):
        x, y = left // step, top // step
        inside = source[max(y, 0) : bottom // step, max(x, 0) : right // step]
        if inside.shape != target.shape:
            rows = np.arange(y, bottom // step).clip(0, source.shape[0] - 1)
            inside = source[rows][:, np.arange(x, right // step).clip(0, source.shape[1] - 1)]
        target[:] = inside
    return part


def resized(picture: Picture, width: int, height: int) -> Picture:
    result = np.empty((height * 3 // 2, width), np.uint8)
    # Cubic interpolation is the sharper, but it would let a much reduced picture shimmer.
    is_near = width > 0.7 * picture.shape[1]
    methods = [cv2.INTER_CUBIC, *[cv2.INTER_LINEAR] * 2] if is_near else [cv2.INTER_AREA] * 3
    for source, target, method in zip(planes(picture), planes(result), methods, strict=True):
        cv2.resize(source, target.shape[::-1], target, interpolation=method)
    return result


def small_luma(picture: Picture, reduction: int = 2) -> NDArray[np.uint8]:
    luma = planes(picture)[0]
    size = (luma.shape[1] // reduction, luma.shape[0] // reduction)
    return np.asarray(cv2.resize(luma, size, interpolation=cv2.INTER_AREA), np.uint8)


def colours_of(picture: Picture) -> NDArray[np.uint8]:
    """Y, U and V in the last axis, all at the size of the colour planes."""
    return np.asarray(cv2.merge([small_luma(picture), *planes(picture)[1:]]), np.uint8)


def paste(picture: Picture, patch: Picture, left: int, top: int) -> None:
    """Copy `patch` into `picture`; `left` and `top` are even."""
    for target, source, step in zip(planes(picture), planes(patch), (1, 2, 2), strict=True):
        target[top // step :, left // step :][: source.shape[0], : source.shape[1]] = source


def blend(before: Picture, after: Picture, share: float) -> Picture:
    """`before` with `share` of `after` mixed in."""
    return np.asarray(cv2.addWeighted(before, 1 - share, after, share, 0), np.uint8)


def to_frame(picture: Picture) -> av.VideoFrame:
    frame = av.VideoFrame.from_numpy_buffer(picture, format="yuv420p")
    frame.colorspace, frame.color_range = Colorspace.ITU601, ColorRange.MPEG
    return frame


def to_image(picture: Picture) -> Image.Image:
    return Image.fromarray(to_frame(picture).to_ndarray(format="rgb24", threads=1))


def from_image(image: Image.Image) -> Picture:
    frame = av.VideoFrame.from_ndarray(np.asarray(image), format="rgb24")
    return np.asarray(frame.to_ndarray(format="yuv420p", threads=1), np.uint8)
