"""Whole training pictures: a drawn signer before some background, as a poor camera sees them."""

from collections.abc import Iterator
from dataclasses import replace
from math import cos, pi, sin

import cv2
import numpy as np

from renderer.tracking.network import JOINTS, STRIDE, VIEW_PIXELS, VIEW_TOP
from renderer.tracking.training.body import add_body, invent_person
from renderer.tracking.training.chance import SIDE, Chance, Image, Vector
from renderer.tracking.training.limbs import add_arm
from renderer.tracking.training.painting import Camera, Pen, blank, varied, write
from renderer.tracking.training.posing import pose_arms
from renderer.tracking.training.solids import BACKGROUND, Relief

SEEN = SIDE // 2
CELLS = SEEN // STRIDE
# Joints are pixels of the picture, in the network's order, and NaN if nobody is there.
SCENE = np.dtype(
    [
        ("picture", "u1", (SEEN, SEEN, 3)),
        ("parts", "u1", (CELLS,) * 2),
        ("joints", "f4", (JOINTS, 2)),
    ]
)
Scene = tuple[Image, Image, Vector]
_POSES_A_PERSON = 2
_NOBODY = np.full((JOINTS, 2), np.nan)


def draw_scenes(count: int, seed: int) -> np.ndarray:
    """An array of `SCENE`, with RGB pictures."""
    return np.fromiter(_scenes(Chance(seed)), SCENE, count)


def _scenes(chance: Chance) -> Iterator[Scene]:
    while True:
        camera, person = _camera(chance), invent_person(chance)
        wall = np.full((SIDE, SIDE), -0.3 * camera.pen.unit, np.float32)
        body = Relief(_background(chance, person.shirt), wall, blank())
        if chance.happens(0.04):
            picture = _halved(chance, body.colours.copy())
            yield _filmed(chance, picture, body, camera, _NOBODY)
        # The search must not take a person of quite another size for a signer of this one.
        is_decoy = chance.happens(0.05)
        if is_decoy:
            unit = camera.pen.unit * chance.choice((0.28, 0.35, 0.42, 2.8))
            camera = replace(camera, pen=Pen(camera.pen.origin + chance.vector(25, 30), unit, 0))
        add_body(chance, body, person, camera)
        frame = camera.project(np.array([(-0.5, 0, 0), (0.5, 0, 0), person.build.head]))[:, :2]
        for _ in range(_POSES_A_PERSON):
            relief = body.copy()
            posed = pose_arms(chance, person.build)
            arms = [add_arm(chance, relief, person, camera, arm) for arm in posed]
            picture = _halved(chance, relief.lit(chance))
            for arm in arms:
                if chance.happens(0.3):
                    _smear(chance, picture, arm[2] / 2)
            joints = _NOBODY if is_decoy else (np.concatenate([*arms, frame]) - 0.5) / 2
            yield _filmed(chance, picture, relief, camera, joints)


def _camera(chance: Chance) -> Camera:
    """Mostly the framing in which arms are followed, and sometimes that of the search."""
    looseness = 2.6 if chance.happens(0.15) else 1
    unit = 2 * VIEW_PIXELS * np.exp(chance.uniform(-0.13, 0.13) * looseness)
    origin = np.array([SIDE / 2, -2 * VIEW_PIXELS * VIEW_TOP]) + chance.vector(8, 6) * looseness
    yaw = chance.gauss(0, 0.1 * looseness)
    pen = Pen(origin, unit, chance.gauss(0, 0.04))
    return Camera(pen, yaw, chance.gauss(0, 0.07), chance.uniform(4.5, 14))


def _background(chance: Chance, shirt: Vector) -> Image:
    colour = shirt * np.exp(chance.gauss(0, 0.3)) if chance.happens(0.08) else chance.colour(0.1)
    glow = 1 + chance.vector(*[chance.uniform(0, 0.25)] * 9).reshape(3, 3, 1)
    corners = (glow * colour).clip(0, 255).astype(np.uint8)
    image = np.asarray(cv2.resize(corners, (SIDE, SIDE)), np.uint8)
    if chance.happens(0.28):
        pen = Pen(np.zeros(2), SIDE, chance.gauss(0, 0.04))
        for number in range(chance.choice((3, 10, 25, 50))):
            x, y = chance.uniform(-0.1, 1), chance.uniform(-0.1, 1)
            w, h = (chance.uniform(0.1, 1) ** 2 * 1.6 / (number + 4) ** 0.6 for _ in range(2))
            paint = chance.skin() if chance.happens(0.25) else chance.colour()
            if chance.happens(0.15):
                pen.oval(image, x, y, (w / 2, h / 2), paint)
            elif chance.happens(0.2):
                end = chance.choice(((x + 1, y), (x, y + 1), (x + w, y - h)))
                pen.line(image, [(x - 0.2 * w, y), end], paint, chance.uniform(0, 0.05))
            else:
                pen.polygon(image, [(x, y), (x + w, y), (x + w, y + h), (x, y + h)], paint)
        image = np.asarray(cv2.blur(image, (chance.choice((1, 3, 5)),) * 2), np.uint8)
    texture = chance.creases() if chance.happens(0.6) else chance.mottling()
    return varied(image, texture * 0.14 * chance.random() ** 3)


def _halved(chance: Chance, image: Image) -> Image:
    if chance.happens(0.35):
        x, y = chance.gauss(SIDE / 2, SIDE / 5), SIDE * chance.triangular(0.6, 1, 0.9)
        colour = np.full(3, 245.0) if chance.happens(0.7) else chance.colour()
        write(chance, image, x, y if chance.happens(0.85) else SIDE - y, colour)
    return np.asarray(cv2.resize(image, (SEEN, SEEN), interpolation=cv2.INTER_AREA), np.uint8)


def _smear(chance: Chance, picture: Image, palm: Vector) -> None:
    """Blur the surroundings of a hand along its motion."""
    angle, reach = chance.gauss(pi / 2, 0.8), chance.uniform(1, 5)
    x, y = round(reach * cos(angle)), round(reach * sin(angle))
    kernel = np.zeros((11, 11), np.float32)
    cv2.line(kernel, (5 - x, 5 - y), (5 + x, 5 + y), [1.0])
    smeared = cv2.filter2D(picture, -1, kernel / kernel.sum())
    across, down = np.exp(-(((np.arange(SEEN) - palm[:, None]) / 17) ** 4)).astype(np.float32)
    share = np.outer(down, across)
    cv2.blendLinear(smeared, picture, share, 1 - share, picture)


def _filmed(
    chance: Chance, picture: Image, relief: Relief, camera: Camera, joints: Vector
) -> Scene:
    """Soften and compress the picture, and cut it off with black as letterboxing does."""
    if chance.happens(0.5):
        cv2.GaussianBlur(picture, (3, 3), chance.uniform(0.3, 0.75), picture)
    if chance.happens(0.25):
        _, packed = cv2.imencode(
            ".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(55, 95)]
        )
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
    (x, y), unit = camera.pen.origin / 2, camera.pen.unit / 2
    parts = relief.parts[::2, ::2].copy()
    bars: list[slice | tuple[slice, slice]] = []
    if chance.happens(0.7):
        bars.append(np.s_[max(0, round(y + unit * chance.triangular(0.55, 1.8, 1.25))) :])
    if chance.happens(0.45):
        bars.append(np.s_[: max(0, round(y - unit * chance.uniform(0.9, 1.6)))])
    if chance.happens(0.15):
        bars.append(np.s_[:, : max(0, round(x - unit * chance.uniform(0.7, 1.5)))])
        bars.append(np.s_[:, max(0, round(x + unit * chance.uniform(0.7, 1.5))) :])
    for bar in bars:
        picture[bar], parts[bar] = 0, BACKGROUND
    return picture, parts[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE], joints
