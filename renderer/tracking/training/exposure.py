"""Exposure, colour balance and noise, cheap enough to choose anew each time a scene is shown."""

from functools import cache

import cv2
import numpy as np

from renderer.tracking.network import View
from renderer.tracking.training.chance import Image
from renderer.tracking.training.scenes import SEEN

# BT.601 at limited range, like the canvas.
_TO_YUV = np.array([(65.5, 128.6, 25.0), (-37.8, -74.2, 112.0), (112.0, -93.8, -18.2)]) / 255
_BLACK = np.array([16, 128, 128])
_LEVELS = np.linspace(0, 1, 256)[:, None]


def expose(generator: np.random.Generator, picture: Image) -> View:
    exposure, gamma, saturation, hue, haze, *balance = generator.normal(size=8)
    hue *= 0.14 if generator.random() < 0.85 else 0.8  # so that shape counts, and not only colour
    gains = np.exp(0.22 * exposure + 0.06 * np.array(balance))
    levels = (_LEVELS * gains) ** np.exp(0.2 * gamma)
    ceiling = generator.uniform(0.8, 1.1)
    levels /= (1 + (levels / ceiling) ** 6) ** (1 / 6)  # highlights lose their colour and detail
    levels[1:] += max(haze, 0) * 0.12 * (1 - levels[1:])  # black bars stay black
    graded = cv2.LUT(picture, (levels * 255).clip(0, 255).astype(np.uint8)[None])
    c, s = np.exp(0.25 * saturation - 0.05) * np.array([np.cos(hue), np.sin(hue)])
    matrix = np.array([(1, 0, 0), (0, c, -s), (0, s, c)]) @ _TO_YUV
    view = cv2.transform(graded, np.column_stack([matrix, _BLACK]))
    if generator.random() < 0.5:  # video keeps less detail of colour than of brightness
        luma = view[..., 0]
        view = cv2.GaussianBlur(view, (3, 3), generator.uniform(0.4, 1.2))
        view[..., 0] = luma
    top, strength = generator.integers(len(_noise()) - SEEN), 0.1 * generator.random() ** 3
    noisy = cv2.addWeighted(view, 1, _noise()[top : top + SEEN], strength, -128 * strength)
    return np.asarray(noisy, np.uint8)


@cache
def _noise() -> Image:
    noise = np.random.default_rng(0).normal(128, (40, 20, 20), (20 * SEEN, SEEN, 3))
    return noise.clip(0, 255).astype(np.uint8)
