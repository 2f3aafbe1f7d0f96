"""Free speech, clause by clause, with captions while the speaker goes on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from recognizer.ears import open_ear
from recognizer.errors import RecognizerError
from recognizer.events import Event, Heard, Listener
from recognizer.glossary import Glossary, Term
from recognizer.models.wav2vec2 import Wav2Vec2
from recognizer.models.whisper import Whisper
from recognizer.rivals import Rival, lattice_of
from recognizer.speech import Speech
from recognizer.splicing import LANGUAGES, Splicer
from recognizer.transcriber import Carried, Passage, Transcriber
from recognizer.utterances import UtteranceStream, Verdict, warm_up
from recognizer.writing import traditional

# All in seconds.
_PAUSE, _SHORT_PAUSE, _LONG_CLAUSE = 0.5, 0.3, 6.0
_LONGEST, _LONGEST_GLANCE = 10.0, 4.5
_UNSETTLED = 1.2  # at the end of a window, where words may still change
_OVERLAP = 1.0  # before a cut, that is heard again
_HALF_SAID = 0.2  # a word that begins this near the end of a glance is not shown
_STOPS = ".?!。？！"


class Dictation:
    def __init__(
        self,
        language: str,
        whisper: Whisper,
        glossary: Sequence[Term],
        cache: Path,
        letters: Wav2Vec2 | None = None,
        asks: Callable[[str], bool] | None = None,
    ) -> None:
        """An English glossary needs `letters`. `asks` tells questions by their form."""
        splicer = None
        if glossary:
            if language not in LANGUAGES:
                raise RecognizerError(f"a glossary works in zh and en, not in {language!r}")
            if language == "zh":
                glossary = [replace(term, text=traditional(term.text)) for term in glossary]
            ear = open_ear(language, whisper, letters, cache)
            splicer = Splicer(Glossary(glossary, language, ear, whisper), language)
        self._transcriber = Transcriber(language, whisper, splicer, asks)
        warm_up(_Clauses(self._transcriber))

    def open_stream(self, partials: bool = True) -> Listener:
        return UtteranceStream(_Clauses(self._transcriber), partials)

    def tags(self, words: Sequence[str]) -> list[str]:
        return []


class _Cut(NamedTuple):
    done: list[Passage]
    carried: Carried
    resume: float  # seconds of the stream


class _Clauses:
    """Glances keep to a short window of their own, and have no effect on the final words."""

    longest = _LONGEST

    def __init__(self, transcriber: Transcriber) -> None:
        self._transcriber = transcriber
        self.close()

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
        said = [word.text for rival in best for word in rival.words if word.start < latest]
        return (*said[:-1], said[-1].rstrip(_STOPS + "…-")) if said else ()

    def hear(self, speech: Speech) -> Verdict:
        return Verdict(_events(self._transcriber.passages(speech, self._carried)))

    def cut(self, speech: Speech) -> tuple[list[Event], float]:
        passages = self._transcriber.passages(speech, self._carried)
        self.close()
        whole = _Cut(passages, Carried(), speech.voiced_span()[1])
        done, self._carried, resume = self._find_cut(passages, speech) or whole
        self._glanced = _Cut([], self._carried, resume)
        return _events(done), resume

    def close(self) -> None:
        self._carried, self._guess = Carried(), tuple[int, ...]()
        self._glanced = _Cut([], Carried(), -1.0)

    def _find_cut(self, passages: list[Passage], speech: Speech) -> _Cut | None:
        """At the end of a sentence or clause if there is one, else at a lull, and late."""
        options = []
        for number, (_, rivals, _) in enumerate(passages):
            words = rivals[0].words if rivals else []
            for count, word in enumerate(words):
                if speech.start + 2 * _OVERLAP < word.start < speech.end - _UNSETTLED:
                    last = words[count - 1].text[-1] if count else "."
                    mark = 3.0 if last in _STOPS else 0.0 if last.isalnum() else 1.5
                    lull = 1 - speech.spoken(word.start - 0.3, word.start + 0.1) / 0.4
                    options.append((mark + 2 * lull + 0.2 * word.start, number, count))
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
            return _Cut(done, Carried(), speech.edge_before(onward.start))
        again = [word for word in words[: count - 1] if word.start >= onward.start - _OVERLAP]
        again.append(words[count - 1])
        carried = Carried(tuple(self._transcriber.encode(again)), onward.start)
        return _Cut(done, carried, speech.edge_before(again[0].start))


def _events(passages: list[Passage]) -> list[Event]:
    return [Heard(lattice_of(p.rivals)) if p.rivals else p.speech.rejection() for p in passages]
