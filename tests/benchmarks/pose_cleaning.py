"""What cleaning does to the shared `.pose` files, and how long reading and joining take.

python -m tests.benchmarks.pose_cleaning
"""

import tempfile
import time
import timeit
from collections import defaultdict
from pathlib import Path

import numpy as np
from pose_format import Pose

from renderer.poses.blending import between
from renderer.poses.framing import framed
from renderer.poses.hands import TIPS, bones_of, length
from renderer.poses.reading import read_pose
from renderer.poses.recording import open_recording
from renderer.poses.screening import screened
from renderer.poses.series import filled, resampled, seen_in
from renderer.poses.skeleton import FACE, HANDS
from renderer.poses.writing import to_pose
from tests.renderer.poses.acting import save
from tests.shared_data import ROOT

TOUCHING = 0.03  # shoulder widths, seen from the front
HIDDEN = 5


def as_recorded(path):
    """Without the frames that were thrown out, where a doubled hand would count as a touch."""
    recording = open_recording(path, 0, None, 30)
    return resampled(screened(framed(recording).points, recording.fps)[0], recording.fps)


def parted(raw, clean, these, those):
    """For each frame in which two sets of points touch, how far the nearest pair has slipped."""
    before, after = (f[:, these, None, :2] - f[:, None, those, :2] for f in (raw, clean))
    apart = np.nan_to_num(length(before), nan=9).reshape(len(raw), -1)
    slips = length(after - before).reshape(len(raw), -1)[np.arange(len(raw)), apart.argmin(axis=1)]
    return slips[(apart.min(axis=1) < TOUCHING) & (raw[:, these[0], 1] < 1)]


def with_gap(path, raw, clean, folder):
    """Errors of the points of a hand hidden mid-sign: ours, and along straight lines."""
    pose = Pose.read(path.read_bytes())
    side = int(seen_in(raw[:, HANDS[1]]).sum() > seen_in(raw[:, HANDS[0]]).sum())
    rate = open_recording(path, 0, None, 30).fps
    first = pose.header.get_point_index(f"{('RIGHT', 'LEFT')[side]}_HAND_LANDMARKS", "WRIST")
    seen = np.flatnonzero(pose.body.confidence[:, 0, first])
    start = seen[len(seen) // 3]
    pose.body.confidence[start : start + HIDDEN, 0, first : first + 21] = 0
    repaired = read_pose(save(folder / "gap.pose", pose)).landmarks[:, HANDS[side], :2]
    gap = slice(round(start * 30 / rate), round((start + HIDDEN) * 30 / rate))
    truth = clean[:, HANDS[side], :2]
    straight = truth.copy()
    straight[gap] = np.nan
    return (length(guess - truth)[gap].mean(axis=1) for guess in (repaired, filled(straight)))


def measure(paths, folder):
    figures = defaultdict(list)
    for path in paths:
        began = time.process_time()
        clean = read_pose(path).landmarks
        figures["read, ms"].append(1000 * (time.process_time() - began))
        raw = as_recorded(path)
        right, left, face = (np.arange(part.start, part.stop) for part in (*HANDS, FACE))
        figures["slip, hand on hand"].extend(parted(raw, clean, right, left))
        for hand in (right, left):
            figures["slip, fingertip on face"].extend(parted(raw, clean, hand[TIPS], face))
            figures["slip, thumb on finger"].extend(parted(raw, clean, hand[4:5], hand[TIPS[1:]]))
            up = seen_in(raw[:, hand]) & (raw[:, hand[0], 1] < 1)
            bones = [bones_of(frames[up][:, hand, :2]) for frames in (raw, clean)]
            x, y = (b[..., 0] + 1j * b[..., 1] for b in bones)
            turns = abs(np.angle(y * x.conj(), deg=True))
            figures["turn of a bone, degrees"].extend(turns[abs(x) > 0.04])
        ours, straight = with_gap(path, raw, clean, folder)
        figures[f"{HIDDEN} frames hidden: ours"].extend(ours)
        figures[f"{HIDDEN} frames hidden: straight"].extend(straight)
    for name, values in figures.items():
        middle, high = np.percentile(values, [50, 95])
        print(f"  {name:34} median {middle:6.3f}  95% {high:6.3f}  n {len(values)}")


def main():
    paths = sorted((ROOT / "signs/asl-pose").glob("*.pose"))
    paths += sorted((ROOT / "signs/asl-alphabet/ase").glob("*.pose"))
    with tempfile.TemporaryDirectory() as folder:
        for name, half in (("tuned on", paths[::2]), ("held out", paths[1::2])):
            print(f"{name}: {len(half)} files; lengths in shoulder widths")
            measure(half, Path(folder))
    first, second = (read_pose(path).landmarks for path in paths[:2])
    long = np.concatenate([first] * 3)[:200]
    for name, call in (
        ("between, 8 steps", lambda: between(first[36:40], second[30:34], 8)),
        ("to_pose, 200 frames", lambda: to_pose(long)),
    ):
        seconds = np.median(timeit.repeat(call, timer=time.process_time, number=50, repeat=9)) / 50
        print(f"{name}: {1000 * seconds:.2f} ms")


if __name__ == "__main__":
    main()
