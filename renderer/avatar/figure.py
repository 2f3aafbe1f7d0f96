"""One frame of the avatar."""

import cv2
import numpy as np

from renderer.avatar import body, hands, raster
from renderer.avatar.features import draw_features
from renderer.avatar.head import draw_head, locate
from renderer.avatar.pen import Pen
from renderer.avatar.skins import SKINS
from renderer.canvas import HEIGHT, WIDTH, Picture
from renderer.poses.skeleton import ELBOWS, FACE, HANDS, SHOULDERS, Landmarks
from renderer.space import BACKDROP, SHOULDER_PIXELS, to_canvas

_EMPTY = np.full((HEIGHT, WIDTH, 3), BACKDROP, np.uint8)
_FARTHEST = 6  # shoulder widths; far off the canvas, but near enough to bound the work


def draw(landmarks: Landmarks) -> Picture:
    """A fresh picture of one frame's landmarks, of shape (POINTS, 3)."""
    landmarks = landmarks.clip(-_FARTHEST, _FARTHEST)
    points = np.hstack([to_canvas(landmarks), landmarks[:, 2:] * SHOULDER_PIXELS], dtype=np.float64)
    head = locate(points)
    shoulders = head.points[list(SHOULDERS)]

    pen = Pen(_EMPTY.copy())
    body.draw_trunk(pen, shoulders)
    body.draw_upper_arms(pen, shoulders, head.points[list(ELBOWS)])
    with pen.finer(np.append(head.bounds(), body.neck_box(shoulders))) as fine:
        body.draw_neck(fine, shoulders, head.nape(), head.jaw())
        outlines = draw_head(fine, head)
        draw_features(fine, head)

    screen = Pen(np.zeros((HEIGHT, WIDTH), np.uint8))
    for outline in outlines:
        screen.fill(outline, (255, 255, 255))
    both = hands.enlarged(np.stack([points[hand] for hand in HANDS]), head.points[FACE])
    capsules = hands.capsules(both, points[list(ELBOWS)])
    raster.paint(pen.image, capsules, hands.SLACK, SKINS, screen.image, head.depth + head.size / 2)
    return np.asarray(cv2.cvtColor(pen.image, cv2.COLOR_RGB2YUV_I420), np.uint8)
