"""How close a model's translations come to those of a corpus."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from translator.alignment import Progress
from translator.baselines import train_by
from translator.bleu import ORDERS, bleu
from translator.errors import TranslatorError
from translator.languages import language_for
from translator.languages.scanning import is_unspaced, normalise
from translator.model import Method, Model
from translator.pairs import Pair
from translator.tokens import Glosses
from translator.translation import Translator

TOP = 5
FOLDS = 10

Ranking = list[Glosses]  # one text's translations, best first


class Score(NamedTuple):
    bleu: float  # percent
    exact: float


class Evaluation(NamedTuple):
    bleu: float  # percent
    top: list[float]  # the percentage of pairs whose glosses are among the first 1 to TOP


def score(model: Model, pairs: Sequence[Pair]) -> Score:
    found = Translator(model).translate_each([pair.text for pair in pairs])
    outputs = [tuple(best.glosses) for (best,) in found]
    references = [pair.glosses for pair in pairs]
    exact = sum(output == wanted for output, wanted in zip(outputs, references, strict=True))
    return Score(bleu(outputs, references), 100 * exact / len(pairs))


def evaluate(model: Model, pairs: Sequence[Pair], progress: Progress) -> Evaluation:
    return _measured(_rankings(model, pairs, progress), pairs)


def cross_validate(
    method: Method, pairs: Sequence[Pair], code: str, folds: Sequence[int], progress: Progress
) -> Evaluation:
    """Each pair is translated by a model of the other folds, and all are scored together."""
    rankings: dict[int, Ranking] = {}
    count = max(folds) + 1
    for fold in range(count):
        shown = _titled(progress, f"{method}, fold {fold + 1} of {count}")
        others = [pair for pair, own in zip(pairs, folds, strict=True) if own != fold]
        model = train_by(method, others, code, shown)
        held_out = [number for number, own in enumerate(folds) if own == fold]
        found = _rankings(model, [pairs[number] for number in held_out], shown)
        rankings.update(zip(held_out, found, strict=True))
    return _measured([rankings[number] for number in range(len(pairs))], pairs)


def check_script(pairs: Sequence[Pair], code: str) -> None:
    """Mandarin read as English, or the reverse, would give figures that mean nothing."""
    language = language_for(code)
    in_han = [any(map(is_unspaced, pair.text)) for pair in pairs]
    if language.tagged and (all(in_han) if language.separator else not any(in_han)):
        raise TranslatorError(f"no text seems to be in the language {code!r}; check --language")


def sentence_numbers(pairs: Sequence[Pair], code: str) -> list[int]:
    """From 0, shuffled by a hash. Texts that differ in case, script or punctuation share one."""
    fold = language_for(code).fold
    digests = [
        hashlib.sha256("".join(filter(str.isalnum, fold(normalise(pair.text)))).encode()).digest()
        for pair in pairs
    ]
    numbers = {digest: number for number, digest in enumerate(sorted(set(digests)))}
    return [numbers[digest] for digest in digests]


def assign_folds(sentences: Sequence[int], count: int) -> list[int]:
    """The fold of each pair, from its `sentence_numbers`."""
    if count > (different := max(sentences) + 1):
        raise TranslatorError(
            f"{count} folds need at least {count} different sentences, not {different}"
        )
    return [number % count for number in sentences]


def _rankings(model: Model, pairs: Sequence[Pair], progress: Progress) -> list[Ranking]:
    translator, texts = Translator(model), [pair.text for pair in pairs]
    # Asking for more widens the search, which may then find another best than users are shown.
    best, more = (translator.translate_each(texts, top=top) for top in (1, TOP))
    return [
        list(dict.fromkeys(tuple(utterance.glosses) for utterance in next(best) + next(more)))
        for _ in progress(range(len(pairs)), "Translating")
    ]


def _measured(rankings: Sequence[Ranking], pairs: Sequence[Pair]) -> Evaluation:
    outputs, references = [ranking[0] for ranking in rankings], [pair.glosses for pair in pairs]
    found = list(zip(references, rankings, strict=True))
    hits = [sum(wanted in ranking[:n] for wanted, ranking in found) for n in range(1, TOP + 1)]
    has_all_orders = max(map(len, outputs)) >= ORDERS[-1]  # or sacrebleu gives 0
    return Evaluation(
        bleu(outputs, references) if has_all_orders else 0.0, [100 * n / len(pairs) for n in hits]
    )


def _titled(progress: Progress, title: str) -> Progress:
    return lambda rounds, description: progress(rounds, f"{title}: {description}")
