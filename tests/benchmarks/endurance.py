"""Two hours of speech, sped up: python -m tests.benchmarks.endurance [--whisper SIZE]

Without --whisper, the recogniser is an enrolled voice.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import numpy as np

from tests.benchmarks.serving import SENTENCES, megabytes, scratch_home, spoken
from tests.streamer.classroom import Classroom
from tests.streamer.serving import RATE, Served

PARTS = 6
MARK = "。"  # captioned once all the sound before it has been heard


def enrolled(classroom):
    noise = np.random.default_rng(0)
    for words in SENTENCES:
        speech = np.frombuffer(classroom.speech(words) + bytes(2 * RATE), "<i2")
        yield (speech + noise.normal(0, 10, len(speech))).astype("<i2").tobytes()


def captions_until_the_mark(viewer):
    viewer.until("caption", text=MARK)
    captions = [each["text"] for each in viewer.events("caption", final=True)]
    viewer.received.clear()
    return captions


def measure(served, sentences, minutes):
    sizes, captions, said, began = [], [], 0, time.monotonic()
    with (
        served.watch() as viewer,
        served.speak(ping_interval=None) as speaker,
        ThreadPoolExecutor(1) as reader,
    ):
        for _ in range(PARTS):
            heard, left = reader.submit(captions_until_the_mark, viewer), minutes * 60 / PARTS
            while left > 0:
                speaker.send_speech(pcm := next(sentences))
                left, said = left - len(pcm) / 2 / RATE, said + 1
            speaker.send("end")
            speaker.send("text", text=MARK)
            captions += heard.result()
            sizes.append(f"{megabytes(served):.0f}")
    print(f"{minutes:g} minutes in {time.monotonic() - began:.0f} s; MB: {', '.join(sizes)}")
    lines = served.call("GET", "transcripts/latest.txt").text.splitlines()
    print(f"{said} sentences said, {len(captions) - PARTS} captioned", end="; ")
    print(f"the transcript {'is' if lines == captions else 'IS NOT'} exactly the captions")
    began = time.monotonic()
    cues = served.call("GET", "transcripts/latest.srt").text.count("-->")
    print(f"{cues} SRT cues in {time.monotonic() - began:.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whisper", help="take down Common Voice's Mandarin with this model")
    parser.add_argument("--minutes", type=float, default=120)
    asked = parser.parse_args()
    with scratch_home() as home:
        if asked.whisper:
            options, sentences = ["--whisper", asked.whisper], [pcm for pcm, _ in spoken("zh")]
        else:
            classroom = Classroom.build(home)
            options, sentences = classroom.options, list(enrolled(classroom))
        with Served(*options) as served:
            measure(served.ready(), cycle(sentences), asked.minutes)


if __name__ == "__main__":
    main()
