"""Strokes, pace and seams on the shared clips, and hidden transitions of continuous signing.

python -m tests.benchmarks.joins [FOLDER]   (packs are made in FOLDER, and reused if there)
"""

import json
import random
import tempfile
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from renderer.bridging import glide
from renderer.canvas import FPS, HEIGHT
from renderer.drawing import Screen
from renderer.encoding import write_video
from renderer.epenthesis import leading_hand
from renderer.lexicon import Lexicon
from renderer.preferences import Join, Preferences
from renderer.shots import CLOSING, OPENING
from renderer.space import WRIST
from renderer.timeline import plan
from renderer.video.clips import read_pictures
from tests.benchmarks.shared_packs import held_out, pack_folder, pack_of
from tests.renderer.reference import RAISED_ABOVE, Reference
from tests.shared_data import ROOT
from translator.utterance import Sign, Utterance

STANDING = (
    0.02  # shoulder widths a frame; a shorter step has no direction but the reference's noise
)


def planned(lexicon, takes):
    signs = (Sign(lexicon.recordings[take].take.names[0], take) for take in takes)
    return plan([Utterance("", tuple(signs))], lexicon)


def measure_strokes(pack, references):
    margins = []
    for number, reference in references.items():
        take = pack.manifest.takes[number]
        if take.phases and (stroke := reference.stroke()):
            first, last = np.array(stroke) - take.trimmed
            margins.append((first - take.phases.stroke_first, take.phases.stroke_last - last))
            if min(margins[-1]) < 0:
                print(f"    {take.imported_from}: {np.array(margins[-1])} frames")
    whole = sum(pack.manifest.takes[number].phases is None for number in references)
    entered = (np.min(margins, axis=1) < 0).sum()
    print(
        f"  {whole} of {len(references)} played whole; a cut could enter {entered} strokes", end=""
    )
    print(f"; median frames to spare {np.median(margins, axis=0)}")


def change_ratio(pictures):
    changes = [cv2.absdiff(a[:HEIGHT], b[:HEIGHT]).mean() for a, b in pairwise(pictures)]
    return max(changes) / np.percentile(changes, 90)


def measure_sentences(pack, takes, drawn=20):
    choose = random.Random(0)
    sentences = [choose.sample(takes, 20) for _ in range(200)]
    for tempo in (1, 2):
        lexicon = Lexicon([pack], Preferences(tempo=tempo))
        paces = [planned(lexicon, each).frames / FPS / 20 for each in sentences]
        print(f"  tempo {tempo}: {np.mean(paces):.2f} s a sign, slowest sentence {max(paces):.2f}")
    lexicon, ours, whole = Lexicon([pack]), [], []
    with tempfile.TemporaryDirectory() as folder:
        for each in sentences[:drawn]:
            write_video(Path(folder, "a.mp4"), Screen().draw(planned(lexicon, each).shots))
            ours.append(change_ratio(read_pictures(Path(folder, "a.mp4"))))
    for each in sentences[:3]:
        originals = (pack.folder / pack.manifest.takes[take].original for take in each)
        whole.append(change_ratio(p for path in originals for p in read_pictures(path)))
    print(f"  largest change over the 90th percentile: median {np.median(ours):.2f}", end=", ")
    print(f"worst {max(ours):.2f}; originals played whole {np.median(whole):.1f}")


def roughness(path, hand):
    """The longest step of either hand, and the leading hand's sharpest turn from step to step."""
    steps = np.diff(path @ np.array([1, 1j]), axis=0)
    own = steps[:, hand]
    moving = (np.abs(own[1:]) > STANDING) & (np.abs(own[:-1]) > STANDING)
    turns = np.abs(np.angle(own[1:] * own[:-1].conj(), deg=True)) * moving
    return np.abs(steps[1:-1]).max(), turns.max()


def measure_seams(pack, references):
    """By the reference's wrists, from the last step of one clip to the first of the next."""
    takes, wrists = pack.manifest.takes, {}
    for number, reference in references.items():
        if takes[number].phases:
            own = (reference.wrists - reference.origin) / reference.shoulder_width
            wrists[number] = own[takes[number].trimmed :]
    choose = random.Random(0)
    pairs = [choose.sample(list(wrists), 2) for _ in range(1000)]

    def show(name, seams):
        jump, turn, frames = np.nanmean(seams, axis=0)
        print(
            f"  {name:20} jump {jump:.2f}, turn {turn:3.0f}°, {frames / FPS:.2f} s between strokes"
        )

    def hand(first):
        return leading_hand(pack.tracks[first]["arms"], takes[first].phases)

    for join in Join:
        lexicon, seams = Lexicon([pack], Preferences(join)), []
        for first, second in pairs:
            shots = planned(lexicon, (first, second)).shots
            if [shot.recording and shot.recording.take for shot in shots[:2]] != [
                takes[first],
                takes[second],
            ]:
                continue  # two takes of one sign are parted by a rest
            left, entered = shots[:2]
            before = wrists[first][np.rint(left.frames[CLOSING]).astype(int)]
            after = wrists[second][np.rint(entered.frames[OPENING]).astype(int)]
            bridge = before[:0]
            if entered.glides:
                # The bridge moves each cut-out as planned, so the true wrist keeps its offset.
                ends = left.arms(CLOSING)[:, :, WRIST], entered.arms(OPENING)[:, :, WRIST]
                shares = np.linspace(0, 1, entered.bridge + 2)[1:-1, None, None]
                offsets = (1 - shares) * (before[-1] - ends[0][-1]) + shares * (
                    after[0] - ends[1][0]
                )
                bridge = glide(*ends, entered.bridge) + offsets
            between = (left.frames > takes[first].phases.stroke_last).sum() + entered.bridge
            between += (entered.frames < takes[second].phases.stroke_first).sum()
            seams.append(
                (*roughness(np.concatenate([before, bridge, after]), hand(first)), between)
            )
        show(join, seams)
    strokes = {
        n: range(takes[n].phases.stroke_first, takes[n].phases.stroke_last + 1) for n in wrists
    }
    raised = {
        n: np.flatnonzero(own[..., 1].min(axis=1) < RAISED_ABOVE) for n, own in wrists.items()
    }
    for name, kept in ("trimmed to hands up", raised), ("trimmed to strokes", strokes):
        seams = []
        for first, second in pairs:
            before, after = (
                wrists[first][kept[first][CLOSING]],
                wrists[second][kept[second][OPENING]],
            )
            if len(before) == len(after) == 2:
                between = (
                    kept[first][-1] - strokes[first][-1] + strokes[second][0] - kept[second][0]
                )
                seams.append((*roughness(np.concatenate([before, after]), hand(first)), between))
        show(name, seams)


def refilling_errors():
    """For each gap of 4 to 25 frames: its sentence's number, our error and a straight line's."""
    folder = ROOT / "signs" / "dgs-continuous"
    errors = []
    with np.load(folder / "sentences.npz") as sentences:
        for number, (name, signs) in enumerate(
            json.loads((folder / "signs.json").read_text()).items()
        ):
            body = sentences[name].astype(np.float32)
            wrist = body[:, 4] / np.median(np.linalg.norm(body[:, 2] - body[:, 5], axis=1))
            for (*_, last), (_, first, _) in pairwise(signs):
                if 4 <= first - last <= 25 and first < len(wrist):
                    hidden = wrist[last + 1 : first]
                    ours = glide(wrist[: last + 1], wrist[first:], len(hidden), rate=50)
                    line = np.linspace(wrist[last], wrist[first], len(hidden) + 2)[1:-1]
                    rms = [np.sqrt(((p - hidden) ** 2).sum(axis=1).mean()) for p in (ours, line)]
                    errors.append((number, *rms))
    errors = np.array(errors)
    return errors[np.isfinite(errors).all(axis=1)]


def main(folder):
    errors = refilling_errors()
    for name, part in (("all", errors), ("not tuned on", errors[errors[:, 0] % 2 == 1])):
        ours, line = part[:, 1:].mean(axis=0)
        print(f"dgs-continuous, {name}: {len(part)} gaps, {ours:.4f}; linear {line:.4f}")
    for name in ("tsl-video", "asl-video"):
        pack, references = pack_of(name, folder), {}
        for number in held_out(name, pack):
            clip = ROOT / "signs" / name / pack.manifest.takes[number].imported_from
            references[number] = Reference(clip, sum(1 for _ in read_pictures(clip)))
        print(f"{name}, not tuned on")
        measure_strokes(pack, references)
        measure_sentences(pack, list(references))
        measure_seams(pack, references)


if __name__ == "__main__":
    with pack_folder() as packs:
        main(packs)
