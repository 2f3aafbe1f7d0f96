"""What a viewer's events say of a signer who had to keep up with a lecture."""

from collections import Counter
from itertools import pairwise

import numpy as np

from streamer.triage import MAX_BEHIND_SECONDS

PLAYER_SECONDS = 0.15  # allowed from a fragment's turn to the screen


def with_screen_times(events):
    """A player shows a sign when it has come and all the video before it has been played."""
    origin = -np.inf
    for event in events:
        if event["type"] == "sign":
            origin = max(origin, event["received"] - event["start"])
            yield event | {"shown": origin + event["start"] + PLAYER_SECONDS}


def figures(events, ends, words):
    """`ends` has the end of each sentence's speech, and `words` its length, both by number."""
    signs = list(with_screen_times(events))
    skipped = {event["sentence"] for event in events if event["type"] == "skipped"}
    firsts = [sign for sign in signs if sign["index"] == 0]
    lasts = [sign for sign in signs if sign["index"] == len(sign["labels"]) - 1]
    signed = {sign["sentence"] for sign in lasts}
    assert signed | skipped >= ends.keys(), "a sentence was neither signed nor marked"
    first, last = (np.array([s["shown"] - ends[s["sentence"]] for s in x]) for x in (firsts, lasts))
    steps = [b["start"] - a["start"] for a, b in pairwise(signs)]
    sources = Counter(sign["source"] for sign in signs).most_common()
    return {
        "sentences signed": f"{len(signed) / len(ends):.0%} of {len(ends)}",
        "words signed": f"{sum(words[n] for n in signed) / sum(words.values()):.0%}",
        "first sign, median and worst": f"{np.median(first):.1f} s, {first.max():.1f} s",
        "begun late": int(np.sum(first > MAX_BEHIND_SECONDS)),
        "last sign": f"{np.median(last):.1f} s, {last.max():.1f} s",
        "last sign in time": f"{np.mean(last <= MAX_BEHIND_SECONDS):.0%}",
        "signs a second": f"{1 / np.mean(steps):.2f}",
        "left out": sum(len(sign.get("left_out", ())) for sign in firsts),
        "shown as": ", ".join(f"{name} {count / len(signs):.0%}" for name, count in sources),
    }


def peak_kilobits(arrivals, seconds=10):
    """The most a second over any `seconds`, from pairs of time and bytes."""
    times, sizes = np.transpose(arrivals)
    totals = np.concatenate([[0], np.cumsum(sizes)])
    within = totals[np.searchsorted(times, times + seconds, "right")] - totals[:-1]
    return within.max() * 8 / 1000 / seconds
