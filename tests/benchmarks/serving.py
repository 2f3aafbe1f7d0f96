"""`handcast serve` with an enrolled voice: python -m tests.benchmarks.serving

It reads the server's CPU time and memory from /proc, and so runs on Linux.
"""

import os
import signal
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from tests.recognizer.many_speakers import clips
from tests.speech_models import CACHE
from tests.streamer.classroom import Classroom
from tests.streamer.serving import RATE, Served

REPEATS = 5
SENTENCES = [["我", "明天", "去", "学校"], ["你", "去", "医院"], ["你", "明天", "去", "医院"]]
PIECE_BYTES = 2 * RATE // 50


@contextmanager
def scratch_home(models=True):
    """An empty home for the servers that are started meanwhile, but for the tests' models."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HANDCAST_HOME"] = folder
        for name in ("models", "cache") if models else ():
            (Path(folder) / name).symlink_to(CACHE / name)
        yield Path(folder)


def spoken(language):
    """Common Voice's sentences as PCM, each with its own silence around it, and their text."""
    return [
        ((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes(), text)
        for samples, text in clips(f"{language}-sentences")
    ]


def cpu_seconds(served):
    fields = Path(f"/proc/{served.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(served):
    pages = Path(f"/proc/{served.process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6


def show(name, seconds):
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{name:56} median {median:6.0f} ms, worst {worst:6.0f} ms", flush=True)


def start_and_stop(name, options):
    ready, cpu, stopped = [], [], []
    for _ in range(3):
        began = time.monotonic()
        with Served(*options) as served:
            served.ready()
            ready.append(time.monotonic() - began)
            cpu.append(cpu_seconds(served))
            served.stop(signal.SIGINT)
            stopped.append(time.monotonic() - began - ready[-1])
    show(f"start to ready, {name}", ready)
    show("  of CPU time", cpu)
    show("  Ctrl-C to exit", stopped)


def first_sign(viewer):
    """When the first sign and the video that holds it have both arrived."""
    viewer.until("sign")
    viewer.next()
    return time.monotonic()


def send_live(speaker, pcm):
    began = time.monotonic()
    for start in range(0, len(pcm), PIECE_BYTES):
        piece = pcm[start : start + PIECE_BYTES]
        time.sleep(max(0, began + (start + len(piece)) / 2 / RATE - time.monotonic()))
        speaker.socket.send(piece)


def delays(served, classroom):
    typed, paused, released = [], [], []
    with served.watch() as viewer, served.speak() as speaker, ThreadPoolExecutor(1) as reader:

        def time_to_sign(action, *arguments):
            sign = reader.submit(first_sign, viewer)
            began = time.monotonic()
            action(*arguments)
            delay = sign.result() - began
            # A correction with no signs puts the signer to rest without the wait.
            speaker.send("text", text="。", replaces=viewer.events("sign")[-1]["sentence"])
            viewer.until("idle")
            return delay

        speaker.send("audio", rate=RATE, channels=1)
        for repeat in range(REPEATS):
            words = SENTENCES[repeat % len(SENTENCES)]
            pcm = classroom.speech(words)
            typed.append(time_to_sign(lambda text: speaker.send("text", text=text), "".join(words)))
            send_live(speaker, pcm)
            paused.append(time_to_sign(send_live, speaker, bytes(4 * RATE)))
            send_live(speaker, pcm)
            released.append(time_to_sign(speaker.send, "end"))
    show("typed text to first sign", typed)
    show("end of speech to first sign, ended by a pause", paused)
    show("end of speech to first sign, ended by `end`", released)


def main():
    with scratch_home(models=False) as home:
        classroom = Classroom.build(home)
        start_and_stop("typed text only", [])
        start_and_stop("with voice, grammar and pack", classroom.options)
        with Served(*classroom.options) as served:
            delays(served.ready(), classroom)


if __name__ == "__main__":
    main()
