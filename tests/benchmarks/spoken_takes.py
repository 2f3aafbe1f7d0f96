"""Voices enrolled through the studio: `python -m tests.benchmarks.spoken_takes`.

Six speakers each enrol the ten digits from takes 4 to 6, with clicks and noise as a browser records
them. They then say strings of their takes 7 to 9, on which nothing was tuned, with no pauses.
"""

import os
import tempfile
from itertools import product
from statistics import median
from time import perf_counter

import numpy as np

from tests.recognizer.browser_takes import browser_take, in_a_room, pcm_of
from tests.recognizer.recordings import RATE, SPEAKERS, digit_takes, strings, word_errors
from tests.streamer.serving import Served

STRINGS = 20  # a speaker


def measure(served, language, speaker, count, decibels):
    """Words said, errors, words in rejected strings, refused takes, and each take's seconds."""
    rng, waits, refused = np.random.default_rng(0), [], 0
    served.call("POST", "studio/languages", json={"language": language})
    served.call("PATCH", "settings", json={"language": language})
    address = f"studio/{language}/speech"
    for take in digit_takes(speaker, range(4, 4 + count)):
        pcm, began = browser_take(take.samples, rng, decibels), perf_counter()
        reply = served.call("POST", address, params={"text": take.text, "rate": RATE}, content=pcm)
        waits.append(perf_counter() - began)
        refused += not reply.is_success
    totals = np.array([0, 0, 0, refused])
    for said, audio in strings(digit_takes(speaker, range(7, 10)), STRINGS):
        pcm = pcm_of(in_a_room(audio.samples, rng, decibels))
        heard = served.call("POST", f"{address}/trial?rate={RATE}", content=pcm).json()["text"]
        totals += len(said), word_errors(said, heard.split()), 0 if heard else len(said), 0
    return totals, waits


def main():
    print("takes a word | noise | words | right | in rejected strings | takes refused | live after")
    codes = ("q" + "".join(letters) for letters in product("abcdef", repeat=2))
    with (
        tempfile.TemporaryDirectory() as home,
        Served(env=os.environ | {"HANDCAST_HOME": home}) as served,
    ):
        served.ready()
        for decibels, count in product((30, 20), (1, 3)):
            results = [measure(served, next(codes), each, count, decibels) for each in SPEAKERS]
            words, errors, rejected, refused = sum(totals for totals, _ in results)
            wait = median(wait for _, waits in results for wait in waits)
            shares = f"{1 - errors / words:.1%} | {rejected / words:.1%}"
            print(f"{count} | {decibels} dB | {words} | {shares} | {refused} | {wait:.2f} s")


if __name__ == "__main__":
    main()
