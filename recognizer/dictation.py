"""Free speech, clause by clause, with captions while the speaker goes on."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import rjieba

from recognizer.alignment import compile_alignment
from recognizer.errors import RecognizerError
from recognizer.events import Event, Heard, Listener
from recognizer.glossary import Glossary, Term
from recognizer.meaning import is_numeral, negations
from recognizer.models.whisper import Whisper
from recognizer.rivals import Rival, Word, lattice_of
from recognizer.speech import Speech
from recognizer.spelling import simplified, spelling
from recognizer.splicing import Splicer
from recognizer.transcriber import NOTHING_CARRIED, Carried, Passage, Transcriber
from recognizer.typed_ear import TypedEar
from recognizer.utterances import UtteranceStream, Verdict

# All in seconds.
# A clause is heard early in a pause, and stands if the pause goes on while that is done.
_PAUSE, _PATIENCE, _PAUSE_IF_UNFINISHED = 0.45, 0.7, 1.0
_SHORT_PAUSE, _LONG_CLAUSE = 0.3, 7.0
_LONGEST, _LONGEST_GLANCE = 10.0, 4.5
_UNSETTLED = 1.2  # at the end of a window, where words may still change
_OVERLAP = 1.0  # before a cut, that is heard again
_HALF_SAID = 0.2  # a word that begins this near the end of a glance is not shown
_WORTH_SHOWING = 0.84  # the trust that the last word of a glance needs
_STOPS = ".?!。？！"


class Dictation:
    def __init__(
        self,
        language: str,
        whisper: Whisper,
        ear: TypedEar | None = None,
        terms: Sequence[Term] = (),
        asks: Callable[[str], bool] | None = None,
    ) -> None:
        """The `ear` gives a second opinion, and `terms` need one. `asks` tells a question by its
        form, where Whisper wrote no question mark."""
        if terms and not ear:
            raise RecognizerError(f"a glossary cannot be heard in {language!r}")
        splicer = Splicer(Glossary(terms, language, ear, whisper)) if terms and ear else None
        self._transcriber = Transcriber(language, whisper, ear, splicer, asks)
        compile_alignment()

    def open_stream(self, partials: bool = True) -> Listener:
        return UtteranceStream(_Clauses(self._transcriber), partials)

    def tags(self, words: Sequence[str]) -> list[str]:
        return []


class _Cut(NamedTuple):
    done: list[Passage]
    carried: Carried
    resume: float  # seconds of the stream


_NOTHING = _Cut([], NOTHING_CARRIED, -math.inf)


class _Clauses:
    """Glances keep to a short window of their own, and have no effect on the final words."""

    longest = _LONGEST

    def __init__(self, transcriber: Transcriber) -> None:
        self._transcriber = transcriber
        self._carried, self._guess, self._glanced = NOTHING_CARRIED, tuple[int, ...](), _NOTHING

    def pause(self, seconds: float) -> float:
        return _PAUSE if seconds < _LONG_CLAUSE else _SHORT_PAUSE

    def glance(self, speech: Speech) -> tuple[str, ...]:
        shown, carried, resume = self._glanced
        window = speech.between(resume, speech.end) if resume > speech.start else speech
        passages = self._transcriber.passages(window, carried, self._guess)
        self._guess = passages[0].tokens if passages else ()
        if window.seconds > _LONGEST_GLANCE and (cut := self._find_cut(passages, window)):
            self._glanced, self._guess = cut._replace(done=shown + cut.done), ()
        latest = speech.voiced_span()[1] - _HALF_SAID
        best = (passage.rivals[0] for passage in shown + passages if passage.rivals)
        said = [word for rival in best for word in rival.words if word.start < latest]
        while said and said[-1].trust < _WORTH_SHOWING:
            said.pop()
        texts = [word.text for word in said]
        return (*texts[:-1], texts[-1].rstrip(_STOPS + "…-")) if texts else ()

    def hear(self, speech: Speech) -> Verdict:
        passages = self._transcriber.passages(speech, self._carried)
        last = passages[-1].rivals if passages else []
        patience = _PATIENCE if speech.seconds < _LONG_CLAUSE else 0.0
        patience = _PAUSE_IF_UNFINISHED if last and _is_unfinished(last[0].words) else patience
        return Verdict(_events(passages), patience)

    def cut(self, speech: Speech) -> tuple[list[Event], float]:
        passages = self._transcriber.passages(speech, self._carried)
        self.close()
        whole = _Cut(passages, NOTHING_CARRIED, speech.voiced_span()[1])
        done, self._carried, resume = self._find_cut(passages, speech) or whole
        self._glanced = _Cut([], self._carried, resume)
        return _events(done), resume

    def close(self) -> None:
        self._carried, self._guess, self._glanced = NOTHING_CARRIED, (), _NOTHING

    def _find_cut(self, passages: list[Passage], speech: Speech) -> _Cut | None:
        """At the end of a sentence or clause if there is one, else at a lull, and late."""
        options = []
        for number, (_, rivals, _) in enumerate(passages):
            words = rivals[0].words if rivals else []
            for count, merit in enumerate(_merits(words, self._transcriber)):
                at = words[count].start
                if speech.start + 2 * _OVERLAP < at < speech.end - _UNSETTLED:
                    options.append((merit + 2 * speech.lull(at) + 0.2 * at, number, count))
        if not options:
            return None
        _, number, count = max(options)
        passage = passages[number]
        words = passage.rivals[0].words
        onward = words[count]
        parts = [
            Rival(rival.score, rival.words[:n])
            for rival in passage.rivals
            for n, word in enumerate(rival.words)
            if n and word.text == onward.text and abs(word.start - onward.start) < 0.05
        ]
        done = passages[:number] + [passage._replace(rivals=parts)] * bool(count)
        if not count or words[count - 1].text[-1] in _STOPS:
            return _Cut(done, Carried((), onward.start), speech.edge_before(onward.start))
        again = [word for word in words[: count - 1] if word.start >= onward.start - _OVERLAP]
        again.append(words[count - 1])
        carried = Carried(tuple(self._transcriber.encode(again)), onward.start)
        return _Cut(done, carried, speech.edge_before(again[0].start))


def _merits(words: Sequence[Word], transcriber: Transcriber) -> Iterator[float]:
    """Of a cut before each word, as the text has it. Each part is translated on its own."""
    texts, tokens = [word.text for word in words], transcriber.encode(words)
    # Chinese comes a character at a time.
    segments = rjieba.cut("".join(simplified(tuple("".join(texts)))))
    boundaries, place = set(accumulate(map(len, segments))), 0
    for count, after in enumerate(texts):
        before, own = texts[count - 1] if count else ".", transcriber.encode(words[:count])
        if not before[-1].isalnum() and not before.endswith("%"):
            yield 3.0 if before[-1] in _STOPS else 1.5
        elif own != tokens[: len(own)]:
            yield -6.0  # given half of a token, Whisper skips the other half
        elif any(map(str.isdigit, "".join(texts[max(0, count - 3) : count + 1]))):
            yield -5.0  # a figure is not written as it is said, so its time is unsure
        elif negations(spelling(before)) or (is_numeral(before) and is_numeral(after)):
            yield -4.0
        else:
            yield 0.0 if place in boundaries or before.isascii() else -2.0
        place += len(after)


def _is_unfinished(words: Sequence[Word]) -> bool:
    last = words[-1].text
    return last.endswith((",", "，", "、", "...", "…", "-")) or bool(
        negations(spelling(last)) and words[1:]
    )


def _events(passages: list[Passage]) -> list[Event]:
    return [Heard(lattice_of(p.rivals)) if p.rivals else p.speech.rejection() for p in passages]
