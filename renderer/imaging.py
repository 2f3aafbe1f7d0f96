"""What OpenCV, FFmpeg and Pillow do to a picture. Apart from `canvas`, as they load slowly."""

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, Colorspace
from numpy.typing import NDArray
from PIL import Image

from renderer.canvas import Picture, planes

# At this size OpenCV's own threads cost more than they save. Cores are shared out by clip or room.
cv2.setNumThreads(1)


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
