"""One frame of the avatar."""

import cv2
import numpy as np
from numpy.typing import NDArray

from renderer.avatar import hands, raster
from renderer.avatar.anchors import anchors_of, in_pixels, locate_head
from renderer.avatar.body import SHIRT
from renderer.avatar.features import draw_features
from renderer.avatar.head import HEAD, SILHOUETTE
from renderer.avatar.sketch import Image, Surface, finer
from renderer.avatar.skins import SKINS
from renderer.canvas import HEIGHT, WIDTH, Picture, paste
from renderer.poses.skeleton import ELBOWS, FACE, HANDS, SHOULDERS, Landmarks
from renderer.space import BACKDROP


def _converted(image: Image) -> Picture:
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_RGBA2YUV_I420), np.uint8)


# Four bytes a pixel, of which the last is unused, so that a pixel is one number.
_BACKDROP = np.full((HEIGHT, WIDTH, 4), (*BACKDROP, 0), np.uint8)
_EMPTY = _converted(_BACKDROP)
_SIDE_MARGIN, _TOP_MARGIN = 44, 52  # pixels by which sleeves, hands and hair pass the landmarks
_ARMS = np.array([np.r_[hand, elbow] for hand, elbow in zip(HANDS, ELBOWS, strict=True)])
_HAIR_MARGINS = np.array([-1.4 - 1.5j, 1.4 + 1.4j])  # half face widths from the centre of the skull
_COLLAR_MARGINS = np.array([-42 - 48j, 42 + 8j])  # pixels from between the shoulders


def draw(landmarks: Landmarks) -> Picture:
    """A fresh picture of one frame's landmarks, of shape (POINTS, 3)."""
    points = in_pixels(landmarks)
    picture = _EMPTY.copy()
    # Half of the canvas is bare backdrop, which need be neither painted nor converted.
    x, y, _ = points.T
    left, right = _on_grid(x.min() - _SIDE_MARGIN), _on_grid(x.max() + _SIDE_MARGIN + raster.BLOCK)
    top = _on_grid(y.min() - _TOP_MARGIN)
    if left < right and top < HEIGHT:
        image = _BACKDROP[top:, left:right].copy()
        _draw_figure(image, points - (left, top, 0))
        paste(picture, _converted(image), left, top)
    return picture


def _on_grid(place: float) -> int:
    return min(max(int(place) // raster.BLOCK * raster.BLOCK, 0), WIDTH)


def _draw_figure(image: Image, points: NDArray[np.float64]) -> None:
    head = locate_head(points)
    anchors = anchors_of(points, head)
    SHIRT.draw(Surface(image), anchors)

    skull = complex(*(head.centre - 0.6 * head.size * head.axes[1])[:2])
    chest = (anchors[SHOULDERS[0]] + anchors[SHOULDERS[1]]) / 2
    box = [anchors[FACE], skull + head.size * _HAIR_MARGINS, chest + _COLLAR_MARGINS]
    with finer(image, np.concatenate(box)) as fine:
        HEAD.draw(fine, anchors)
        draw_features(fine, anchors, points, head)

    # Arms are in front of the trunk, but the head hides what lies behind its ears.
    arms, capsules = hands.fitted(points[_ARMS], head)
    ears = head.centre[2] + head.size / 2
    screen = np.zeros(image.shape[:2], np.uint8)
    if arms[:, :-1, 2].max() > ears:
        SILHOUETTE.draw(Surface(screen), anchors)
    raster.paint(image, capsules, SKINS, screen, ears)
