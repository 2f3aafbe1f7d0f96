"""Says one recording at a time to a served room, at real-time pace, and times what viewers get."""

import json
import re
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_opening, uniform_filter1d
from websockets.exceptions import ConnectionClosed

import streamer
from recognizer.audio import Audio
from tests.streamer.serving import PATIENCE, RATE

_FRAME = RATE // 100  # samples
# The sound is sent as the presenter's page sends it.
_WORKLET = (Path(streamer.__file__).parent / "pages" / "pcm-worklet.js").read_text(encoding="utf-8")
_SENT_RATE = 48_000
_MESSAGE = round(_SENT_RATE * float(re.search(r"BLOCK_SECONDS = ([\d.]+)", _WORKLET)[1]))
_BELOW_PEAK_DB, _ABOVE_FLOOR_DB, _SHORTEST_FRAMES = 25, 10, 8
# All in seconds.
_LEAD_IN = 0.3
_RELEASE = 0.15  # from the end of speech to the button's release, which counts as delay
_SOONER = 0.1  # by which the browser may get a sign before this program does
_SETTLED, _UNHEARD = 1.0, 3.0  # of quiet, before the next recording


class Outcome(NamedTuple):
    ended: float  # the time at which the speech did
    sign: float | None  # seconds from then to the last sentence's first sign
    screen: float | None  # and to its first frame in the browser, if the signer was at rest
    sentences: int
    text: str

    @property
    def is_split(self):
        return self.sentences > 1 or (self.sign or 0) < 0


def speech_in(samples):
    """Its first and last sample, and the amplitude of the room, from loudness alone.

    A fading last sound or a click is left out, which can only make a delay look longer.
    """
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    levels = 10 * np.log10(uniform_filter1d(frames.var(axis=1, dtype=float), 3).clip(1e-12))
    # A tightly cut recording has no floor of its own to go by.
    floor = min(np.percentile(levels, 5), levels.max() - 30)
    loud = levels > max(levels.max() - _BELOW_PEAK_DB, floor + _ABOVE_FLOOR_DB)
    spoken = np.flatnonzero(binary_opening(loud, np.ones(_SHORTEST_FRAMES)))
    return spoken[0] * _FRAME, (spoken[-1] + 1) * _FRAME, 10 ** (floor / 20)


def in_a_room(samples):
    """The recording with the room's quiet around it, and the sample at which its speech ends."""
    first, last, room = speech_in(samples)
    quiet = np.random.default_rng(0).normal(0, room, 10 * RATE).astype(np.float32)
    start = max(0, first - round(_LEAD_IN * RATE))
    before = quiet[: round(_LEAD_IN * RATE) - (first - start)]
    return np.concatenate([before, samples[start:], quiet]), len(before) + last - start


class Screen:
    """The viewers' page, which notes when each new frame of its video is shown."""

    def __init__(self, page, server):
        self._page = page
        page.goto(server.urls["viewer_url"])
        page.wait_for_selector("video", state="attached")
        page.evaluate("""() => {
            const video = document.querySelector("video");
            let newest = -1;
            const note = (_, frame) => {
                const time = performance.timeOrigin + frame.expectedDisplayTime;
                if (frame.mediaTime > newest) window.shown.push(time);
                newest = Math.max(newest, frame.mediaTime);
                video.requestVideoFrameCallback(note);
            };
            window.shown = [];
            video.requestVideoFrameCallback(note);
        }""")
        page.wait_for_timeout(1_000)  # for its socket

    def first_frame_after(self, moment):
        shown = self._page.evaluate("() => window.shown.splice(0)")
        return next((at / 1_000 for at in shown if at / 1_000 > moment), None)


class Talker(ExitStack):
    """Each sentence is cut short by a correction once it is signed, to save waiting for it."""

    def __init__(self, server, screen):
        super().__init__()
        self._screen, self._events = screen, []
        viewer, self._speaker = map(self.enter_context, (server.watch(), server.speak()))
        self._speaker.send("audio", rate=_SENT_RATE, channels=1)
        threading.Thread(target=self._watch, args=[viewer.socket], daemon=True).start()

    def say(self, samples, push_to_talk):
        self._events.clear()
        sound, end = in_a_room(samples)
        pcm = (Audio(sound, RATE).at(_SENT_RATE).clip(-1, 1) * 32_767).astype("<i2")
        release = (end / RATE + _RELEASE) * _SENT_RATE if push_to_talk else np.inf
        began, cut = time.time(), set()
        ended = began + end / RATE
        for at in range(0, len(pcm) + PATIENCE * _SENT_RATE, _MESSAGE):
            # As from a microphone, a message leaves when its last sample has been said.
            time.sleep(max(0, began + (at + _MESSAGE) / _SENT_RATE - time.time()))
            if at < min(release, len(pcm)):
                self._speaker.socket.send(pcm[at : at + _MESSAGE].tobytes())
                if at + _MESSAGE >= release:
                    self._speaker.send("end")
            for sentence in (self._firsts("sign").keys() & self._finals().keys()) - cut:
                self._speaker.send("text", text="。", replaces=sentence)
                cut.add(sentence)
            if self._is_over(ended):
                return self._outcome(ended)
        raise TimeoutError(f"the room never came to rest: {self._events}")

    def _watch(self, socket):
        with suppress(ConnectionClosed):
            for message in socket:
                if isinstance(message, str):
                    self._events.append(json.loads(message) | {"received": time.time()})

    def _of(self, kind):
        return [event for event in list(self._events) if event["type"] == kind]

    def _firsts(self, kind):
        return {event["sentence"]: event["received"] for event in reversed(self._of(kind))}

    def _finals(self):
        captions = (each for each in self._of("caption") if each["final"])
        return {each["sentence"]: each for each in captions if not each.get("replaces")}

    def _is_resting(self, moment):
        busy, idle = ([e["received"] for e in self._of(kind)] for kind in ("sign", "idle"))
        last_sign = max((at for at in busy if at < moment), default=None)
        return last_sign is None or any(last_sign < at < moment for at in idle)

    def _is_over(self, ended):
        now, signed = time.time(), self._firsts("sign")
        done = self._firsts("rejected") | self._firsts("skipped") | signed
        closed = self._firsts("rejected").keys() | self._finals().keys()
        is_answered = max(done.values(), default=0) > ended
        return (
            now > ended + (_SETTLED if is_answered else _UNHEARD)
            and self._firsts("caption").keys() <= done.keys() & closed
            and self._is_resting(now)
        )

    def _outcome(self, ended):
        finals = self._finals()
        signed = self._firsts("sign").get(max(finals, default=None))
        shown = None
        if signed and self._screen and self._is_resting(signed):
            shown = self._screen.first_frame_after(signed - _SOONER)
        delays = (moment and float(moment - ended) for moment in (signed, shown))
        text = " ".join(each["text"] for each in finals.values())
        return Outcome(ended, *delays, len(finals), text)
