"""The page for learners, and a live room beside them: python -m tests.benchmarks.learning

The server's CPU time is read from /proc, and so it runs on Linux.
"""

import argparse
import json
import os
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from importlib.resources import files

import numpy as np
from playwright.sync_api import sync_playwright

from streamer.lanes import NICENESS
from tests.benchmarks.serving import cpu_seconds, scratch_home, show, spoken
from tests.chromium import launch
from tests.streamer.serving import PATIENCE, Served, serve_with, wait_for

LEARNERS, REPEATS = 30, 8
LIVE_SENTENCES = 6
_SETTLING_SECONDS = 1.0  # a sentence's first fragments are sent as fast as they are drawn

# Gives the seconds to the list of translations and to the video's first frame, and its length.
_TIMING = """() => {
    const video = document.querySelector("video");
    const when = (start) => new Promise((resolve) => start(() => resolve(performance.now())));
    window.timing = Promise.all([
        when((done) => addEventListener("keydown", done, { once: true })),
        when((done) => new MutationObserver(done).observe(choices, { childList: true })),
        when((done) => (video.onplaying = () => video.requestVideoFrameCallback(done))),
    ]).then(([enter, ...later]) => [...later.map((at) => (at - enter) / 1000), video.duration]);
}"""


def sentences():
    """The built-in corpus's, each used once, so that no video comes from the cache."""
    rows = (files("translator.built_in") / "zh.tsv").read_text(encoding="utf-8").splitlines()
    texts = [row.split("\t")[0] for row in rows if "\t" in row and not row.startswith("#")]
    random.Random(0).shuffle(texts)
    return iter(texts[1:])


def post(served, path, body):
    """Lighter than `served.call`, since the learners share the machine with the server."""
    with closing(HTTPConnection("127.0.0.1", served.port, timeout=PATIENCE)) as connection:
        data = body if isinstance(body, bytes) else json.dumps(body)
        connection.request("POST", f"{served.room}/learn/{path}", data)
        reply = connection.getresponse()
        reply.read()
        assert reply.status in {200, 503}, reply.status
        return reply.status == 200


def one_learner(served, texts):
    with sync_playwright() as playwright:
        page = launch(playwright.chromium).new_page()
        page.goto(served.urls["viewer_url"] + "/learn?lang=en")
        for name, count in (("one sentence", 1), ("five sentences", 5)):
            times, cpu = [], cpu_seconds(served)
            for _ in range(REPEATS):
                page.fill("#text", "".join(next(texts) for _ in range(count)))
                page.evaluate(_TIMING)
                page.press("#text", "Enter")
                times.append(page.evaluate("window.timing"))
                page.evaluate("document.querySelector('video').pause()")
            listed, playing, lengths = zip(*times, strict=True)
            cpu = (cpu_seconds(served) - cpu) / REPEATS
            print(f"{name}: {np.mean(lengths):.1f} s of video for {cpu:.2f} s of CPU")
            show("  Enter to translations", listed)
            show("  Enter to a playing video", playing)
    times = []
    for pcm, _ in spoken("zh")[:REPEATS]:
        began = time.monotonic()
        post(served, "speech", pcm)
        times.append(time.monotonic() - began)
    show("a recording to its text", times)


def whole_class(served, name, texts):
    """All press Enter at once, and try again after a refusal as the page does."""

    def wait(text):
        while not post(served, "translations", {"text": text}):
            time.sleep(random.uniform(1, 2.5))
        listed = time.monotonic() - began
        while not post(served, "video", {"text": text}):
            time.sleep(random.uniform(1, 2.5))
        return listed, time.monotonic() - began

    began = time.monotonic()
    with ThreadPoolExecutor(LEARNERS) as pool:
        listed, filmed = zip(*pool.map(wait, texts), strict=True)
    show(f"{LEARNERS} at once, {name}: translations", listed)
    show(f"{LEARNERS} at once, {name}: video", filmed)


def live_room(served, name, requests):
    """How far fragments fall behind their pace, while each learner asks again and again."""
    stopped, answers = threading.Event(), Counter()

    def hammer():
        while requests and not stopped.is_set():
            for path, body in requests():
                answers[path, is_served := post(served, path, body)] += 1
                stopped.wait(0 if is_served else 1)

    first_signs, lateness = [], []
    with served.watch() as viewer, served.speak() as speaker, ThreadPoolExecutor(LEARNERS) as pool:
        learners = [pool.submit(hammer) for _ in range(LEARNERS)]
        time.sleep(1)
        for text in list(sentences())[-LIVE_SENTENCES:]:
            began = time.monotonic()
            speaker.send("text", text=text)
            viewer.until("sign")
            first_signs.append(time.monotonic() - began)
            lateness += _lateness(viewer)
        stopped.set()
        for learner in learners:
            learner.result()
    median, high, worst = 1000 * np.percentile(lateness, [50, 99, 100])
    print(f"live room, {name}: {dict(answers)}, load {os.getloadavg()[0]:.1f}")
    print(f"  fragments late by {median:.0f} ms, 99th {high:.0f} ms, worst {worst:.0f} ms")
    show("  typed text to its first sign", first_signs)


def _lateness(viewer):
    """Of one sentence's fragments, against the most punctual of them."""
    arrivals = []
    while isinstance(message := viewer.next(), bytes) or message["type"] != "idle":
        if isinstance(message, bytes):
            ticks = message[message.index(b"tfdt") + 8 :][:8]
            arrivals.append((int.from_bytes(ticks) / 90_000, time.monotonic()))
    offsets = [at - start for start, at in arrivals if start > arrivals[0][0] + _SETTLING_SECONDS]
    return [offset - min(offsets) for offset in offsets]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--niceness", type=int, default=NICENESS)
    parser.add_argument("--only-room", action="store_true")
    options = parser.parse_args()
    texts, recordings = sentences(), [pcm for pcm, _ in spoken("zh")]
    command = serve_with("streamer.lanes", NICENESS=options.niceness)

    def typing():
        body = {"text": next(texts)}
        return [("translations", body), ("video", body)]

    with scratch_home(), Served(program=command) as served:
        served.ready()
        wait_for(lambda: served.call("GET", "/health").json()["speech"] == "ready")
        if not options.only_room:
            one_learner(served, texts)
            whole_class(served, "one sentence", [next(texts)] * LEARNERS)
            whole_class(served, "each their own", [next(texts) for _ in range(LEARNERS)])
        live_room(served, "alone", None)
        live_room(served, "learners typing", typing)
        live_room(served, "learners speaking", lambda: [("speech", random.choice(recordings))])


if __name__ == "__main__":
    main()
