"""Delays and memory of `handcast serve`: python -m tests.benchmarks.serving [MINUTES]

It reads the server's CPU time and memory from /proc, and so runs on Linux.
"""

import os
import signal
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from tests.streamer.classroom import Classroom
from tests.streamer.serving import RATE, Served

REPEATS = 5
SENTENCES = [["我", "明天", "去", "学校"], ["你", "去", "医院"], ["你", "明天", "去", "医院"]]
TRADITIONAL = str.maketrans("学医", "學醫")
PIECE_BYTES = 2 * RATE // 50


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


def long_stream(served, classroom, minutes):
    pcm = b"".join(classroom.speech(words) + bytes(2 * RATE) for words in SENTENCES)
    speech = np.frombuffer(pcm, "<i2")
    pcm = (speech + np.random.default_rng(0).normal(0, 10, len(speech))).astype("<i2").tobytes()
    said = {"".join(words).translate(TRADITIONAL) for words in SENTENCES}
    rounds = round(minutes * 60 / 6 / (len(speech) / RATE))
    cpu, sizes, right = cpu_seconds(served), [], 0
    with served.watch() as viewer, served.speak() as speaker:
        for _ in range(6):
            for _ in range(rounds):
                speaker.send_speech(pcm, piece=5 * PIECE_BYTES)
            speaker.send("text", text="。")  # captioned once all the audio before it is heard
            viewer.until("caption", text="。")
            right += sum(each["text"] in said for each in viewer.events("caption", final=True))
            viewer.received.clear()
            sizes.append(f"{megabytes(served):.0f}")
    print(f"MB after each sixth of {minutes:g} minutes of speech: {', '.join(sizes)}")
    sent = 6 * rounds * len(SENTENCES)
    print(f"  {right} of {sent} captions right, {cpu_seconds(served) - cpu:.0f} s of CPU time")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HANDCAST_HOME"] = folder
        classroom = Classroom.build(Path(folder))
        start_and_stop("typed text only", [])
        start_and_stop("with voice, grammar and pack", classroom.options)
        with Served(*classroom.options) as served:
            delays(served.ready(), classroom)
            long_stream(served, classroom, float(sys.argv[1]) if sys.argv[1:] else 120)


if __name__ == "__main__":
    main()
