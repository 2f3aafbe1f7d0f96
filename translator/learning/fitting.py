"""Training the network to predict each next step of the pairs' derivations."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from translator.alignment import Progress
from translator.network import (
    Array,
    Network,
    Sentences,
    Steps,
    encode,
    log_probabilities,
    logits,
    shapes,
)
from translator.search.inputs import Inputs, gloss_names, token_names
from translator.search.menu import Menu
from translator.search.steps import Batch, State, padded

Derived = tuple[Menu, list[int]]

# Chosen on parts of the training sets named in docs/methods/translation-model.md.
_WIDTH = 48
_BATCH = 24
_EPOCHS = 7
_MIN_UPDATES = 200
_MAX_UPDATES = 1500  # more gain nothing
_RATE = 0.006
_DROPOUT = 0.25
_FORGETTING = 0.15  # the share of words and glosses that are shown as rare ones
_MIN_USES = 5
_DECAY = 0.05
_VECTOR_DECAY = 2


class Lesson(NamedTuple):
    sentences: Sentences
    steps: Steps
    possible: Array  # S R O
    taken: Array  # S R O: 1 at the true step, and nowhere past the end


def fit(derived: Sequence[Derived], classes: Mapping[str, str], progress: Progress) -> Network:
    random = np.random.default_rng(0)
    vocabulary = _vocabulary(derived, classes)
    by_size = sorted(derived, key=lambda pair: len(pair[0].stretch.tokens) + len(pair[1]))
    lessons = [
        lesson(by_size[start : start + _BATCH], vocabulary, classes)
        for start in progress(range(0, len(by_size), _BATCH), "Laying out the steps")
    ]
    layers = {
        name: random.uniform(-1, 1, shape).astype(np.float32) / math.sqrt(shape[0])
        for name, shape in shapes(lessons[0].sentences, lessons[0].steps, _WIDTH).items()
    }
    vectors = random.normal(0, 0.05, (len(vocabulary) + 1, _WIDTH)).astype(np.float32)
    network = Network(vocabulary, vectors, layers)
    optimisers = [_Adam(layer, _DECAY) for layer in layers.values()]
    optimisers.append(_Adam(vectors, _VECTOR_DECAY))
    epochs = max(_EPOCHS, math.ceil(_MIN_UPDATES / len(lessons)))
    order = np.concatenate([random.permutation(len(lessons)) for _ in range(epochs)])
    order = order[:_MAX_UPDATES]
    for update in progress(range(len(order)), "Training the network"):
        rate = _RATE * min((update + 1) / 30, 1 - update / len(order))
        gradients = _gradients(network, lessons[order[update]], random)
        for optimiser, gradient in zip(optimisers, gradients, strict=True):
            optimiser.update(gradient, rate, update + 1)
    for values in (vectors, *layers.values()):
        values[:] = values.astype(np.float16)  # as they will be stored
    return network


def lesson(
    derived: Sequence[Derived], vocabulary: Mapping[str, int], classes: Mapping[str, str]
) -> Lesson:
    batch = Batch([menu for menu, _ in derived])
    chosen = padded([np.array(steps) for _, steps in derived], -1)
    ends = batch.is_end.argmax(axis=1)[:, None]
    states = [batch.start()]
    for step in np.where(chosen < 0, ends, chosen).T[:-1]:
        states.append(batch.advance(states[-1], 0 * ends, step[:, None]))
    state = State(*(np.concatenate(part, axis=1) for part in zip(*states, strict=True)))
    inputs = Inputs(batch, vocabulary, classes)
    taken = chosen[..., None] == np.arange(batch.first.shape[1])
    return Lesson(inputs.sentences, inputs.steps(state), batch.possible(state), taken)


def _vocabulary(derived: Sequence[Derived], classes: Mapping[str, str]) -> dict[str, int]:
    uses: Counter[str] = Counter()
    for menu, steps in derived:
        uses.update(name for names in token_names(menu.stretch, classes) for name in names)
        uses.update(name for s in steps for g in menu.options[s].glosses for name in gloss_names(g))
    frequent = (name for name, count in uses.items() if count >= _MIN_USES)
    return {name: number for number, name in enumerate(frequent, 1)}


def _gradients(network: Network, lesson: Lesson, random: np.random.Generator) -> list[Array]:
    """Of the cross-entropy, for each layer and last for the vectors."""
    # Slow to import, and a small corpus trains without them.
    from autograd import make_vjp
    from scipy.sparse import csc_array

    sentences, steps, possible, taken = lesson
    ids = []
    for known in (sentences.token_ids, sentences.option_ids, steps.gloss_ids):
        ids.append(known * (random.random(known.shape, np.float32) > _FORGETTING))
    ids[0][..., 0] = sentences.token_ids[..., 0]  # a rare word still has its class

    def drop(values: Array) -> Array:
        kept = random.integers(256, size=values.shape, dtype=np.uint8) >= 256 * _DROPOUT
        return values * (kept * np.float32(1 / (1 - _DROPOUT)))

    def forward(parts: Any) -> Array:
        *weights, words, glosses, signs = parts
        layers = dict(zip(network.layers, weights, strict=True))
        return logits(layers, encode(layers, sentences, words, glosses, drop), steps, signs, drop)

    summed = [sum(network.vectors[some[..., k]] for k in range(some.shape[2])) for some in ids]
    backward, scores = make_vjp(forward)([*network.layers.values(), *summed])
    error = np.exp(log_probabilities(scores, possible)) * taken.any(axis=2, keepdims=True) - taken
    *of_layers, of_words, of_glosses, of_signs = backward(error)
    of_vectors = np.zeros_like(network.vectors)
    for some, gradient in zip(ids, (of_words, of_glosses, of_signs), strict=True):
        starts = np.arange(0, some.size + 1, some.shape[2])
        shape = len(network.vectors), len(starts) - 1
        uses = csc_array((np.ones(some.size, np.float32), some.ravel(), starts), shape)
        of_vectors += uses @ gradient.reshape(-1, _WIDTH)
    return [*of_layers, of_vectors]


class _Adam:
    """With decoupled weight decay (Loshchilov and Hutter 2019). It changes `values` in place."""

    def __init__(self, values: Array, decay: float) -> None:
        self._values, self._decay = values, decay
        self._mean, self._square = np.zeros_like(values), np.zeros_like(values)

    def update(self, gradient: Array, rate: float, count: int) -> None:
        # The constant keeps a rare row's mean from sinking into slow subnormal numbers.
        self._mean += 0.1 * (gradient - self._mean) + 1e-20
        self._square += 0.001 * (gradient * gradient - self._square)
        step = rate * math.sqrt(1 - 0.999**count) / (1 - 0.9**count)
        self._values *= 1 - rate * self._decay
        self._values -= step * self._mean / (np.sqrt(self._square) + 1e-6)
