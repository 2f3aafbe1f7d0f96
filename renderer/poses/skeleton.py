"""The 178 landmarks of a pose, named and ordered as MediaPipe Holistic's are in `.pose` files.

x and y are those of the signing space. z has the same unit, is 0 at the shoulders, and falls
towards the viewer. Left and right are the signer's own.
"""

import numpy as np
from numpy.typing import NDArray

from renderer.space import Arms

# Of shape (..., POINTS, 3), and never NaN. A sequence runs at the canvas's frame rate.
Landmarks = NDArray[np.float32]

# Lines through the face mesh's points. The oval, eyes and lips are closed.
FACE_LINES = {
    "oval": (
        *(10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377),
        *(152, 148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109),
    ),
    "right brow": (70, 63, 105, 66, 107, 55, 65, 52, 53, 46),
    "left brow": (300, 293, 334, 296, 336, 285, 295, 282, 283, 276),
    "right eye": (33, 246, 161, 160, 159, 158, 157, 173, 133, 155, 154, 153, 145, 144, 163, 7),
    "left eye": (263, 466, 388, 387, 386, 385, 384, 398, 362, 382, 381, 380, 374, 373, 390, 249),
    "lips": (
        *(61, 185, 40, 39, 37, 0, 267, 269, 270, 409),
        *(291, 375, 321, 405, 314, 17, 84, 181, 91, 146),
    ),
    "mouth": (
        *(78, 191, 80, 81, 82, 13, 312, 311, 310, 415),
        *(308, 324, 318, 402, 317, 14, 87, 178, 88, 95),
    ),
}
_FACE_NUMBERS = sorted(number for line in FACE_LINES.values() for number in line)
_HAND_NAMES = (
    "WRIST",
    *(f"THUMB_{joint}" for joint in ("CMC", "MCP", "IP", "TIP")),
    *(
        f"{finger}_{joint}"
        for finger in ("INDEX_FINGER", "MIDDLE_FINGER", "RING_FINGER", "PINKY")
        for joint in ("MCP", "PIP", "DIP", "TIP")
    ),
)
COMPONENTS = {
    "POSE_LANDMARKS": tuple(
        f"{side}_{joint}"
        for joint in ("SHOULDER", "ELBOW", "WRIST", "HIP")
        for side in ("LEFT", "RIGHT")
    ),
    "FACE_LANDMARKS": tuple(map(str, _FACE_NUMBERS)),
    "LEFT_HAND_LANDMARKS": _HAND_NAMES,
    "RIGHT_HAND_LANDMARKS": _HAND_NAMES,
}
POINTS = sum(map(len, COMPONENTS.values()))

# Each pair is right, then left, like the arms of the signing space.
SHOULDERS, ELBOWS, WRISTS, HIPS = (1, 0), (3, 2), (5, 4), (7, 6)
FACE = slice(8, 136)
HANDS = (slice(157, 178), slice(136, 157))  # a hand's first point equals the body's wrist
FACE_POINTS = {
    name: np.searchsorted(_FACE_NUMBERS, line) + FACE.start for name, line in FACE_LINES.items()
}
MIDDLE_KNUCKLE = 9
_ARM_POINTS = [[ELBOWS[n], WRISTS[n], HANDS[n].start + MIDDLE_KNUCKLE] for n in range(2)]


def arms_of(landmarks: Landmarks) -> Arms:
    return landmarks[..., _ARM_POINTS, :2]
