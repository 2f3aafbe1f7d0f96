"""Small `.pose` files of an invented signer, whose every point is known."""

import numpy as np
from pose_format import Pose, PoseHeader
from pose_format.numpy import NumPyPoseBody
from pose_format.pose_header import PoseHeaderDimensions

from renderer.poses.hands import bones_of, eased, from_bones, length, morphed
from renderer.poses.mirroring import mirrored
from renderer.poses.rest import REST
from renderer.poses.skeleton import ELBOWS, HANDS, WRISTS
from renderer.poses.writing import to_pose

SECONDS = 2.6
STROKE = (0.9, 1.7)
_TIMES = [0, 0.5, *STROKE, 2.1, SECONDS]


def right_hand(curls=(0, 0, 0, 0, 0)):
    """Upright, the palm to the viewer. Each digit, thumb first, is straight (0) to closed (1)."""
    lean = np.radians(np.repeat([40, 12, 0, -12, -25], 4))
    curl = np.radians(np.outer(curls, [0, 75, 165, 220]).ravel())
    curl[:4] /= 3
    lean[:4] -= np.radians([10, 35, 75, 100]) * curls[0]  # the thumb closes across the palm
    directions = [np.sin(lean), -np.cos(lean) * np.cos(curl), -np.cos(lean) * np.sin(curl)]
    return from_bones((directions * length(bones_of(REST[HANDS[0]]))).T).astype(np.float32)


def acted(start=(-0.5, 0.3), end=(-0.1, 0.3), fps=30, left=False, curls=(0, 0, 0, 0, 0)):
    """Landmarks: rest, a rise, a stroke of the right wrist from `start` to `end`, a fall, rest."""
    times = np.arange(round(SECONDS * fps)) / fps
    step = np.interp(times, _TIMES, range(len(_TIMES)))
    step = step // 1 + eased(step % 1)
    raised = np.interp(step, range(6), [0, 0, 1, 1, 0, 0]).astype(np.float32)
    rest = REST[WRISTS[0]]
    places = np.array([rest, rest, (*start, -0.6), (*end, -0.6), rest, rest])
    wrists = np.transpose([np.interp(step, range(6), axis) for axis in places.T])
    frames = np.repeat(REST[None], len(times), axis=0)
    hands = morphed(REST[None, HANDS[0]], right_hand(curls)[None], (0,), raised, raised)
    frames[:, HANDS[0]] = hands[:, 0] + wrists[:, None]
    frames[:, WRISTS[0]] = frames[:, HANDS[0].start]
    frames[:, ELBOWS[0]] += (wrists - rest) * 0.1
    return mirrored(frames) if left else frames


def store(path, landmarks, fps=30, size=(640, 480)):
    """As MediaPipe's are stored: x and y in pixels, z in picture widths and from each part's own
    origin. NaN marks what was not seen. `landmarks` may have an axis of people after the frames."""
    points = np.array(landmarks, np.float32).reshape(len(landmarks), -1, *REST.shape)
    for hand in HANDS:
        points[:, :, hand, 2] -= points[:, :, hand.start, 2, None]
    points = points * (min(size) / 3.2) + [size[0] / 2, size[1] * 0.36, 0]
    points[..., 2] /= size[0]
    seen = np.isfinite(points).all(axis=-1).astype(np.float32)
    components = to_pose(REST[None]).header.components
    header = PoseHeader(0.2, PoseHeaderDimensions(*size), components)
    return save(path, Pose(header, NumPyPoseBody(fps, np.nan_to_num(points), seen)))


def save(path, pose):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pose.write(file)
    return path


def act(path, start=(-0.5, 0.3), end=(-0.1, 0.3), fps=30, size=(640, 480), left=False, **shape):
    """With `left` the whole sign is mirrored. `curls` gives the handshape, as in `right_hand`."""
    return store(path, acted(start, end, fps, left, **shape), fps, size)
