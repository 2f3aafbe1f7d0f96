"""Whisper's transcript of one window of free speech, with nothing left out.

When another person starts to speak, Whisper often stops, or begins only there. Its attention shows
which speech it passed over, and that is then heard on its own.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recognizer import beam
from recognizer.alignment import align, compile_alignment
from recognizer.meaning import negations, numerals
from recognizer.models.token_tree import Prompt, TokenTree
from recognizer.models.whisper import Encoded, Floats, Whisper
from recognizer.presence import presence
from recognizer.prompts import dictation_prompt, terms_prompt
from recognizer.pronunciation import ways_to_say
from recognizer.questions import punctuate
from recognizer.rivals import Rival, Word
from recognizer.speech import Speech
from recognizer.spelling import spelling
from recognizer.splicing import Sentence, Splicer
from recognizer.transcript import Span, attended_spans, is_invented, letters_of, words_of
from recognizer.typed_ear import TypedEar, hear_something, listening
from recognizer.writing import join_words, traditional

_WIDTH, _BEAM, _REWARD = 4, 4.0, 0.25
_EAR_WEIGHTS = {"en": 0.06}  # in Mandarin, where the ear is Whisper's own, it adds nothing
# Seconds of speech that count as passed over: before a transcript, within it and after it.
_MISSED_BEFORE, _MISSED_WITHIN, _MISSED_AFTER = 0.5, 1.0, 0.35
_BREAK = 0.25  # of quiet, after which a transcript might as well be beginning
_SAME_EXTENT = 0.4
# Nats a word, times the probability of no speech. Set between real sentences and mixtures of them.
_MAX_DOUBT, _MAX_DOUBT_OF_A_WORD, _ONE_WORD = 0.35, 1.0, 0.8
# Whisper spreads its probability over ways to write a word, so it is right more often than it says.
_SELF_DOUBT = 0.25


class Carried(NamedTuple):
    """The last words before a cut. The next window starts with their sound and their tokens, so
    that Whisper itself finds where to go on, and no word is lost or doubled."""

    tokens: tuple[int, ...] = ()
    until: float = -math.inf  # seconds of the stream


NOTHING_CARRIED = Carried()


class Passage(NamedTuple):
    speech: Speech
    rivals: list[Rival]  # best first, in the stream's time; none if it could not be made out
    tokens: tuple[int, ...] = ()  # of the best


class _Draft(NamedTuple):
    rival: Rival
    tokens: tuple[int, ...]
    spans: list[Span]


class Transcriber:
    def __init__(
        self,
        language: str,
        whisper: Whisper,
        ear: TypedEar | None,
        splicer: Splicer | None,
        asks: Callable[[str], bool] | None,
    ) -> None:
        self._language, self._whisper, self._splicer, self._asks = language, whisper, splicer, asks
        self._ear = ear
        self._prompt = dictation_prompt(whisper, language)

    def prepare(self) -> None:
        """Loads what the first clause would otherwise wait for."""
        compile_alignment()
        if self._ear:
            hear_something(self._ear, self._whisper)
        self._written("準備好了 准备好了" if self._language == "zh" else "It is ready", self._asks)

    def passages(
        self, speech: Speech, carried: Carried, guess: Sequence[int] | None = None
    ) -> list[Passage]:
        """Given a `guess` at the first one's tokens, even an empty one, it is only a quick look."""
        ear, costs = self._ear if guess is None else None, None
        with listening(ear, speech.samples) if ear else nullcontext() as listen:
            sound = self._whisper.encode(speech.samples, carefully=guess is None)
            if presence(speech, self._whisper, sound) <= 0:
                return []
            drafts = self._drafts(speech, sound, carried, guess)
            if ear and listen:
                costs = listen(sound)
                drafts = self._with_opinion(ear, drafts, costs)

        def again(start: float, end: float, before: Carried = NOTHING_CARRIED) -> list[Passage]:
            part = speech.between(start, end)
            if part.voiced_chunks == speech.voiced_chunks and before.tokens == carried.tokens:
                return []  # it would go round for ever
            return self.passages(part, before, None if guess is None else ())

        if not (drafts and self._is_intelligible(drafts[0], speech, sound)):
            if carried.tokens:
                return again(speech.edge_before(carried.until), speech.end)
            return [Passage(speech, [])] if speech.is_certain else []

        spans, start = drafts[0].spans, max(speech.start, carried.until)
        for (_, end), (onward, _) in pairwise(spans[:-1]):
            missed = speech.spoken(end, onward)
            limit = _MISSED_BEFORE if onward - end - missed > _BREAK else _MISSED_WITHIN
            if missed > limit and speech.spoken(onward, speech.end):
                # The first token is often placed where the speech begins, not where it was said.
                edge = speech.quietest(max(end, onward - _MISSED_WITHIN), onward)
                return again(speech.start, edge, carried) + again(edge, speech.end)
        before, after = [], []
        if speech.spoken(start, spans[0][0]) > _MISSED_BEFORE:
            before = again(start, speech.edge_before(spans[0][0]))
        said = Carried((), drafts[0].rival.words[-1].end)
        if speech.spoken(spans[-1][1], speech.end) > _MISSED_AFTER:
            after = again(speech.quietest(spans[-2][1], spans[-1][1]), speech.end, said)
        elif guess is None and (late := speech.word_after(said.until)) is not None:
            after = list(map(_if_weighty, again(speech.edge_before(late), speech.end, said)))

        rivals = [draft.rival for draft in drafts if _is_as_long(draft, drafts[0])]
        if self._splicer and costs is not None:
            rivals = self._splicer.splice(
                rivals, costs, speech.start, partial(self._score, sound, carried)
            )
        return [*before, Passage(speech, rivals, drafts[0].tokens), *after]

    def encode(self, words: Sequence[Word]) -> list[int]:
        text = join_words([word.text for word in words])
        return self._whisper.vocabulary.encode(text if self._language == "zh" else f" {text}")

    def _with_opinion(self, ear: TypedEar, drafts: list[_Draft], costs: Floats) -> list[_Draft]:
        if len(drafts) < 2 or not (weight := _EAR_WEIGHTS.get(self._language)):
            return drafts
        weighed = []
        for draft in drafts:
            score, words = draft.rival
            spelled = (ways_to_say(word.text, self._language, ear) for word in words)
            cost = align(ear, costs, list(filter(None, spelled))).cost
            weighed.append(draft._replace(rival=Rival(score - weight * cost, words)))
        return sorted(weighed, key=lambda draft: -draft.rival.score)

    def _is_intelligible(self, draft: _Draft, speech: Speech, sound: Encoded) -> bool:
        """In a room full of talk, Whisper doubts both its words and that anybody spoke."""
        if not draft.rival.words:
            return False
        doubt = -np.mean(np.log([word.trust for word in draft.rival.words])) / _SELF_DOUBT
        start, end = speech.voiced_span()
        limit = _MAX_DOUBT_OF_A_WORD if end - start < _ONE_WORD else _MAX_DOUBT
        return bool(doubt < limit or doubt * self._whisper.no_speech(sound) < limit)

    def _drafts(
        self, speech: Speech, sound: Encoded, carried: Carried, guess: Sequence[int] | None
    ) -> list[_Draft]:
        tree, vocabulary = self._tree(sound, self._prompt, carried), self._whisper.vocabulary
        bounds = beam.Bounds(
            _WIDTH if guess is None else 1, _BEAM, beam.most_tokens(speech.seconds)
        )
        guide = beam.Unguided(tree, _REWARD, bool(carried.tokens))
        paths, _ = beam.search(tree, guide, bounds, guess or ())
        after, drafts = max(0.0, carried.until - speech.start - 0.1), []
        for path in paths:
            asks = self._asks if guess is None else None
            text = self._written(vocabulary.decode(path.tokens), asks)
            attended = attended_spans(tree, path.tokens, after)
            if is_invented(tree, path.tokens, attended):
                continue
            times = np.maximum(speech.start + np.array(attended), carried.until)
            spans = [(start, end) for start, end in times.tolist()]
            letters = letters_of(vocabulary, path.tokens, spans, tree.scores(path.tokens))
            drafts.append(
                _Draft(Rival(path.score, words_of(text, letters, _trust)), path.tokens, spans)
            )
        return drafts

    def _written(self, text: str, asks: Callable[[str], bool] | None) -> str:
        text = traditional(text) if self._language == "zh" else text
        return punctuate(text, self._language, asks)

    def _score(
        self, sound: Encoded, carried: Carried, terms: Sequence[str], sentences: Sequence[Sentence]
    ) -> list[float]:
        prompt = terms_prompt(self._whisper, self._language, terms, self._prompt)
        tree = self._tree(sound, prompt, carried)
        return [sum(scores) for scores in tree.score_together(map(self.encode, sentences))]

    def _tree(self, sound: Encoded, prompt: Prompt, carried: Carried) -> TokenTree:
        tokens = [*prompt.tokens, *carried.tokens]
        return TokenTree(self._whisper, sound, replace(prompt, tokens=tokens))


def _if_weighty(passage: Passage) -> Passage:
    """Of a short sound alone Whisper readily makes "Thanks", but seldom a negation or a number."""
    items = [item for best in passage.rivals[:1] for w in best.words for item in spelling(w.text)]
    is_weighty = negations(items) or numerals(items) or any(map(str.isdigit, items))
    return passage if is_weighty else Passage(passage.speech, [])


def _is_as_long(draft: _Draft, best: _Draft) -> bool:
    """A rival that covers other speech would lose words, or double those of the next passage."""
    if not draft.rival.words:
        return False
    ends = zip(draft.spans[0] + draft.spans[-2], best.spans[0] + best.spans[-2], strict=True)
    return all(abs(one - other) < _SAME_EXTENT for one, other in ends)


def _trust(log_probability: float) -> float:
    return math.exp(_SELF_DOUBT * log_probability)
