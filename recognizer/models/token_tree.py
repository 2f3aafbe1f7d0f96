"""Whisper's decoder over one sound, as a tree of the transcripts that have been tried.

A step costs little more for ten tokens than for one, since its time goes to reading weights. So
tokens wait until a prediction is asked for, and then all that wait are run together. Searches that
share a tree share its work, and a guess added beforehand is checked in one step.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from recognizer.models.whisper import Encoded, Floats, Whisper

_SMOOTH_FRAMES = 5


@dataclass(frozen=True, slots=True)
class Prompt:
    """What every transcript follows."""

    past: list[Floats]  # of the first tokens, where those were run beforehand
    tokens: list[int]
    forbidden: NDArray[np.intp]


class TokenTree:
    """A node is a number. `root` is the empty transcript."""

    def __init__(self, whisper: Whisper, sound: Encoded, prompt: Prompt) -> None:
        self._whisper, self._sound, self._prompt, self._past = whisper, sound, prompt, prompt.past
        self._before = prompt.past[0].shape[1]
        self._tokens = list(prompt.tokens)
        self._paths = [tuple(range(n + 1)) for n in range(len(self._tokens))]
        self.root = len(self._tokens) - 1
        self._children: dict[tuple[int, int], int] = {}
        self._predictions: dict[int, Floats] = {}
        self._attention: list[Floats] = []
        self.room = whisper.max_tokens - self._before - len(self._tokens)

    def child(self, node: int, token: int) -> int:
        child = self._children.setdefault((node, token), len(self._tokens))
        if child == len(self._tokens):
            self._tokens.append(token)
            self._paths.append((*self._paths[node], child))
        return child

    def follow(self, tokens: Iterable[int]) -> list[int]:
        """The nodes along a transcript, from the root."""
        nodes = [self.root]
        for token in tokens:
            nodes.append(self.child(nodes[-1], token))
        return nodes

    def has_run(self, node: int) -> bool:
        return node in self._predictions

    def predict(self, node: int) -> Floats:
        """The log probability of each token after a node. The last is the transcript's end."""
        if node not in self._predictions:
            self._run()
        return self._predictions[node]

    def scores(self, tokens: Sequence[int]) -> list[float]:
        """The log probability of each token of a transcript, and then of its end."""
        steps = zip(self.follow(tokens), [*tokens, -1], strict=True)
        return [self.predict(node).item(token) for node, token in steps]

    def score_together(self, transcripts: Iterable[Sequence[int]]) -> list[list[float]]:
        """The `scores` of each, as far as there is room for it, in one step."""
        fitting = [tokens[: self.room - 1] for tokens in transcripts]
        for tokens in fitting:
            self.follow(tokens)
        return [self.scores(tokens) for tokens in fitting]

    def attention(self, tokens: Sequence[int]) -> Floats:
        """Tokens × frames: where each token was heard, and then the end."""
        nodes = self.follow(tokens)
        self.predict(nodes[-1])
        return np.stack([self._attention[node] for node in nodes])

    def focus(self, node: int) -> int:
        """The frame to which the decoder listened most after a node."""
        self.predict(node)
        return int(self._attention[node].argmax())

    def _run(self) -> None:
        nodes = range(len(self._attention), len(self._tokens))
        sees = np.zeros((len(nodes), self._before + nodes.stop), np.bool_)
        sees[:, : self._before] = True
        for row, node in zip(sees[:, self._before :], nodes, strict=True):
            row[list(self._paths[node])] = True
        wanted = range(max(nodes.start, self.root), nodes.stop)
        logits, attention, self._past = self._whisper.decode(
            self._sound,
            self._past,
            self._tokens[nodes.start :],
            sees,
            [node - nodes.start for node in wanted],
        )
        self._attention += list(uniform_filter1d(attention.mean(axis=0), _SMOOTH_FRAMES))
        logits = logits[:, : self._whisper.vocabulary.end + 1]
        logits[:, self._prompt.forbidden] = -np.inf
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        self._predictions.update(zip(wanted, logits, strict=True))
