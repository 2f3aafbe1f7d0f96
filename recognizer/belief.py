"""How likely it is that the grammar's best sentence is what was said.

The sentence is set against Whisper's free transcript of the same sound, and the ear gives its own
opinion of the two. They mishear in different ways, so a right sentence seldom loses to both.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from recognizer.alignment import Alignment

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
# changes one word of them. The constants assume that one utterance in nine is such a near miss.
_WEIGHTS = {
    "en": (Evidence(-0.91, -0.10, -0.24, 0.0, 0.99), 7.4),
    "zh": (Evidence(-0.86, -0.86, -0.26, -0.12, 2.73), 9.5),
}


def weigh(regret: float, held: Alignment, free: Alignment) -> Evidence:
    mismatch = np.convolve(held.frame_costs - free.frame_costs, np.ones(_SYLLABLE_FRAMES)).max()
    rate = held.cost / held.seconds
    return Evidence(regret, mismatch, held.unexplained, rate, float(np.log(held.seconds)))


def belief(evidence: Evidence, language: str) -> float:
    weights, constant = _WEIGHTS[language]
    return float(expit(np.dot(evidence, weights) + constant))
