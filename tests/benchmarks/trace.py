"""Every millisecond from the end of a spoken sentence to its first frame on a viewer's screen.

docs/methods/latency.md gives the method. With no options it takes about a minute.
"""

import argparse
import json
import os
import sys
from collections import Counter
from itertools import pairwise

import numpy as np

from tests.benchmarks.latency import CASES, chosen_clips, home_and_browser, talking_to
from tests.benchmarks.probed import EVENT, HEARING, SENT, SIGNING, VOICE

WAITS = (
    "The sound fades, and the detector lets go",
    "Capture block and resampling",
    "The rest of the pause",
    "Captions, and handing between threads",
    "Socket",
    "Player",
)
ROWS = *WAITS[:2], *HEARING, WAITS[2], *reversed(SIGNING), *WAITS[3:]


def account(notes, outcome):
    """Seconds for each row. Every moment counts once, for the step at work or else the wait."""
    start = outcome.ended
    received, shown = start + outcome.sign, start + max(outcome.sign, outcome.screen)

    def spans_of(wanted):
        return [(began, end) for step, began, end in notes if step == wanted]

    decided = max(end for _, end in spans_of(EVENT) if end < received)
    voice = max(span for span in spans_of(VOICE) if span[1] < decided)
    sent = min(end for _, end in spans_of(SENT) if end > decided)
    moments = np.clip([start, *voice, decided, sent, received, shown], start, None)
    # Signs that are compiled during the pause keep nobody waiting.
    spans = [
        (step, *np.clip(span, *phase))
        for steps, phase in ((HEARING, moments[[0, 3]]), (SIGNING, moments[[3, 4]]))
        for step in steps
        for span in spans_of(step)
    ]
    spans += [(name, *wait) for name, wait in zip(WAITS, pairwise(moments), strict=True)]
    spent = Counter()
    for began, end in pairwise(sorted({moment for _, *both in spans for moment in both})):
        spent[next(step for step, first, stop in spans if first <= began < stop)] += end - began
    return spent


def trace(case, home, browser, options):
    """The accounts of the first recordings that were signed as one sentence, from rest."""
    probes, outcomes = home / f"{case}.jsonl", []
    os.environ["PROBES"] = str(probes)
    program = sys.executable, "-m", "tests.benchmarks.probed", "serve"
    with talking_to(case, home, browser, program) as (talker, _):
        for samples, _ in chosen_clips(case, options.tuning):
            outcome = talker.say(samples, push_to_talk=False)
            if outcome.screen and not outcome.is_split:
                outcomes.append(outcome)
            if len(outcomes) == options.count:
                break
    notes = list(map(json.loads, probes.read_text(encoding="utf-8").splitlines()))
    return [account(notes, outcome) for outcome in outcomes]


def main():
    usual = "en-coffee", "zh-commands", "en-sentences", "zh-sentences"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=usual)
    parser.add_argument("--count", type=int, default=3, help="sentences that a column averages")
    parser.add_argument("--tuning", action="store_true", help="use the half that is for tuning")
    parser.add_argument("--each", action="store_true", help="a column for every sentence")
    options = parser.parse_args()
    with home_and_browser() as (home, browser):
        traces = [(case, trace(case, home, browser, options)) for case in options.cases]
    if options.each:
        traces = [(case, [each]) for case, accounts in traces for each in accounts]
    table = {
        row: [1_000 * np.mean([each[row] for each in accounts]) for _, accounts in traces]
        for row in ROWS
    }
    table["**In all**"] = np.sum(list(table.values()), axis=0)
    print("| Milliseconds |", " | ".join(case for case, _ in traces), "|")
    print("|---" * (1 + len(traces)) + "|")
    for row, cells in table.items():
        print(f"| {row} |", " | ".join(f"{cell:.0f}" for cell in cells), "|")


if __name__ == "__main__":
    main()
