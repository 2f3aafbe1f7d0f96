"""The score of each possible next step. Axes are as in `steps`."""

import numpy as np

from translator.alignment import POSITIONS, position_probability
from translator.baselines.lengths import Distortion
from translator.language_model import Floats, probability
from translator.model import Model
from translator.network import Network, encode, log_probabilities, logits
from translator.search.inputs import Inputs
from translator.search.steps import Batch, State, padded

TERMS = (
    "network",
    "lexical",
    "language",
    "swap",
    "position",
    "move",
    "sign",
    "insertion",
    "familiar",
)
_STAND_IN_SHARE = 0.3


class Scorer:
    def __init__(self, batch: Batch, model: Model) -> None:
        self._batch = batch
        positions = _Positions(batch, model) if model.positions else None
        self._positions = Distortion(batch) if model.lengths else positions
        self._network = _Predictor(batch, model.network, model) if model.network else None
        pairs, each = [menu.pairs for menu in batch.menus], batch.each
        first = batch.first_gloss[:, None]
        self._bigram = np.take_along_axis(padded([p.bigram for p in pairs], 1), first, axis=2)
        adjacent = padded([p.adjacent for p in pairs])
        self._familiar = np.log1p(np.take_along_axis(adjacent, first, axis=2))
        self._unigram = padded([p.unigram for p in pairs], 1)[each, batch.first_gloss][:, None]
        self._is_known = padded([p.frequency for p in pairs])[each, batch.first_gloss][:, None] > 0
        self._lexical = padded([menu.lexical for menu in batch.menus])[:, None]
        # A unit is passed once, however many words it has, and so does its passing.
        same_unit = batch.unit[..., None] == batch.unit[:, None]
        expected = batch.expected
        share = expected / np.maximum(1, (same_unit * expected[:, None]).sum(axis=2))
        both = np.where(
            same_unit,
            expected[..., None],
            share[..., None] * (share / np.maximum(expected, 1e-3))[:, None],
        )
        passes = both * (batch.places[:, None] < batch.places)
        cover = batch.cover.swapaxes(1, 2)
        self._swaps: Floats = (passes * batch.odds) @ cover * (1 - cover)
        self._moves: Floats = passes @ cover * (1 - cover)

    def terms(self, state: State) -> Floats:
        """TERMS S R O."""
        batch, each = self._batch, self._batch.each
        unsigned = 1 - state.covered
        strongest = np.take_along_axis(state.strongest, batch.first_gloss[:, None], axis=2)
        fluency = probability(self._bigram[each, state.gloss], strongest)
        terms = np.zeros((len(TERMS), *fluency.shape), np.float32)
        if self._network:
            terms[0] = self._network.log_probabilities(state)
        terms[1] = self._lexical
        # By Bayes' rule P(word | gloss) · P(gloss | history) is this ratio times P(gloss | word).
        # In this form neither a further sign nor a rare one is a cost in itself.
        terms[2] = np.log(fluency / self._unigram) * self._is_known
        terms[3] = unsigned @ self._swaps
        if self._positions:
            terms[4] = self._positions.log_probabilities(state)
        terms[5] = unsigned @ self._moves
        terms[6] = batch.length[:, None]
        terms[7] = batch.is_insertion[:, None]
        terms[8] = self._familiar[each, state.gloss]
        return terms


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
        # Every translation signs the required words. Refunding their cost changes no ranking,
        # but keeps the beam from filling with those that put an unlikely one off.
        signed = batch.of_tokens([menu.signed for menu in batch.menus], 1)
        self._refund = (batch.cover @ (-np.log(signed)[..., None] * required)).swapaxes(1, 2)

    def log_probabilities(self, state: State) -> Floats:
        steps = self._inputs.steps(state)
        signs = self._network.vectors[steps.gloss_ids].sum(axis=2)
        scores = logits(self._network.layers, self._encoded, steps, signs)
        shares = np.exp(log_probabilities(scores, self._batch.possible(state)))
        growth = (shares @ self._stand_ins) / (shares @ self._heirs + 1e-20)
        shares *= 1 + growth @ self._heirs.swapaxes(1, 2)
        shown: Floats = np.log(shares + 1e-20) + self._refund
        return shown


class _Positions:
    """P(a_j | j) of a unit among the units, or of a word within its fragment."""

    def __init__(self, batch: Batch, model: Model) -> None:
        self._batch = batch
        self._same_unit = (batch.unit[..., None] == batch.unit[:, None]).astype(np.float32)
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
