"""Choosing a model's weights."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from translator.alignment import Progress
from translator.bleu import from_tallies, tally
from translator.languages import language_for
from translator.languages.scanning import normalise
from translator.learning.fitting import Derived
from translator.model import Model, Weights
from translator.pairs import Pair
from translator.search.beam import search
from translator.search.menu import Menu, menu
from translator.search.scoring import TERMS
from translator.search.steps import padded
from translator.stretches import MAX_STRETCH_TOKENS, whole
from translator.tagging import tag
from translator.tokens import Glosses

MAX_TUNING_PAIRS = 500
_FIRST_REWARD = 0.5
_STEPS = np.linspace(-0.8, 0.8, 17)
_CLOSE = 0.25  # BLEU
_FEW_CANDIDATES = 10
_CANDIDATES = 30  # translations of each pair
_CHANGES = np.array([0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4])
_RESAMPLES = 300
# Standard errors. Over a hundred changes are tried, and some will look good by chance.
_SURE = 4.0


def fit_length(model: Model, derived: Sequence[Derived], progress: Progress) -> Model:
    """The likeliest translation is too short, so each sign earns the reward that BLEU favours."""
    reward = _FIRST_REWARD
    for half in progress(range(2), "Choosing the length"):
        sample = derived[half :: max(2, len(derived) // MAX_TUNING_PAIRS)]
        references = [
            tuple(gloss for step in steps[:-1] for gloss in offered.options[step].glosses)
            for offered, steps in sample
        ]
        model = replace(model, weights=Weights(sign=reward))
        ranker = _Ranker([offered for offered, _ in sample], references, model, _FEW_CANDIDATES)
        reward += ranker.better_length(model.weights) / (1 + half / 2)
    return replace(model, weights=Weights(sign=round(reward, 2)))


def tune(model: Model, pairs: Sequence[Pair], progress: Progress) -> Model:
    """Rerank each pair's best translations, changing one weight at a time while BLEU rises.

    A change must hold up when the pairs are resampled, or a few hundred would be fitted by chance.
    """
    language = language_for(model.language)
    menus, references = [], []
    for text, glosses in pairs[:: math.ceil(len(pairs) / MAX_TUNING_PAIRS)]:
        stretch = whole(tag(normalise(text), model, language, None))
        if stretch and len(stretch.keys) <= MAX_STRETCH_TOKENS:
            menus.append(menu(stretch, model, language, bool(model.network)))
            references.append(tuple(map(language.fold, glosses)))
    if not menus:
        return model
    for _ in progress(range(1), "Choosing weights"):
        ranker = _Ranker(menus, references, model, _CANDIDATES)
    size = len(menus)
    draws = np.random.default_rng(0).multinomial(size, [1 / size] * size, _RESAMPLES)

    def resampled(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        return from_tallies(draws @ ranker.tallies(Weights(*weights)))

    weights = np.array(model.weights)
    if model.free:  # these pairs count beside those that chose the length in training
        share = size / (size + MAX_TUNING_PAIRS)
        weights[Weights._fields.index("sign")] += share * ranker.better_length(model.weights)
    for _ in weights:
        now = resampled(weights)
        changes = [
            weights + change * axis
            for change in np.stack([_CHANGES, -_CHANGES], axis=1).ravel()
            for axis in np.eye(len(weights))
        ]
        gains = [(resampled(changed) - now, changed) for changed in changes]
        sure = [
            (gain.mean(), changed) for gain, changed in gains if gain.mean() > _SURE * gain.std()
        ]
        if not sure:
            break
        weights = max(sure, key=lambda candidate: candidate[0])[1]
    return replace(model, weights=Weights(*weights.round(2).tolist()))


class _Ranker:
    """Each menu's best few translations, among which other weights can choose at once."""

    def __init__(
        self, menus: Sequence[Menu], references: Sequence[Glosses], model: Model, wanted: int
    ) -> None:
        found = search(menus, model, wanted, terms=TERMS)
        self._terms = padded([np.array([run.terms.sum(axis=0) for run in runs]) for runs in found])
        self._missing = padded([np.zeros(len(runs)) for runs in found], -np.inf)
        pairs = zip(found, references, strict=True)
        self._tallies = padded(
            [np.array([tally(r.glosses, own) for r in runs]) for runs, own in pairs]
        )

    def better_length(self, weights: Weights) -> float:
        """What to add to the reward for a sign."""
        changed = (weights._replace(sign=weights.sign + step) for step in _STEPS)
        scores = from_tallies(np.array([self.tallies(each).sum(axis=0) for each in changed]))
        # BLEU is flat and jagged near its top, so take the middle of all that come close.
        return float(np.average(_STEPS, weights=np.exp((scores - scores.max()) / _CLOSE)))

    def tallies(self, weights: Weights) -> NDArray[np.int_]:
        """For each menu, BLEU's tally of the translation that `weights` prefer."""
        best = (self._terms @ np.array([1, *weights]) + self._missing).argmax(axis=1)
        chosen: NDArray[np.int_] = self._tallies[np.arange(len(best)), best]
        return chosen
