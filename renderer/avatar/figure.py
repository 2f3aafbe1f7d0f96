"""One frame of the avatar."""

import cv2
import numpy as np

from renderer.avatar import hands, raster
from renderer.avatar.anchors import anchors_of, in_pixels, locate_head
from renderer.avatar.body import NECK, SHIRT
from renderer.avatar.features import draw_features
from renderer.avatar.head import BACK_HAIR, HEAD, SILHOUETTE
from renderer.avatar.sketch import Surface, finer
from renderer.avatar.skins import SKINS
from renderer.canvas import HEIGHT, WIDTH, Picture
from renderer.poses.skeleton import ELBOWS, FACE, HANDS, SHOULDERS, Landmarks
from renderer.space import BACKDROP

_EMPTY = np.full((HEIGHT, WIDTH, 3), BACKDROP, np.uint8)
_ARMS = np.array([np.r_[hand, elbow] for hand, elbow in zip(HANDS, ELBOWS, strict=True)])
_HAIR_MARGINS = np.array([-1.4 - 1.5j, 1.4 + 1.4j])  # half face widths from the centre of the skull
_COLLAR_MARGINS = np.array([-42 - 48j, 42 + 8j])  # pixels from between the shoulders


def draw(landmarks: Landmarks) -> Picture:
    """A fresh picture of one frame's landmarks, of shape (POINTS, 3)."""
    points = in_pixels(landmarks)
    head = locate_head(points)
    anchors = anchors_of(points, head)

    image = _EMPTY.copy()
    SHIRT.draw(Surface(image), anchors)
    skull = complex(*(head.centre - 0.6 * head.size * head.axes[1])[:2])
    chest = (anchors[SHOULDERS[0]] + anchors[SHOULDERS[1]]) / 2
    box = [anchors[FACE], skull + head.size * _HAIR_MARGINS, chest + _COLLAR_MARGINS]
    with finer(image, np.concatenate(box)) as fine:
        for sketch in (BACK_HAIR, NECK, HEAD):
            sketch.draw(fine, anchors)
        draw_features(fine, anchors, points, head)

    # Arms are in front of the trunk, but the head hides what lies behind its ears.
    arms = hands.enlarged(points[_ARMS], anchors[FACE])
    ears = head.centre[2] + head.size / 2
    screen = np.zeros((HEIGHT, WIDTH), np.uint8)
    if arms[:, :-1, 2].max() > ears:
        SILHOUETTE.draw(Surface(screen), anchors)
    raster.paint(image, hands.capsules(arms), SKINS, screen, ears)
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2YUV_I420), np.uint8)
