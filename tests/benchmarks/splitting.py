"""Sentences split into their signs, against known boundaries and beside equal division.

python -m tests.benchmarks.splitting [FOLDER]   (packs are made in FOLDER, and reused if there)
"""

import json
import random
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d

from renderer.canvas import FPS
from renderer.drawing import Screen
from renderer.encoding import write_video
from renderer.lexicon import Lexicon
from renderer.packs.pack import Part
from renderer.packs.preparing import prepare
from renderer.poses.series import filled, resampled
from renderer.splitting.boundaries import equal_strokes, find_strokes
from renderer.splitting.recordings import split_recording
from renderer.splitting.resting import readiness
from renderer.tracking.tracks import track
from renderer.video.clips import read_pictures
from tests.benchmarks.joins import planned
from tests.benchmarks.shared_packs import held_out, pack_folder, pack_of
from tests.shared_data import ROOT

DGS_RATE = 50
DGS_PICTURE = (16, 9)  # its points are shares of the picture's width and height
# By the signers' build and place, the sample holds three recordings. This is the second.
HELD_OUT = range(208, 376)
SHOULDERS, ELBOWS, WRISTS = [2, 5], [3, 6], [4, 7]
KNUCKLES = np.add.outer([46, 25], [0, 5, 9, 13, 17])  # with the root, they ring the palm
# The tracker's error as (deviation in shoulder widths, frames over which it is smoothed).
TRACKER_NOISE = ((0.04, 12), (0.028, 1.3))
USUAL_GAP = 0.16  # seconds: the median transition, and the best margin on the tuning sentences


class Sentence(NamedTuple):
    arms: np.ndarray
    rate: float
    glosses: list[str]
    strokes: np.ndarray  # seconds


def dgs_sentences(is_held_out):
    folder = ROOT / "signs" / "dgs-continuous"
    with np.load(folder / "sentences.npz") as sentences:
        for name, signs in json.loads((folder / "signs.json").read_text()).items():
            if (int(name.removeprefix("seg_")) in HELD_OUT) == is_held_out:
                arms = arms_of(sentences[name].astype(np.float32) * DGS_PICTURE)
                strokes = np.array([(first, last + 1) for _, first, last in signs]) / DGS_RATE
                yield Sentence(arms, DGS_RATE, [gloss for gloss, *_ in signs], strokes)


def arms_of(points):
    """OpenPose's points in the signing space. A palm that is never seen stands at its wrist."""
    right, left = np.nanmedian(points[:, SHOULDERS], axis=0)
    points = (points - (right + left) / 2) / np.linalg.norm(right - left)
    arms = []
    for elbow, wrist, knuckles in zip(ELBOWS, WRISTS, KNUCKLES, strict=True):
        hand = filled(points[:, knuckles].mean(axis=1) - points[:, wrist])
        elbows, wrists = filled(points[:, elbow]), filled(points[:, wrist])
        arms.append(np.stack([elbows, wrists, wrists + hand], axis=1))
    return np.stack(arms, axis=1).astype(np.float32)


def as_if_tracked(sentence, chance):
    """Seen in every second frame of the canvas, smoothed, and with errors like the tracker's."""
    times = np.arange(round(len(sentence.arms) / sentence.rate * FPS)) / FPS
    looks = np.union1d(times[::2], times[-1:])
    seen = sentence.arms[
        np.rint(looks * sentence.rate).astype(int).clip(max=len(sentence.arms) - 1)
    ]
    arms = gaussian_filter1d(PchipInterpolator(looks, seen)(times), 0.7, axis=0, mode="nearest")
    for deviation, frames in TRACKER_NOISE:
        white = chance.normal(size=(10 * FPS + len(arms), *arms.shape[1:]))
        noise = gaussian_filter1d(white, frames, axis=0, mode="wrap")
        arms += deviation * noise[: len(arms)] / noise.std()
    return sentence._replace(arms=arms.astype(np.float32), rate=FPS)


def joined_sentence(pack, takes, path):
    """Dictionary clips joined as a room would show them; the truth is the strokes in the pack."""
    timeline = planned(Lexicon([pack]), takes)
    write_video(path, Screen().draw(timeline.shots))
    clock, strokes = 0, []
    for shot in timeline.shots:
        clock += shot.bridge
        if len(shot.frames) > 1:
            phases = shot.recording.take.phases
            edges = phases.stroke_first, phases.stroke_last + 0.5
            strokes.append(clock + np.searchsorted(shot.frames, edges))
        clock += shot.length
    glosses = [sign.gloss for sign in timeline.signs]
    return Sentence(track(read_pictures(path)).arms, FPS, glosses, np.array(strokes) / FPS)


def equally(arms, rate, glosses):
    return equal_strokes(round(len(arms) / rate * FPS), len(glosses))


def equally_with_gaps(arms, rate, glosses):
    """Without the rest at either end, and with the usual transition around each sign."""
    up = np.flatnonzero(readiness(resampled(arms, rate)) > 0.5)
    first, last = (up[0] / FPS, (up[-1] + 1) / FPS) if len(up) else (0, len(arms) / rate)
    gap = min(USUAL_GAP, (last - first) / (2 * len(glosses) + 1))
    edges = np.linspace(first, last - gap, len(glosses) + 1)
    return np.column_stack([edges[:-1] + gap, edges[1:]])


def labels(strokes, times):
    """At each time, the number of the sign from 1, or 0 outside the signs."""
    passed = np.searchsorted(np.ravel(strokes), times)
    return passed % 2 * (passed + 1) // 2


def measure(method, sentences):
    """Mean and median error in ms; shares of boundaries within 100 ms, of frames, and of signs."""
    errors, frames, signs = [], [], []
    for arms, rate, glosses, strokes in sentences:
        found = np.array(method(arms, rate, glosses))
        errors += list(np.abs(found - strokes).ravel().round(6) * 1000)
        times = (np.arange(len(arms)) + 0.5) / rate
        frames += list(labels(found, times) == labels(strokes, times))
        shared = np.minimum(found[:, 1:], strokes[:, 1]) - np.maximum(found[:, :1], strokes[:, 0])
        signs += list((shared.argmax(axis=1) == range(len(found))) & (shared.diagonal() > 0))
    shares = np.mean(np.array(errors) <= 100), np.mean(frames), np.mean(signs)
    return np.mean(errors), np.median(errors), *shares


def show(title, sentences):
    print(f"{title}: {len(sentences)} sentences, {sum(len(s.glosses) for s in sentences)} signs")
    for method in (find_strokes, equally_with_gaps, equally):
        figures = (
            "mean {:.0f} ms, median {:.0f} ms, within 100 ms {:.1%}, frames {:.1%}, signs {:.1%}"
        )
        print(f"  {method.__name__:18}", figures.format(*measure(method, sentences)))


def show_whole_way(path, glosses):
    """Every take is prepared, which raises if one cannot be."""
    wall, cpu = time.perf_counter(), time.process_time()
    split = split_recording(path, glosses)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    for start, end in split.spans:
        prepare(path, Part(start=start, end=end, stroke=(start, end)), path.with_name("take"))
    print(
        f"  {len(glosses)} signs in {split.seconds:.0f} s: split in {wall:.1f} s, {cpu:.1f} CPU s"
    )


def main(packs, scratch):
    for name, is_held_out in (("not tuned on", True), ("tuned on", False)):
        sentences, chance = list(dgs_sentences(is_held_out)), np.random.default_rng(0)
        show(f"dgs-continuous as if tracked, {name}", [as_if_tracked(s, chance) for s in sentences])
        show(f"dgs-continuous as published, {name}", sentences)
    path, choose = scratch / "sentence.mp4", random.Random(0)
    for name in ("tsl-video", "asl-video"):
        pack = pack_of(name, packs)
        takes = [take for take in held_out(name, pack) if pack.manifest.takes[take].phases]
        chosen = [choose.sample(takes, choose.randint(2, 8)) for _ in range(20)]
        show(f"{name} joined, not tuned on", [joined_sentence(pack, t, path) for t in chosen])
        for signs in (5, 20):
            show_whole_way(path, joined_sentence(pack, choose.sample(takes, signs), path).glosses)


if __name__ == "__main__":
    with pack_folder() as packs, tempfile.TemporaryDirectory() as scratch:
        main(packs, Path(scratch))
