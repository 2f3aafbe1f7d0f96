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
from recognizer.sequels import Onward

Sentence = tuple[str, ...]

_WIDTH, _BEAM = 4, 6.0
_SURE = -0.4  # the log probability of a token
_PUNCTUATION = frozenset(".,?!。，？！、")
_HOPELESS = 25.0  # nats behind the free transcript
_BETTER = 1.0  # nats by which Whisper must prefer a sentence to the one that the ear likes best


class Opinion(NamedTuple):
    score: float  # a log probability
    regret: float  # the most that another token was preferred to one of the sentence's
    tokens: tuple[int, ...]  # as Whisper best likes to write it


class Opinions(NamedTuple):
    sentences: dict[Sentence, Opinion]
    free_text: str
    is_unfinished: bool  # the free transcript begins a sentence of the grammar


class SecondPass:
    def __init__(self, whisper: Whisper, automaton: Automaton, sayings: Pronunciations) -> None:
        self._whisper, self._automaton, self._sayings = whisper, automaton, sayings
        self._guide = GrammarGuide(automaton, sayings, whisper.vocabulary)
        self._prompt = grammar_prompt(whisper, automaton, sayings)
        self._guide.prepare()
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
        """`proposed` is in the ear's order. Each step of a search adds to the delay, so none looks
        for a sentence that both the ear and Whisper would rank below another."""
        tree = TokenTree(self._whisper, sound, self._prompt)
        draft = self._tokens(proposed[0]) if proposed else []
        free = self._free(tree, seconds, draft)
        text = self._whisper.vocabulary.decode(free.tokens)
        bounds = beam.Bounds(_WIDTH, _BEAM, beam.most_tokens(seconds), free.score - _HOPELESS)
        found = self._opinions(tree, self._guide, self._held(tree, free.tokens))
        is_agreed = bool(proposed) and proposed[0] in found
        is_sure = bool(found) and self._is_sure(tree, free.tokens)
        if is_agreed and is_sure:
            return Opinions(found, text, True)

        if not (is_agreed or is_sure):
            stop = [token for token in free.tokens[-1:] if self._is_punctuation(token)]
            drafted = self._held(tree, [*draft[:-1], *stop])
            drafted = [path for path in drafted if path.score > bounds.floor]
            better = bounds._replace(floor=drafted[0].score + _BETTER) if drafted else bounds
            paths, _ = beam.search(tree, self._guide, better, draft)
            found = self._opinions(tree, self._guide, drafted) | found
            found |= self._opinions(tree, self._guide, paths)
        for words in proposed:
            if words not in found:
                guide = GrammarGuide(self._only(words), self._sayings, self._whisper.vocabulary)
                paths, _ = beam.search(tree, guide, bounds._replace(width=2))
                found |= self._opinions(tree, guide, paths)
            if words in found:
                bounds = bounds._replace(floor=max(bounds.floor, found[words].score - _BEAM))
        return Opinions(found, text, self._guide.follow(free.tokens) is not None)

    def onward(self, opinion: Opinion) -> Onward:
        return self._guide.onward(opinion.tokens)

    def _held(self, tree: TokenTree, tokens: Sequence[int]) -> list[beam.Path[Held]]:
        """The path of a transcript, if it is a sentence of the grammar."""
        state, cost = self._guide.start, 0.0
        for token in tokens:
            if not (taken := self._guide.step(state, token)):
                return []
            state, cost = taken[0], cost + taken[1]
        if len(tokens) >= tree.room or (last := self._guide.finish(state)) is None:
            return []
        score = sum(tree.scores(tokens)) - cost - last
        return [beam.Path(score, tuple(tokens), tree.follow(tokens)[-1], state)]

    def _is_sure(self, tree: TokenTree, tokens: Sequence[int]) -> bool:
        scores = zip(tokens, tree.scores(tokens), strict=False)
        return all(score > _SURE or self._is_punctuation(token) for token, score in scores)

    def _is_punctuation(self, token: int) -> bool:
        piece = self._whisper.vocabulary.pieces[token]
        return piece.decode(errors="replace").strip() in _PUNCTUATION

    def _tokens(self, words: Sentence) -> list[int]:
        readings = [self._sayings.readings[word][0] for word in words]
        return self._whisper.vocabulary.encode(written(readings, self._sayings.language))

    def _free(
        self, tree: TokenTree, seconds: float, guess: Sequence[int]
    ) -> beam.Path[tuple[int, ...]]:
        longest = min(beam.most_tokens(seconds), tree.room - 1)
        bounds = beam.Bounds(1, _BEAM, longest)
        finished, furthest = beam.search(tree, beam.Unguided(tree), bounds, guess[:longest])
        return finished[0] if finished else furthest

    def _opinions(
        self, tree: TokenTree, guide: GrammarGuide, paths: list[beam.Path[Held]]
    ) -> dict[Sentence, Opinion]:
        found: dict[Sentence, Opinion] = {}
        for path in paths:
            steps = zip(tree.follow(path.tokens), tree.scores(path.tokens), strict=True)
            regret = max(float(tree.predict(node).max()) - score for node, score in steps)
            costs = guide.sentences(path.state)
            for words, cost in costs.items():
                known = found.get(words, Opinion(-np.inf, regret, path.tokens))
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
