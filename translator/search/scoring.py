"""The score of each possible next step. Axes are as in `steps`."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from translator.alignment import POSITIONS, position_probability
from translator.baselines.lengths import Distortion
from translator.language_model import Floats, probability
from translator.model import Model, Weights
from translator.network import Network, encode, log_probabilities, logits
from translator.search.inputs import Inputs
from translator.search.steps import Batch, State, padded

TERMS = ("network", *Weights._fields)
_STAND_IN_SHARE = 0.3


class Scorer:
    """It computes the terms that have a weight, and those named in `also`."""

    def __init__(self, batch: Batch, model: Model, also: Collection[str]) -> None:
        self._batch = batch
        weights = zip(TERMS, (bool(model.network), *model.weights), strict=True)
        self.names = [name for name, weight in weights if weight or name in also]
        self._terms = [self._term(name, model) for name in self.names]
        # Every translation signs the required words. Refunding their cost changes no ranking,
        # but keeps the beam from filling with those that put an unlikely one off.
        signed = batch.of_tokens([menu.signed for menu in batch.menus], 1)
        costs = -np.log(signed) * batch.required * bool(model.network)
        self.refunds: Floats = (batch.cover @ costs[..., None]).swapaxes(1, 2)

    def terms(self, state: State) -> Floats:
        """S R O T, for the T terms in `names`."""
        shape = (*state.last.shape, self._batch.first.shape[1])
        terms = np.empty((len(self._terms), *shape), np.float32)
        for values, term in zip(terms, self._terms, strict=True):
            values[:] = term(state)
        return terms.transpose(1, 2, 3, 0)

    def _term(self, name: str, model: Model) -> Callable[[State], Any]:
        batch = self._batch
        if name == "network" and model.network:
            return _Predictor(batch, model.network, model).log_probabilities
        if name == "position" and model.lengths:
            return Distortion(batch).log_probabilities
        if name == "position" and model.positions:
            return _Positions(batch, model).log_probabilities
        if name == "language":
            return _Fluency(batch).gains
        if name in {"swap", "move"}:
            passed = _passing(batch, batch.odds if name == "swap" else np.float32(1))
            return lambda state: (1 - state.covered) @ passed
        if name == "familiar":
            familiar = np.log1p(_toward_options(batch, [m.pairs.adjacent for m in batch.menus]))
            return lambda state: familiar[batch.each, state.gloss]
        if name == "lexical":
            constant = padded([menu.lexical for menu in batch.menus])
        else:
            constant = {"sign": batch.length, "insertion": batch.is_insertion}.get(
                name, 0 * batch.each
            )
        return lambda _: constant[:, None]


def _toward_options(batch: Batch, squares: list[Floats], fill: float = 0) -> Floats:
    """S G O, from each menu's table of glosses by glosses."""
    return np.take_along_axis(padded(squares, fill), batch.first_gloss[:, None], axis=2)


def _passing(batch: Batch, values: Any) -> Floats:
    """S N O: the sum of `values` (S N N) for an option's passing a required token.

    Passing a unit counts once, however many words either has.
    """
    same_unit, needed = batch.same_unit, batch.required
    share = 1 / np.maximum(1, (same_unit * needed[:, None]).sum(axis=2))
    both = needed[..., None] * np.where(same_unit, 1, share[..., None] * share[:, None])
    cover = batch.cover.swapaxes(1, 2)
    passed: Floats = (both * values * (batch.places[:, None] < batch.places)) @ cover * (1 - cover)
    return passed


class _Fluency:
    """log P(gloss | history) / P(gloss), and 0 for a gloss never seen.

    By Bayes' rule P(word | gloss) · P(gloss | history) is this ratio times P(gloss | word). In
    this form neither a further sign nor a rare one is a cost in itself.
    """

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        pairs, first = [menu.pairs for menu in batch.menus], (batch.each, batch.first_gloss)
        self._bigram = _toward_options(batch, [p.bigram for p in pairs], 1)
        self._unigram = padded([p.unigram for p in pairs], 1)[first][:, None]
        self._is_known = padded([p.frequency for p in pairs])[first][:, None] > 0

    def gains(self, state: State) -> Floats:
        strongest = np.take_along_axis(state.strongest, self._batch.first_gloss[:, None], axis=2)
        fluency = probability(self._bigram[self._batch.each, state.gloss], strongest)
        gains: Floats = np.log(fluency / self._unigram) * self._is_known
        return gains


class _Predictor:
    def __init__(self, batch: Batch, network: Network, model: Model) -> None:
        self._batch, self._network = batch, network
        self._inputs = Inputs(batch, network.vocabulary, model.classes)
        sentences = self._inputs.sentences
        words, glosses = (
            network.vectors[ids].sum(axis=2) for ids in (sentences.token_ids, sentences.option_ids)
        )
        self._encoded = encode(network.layers, sentences, words, glosses)
        # A word that signers would give some sign not on offer is better shown than left out,
        # so its stand-in's probability goes to its other options.
        of_word = batch.cover * (batch.end == batch.first + 1)[..., None]
        stand_ins = of_word * batch.is_stand_in[..., None]
        self._heirs = of_word - stand_ins
        required = batch.required[..., None].astype(np.float32)
        self._stand_ins = stand_ins * np.maximum(required, _STAND_IN_SHARE).swapaxes(1, 2)

    def log_probabilities(self, state: State) -> Floats:
        steps = self._inputs.steps(state)
        signs = self._network.vectors[steps.gloss_ids].sum(axis=2)
        scores = logits(self._network.layers, self._encoded, steps, signs)
        shares = np.exp(log_probabilities(scores, self._batch.possible(state)))
        growth = (shares @ self._stand_ins) / (shares @ self._heirs + 1e-20)
        shares *= 1 + growth @ self._heirs.swapaxes(1, 2)
        shown: Floats = np.log(shares + 1e-20)
        return shown


class _Positions:
    """P(a_j | j) of a unit among the units, or of a word within its fragment."""

    def __init__(self, batch: Batch, model: Model) -> None:
        self._batch = batch
        self._same_unit = batch.same_unit.astype(np.float32)
        earlier = batch.places[:, None] < batch.places
        self._within = ((batch.required[:, None] @ (self._same_unit * earlier))[:, 0]).astype(int)
        opens = batch.required & (self._within == 0)
        self._among = (opens[:, None] @ (earlier * (1 - self._same_unit)))[:, 0].astype(int)
        places = range(max(POSITIONS, len(batch.places)))
        self._tables = np.log(
            [
                [[position_probability(table, j, i) for i in places] for j in places]
                for table in model.positions
            ],
            dtype=np.float32,
        )
        self._tables -= self._tables.diagonal(axis1=1, axis2=2)[..., None].copy()

    def log_probabilities(self, state: State) -> Floats:
        batch = self._batch
        done = (state.covered * batch.required[:, None]) @ self._same_unit
        units = np.rint((state.covered * batch.required[:, None] / done.clip(1)).sum(axis=2))
        primary = self._tables[0, self._among[:, None], units.astype(int)[..., None]]
        secondary = self._tables[1, self._within[:, None], done.astype(int)]
        scores: Floats = (primary * (done == 0) + secondary) @ batch.cover.swapaxes(1, 2)
        return scores
