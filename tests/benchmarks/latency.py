"""From the end of speech to the first sign, through a real `handcast serve` at real-time pace.

docs/methods/latency.md gives the method. With no options it takes under three minutes.
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.talking import Screen, Talker
from tests.chromium import launch
from tests.recognizer.many_speakers import clips, edits, errors, grammar_text
from tests.speech_models import CACHE
from tests.streamer.serving import SERVE, Served

CASES = "en-coffee", "en-digits", "zh-digits", "zh-commands", "en-sentences", "zh-sentences"
MODES = "hands-free", "push-to-talk"
_SECONDS_A_ROW = 19  # unless a count is given


def is_right(case, heard, said):
    if "sentences" in case:
        return not edits(heard, said, case[:2])[0]
    words = list(filter(str.isalnum, heard)) if case == "zh-digits" else heard.lower().split()
    return not errors(case, words, said)[0]


def chosen_clips(case, tuning):
    """Every second one, in a fixed order that mixes the speakers and the lengths."""
    half = clips(case)[0 if tuning else 1 :: 2]
    return [half[n] for n in np.random.default_rng(0).permutation(len(half))]


@contextmanager
def home_and_browser(has_screen=True):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for name in ("models", "cache"):
            (Path(folder) / name).symlink_to(CACHE / name)
        yield Path(folder), has_screen and launch(playwright.chromium)


@contextmanager
def talking_to(case, home, browser, program=SERVE):
    """Also gives the seconds that the server took to be ready."""
    options = ["--language", case[:2], "--whisper", "small"]  # named, it is loaded before "ready"
    if "sentences" not in case:
        grammar = home / ("grammar.jsgf" if case != "zh-commands" else "phrases.txt")
        grammar.write_text(grammar_text(case), encoding="utf-8")
        options += ["--grammar", grammar]
    began, env = time.monotonic(), os.environ | {"HANDCAST_HOME": str(home)}
    with Served(*options, env=env, program=program) as server, ExitStack() as stack:
        server.ready()
        ready = time.monotonic() - began
        screen = browser and Screen(stack.enter_context(browser.new_page()), server)
        yield stack.enter_context(Talker(server, screen)), ready


def percentiles(delays):
    known = [1_000 * delay for delay in delays if delay is not None and delay > 0]
    return "{:.0f} / {:.0f}".format(*np.percentile(known, [50, 90])) if known else "-"


def print_row(speech, mode, results):
    outcomes, right = zip(*results, strict=True)
    print(
        f"| {speech} | {mode} | {percentiles(each.sign for each in outcomes)} "
        f"| {percentiles(each.screen for each in outcomes)} | {sum(right)} of {len(outcomes)} "
        f"| {sum(each.is_split for each in outcomes)} "
        f"| {sum(each.sign is None for each in outcomes)} |",
        flush=True,
    )


def measure(case, mode, talker, options):
    """Each outcome, and whether its caption was right."""
    results, deadline = [], time.monotonic() + _SECONDS_A_ROW
    for samples, said in chosen_clips(case, options.tuning)[: options.count]:
        outcome = talker.say(samples, mode == "push-to-talk")
        results.append((outcome, is_right(case, outcome.text, said)))
        if options.each:
            print(f"  {outcome}", flush=True)
        if not options.count and time.monotonic() > deadline:
            break
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES[:1])
    parser.add_argument("--count", type=int, help="utterances a row, however long they take")
    parser.add_argument("--tuning", action="store_true", help="use the half that is for tuning")
    parser.add_argument("--no-screen", action="store_true", help="leave Chromium out")
    parser.add_argument("--each", action="store_true", help="print every utterance")
    options, pooled, starts = parser.parse_args(), defaultdict(list), []
    print("| Speech | Ended by | Sign, ms | Screen, ms | Right | Split | Unsigned |")
    print("|---|---|---|---|---|---|---|")
    with home_and_browser(not options.no_screen) as (home, browser):
        for case in options.cases:
            kind = "**All dictation**" if "sentences" in case else "**All grammars**"
            with talking_to(case, home, browser) as (talker, ready):
                starts.append(f"{case} {ready:.1f} s")
                for mode in options.modes:
                    print_row(case, mode, results := measure(case, mode, talker, options))
                    pooled[kind, mode] += results
    for (kind, mode), results in pooled.items():
        print_row(kind, mode, results)
    print("\nDelays are the median / the 90th percentile. Ready in:", ", ".join(starts))


if __name__ == "__main__":
    main()
