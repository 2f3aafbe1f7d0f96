"""How likely it is that the grammar's best sentence is what was said.

The sentence is set against Whisper's free transcript of the same sound, and the ear gives its own
opinion of the two. They mishear in different ways, so a right sentence seldom loses to both.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from recognizer.alignment import Alignment
from recognizer.typed_ear import FRAME_SECONDS

_SYLLABLE_FRAMES = 15


class Evidence(NamedTuple):
    """Costs are in nats."""

    regret: float  # the most that Whisper preferred another token to one of the sentence's
    mismatch: (
        float  # how much worse than the free transcript it fits the ear, at the worst syllable
    )
    unexplained: float  # the ear's cost of the frames between its words
    cost_a_second: float  # the ear's
    log_seconds: float  # chance does not keep up a match for long


# Logistic regressions on the right sentences of every test set, against speech that lacks or
# changes one word of them. The constants assume that one utterance in six is such a near miss.
_WEIGHTS = {
    "en": (Evidence(-0.91, -0.10, -0.24, 0.0, 0.99), 7.2),
    "zh": (Evidence(-0.72, -0.72, -0.23, -0.08, 1.94), 8.0),
}


def weigh(regret: float, held: Alignment, free: Alignment) -> Evidence:
    between = np.ones(len(held.frame_costs), np.bool_)
    for start, end in held.spans:
        between[round(start / FRAME_SECONDS) : round(end / FRAME_SECONDS)] = False
    seconds = held.seconds
    mismatch = np.convolve(held.frame_costs - free.frame_costs, np.ones(_SYLLABLE_FRAMES)).max()
    unexplained = float(held.frame_costs[between].sum())
    return Evidence(regret, mismatch, unexplained, held.cost / seconds, float(np.log(seconds)))


def belief(evidence: Evidence, language: str) -> float:
    weights, constant = _WEIGHTS[language]
    return float(expit(np.dot(evidence, weights) + constant))
