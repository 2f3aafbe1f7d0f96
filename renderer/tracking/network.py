"""The small network that marks a signer's joints in one view. `training` makes its weights."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("joints.onnx")

# Elbow, wrist and palm of each arm come first, in the order of `renderer.space.Arms`.
JOINTS = 9
ARM_JOINTS = slice(0, 6)
SHOULDERS = slice(6, 8)
HEAD = 8
MIRRORED_JOINTS = [3, 4, 5, 0, 1, 2, 7, 6, 8]
STRIDE = 4  # pixels of a view to one cell of a heat map
VIEW_PIXELS = 32  # a shoulder width, at the size that the network knows best
VIEW_TOP = -1.35  # shoulder widths

# Of shape (height, width, YUV), both a multiple of 16.
View = NDArray[np.uint8]
Heat = NDArray[np.float32]

_local = threading.local()  # an OpenCV network holds its activations, so threads cannot share one


def heat_maps(view: View) -> Heat:
    """Of shape (joints, rows, columns): log odds of the joint in a cell against nobody in view."""
    if not hasattr(_local, "network"):
        _local.network = cv2.dnn.readNetFromONNX(_weights())
    _local.network.setInput(view.transpose(2, 0, 1)[None].astype(np.float32, order="C"))
    return np.array(_local.network.forward()[0, :JOINTS], np.float32)


def mirrored_heat_maps(view: View) -> Heat:
    """The same, seen in a mirror and turned back, which gives other errors."""
    return heat_maps(view[:, ::-1])[MIRRORED_JOINTS, :, ::-1]


@cache
def _weights() -> NDArray[np.uint8]:
    return np.fromfile(WEIGHTS, np.uint8)
