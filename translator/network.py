"""A small network that gives each option its probability of being the next sign.

Most of what it reads is counts, so it carries over to words that it has no vector for. It uses
only the arrays' own operators, so that training can differentiate this same code.
Axes are as in `search.steps`, with K features and D learned dimensions.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Layers = Mapping[str, Array]
Dropout = Callable[[Array], Array]


@dataclass(frozen=True, slots=True)
class Network:
    vocabulary: dict[str, int]  # a row of `vectors`; row 0 is for all that are too rare
    vectors: Array
    layers: dict[str, Array]


class Sentences(NamedTuple):
    token_ids: Array  # S N 4
    tokens: Array  # S N K
    option_ids: Array  # S O 1
    options: Array  # S O K
    sources: Array  # S O N: 1 at each option's first token


class Steps(NamedTuple):
    gloss_ids: Array  # S R 2: the last two signs
    progress: Array  # S R K
    latest: Array  # S R N: 1 at the token last signed
    unsigned: Array  # S R N
    moves: Array  # S R N K: of signing each token next
    transitions: Array  # S R K O: of the sign before with each option


class Encoded(NamedTuple):
    """All that does not depend on the step."""

    as_latest: Array
    as_unsigned: Array
    whole: Array
    as_next: Array
    keys: Array
    gates: Array
    own: Array
    sources: Array


def shapes(sentences: Sentences, steps: Steps, width: int) -> dict[str, tuple[int, int]]:
    square = "left here right source latest unsigned context next key state query"
    options, transitions = sentences.options.shape[2], steps.transitions.shape[2]
    return {
        **dict.fromkeys(square.split(), (width, width)),
        "token": (sentences.tokens.shape[2], width),
        "option": (options, width),
        "direct": (options, 1 + transitions),
        "own": (width, 1 + transitions),
        "gate": (width, transitions),
        "progress": (steps.progress.shape[2], width),
        "move": (steps.moves.shape[3], width),
        "choice": (width, 1),
    }


def _kept(values: Array) -> Array:
    return values


def encode(
    layers: Layers, sentences: Sentences, words: Array, glosses: Array, drop: Dropout = _kept
) -> Encoded:
    """`words` and `glosses` are the summed vectors of the tokens' and the options' ids."""
    is_token = sentences.tokens[..., :1]
    tokens = drop(words) * is_token + _dense(sentences.tokens, layers["token"])
    shift = np.eye(tokens.shape[1], k=1, dtype=np.float32)
    context = (
        _dense(shift.T @ tokens, layers["left"])
        + _dense(tokens, layers["here"])
        + _dense(shift @ tokens, layers["right"])
    )
    tokens = tokens + drop(_rectified(context))
    said = sentences.sources @ _dense(tokens, layers["source"])
    options = drop(_rectified(_dense(sentences.options, layers["option"]) + glosses + said))
    own = _dense(options, layers["own"]) + _dense(sentences.options, layers["direct"])
    own = own.swapaxes(1, 2)[:, None]
    return Encoded(
        _dense(tokens, layers["latest"]),
        _dense(tokens, layers["unsigned"]) / 3,
        _dense((tokens * is_token).sum(axis=1, keepdims=True), layers["context"]) / 6,
        _dense(tokens, layers["next"])[:, None],
        (_dense(options, layers["key"]) + glosses).swapaxes(1, 2) * 0.3,
        own[:, :, 1:],
        own[:, :, 0],
        sentences.sources.swapaxes(1, 2),
    )


def logits(
    layers: Layers, encoded: Encoded, steps: Steps, signs: Array, drop: Dropout = _kept
) -> Array:
    """S R O. `signs` is the summed vectors of the steps' gloss ids."""
    state = steps.latest @ encoded.as_latest + steps.unsigned @ encoded.as_unsigned
    state = drop(
        _rectified(state + encoded.whole + signs + _dense(steps.progress, layers["progress"]))
    )
    moves = _dense(steps.moves, layers["move"]) + _dense(state, layers["state"])[:, :, None]
    tokens = _dense(_rectified(moves + encoded.as_next), layers["choice"])[..., 0]
    gates = encoded.gates + _dense(state, layers["gate"])[..., None]
    scores: Array = (
        encoded.own
        + tokens @ encoded.sources
        + _dense(state, layers["query"]) @ encoded.keys
        + (steps.transitions * gates).sum(axis=2) * 0.3
    )
    return scores


def log_probabilities(scores: Array, possible: Array) -> Array:
    scores = np.where(possible, scores, np.float32(-1e4))
    scores -= scores.max(axis=2, keepdims=True)
    normalised: Array = scores - np.log(np.exp(scores).sum(axis=2, keepdims=True))
    return normalised


def _dense(values: Array, weights: Array) -> Array:
    """One large product, where `@` would make many small ones."""
    product: Array = values.reshape(-1, values.shape[-1]) @ weights
    return product.reshape(*values.shape[:-1], -1)


def _rectified(values: Array) -> Array:
    return values * (values > 0)
