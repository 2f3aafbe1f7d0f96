"""How close a model's translations come to those of a corpus."""

from collections.abc import Sequence
from typing import NamedTuple

from translator.bleu import bleu
from translator.model import Model
from translator.pairs import Pair
from translator.translation import Translator


class Score(NamedTuple):
    bleu: float  # percent
    exact: float


def score(model: Model, pairs: Sequence[Pair]) -> Score:
    translator = Translator(model)
    outputs = [tuple(translator.translate(pair.text)[0].glosses) for pair in pairs]
    references = [pair.glosses for pair in pairs]
    exact = sum(output == wanted for output, wanted in zip(outputs, references, strict=True))
    return Score(bleu(outputs, references), 100 * exact / len(pairs))
