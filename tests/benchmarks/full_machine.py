"""Rooms are opened until one is refused: python -m tests.benchmarks.full_machine [SECONDS]

Then all sign at once: as many as are let take down real Mandarin, and the rest get its text.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import numpy as np

from streamer.capacity import usable_cores
from tests.benchmarks.serving import cpu_seconds, megabytes, scratch_home, send_live, spoken
from tests.streamer.serving import RATE, Served, client

MARK = "。"


def present(room, sentences, until, aloud):
    """When the last of it was sent."""
    with client(room["speak_url"]) as speaker:
        if aloud:
            speaker.send("audio", rate=RATE, channels=1)
        while time.monotonic() < until:
            pcm, text = next(sentences)
            if aloud:
                send_live(speaker, pcm)
            else:
                speaker.send("text", text=text)
                time.sleep(len(pcm) / 2 / RATE)
        speaker.send("text", text=MARK)
        return time.monotonic()


def watch(room):
    """When the last caption came, and how late each sign was against the first of its run."""
    lateness, origin = [], None
    with client(room["watch_url"]) as viewer:
        while True:
            message, now = viewer.next(), time.monotonic()
            kind = isinstance(message, dict) and message["type"]
            if kind == "caption" and message["text"] == MARK:
                return now, lateness
            if kind == "sign":
                origin = now - message["start"] if origin is None else origin
                lateness.append(now - message["start"] - origin)
            origin = None if kind == "idle" else origin


def main():
    seconds, sentences = float(sys.argv[1]) if sys.argv[1:] else 60, spoken("zh")
    with scratch_home(), Served("--whisper", "small") as served:
        rooms, alone = [served.ready().urls], megabytes(served)
        while (reply := served.call("POST", "/rooms")).is_success:
            rooms.append(reply.json())
        print(f"room {len(rooms) + 1}: {reply.json()['message']}")
        cpu, until = cpu_seconds(served), time.monotonic() + seconds
        with ThreadPoolExecutor(2 * len(rooms)) as pool:
            watchers = [pool.submit(watch, room) for room in rooms]
            presenters = [
                pool.submit(present, room, islice(cycle(sentences), 6 * n, None), until, aloud)
                for n, room in enumerate(rooms)
                for aloud in [n < usable_cores()]
            ]
        for number, (watcher, presenter) in enumerate(zip(watchers, presenters, strict=True), 1):
            heard, lateness = watcher.result()
            print(
                f"room {number}: {len(lateness)} signs, the latest {1000 * np.max(lateness):.0f} ms"
                f" after its time; all heard {heard - presenter.result():.1f} s after the end"
            )
        cores = (cpu_seconds(served) - cpu) / (time.monotonic() - until + seconds)
        print(f"{cores:.2f} cores; {alone:.0f} MB with one room, {megabytes(served):.0f} with all")


if __name__ == "__main__":
    main()
