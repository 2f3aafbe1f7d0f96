"""A typed grammar for any speaker: ACDP proposes, Whisper's decoder disposes."""

from collections.abc import Sequence

from recognizer.alignment import IMPOSSIBLE, Alignment, align, compile_alignment
from recognizer.belief import belief, weigh
from recognizer.events import Agreed, Event, Heard, Listener
from recognizer.first_pass import FirstPass
from recognizer.grammar import Grammar
from recognizer.lattice import BEAM
from recognizer.meaning import are_opposed, loses_a_numeral
from recognizer.models.whisper import Floats, Whisper
from recognizer.presence import is_spoken, presence
from recognizer.pronunciation import Pronunciations, pronounce
from recognizer.rivals import Rival, Word, lattice_of
from recognizer.second_pass import Opinions, SecondPass, Sentence
from recognizer.sequels import Sequels
from recognizer.speech import Speech
from recognizer.typed_ear import TypedEar, hear_something, listening
from recognizer.utterances import UtteranceStream, Verdict

_PROPOSALS = 2  # of ACDP's sentences, that Whisper must give an opinion of
_BELIEVABLE = 0.5
_SOME_REGRET, _CLEAR_REGRET = 2.0, 5.0  # nats
# A lone vowel is much like a tone. Down to this presence, a fit at fewer nats a second settles it.
# Not in English, where the ear too hears "oh" in noise.
_DOUBTFUL, _UNMISTAKABLE = {"zh": -1.9}, 10.0
# Whisper favours common characters and those of its prompt, which the grammar has not asked for.
_EXPECTATION_REMOVED = {"zh": 0.5}
# Seconds of quiet that end a sentence which is whole, which could go on, and which must.
_PAUSE, _PAUSE_IF_OPEN, _PAUSE_IF_UNFINISHED = 0.28, 0.9, 1.5
_UNFINISHED = Verdict([], _PAUSE_IF_UNFINISHED)
_LONGEST = 24.0
_TAIL_CHUNKS = 3  # the voice detector has already run on for as long again
_REHEARINGS = 2.0  # seconds heard in vain at pauses, for each second of an utterance


class TypedRecognizer:
    def __init__(
        self,
        grammar: Grammar,
        language: str,
        whisper: Whisper,
        ear: TypedEar,
        second_pass: bool = True,
    ) -> None:
        """Without the `second_pass`, no speech is rejected."""
        self.grammar, self._language, self._whisper = grammar, language, whisper
        self._sayings = pronounce(grammar, language)
        self._ear = ear
        self._ways = {word: self._sayings.spell(word, self._ear) for word in grammar.lines}
        self._first = FirstPass(self._ear, grammar, self._ways)
        automaton = grammar.automaton
        self._second = SecondPass(whisper, automaton, self._sayings) if second_pass else None
        self._sequels = Sequels(automaton, self._sayings)
        self._has_parts = any(automaton.arcs[target] for target, _ in automaton.arcs[0].values())
        self._first.hear(hear_something(ear, whisper), 0.0)
        compile_alignment()

    def open_stream(self, partials: bool = True) -> Listener:
        return UtteranceStream(_Sentences(self, self._whisper), partials, self._has_parts)

    def tags(self, words: Sequence[str]) -> list[str]:
        return self.grammar.tags(words)

    def glance(self, speech: Speech, guess: Sequence[int]) -> tuple[Sentence, tuple[int, ...]]:
        if self._second is None:
            return (), ()
        return self._second.glance(self._whisper.encode(speech.samples), speech.seconds, guess)

    def hear(self, speech: Speech) -> Verdict:
        with listening(self._ear, speech.samples) as listen:
            sound = self._whisper.encode(speech.samples)
            spoken = presence(speech, self._whisper, sound)
            if spoken <= (_DOUBTFUL.get(self._language, 0) if self._second else 0):
                return Verdict([])
            costs = listen(sound)
        first = self._first.hear(costs, speech.start)
        if self._second is None:
            return Verdict([Heard(first)], _PAUSE_IF_OPEN) if first else _UNFINISHED
        proposed = first.sentences(_PROPOSALS) if first else []
        if spoken <= 0 and not any(self._is_unmistakable(words, costs) for words in proposed[:1]):
            return Verdict([])

        opinions = self._second.hear(sound, speech.seconds, proposed)
        fits = {words: self._align(words, costs) for words in opinions.sentences}
        scores = self._combine(self._second, opinions, fits)
        best = max(scores, key=scores.__getitem__, default=None)
        trust = self._trust(best, fits, opinions, costs) if best else 0.0
        if best is None or trust < _BELIEVABLE:
            return _UNFINISHED if opinions.is_unfinished else Verdict([], _PAUSE_IF_OPEN)
        if speech.word_after(speech.start + fits[best].spans[-1][1]) is not None:
            return Verdict([], _PAUSE_IF_OPEN)
        rivals = [
            Rival(
                score, [Word(w, *at, trust) for w, at in zip(words, fits[words].spans, strict=True)]
            )
            for words, score in scores.items()
        ]
        lattice = lattice_of(rivals, speech.start)
        onward = self._second.onward(opinions.sentences[best])
        likely = lattice if self._sequels.only_add(best, onward) else None
        return Verdict([Heard(lattice)], _PAUSE_IF_OPEN if onward else 0.0, Agreed(best, likely))

    def _align(self, words: Sentence, costs: Floats) -> Alignment:
        return align(self._ear, costs, [self._ways[word] for word in words])

    def _is_unmistakable(self, words: Sentence, costs: Floats) -> bool:
        fit = self._align(words, costs)
        return fit.cost < _UNMISTAKABLE * fit.seconds

    def _combine(
        self, second: SecondPass, opinions: Opinions, fits: dict[Sentence, Alignment]
    ) -> dict[Sentence, float]:
        """Scores for the sentences that could be the best."""
        scores = {
            words: opinions.sentences[words].score - self._ear.weight * fit.cost
            for words, fit in fits.items()
            if fit.cost < IMPOSSIBLE
        }
        close = [words for words in scores if scores[words] > max(scores.values()) - BEAM]
        if len(close) == 1 or not (share := _EXPECTATION_REMOVED.get(self._language)):
            return scores
        expected = zip(close, second.expectations(close), strict=True) if close else ()
        return {words: scores[words] - share * score for words, score in expected}

    def _trust(
        self, words: Sentence, fits: dict[Sentence, Alignment], opinions: Opinions, costs: Floats
    ) -> float:
        fit, regret, text = fits[words], opinions.sentences[words].regret, opinions.free_text
        free = Pronunciations([text], self._language)
        ways = list(free.spell(text, self._ear))[:1]
        free_fit = align(self._ear, costs, [ways]) if ways else fit
        free_fit = free_fit if free_fit.cost < IMPOSSIBLE else fit
        if fit.cost > min(other.cost for other in (free_fit, *fits.values())) + self._ear.decisive:
            return 0.0
        if free_fit.cost < fit.cost:
            # Both models prefer other words. However few those are, some must never be changed.
            chosen = zip(words, fit.ways, strict=True)
            held = [item for word, way in chosen for item in self._ways[word][way]]
            heard = free.readings[text][0]
            loses, invents = loses_a_numeral(held, heard), loses_a_numeral(heard, held)
            if are_opposed(held, heard) or (loses and not invents):
                return 0.0
            # A lone word has no others to vouch for it: "cheek" must not pass for "teeth".
            if self._language == "en" and len(words) == 1 and regret > _SOME_REGRET:
                return 0.0
            # Between like-sounding numerals, or a numeral and a word, Whisper may only be guessing.
            if invents and regret > (_SOME_REGRET if loses else _CLEAR_REGRET):
                return 0.0
        return belief(weigh(regret, fit, free_fit), self._language)


class _Sentences:
    longest, tail, patience, is_brisk = _LONGEST, _TAIL_CHUNKS, _PAUSE_IF_OPEN, True

    def __init__(self, recognizer: TypedRecognizer, whisper: Whisper) -> None:
        self._recognizer, self._whisper, self._guess = recognizer, whisper, tuple[int, ...]()
        self._earlier: tuple[list[Event], float] | None = None  # heard at a pause, and its time
        self._in_vain = 0.0  # seconds

    def pause(self, seconds: float) -> float:
        # Each hearing starts from the beginning, so a halting speaker is not heard at every halt.
        return _PAUSE if self._in_vain <= _REHEARINGS * seconds else _PAUSE_IF_OPEN

    def glance(self, speech: Speech) -> Sentence:
        words, self._guess = self._recognizer.glance(speech, self._guess)
        return words[:-1]  # the last may be only half said

    def hear(self, speech: Speech) -> Verdict:
        verdict, earlier = self._recognizer.hear(speech), self._earlier
        if not verdict.events and earlier:
            # The pause may have parted two sentences after all.
            rest = self._recognizer.hear(speech.between(earlier[1], speech.end))
            verdict = Verdict(earlier[0] + rest.events, rest.patience) if rest.events else verdict
        return verdict

    def is_spoken(self, speech: Speech) -> bool:
        return is_spoken(speech, self._whisper)

    def go_on(self, speech: Speech, verdict: Verdict) -> None:
        self._in_vain += speech.seconds
        if verdict.events:
            self._earlier = verdict.events, speech.end

    def cut(self, speech: Speech) -> tuple[list[Event], float]:
        self.close()
        lull = speech.quietest(speech.end - _LONGEST / 2, speech.end - 1)
        return self._recognizer.hear(speech.between(speech.start, lull)).events, lull

    def close(self) -> None:
        self._guess, self._earlier, self._in_vain = (), None, 0.0
