"""Whisper's decoder on one utterance: free, held to the grammar, and held to ACDP's sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recognizer import beam
from recognizer.automaton import Automaton
from recognizer.holding import GrammarGuide, Held
from recognizer.models.spectrogram import RATE
from recognizer.models.token_tree import TokenTree
from recognizer.models.whisper import Encoded, Whisper
from recognizer.prompts import grammar_prompt, written
from recognizer.pronunciation import Pronunciations

Sentence = tuple[str, ...]

_WIDTH, _BEAM = 4, 6.0
_SURE = -0.4  # the log probability of a token
_PUNCTUATION = frozenset(".,?!。，？！、")
_HOPELESS = 25.0  # nats behind the free transcript


class Opinion(NamedTuple):
    score: float  # a log probability
    regret: float  # the most that another token was preferred to one of the sentence's
    may_go_on: bool


class Opinions(NamedTuple):
    sentences: dict[Sentence, Opinion]
    free_text: str
    is_unfinished: bool  # the free transcript begins a sentence of the grammar


class SecondPass:
    def __init__(self, whisper: Whisper, automaton: Automaton, sayings: Pronunciations) -> None:
        self._whisper, self._automaton, self._sayings = whisper, automaton, sayings
        self._guide = GrammarGuide(automaton, sayings, whisper.vocabulary)
        self._prompt = grammar_prompt(whisper, automaton, sayings)
        self._hiss = whisper.encode(np.random.default_rng(0).normal(size=RATE).astype(np.float32))

    def glance(
        self, sound: Encoded, seconds: float, guess: Sequence[int]
    ) -> tuple[Sentence, tuple[int, ...]]:
        """The grammar's words so far, if Whisper hears them unforced, and its tokens."""
        tokens = self._free(TokenTree(self._whisper, sound, self._prompt), seconds, guess).tokens
        state = self._guide.follow(tokens)
        return state.parses[0].words if state else (), tokens

    def expectations(self, sentences: Sequence[Sentence]) -> list[float]:
        """The log probability that Whisper gives each one when it hears only hiss."""
        tree = TokenTree(self._whisper, self._hiss, self._prompt)
        scored = tree.score_together(map(self._tokens, sentences))
        return [sum(scores[:-2]) for scores in scored]  # without stop and end

    def hear(self, sound: Encoded, seconds: float, proposed: Sequence[Sentence]) -> Opinions:
        tree, vocabulary = TokenTree(self._whisper, sound, self._prompt), self._whisper.vocabulary
        free = self._free(tree, seconds, self._tokens(proposed[0]) if proposed else ())
        text, state = vocabulary.decode(free.tokens), self._guide.follow(free.tokens)
        if state and proposed and self._is_sure(tree, free.tokens):
            # When both passes agree without a doubt, a search would only add to the delay.
            cost = self._guide.finish(state) or 0.0
            path = beam.Path(free.score - cost, free.tokens, free.node, state)
            if proposed[0] in (found := self._opinions(tree, self._guide, [path])):
                return Opinions(found, text, True)

        bounds = beam.Bounds(_WIDTH, _BEAM, beam.most_tokens(seconds), free.score - _HOPELESS)
        found = self._opinions(tree, self._guide, beam.search(tree, self._guide, bounds)[0])
        for words in proposed:
            if words not in found:
                guide = GrammarGuide(self._only(words), self._sayings, vocabulary)
                paths, _ = beam.search(tree, guide, bounds._replace(width=2))
                found |= self._opinions(tree, guide, paths)
        return Opinions(found, text, state is not None)

    def _is_sure(self, tree: TokenTree, tokens: Sequence[int]) -> bool:
        pieces = (
            self._whisper.vocabulary.pieces[token].decode(errors="replace") for token in tokens
        )
        scores = zip(pieces, tree.scores(tokens), strict=False)
        return all(score > _SURE or piece.strip() in _PUNCTUATION for piece, score in scores)

    def _tokens(self, words: Sentence) -> list[int]:
        readings = [self._sayings.readings[word][0] for word in words]
        return self._whisper.vocabulary.encode(written(readings, self._sayings.language))

    def _free(
        self, tree: TokenTree, seconds: float, guess: Sequence[int]
    ) -> beam.Path[tuple[int, ...]]:
        longest = min(beam.most_tokens(seconds), tree.room - 1)
        tree.follow(guess[:longest])
        finished, furthest = beam.search(tree, beam.Unguided(tree), beam.Bounds(1, _BEAM, longest))
        return finished[0] if finished else furthest

    def _opinions(
        self, tree: TokenTree, guide: GrammarGuide, paths: list[beam.Path[Held]]
    ) -> dict[Sentence, Opinion]:
        found: dict[Sentence, Opinion] = {}
        for path in paths:
            steps = zip(tree.follow(path.tokens), tree.scores(path.tokens), strict=True)
            regret = max(float(tree.predict(node).max()) - score for node, score in steps)
            state = self._guide.follow(path.tokens)
            may_go_on = state is not None and any(parse.branch.onward for parse in state.parses)
            costs = guide.sentences(path.state)
            for words, cost in costs.items():
                known = found.get(words, Opinion(-np.inf, regret, may_go_on))
                score = path.score + min(costs.values()) - cost
                found[words] = known._replace(score=float(np.logaddexp(known.score, score)))
        return found

    def _only(self, words: Sentence) -> Automaton:
        """One sentence, at the costs that it has in the grammar."""
        arcs, state = list[dict[str, tuple[int, int]]](), 0
        for word in words:
            state, cost = self._automaton.arcs[state][word]
            arcs.append({word: (len(arcs) + 1, cost)})
        return Automaton([*arcs, {}], {len(arcs): self._automaton.finals[state]})
