"""Sheets of the avatar's letters and digits, shuffled and unlabelled, for a fresh reader to name.

python -m tests.benchmarks.legibility FOLDER [--seed N]

Each hand is cut, pixel for pixel, from frames that were scaled to 360 lines and sent through the
live encoder. The answers are in FOLDER/key.tsv, which the reader must not see.
"""

import argparse
import io
import random
from pathlib import Path
from string import ascii_uppercase, digits

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from renderer.avatar.figure import draw
from renderer.canvas import HEIGHT, WIDTH, paste, plain
from renderer.encoding import FragmentEncoder
from renderer.imaging import resized
from renderer.notation.compiling import compiled
from renderer.notation.vocabulary import Vocabulary, built_in_files
from renderer.poses.skeleton import HANDS
from renderer.space import BACKDROP_YUV, to_canvas

SETS = {
    "asl-letters": ("en", {letter: f"fs-{letter}" for letter in ascii_uppercase}),
    "asl-digits": ("en", {digit: digit for digit in digits}),
    "tsl-digits": ("zh", {digit: digit for digit in digits}),
}
LINES = 360
SCALE = LINES / HEIGHT
SIDE, LABEL, GAP = 150, 22, 14  # pixels
SHEET_WIDTH = 1300


def as_received(stroke):
    """The encoder takes one size of picture, so the scaled frame lies in a corner of it."""
    pictures = [plain(BACKDROP_YUV) for _ in stroke]
    for picture, landmarks in zip(pictures, stroke, strict=True):
        paste(picture, resized(draw(landmarks), round(WIDTH * SCALE), LINES), 0, 0)
    encoder = FragmentEncoder()
    with av.open(io.BytesIO(encoder.init_segment + encoder.encode(pictures, key=True))) as video:
        return [frame.to_image() for frame in video.decode(video=0)]


def moments(sign):
    """One frame of a held sign. Of a movement, its start, a frame on the way, and its end."""
    first, last = sign.keys[0], sign.keys[-1]
    if first == last:
        return [len(sign.bare) // 2]
    moving = np.flatnonzero(np.diff(sign.bare, axis=0).any(axis=(1, 2)))
    return [moving[0], round(0.6 * moving[0] + 0.4 * last), last]


def strip(sign):
    """One window serves all the frames, so that a path shows."""
    stroke, shown = sign.bare, moments(sign)
    hand = to_canvas(stroke[shown][:, HANDS[0]]).reshape(-1, 2) * SCALE
    left, top = np.rint((hand.min(axis=0) + hand.max(axis=0) - SIDE) / 2).astype(int)
    frames = as_received(stroke)
    cuts = [frames[n].crop((left, top, left + SIDE, top + SIDE)) for n in shown]
    return Image.fromarray(np.hstack(cuts))


def sheet(strips):
    places, x, y = [], GAP, LABEL
    for image in strips:
        if x + image.width > SHEET_WIDTH:
            x, y = GAP, y + SIDE + LABEL
        places.append((x, y))
        x += image.width + GAP
    page = Image.new("RGB", (SHEET_WIDTH, y + SIDE + GAP), "white")
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(16)
    for number, (image, (x, y)) in enumerate(zip(strips, places, strict=True), start=1):
        page.paste(image, (x, y))
        pen.text((x, y - 2), f"#{number}", "black", font, anchor="ld")
    return page


def write_sheets(folder, seed):
    folder.mkdir(parents=True, exist_ok=True)
    shuffler, key = random.Random(seed), ["sheet\tnumber\tanswer"]
    for title, (language, names) in SETS.items():
        vocabulary = Vocabulary(built_in_files(language))
        answers = shuffler.sample(list(names), len(names))
        strips = [strip(compiled(vocabulary.find(names[answer]))) for answer in answers]
        sheet(strips).save(folder / f"{title}.png")
        key += [f"{title}\t{number}\t{answer}" for number, answer in enumerate(answers, start=1)]
        print(folder / f"{title}.png")
    (folder / "key.tsv").write_text("\n".join(key) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    write_sheets(arguments.folder, arguments.seed)
