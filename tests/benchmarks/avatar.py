"""The avatar's cost a frame on the shared pose files, and the wait for its first frame.

python -m tests.benchmarks.avatar
"""

import os
import subprocess
import sys
import tempfile
import time

import cv2
import numpy as np

from renderer.avatar.figure import draw
from renderer.poses.reading import read_pose
from renderer.poses.skeleton import WRISTS
from renderer.space import RAISED_DEPTH
from tests.shared_data import ROOT

FIRST_FRAME = """
import time, cv2, renderer.poses.rest as rest
start = time.process_time()
from renderer.avatar.figure import draw
draw(rest.REST)
print(time.process_time() - start)
"""


def milliseconds(landmarks):
    start = time.process_time()
    draw(landmarks)
    return (time.process_time() - start) * 1000


def measure_frames():
    paths = sorted((ROOT / "signs/asl-pose").glob("*.pose"))
    frames = np.concatenate([read_pose(path).landmarks[::6] for path in paths])
    raised = (frames[:, WRISTS, 1] < RAISED_DEPTH).sum(axis=1)
    draw(frames[0])
    for count, name in enumerate(("at rest", "one hand up", "both hands up")):
        costs = [milliseconds(frame) for frame in frames[raised == count]]
        print(
            f"{name}: {np.mean(costs):.2f} CPU ms a frame, median {np.median(costs):.2f}, "
            f"95th percentile {np.percentile(costs, 95):.2f} ({len(costs)} frames)"
        )


def measure_first_frame():
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache, "OPENBLAS_NUM_THREADS": "1"}
        for name in ("after installing", "in each later process"):
            seconds = subprocess.check_output([sys.executable, "-c", FIRST_FRAME], env=environment)
            print(f"first frame {name}: {float(seconds):.2f} CPU s")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    measure_frames()
    measure_first_frame()
