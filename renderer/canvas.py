"""The one picture format that clips, text and the encoder share."""

import numpy as np
from numpy.typing import NDArray

WIDTH = 640
HEIGHT = 480
FPS = 30
BLACK = (16, 128, 128)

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


def paste(picture: Picture, patch: Picture, left: int, top: int) -> None:
    """Copy `patch` into `picture`; `left` and `top` are even."""
    for target, source, step in zip(planes(picture), planes(patch), (1, 2, 2), strict=True):
        target[top // step :, left // step :][: source.shape[0], : source.shape[1]] = source
