"""The page's own delay: from a sentence's first fragment reaching Chromium to its first frame."""

import os
import tempfile

import numpy as np
from playwright.sync_api import sync_playwright

from tests.chromium import launch
from tests.streamer.pages.viewing import open_page, play_to_the_end
from tests.streamer.serving import Served

SENTENCES = 20
# A fragment that comes after `idle` opens a sentence.
TIME_FRAMES = """window.delays = [];
let isResting = true;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    let hasHeader = false;
    this.addEventListener("message", ({ data, timeStamp }) => {
      if (typeof data === "string") isResting ||= JSON.parse(data).type === "idle";
      else if (!hasHeader) hasHeader = true;
      else if (isResting) {
        const video = document.querySelector("video");
        const before = video.currentTime;
        const onFrame = (_, frame) => frame.mediaTime < before - 0.01
          ? video.requestVideoFrameCallback(onFrame)
          : delays.push(frame.expectedDisplayTime - timeStamp);
        video.requestVideoFrameCallback(onFrame);
        isResting = false;
      }
    });
  }
};"""


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        Served(env=os.environ | {"HANDCAST_HOME": home}) as served,
        served.ready().speak() as speaker,
        served.watch() as viewer,
        sync_playwright() as playwright,
    ):
        page = launch(playwright.chromium).new_page()
        page.add_init_script(TIME_FRAMES)
        open_page(page, served.urls["viewer_url"])
        for _ in range(SENTENCES):
            speaker.send("text", text="好")
            play_to_the_end(page, viewer)
        delays = page.evaluate("delays")
    median, slow = np.percentile(delays, [50, 90])
    print(f"{len(delays)} sentences: median {median:.0f} ms, 90th percentile {slow:.0f} ms")
    print(f"the page's first: {delays[0]:.0f} ms; load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
