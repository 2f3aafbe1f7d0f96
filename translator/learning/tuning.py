"""Choosing a model's weights."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from translator.alignment import Progress
from translator.bleu import from_tallies, tally
from translator.languages import language_for
from translator.languages.scanning import normalise
from translator.learning.fitting import Derived
from translator.model import Model, Weights
from translator.pairs import Pair
from translator.search.beam import search
from translator.search.menu import menu
from translator.search.scoring import TERMS
from translator.search.steps import padded
from translator.stretches import MAX_STRETCH_TOKENS, whole
from translator.tagging import tag

MAX_TUNING_PAIRS = 500
_LENGTH = 0.995  # of the signers' own; BLEU is flat from there to a little shorter
_CANDIDATES = 30  # translations of each pair
_CHANGES = np.array([0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4])
_RESAMPLES = 200
_SURE = 0.95


def fit_length(model: Model, derived: Sequence[Derived], progress: Progress) -> Model:
    """The likeliest translation is short. Each sign earns what brings it to a signer's length."""
    sample = derived[:: math.ceil(len(derived) / MAX_TUNING_PAIRS)]
    menus = [offered for offered, _ in sample]
    signed = sum(len(m.options[step].glosses) for m, steps in sample for step in steps[:-1])
    reward = 0.5
    for _ in progress(range(3), "Choosing the length"):
        runs = search(menus, replace(model, weights=Weights(sign=reward)), 1)
        # A reward of 1 adds about an eighth to the length.
        reward += 7 * (_LENGTH - sum(len(best.glosses) for best, *_ in runs) / signed)
    return replace(model, weights=Weights(sign=round(min(2.0, max(-1.0, reward)), 2)))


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
        found = search(menus, model, _CANDIDATES, terms=TERMS)
    terms = padded([np.array([run.terms.sum(axis=0) for run in runs]) for runs in found])
    missing = padded([np.zeros(len(runs)) for runs in found], -np.inf)
    tallies = padded(
        [
            np.array([tally(run.glosses, reference) for run in runs])
            for runs, reference in zip(found, references, strict=True)
        ]
    )
    draws = np.random.default_rng(0).multinomial(
        len(menus), [1 / len(menus)] * len(menus), _RESAMPLES
    )

    def resampled(weights: np.ndarray) -> np.ndarray:
        best = (terms @ np.array([1, *weights]) + missing).argmax(axis=1)
        return from_tallies(draws @ tallies[np.arange(len(menus)), best])

    weights = np.array(model.weights)
    for _ in weights:
        now = resampled(weights)
        changes = [
            weights + change * axis
            for change in np.stack([_CHANGES, -_CHANGES], axis=1).ravel()
            for axis in np.eye(len(weights))
        ]
        gains = [(resampled(changed) - now, changed) for changed in changes]
        sure = [(gain.mean(), changed) for gain, changed in gains if (gain > 0).mean() >= _SURE]
        if not sure:
            break
        weights = max(sure, key=lambda candidate: candidate[0])[1]
    return replace(model, weights=Weights(*weights.round(2).tolist()))
