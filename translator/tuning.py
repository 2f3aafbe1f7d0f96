"""Choosing a model's weights on development pairs."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from translator.alignment import Progress
from translator.model import Model
from translator.tokens import Glosses
from translator.training import Pair, quietly
from translator.translation import Translator

MAX_TUNING_PAIRS = 500
_CANDIDATES = [
    ("language", (0.15, 0.8)),
    ("sign", (-1.5, -0.6, 0.6)),
    ("move", (-6.0, -2.5, -1.0, -0.4, 0.4)),
    ("swap", (0.35, 1.2)),
    ("position", (0.0, 0.3)),
]


class Score(NamedTuple):
    bleu: float  # percent
    exact: float


def tune(model: Model, pairs: Sequence[Pair], progress: Progress = quietly) -> Model:
    """Try each weight at a few values in turn, and keep those that raise BLEU."""
    sample = pairs[:: math.ceil(len(pairs) / MAX_TUNING_PAIRS)]
    best = score(model, sample)
    for step in progress(range(len(_CANDIDATES)), "Choosing weights"):
        name, values = _CANDIDATES[step]
        for value in values:
            candidate = replace(model, weights=replace(model.weights, **{name: value}))
            if (result := score(candidate, sample)) > best:
                model, best = candidate, result
    return model


def score(model: Model, pairs: Sequence[Pair]) -> Score:
    translator = Translator(model)
    outputs = [tuple(translator.translate(pair.text)[0].glosses) for pair in pairs]
    references = [pair.glosses for pair in pairs]
    exact = sum(output == wanted for output, wanted in zip(outputs, references, strict=True))
    return Score(bleu(outputs, references), 100 * exact / len(pairs))


def bleu(outputs: Sequence[Glosses], references: Sequence[Glosses]) -> float:
    """Corpus BLEU-4. An order with no match counts half of one, so small sets still rank."""
    length = sum(map(len, outputs))
    logs = []
    for order in range(1, 5):
        matched = total = 0
        for output, reference in zip(outputs, references, strict=True):
            grams = _grams(output, order)
            matched += (grams & _grams(reference, order)).total()
            total += grams.total()
        if order == 1 and not matched:
            return 0.0
        if total:
            logs.append(math.log((matched or 0.5) / total))
    brevity = min(0.0, 1 - sum(map(len, references)) / length)
    return 100 * math.exp(brevity + sum(logs) / len(logs))


def _grams(glosses: Glosses, order: int) -> Counter[Glosses]:
    return Counter(glosses[at : at + order] for at in range(len(glosses) - order + 1))
