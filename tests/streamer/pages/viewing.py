"""A viewer's page under observation, and a room whose every message a test chooses."""

import json
import struct
from functools import cache

from playwright.sync_api import expect

from renderer.canvas import FPS, plain
from renderer.encoding import FragmentEncoder
from tests.streamer.serving import wait_for

SIGN_SECONDS = 0.3

# Notes each marked gloss with the video's time, and how colourful the picture then is.
OBSERVE = """() => {
  const video = document.querySelector("video");
  const pen = new OffscreenCanvas(32, 24).getContext("2d", { willReadFrequently: true });
  window.marked = [];
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes.filter((change) => change.oldValue === null)) {
      pen.drawImage(video, 0, 0, 32, 24);
      const pixels = pen.getImageData(0, 0, 32, 24).data;
      let skin = 0;
      for (let i = 0; i < pixels.length; i += 4) skin += pixels[i] > pixels[i + 2] + 30;
      const [time, rate] = [video.currentTime, video.playbackRate];
      marked.push({ gloss: target.textContent, time, rate, skin });
    }
  }).observe(document.querySelector("#glosses"), {
    subtree: true, attributeFilter: ["aria-current"], attributeOldValue: true,
  });
}"""
PROGRESS = """() => {
  const video = document.querySelector("video");
  const frames = video.getVideoPlaybackQuality().totalVideoFrames;
  return { ended: video.ended, time: video.currentTime, frames };
}"""


def open_page(page, url):
    page.goto(url)
    expect(page.locator("#status")).to_have_attribute("data-state", "live")
    page.evaluate(OBSERVE)


def play_to_the_end(page, viewer):
    """Wait until the page has played the last frame that the server sent."""
    viewer.until("idle")
    last = viewer.frames()[-1].time
    wait_for(lambda: (video := page.evaluate(PROGRESS))["ended"] and video["time"] > last)


def marked(page):
    return [mark["gloss"] for mark in page.evaluate("marked")]


def until_marked(page, gloss, times=1):
    wait_for(lambda: marked(page).count(gloss) >= times)


def until_at_rest(page):
    wait_for(lambda: page.evaluate(PROGRESS)["ended"])


@cache
def _video():
    encoder = FragmentEncoder()
    pictures = [plain((90, 128, 128))] * round(SIGN_SECONDS * FPS)
    return encoder.init_segment, encoder.encode(pictures, key=True)


class ScriptedRoom:
    """Stands in for the watch socket, so that minutes of signing can come in an instant."""

    def __init__(self, page, served, **about):
        self.about = served.call("GET", "about").json() | about
        self.received, self.history = [], []
        self.connections = self.sentence = self.steps = 0
        page.route("**/about", lambda route: route.fulfill(json=self.about))
        page.route_web_socket("**/watch?*", self._admit)
        self._page = page

    def open(self, url):
        open_page(self._page, url)
        return self

    def send(self, kind, /, **fields):
        self.socket.send(message := json.dumps({"type": kind, **fields}))
        if kind in ("caption", "skipped"):
            self.history.append(message)

    def caption(self, text, **fields):
        self.sentence += 1
        self.send("caption", sentence=self.sentence, text=text, final=True, **fields)

    def say(self, glosses, rest=False):
        self.caption(glosses)
        self.sign(glosses)
        if rest:
            self.send("idle")

    def sign(self, glosses, only=None, **fields):
        """One fragment for each gloss, or for `only` these indexes. A comma is a pause."""
        labels = glosses.replace(",", "").split()
        for index, word in enumerate(glosses.split()):
            if only is None or index in only:
                start = self.steps * SIGN_SECONDS
                times = {"start": start, "end": start + SIGN_SECONDS} | fields
                self.send("sign", sentence=self.sentence, index=index, labels=labels, **times)
                for _ in range(1 + word.count(",")):
                    self._send_fragment()

    def drop(self, restart=False):
        """Close the socket, and wait for the page to come back."""
        if restart:
            self.about["stream"] += "0"
            self.history, self.sentence, self.steps = [], 0, 0
        before = self.connections
        self.socket.close()
        wait_for(lambda: self._page.evaluate("1") and self.connections > before)

    def _send_fragment(self):
        fragment = bytearray(_video()[1])
        ticks = round(self.steps * SIGN_SECONDS * 90_000)
        struct.pack_into(">Q", fragment, fragment.index(b"tfdt") + 8, ticks)
        self.socket.send(bytes(fragment))
        self.steps += 1

    def _admit(self, socket):
        self.socket = socket
        socket.on_message(lambda message: self.received.append(json.loads(message)))
        for message in _video()[0], *self.history:
            socket.send(message)
        self.connections += 1
