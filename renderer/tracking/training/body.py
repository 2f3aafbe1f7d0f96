"""A random person without arms: build, clothes, face and hair."""

from dataclasses import dataclass

import cv2
import numpy as np

from renderer.tracking.training.chance import SIDE, Chance, Image, Vector, filled
from renderer.tracking.training.painting import Camera, Pen, blank, symmetric, varied, write
from renderer.tracking.training.posing import Build
from renderer.tracking.training.solids import HEAD, TORSO, Relief

_WHITE = np.full(3, 235.0)
_HAIR = np.array([(15, 14, 14)] * 3 + [(60, 40, 28), (115, 75, 45), (195, 160, 110), (170,) * 3])


@dataclass(frozen=True, slots=True)
class Person:
    build: Build
    girth: float  # of the arms; one is usual
    sleeve: float  # 0 at the shoulder, 1 at the elbow, 2 at the wrist
    looseness: float
    tone: Vector
    skin: Image
    shirt: Vector
    cloth: Image


def invent_person(chance: Chance) -> Person:
    height = chance.uniform(0.88, 1.14)
    head = np.array([chance.gauss(0, 0.06), -chance.uniform(0.56, 0.76) * height, 0.08])
    lengths = np.array([0.85, 0.67, 0.5]) * height * np.exp(chance.vector(0.05, 0.06, 0.08))
    sleeves = (chance.uniform(1.9, 2.06), chance.uniform(1.1, 1.9), chance.uniform(0.35, 1.0), 0.0)
    tone = chance.skin()
    if chance.happens(0.25):  # bleached by studio lamps
        tone = np.array([225, 210, 195]) * np.exp(
            chance.gauss(0, 0.08) + chance.vector(0.04, 0.02, 0.05)
        )
    shirt = chance.colour()
    if chance.happens(0.15):
        shirt = chance.colour() * 0.12 + 5
    elif chance.happens(0.35):  # reds and browns, which could be somebody else's skin
        shirt = (
            np.array([1, 0.5, 0.5]) * chance.uniform(70, 200) * np.exp(chance.vector(0, 0.25, 0.3))
        )
    return Person(
        Build(lengths[0], lengths[1], lengths[2], head),
        chance.uniform(0.85, 1.35),
        chance.choices(sleeves, (50, 15, 31, 4))[0],
        chance.uniform(0.005, 0.04),
        tone,
        varied(filled(tone * np.exp(chance.gauss(0, 0.07))), chance.mottling() * 0.05),
        shirt,
        _cloth(chance, shirt),
    )


def add_body(chance: Chance, relief: Relief, person: Person, camera: Camera) -> None:
    pen, size = camera.pen, chance.uniform(0.88, 1.12) * (person.build.upper_arm / 0.83) ** 0.7
    head = Pen(camera.project(person.build.head)[:2], pen.unit * size, chance.gauss(pen.roll, 0.11))
    hair = chance.choice(_HAIR) * np.exp(chance.gauss(0, 0.2) + chance.vector(0.05, 0.05, 0.05))
    locks = varied(filled(hair), chance.creases() * 0.15)
    if chance.happens(0.4):
        _raise(relief, _long_hair(chance, head), locks, HEAD, chance.uniform(-0.1, 0.2), pen.unit)
    _raise(relief, _trunk(chance, pen, person), _dress(chance, pen, person), TORSO, -0.02, pen.unit)
    outline, face = _head(chance, head, person.tone, hair)
    _raise(relief, outline, face, HEAD, 0.12, pen.unit)


def _raise(relief: Relief, mask: Image, image: Image, part: int, base: float, unit: float) -> None:
    """Add a flat shape to the relief, puffed up like a cushion."""
    reach = (round(unit * 0.3) | 1,) * 2
    inside = cv2.blur(cv2.blur(mask.astype(np.float32), reach), reach)
    depths = (np.sqrt(np.maximum(inside - 0.3, 0)) * 0.3 + base - 0.03) * unit
    shown = mask & (depths > relief.depths)
    cv2.copyTo(image, shown, relief.colours)
    cv2.copyTo(depths, shown, relief.depths)
    cv2.copyTo(mask * part, shown, relief.parts)


def _cloth(chance: Chance, colour: Vector) -> Image:
    cloth, kind = filled(colour), chance.random()
    other = (chance.colour() if chance.happens(0.5) else colour * 0.6).clip(0, 255)
    if kind < 0.14:
        period = chance.randint(4, 18)
        stripes = np.arange(SIDE) % period < period * chance.uniform(0.2, 0.5)
        if kind < 0.1:
            cloth[stripes] = other
        if kind > 0.05:
            cloth[:, stripes] = (other + colour.clip(0, 255)) / 2
    elif kind < 0.22:
        cloth[chance.mottling() > chance.uniform(0.3, 1.5)] = other
    wear = chance.creases() * chance.uniform(0, 0.14) + chance.mottling() * chance.uniform(0, 0.08)
    return varied(cloth, wear)


def _trunk(chance: Chance, pen: Pen, person: Person) -> Image:
    mask, neck = blank(), chance.uniform(0.125, 0.19)
    chest = chance.uniform(0.44, 0.55) + (person.girth - 1) * 0.2
    waist, slope = chest * chance.uniform(0.8, 1.15), chance.uniform(0.21, 0.35)
    hips, top = waist * chance.uniform(1, 1.2), -0.1 * person.girth - person.looseness
    x, sway = person.build.head[0], chance.gauss(0, 0.04)
    half = [(neck + 0.03, -slope), (0.35, (top - slope) / 2), (0.5, top), (0.52, 0.1), (chest, 0.4)]
    outline = symmetric([*half, (waist, 0.95), (hips, 1.5), (hips, 2.2), (hips * 0.8, 4)])
    outline[:, 0] += outline[:, 1].clip(0) * sway
    pen.polygon(mask, outline, 1)
    pen.polygon(mask, [(x - neck, -0.6), (x + neck, -0.6), (neck, -0.1), (-neck, -0.1)], 1)
    return mask


def _dress(chance: Chance, pen: Pen, person: Person) -> Image:
    image, shirt = person.cloth.copy(), person.shirt
    if chance.happens(0.12):  # an open jacket, or a tie
        widths = chance.uniform(0.03, 0.2), chance.uniform(0.02, 0.25)
        pen.polygon(image, symmetric([(widths[0], -0.3), (widths[1], 1.5)]), chance.colour())
    if chance.happens(0.18):
        for _ in range(chance.randint(1, 3)):
            x, y = pen.place([(chance.gauss(0, 0.12), chance.uniform(0.2, 0.8))])[0]
            write(chance, image, x, y, chance.colour(0.4))
    if chance.happens(0.75):
        hem = chance.uniform(1.15, 1.7)
        trousers = chance.colour() if chance.happens(0.7) else person.tone * chance.uniform(0.6, 1)
        pen.polygon(image, symmetric([(0.1, hem + 0.04), (1, hem - 0.05), (1, 4)]), trousers)
        pen.line(image, [(0, hem + 0.2), (0, 4)], trousers * 0.6, 0.03)
        if chance.happens(0.4):
            pen.line(image, [(-1, hem), (0, hem + 0.06), (1, hem)], chance.colour() * 0.4, 0.07)
            pen.oval(image, 0, hem + 0.06, (0.06, 0.04), chance.colour(0.5))
    neck = person.tone * chance.uniform(0.7, 1)
    is_low = chance.happens(0.3)
    width = chance.uniform(0.18, 0.36) if is_low else chance.uniform(0.13, 0.19)
    depth = chance.uniform(0.02, 0.35) if is_low else chance.uniform(-0.22, 0.02)
    corner = (width * chance.uniform(0.4, 0.85), depth * 0.7 - 0.07)
    neckline = [(0.4, -0.7), (0.3, -0.37), (width, -0.3), (width, -0.2), corner, (0.03, depth)]
    pen.polygon(image, symmetric(neckline), neck)
    if not is_low and chance.happens(0.6):
        trim = shirt * chance.uniform(0.5, 1.3) if chance.happens(0.8) else chance.colour()
        end = chance.choice((0.35, 1.2))
        pen.line(image, [(0, depth), (0, end)], trim, 0.02)
        for side in (-1, 1):
            collar = np.array([(width, -0.3), (0.02, depth), (0.16, depth + 0.1), (0.26, -0.2)])
            pen.polygon(image, collar * [side, 1], trim)
            pen.line(image, collar[1:] * [side, 1], shirt * 0.5, 0.015)
        for y in np.arange(depth + 0.08, end, 0.22) if chance.happens(0.5) else ():
            pen.oval(image, 0, y, (0.014, 0.014), _WHITE * 0.8)
    return image


def _long_hair(chance: Chance, pen: Pen) -> Image:
    mask, width, end = blank(), chance.uniform(0.27, 0.42), chance.uniform(0.1, 1.0)
    pen.oval(mask, 0, -0.08, (width, chance.uniform(0.3, 0.4)), 1)
    for side in (-1, 1):
        if chance.happens(0.8):
            strand = [(side * (width - 0.09), 0), (side * chance.uniform(0.2, 0.36), end)]
            pen.line(mask, strand, 1, chance.uniform(0.1, 0.22))
    if chance.happens(0.2):
        pen.oval(mask, 0, -0.42, (0.15, 0.14), 1)
    return mask


def _head(chance: Chance, pen: Pen, tone: Vector, hair: Vector) -> tuple[Image, Image]:
    """The outline, and the face and hair within it."""
    mask, image = blank(), filled(tone)
    width, jaw = chance.uniform(0.205, 0.26), chance.uniform(0.6, 0.9)
    turn, nod = chance.vector(0.035, 0.03)
    pen.oval(mask, 0, -0.08, (width, 0.27), 1)
    pen.oval(mask, turn / 2, 0.08, (width * (0.5 + jaw / 2), 0.26), 1)
    pen.oval(mask, -turn / 2, 0.02, (width + 0.03, 0.075), 1)
    if chance.happens(0.88):
        brow, temple = -chance.uniform(0.12, 0.3) + nod, width * chance.uniform(0.75, 0.95)
        fringe = [(temple, -0.02), (temple * 0.85, brow + 0.04), (chance.gauss(0, 0.08), brow)]
        fringe += [(-temple * 0.85, brow + chance.uniform(0, 0.08)), (-temple, -0.02)]
        pen.polygon(image, [*fringe, (-0.5, -0.05), (-0.5, -0.6), (0.5, -0.6), (0.5, -0.05)], hair)
        pen.oval(mask, 0, -0.17, (width + chance.uniform(0, 0.03), chance.uniform(0.17, 0.25)), 1)
    face = Pen(pen.place([(turn, nod)])[0], pen.unit, pen.roll)
    if chance.happens(0.2):
        share = chance.uniform(0.3, 1)
        face.oval(image, 0, 0.26, (width * jaw, 0.14), hair * share + tone * (1 - share))
    shadow, dark = tone * chance.uniform(0.65, 0.95), tone * chance.uniform(0.1, 0.55)
    has_glasses = chance.happens(0.22)
    for x in (-0.095, 0.095):
        face.oval(image, x, -0.025, (0.062, 0.04), shadow)
        face.oval(image, x, -0.02, (0.036, 0.014), dark)
        face.line(image, [(x * 0.5, -0.075), (x * 1.55, -0.08)], (dark + shadow) / 2, 0.015)
        face.line(image, [(x * 0.6, 0.1), (x, 0.19)], (shadow + tone) / 2, 0.015)
        if has_glasses:
            face.oval(image, x, -0.015, (0.08, 0.055), hair * 0.5, 1)
    face.oval(image, 0, 0.1, (0.048, 0.018), shadow * 0.85)
    face.oval(image, 0, 0.19, (chance.uniform(0.05, 0.09), 0.026), shadow * [1, 0.75, 0.78])
    if chance.happens(0.5):
        face.oval(
            image, 0, 0.19, (0.05, chance.uniform(0.005, 0.035)), chance.choice((dark, _WHITE))
        )
    return mask, varied(image, chance.mottling() * chance.uniform(0, 0.07))
