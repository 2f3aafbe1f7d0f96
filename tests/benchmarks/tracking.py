"""The tracker against the reference landmarks: `python -m tests.benchmarks.tracking`."""

import argparse
import time
from collections import defaultdict

import cv2
import numpy as np

from renderer.space import ELBOW, RAISED_DEPTH, WRIST
from renderer.tracking.tracks import Lost, track
from renderer.video.clips import read_pictures
from tests.renderer.reference import HANGING_BELOW, TOLERANCE, Reference, on_canvas
from tests.shared_data import shared


def measure(paths):
    rows, lost, seconds, frames = defaultdict(list), 0, 0.0, 0
    for path in paths:
        pictures = list(read_pictures(path))
        reference = Reference(path, len(pictures))
        started = time.process_time()
        tracks = track(iter(pictures))
        seconds += time.process_time() - started
        frames += len(pictures)
        if isinstance(tracks, Lost):
            lost += 1
            rows["wrist"] += list(reference.errors(np.full_like(reference.wrists, np.nan)))
            continue
        arms, signer, unit = on_canvas(tracks), tracks.signer, reference.shoulder_width
        rows["wrist"] += list(reference.errors(arms[:, :, WRIST]))
        elbows = np.linalg.norm(arms[:, :, ELBOW] - reference.elbows, axis=2) / unit
        rows["elbow"] += list(elbows[reference.raised])
        depths = tracks.arms[:, :, WRIST, 1]
        rows["false"] += list(depths[reference.depths > HANGING_BELOW] < RAISED_DEPTH)
        rows["place"].append(np.linalg.norm((signer.x, signer.y) - reference.origin) / unit)
        rows["scale"].append(signer.shoulder_width / unit - 1)
    wrists, scales = np.array(rows["wrist"]), np.array(rows["scale"])
    return {
        "clips, and those lost": f"{len(paths)}, {lost}",
        f"raised wrists within {TOLERANCE}": f"{np.mean(wrists <= TOLERANCE):.1%}",
        "median wrist and elbow error": f"{np.median(wrists):.3f}, {np.median(rows['elbow']):.3f}",
        "hanging wrists reported raised": f"{np.mean(rows['false']):.2%}",
        "signer's place, median and 95%": "{:.3f}, {:.3f}".format(
            *np.percentile(rows["place"], (50, 95))
        ),
        "signer's scale, bias and deviation": f"{scales.mean():+.1%}, {scales.std():.1%}",
        "CPU a frame": f"{seconds / frames * 1000:.1f} ms",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="every third clip, not the others")
    tuning = parser.parse_args().tuning
    cv2.setNumThreads(1)
    for clips in ("tsl-video", "asl-video"):
        paths = sorted(shared(f"signs/{clips}").glob("*.mp4"))
        print(clips)
        for name, figure in measure(paths[::3] if tuning else paths[1::3] + paths[2::3]).items():
            print(f"  {name:36} {figure}", flush=True)


if __name__ == "__main__":
    main()
