"""From the end of speech to the first sign, through a real `handcast serve` at real-time pace.

docs/latency.md gives the method. With no options it takes under nine minutes.
"""

import argparse
import os
import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.talking import Screen, Talker
from tests.recognizer.many_speakers import clips, edits, errors, grammar_text
from tests.speech_models import CACHE
from tests.streamer.serving import Served

CASES = "en-coffee", "en-digits", "zh-digits", "zh-commands", "en-sentences", "zh-sentences"
SECONDS = {"hands-free": 46, "push-to-talk": 22}  # spent on a case, unless a count is given


def is_right(case, heard, said):
    if "sentences" in case:
        return not edits(heard, said, case[:2])[0]
    words = list(filter(str.isalnum, heard)) if case == "zh-digits" else heard.lower().split()
    return not errors(case, words, said)[0]


def chosen_clips(case, tuning):
    """Every second one, in a fixed order that mixes the speakers and the lengths."""
    half = clips(case)[0 if tuning else 1 :: 2]
    return [half[n] for n in np.random.default_rng(0).permutation(len(half))]


def serve(case, home):
    options = ["--language", case[:2], "--whisper", "small"]  # named, it is loaded before "ready"
    if "sentences" not in case:
        grammar = home / ("grammar.jsgf" if case != "zh-commands" else "phrases.txt")
        grammar.write_text(grammar_text(case), encoding="utf-8")
        options += ["--grammar", grammar]
    return Served(*options, env=os.environ | {"HANDCAST_HOME": str(home)})


def percentiles(delays):
    known = [1_000 * delay for delay in delays if delay is not None and delay > 0]
    return "{:.0f} / {:.0f}".format(*np.percentile(known, [50, 90])) if known else "-"


def measure(case, mode, talker, options):
    """Prints a row, and returns the outcomes."""
    outcomes, right, deadline = [], 0, time.monotonic() + SECONDS[mode]
    for samples, said in chosen_clips(case, options.tuning)[: options.count]:
        outcomes.append(outcome := talker.say(samples, mode == "push-to-talk"))
        right += is_right(case, outcome.text, said)
        if options.each:
            print(f"  {outcome}", flush=True)
        if not options.count and time.monotonic() > deadline:
            break
    print(
        f"| {case} | {mode} | {percentiles(each.sign for each in outcomes)} "
        f"| {percentiles(each.screen for each in outcomes)} | {right} of {len(outcomes)} "
        f"| {sum(each.sentences > 1 or (each.sign or 0) < 0 for each in outcomes)} "
        f"| {sum(each.sign is None for each in outcomes)} |",
        flush=True,
    )
    return outcomes


def run(case, home, browser, options):
    """Returns a line about the server's start."""
    clips(case)  # read before the clock starts
    began = time.monotonic()
    with serve(case, home) as server, ExitStack() as stack:
        server.ready()
        ready = time.monotonic() - began
        screen = browser and Screen(stack.enter_context(browser.new_page()), server)
        talker = stack.enter_context(Talker(server, screen))
        first, *_ = [measure(case, mode, talker, options)[0] for mode in options.modes]
        again = talker.say(chosen_clips(case, options.tuning)[0][0], "push" in options.modes[0])
    delays = (f"{1_000 * each.sign:.0f} ms" if each.sign else "no sign" for each in (first, again))
    return "{}: ready in {:.1f} s; first utterance {}, the same one later {}".format(
        case, ready, *delays
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--modes", nargs="+", choices=SECONDS, default=list(SECONDS))
    parser.add_argument("--count", type=int, help="utterances a row, however long they take")
    parser.add_argument("--tuning", action="store_true", help="use the half that is for tuning")
    parser.add_argument("--no-screen", action="store_true", help="leave Chromium out")
    parser.add_argument("--each", action="store_true", help="print every utterance")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for name in ("models", "cache"):
            (Path(folder) / name).symlink_to(CACHE / name)
        chromium = shutil.which("chromium")
        browser = (
            None if options.no_screen else playwright.chromium.launch(executable_path=chromium)
        )
        print("| Speech | Ended by | Sign, ms | Screen, ms | Right | Split | Unsigned |")
        print("|---|---|---|---|---|---|---|")
        starts = [run(case, Path(folder), browser, options) for case in options.cases]
    print("Delays are the median / the 90th percentile.", *starts, sep="\n")


if __name__ == "__main__":
    main()
