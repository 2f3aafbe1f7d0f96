"""Free speech, clause by clause, with captions while the speaker goes on."""

import math
from collections.abc import Callable, Sequence

from recognizer.cutting import STOPS, Cut, find_cut
from recognizer.errors import RecognizerError
from recognizer.events import Event, Heard, Listener
from recognizer.glossary import Glossary, Term
from recognizer.meaning import negations
from recognizer.models.whisper import Whisper
from recognizer.presence import is_spoken
from recognizer.rivals import Word, lattice_of
from recognizer.speech import TAIL_CHUNKS, Speech
from recognizer.spelling import spelling
from recognizer.splicing import Splicer
from recognizer.transcriber import NOTHING_CARRIED, Passage, Transcriber
from recognizer.typed_ear import TypedEar
from recognizer.utterances import UtteranceStream, Verdict
from recognizer.voicing import CHUNK_SECONDS

# All in seconds.
_PAUSE, _PATIENCE, _PAUSE_IF_UNFINISHED = 0.45, 0.7, 1.0
_MOST_LAG = 0.1  # of the voice detector; what it holds on to for longer may be a soft word
_SHORT_PAUSE, _LONG_CLAUSE = 0.3, 7.0
_LONGEST, _LONGEST_GLANCE = 10.0, 4.5
_HALF_SAID = 0.2  # a word that begins this near the end of a glance is not shown
_WORTH_SHOWING = 0.84  # the trust that the last word of a glance needs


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
        self._transcriber.prepare()
        self._whisper = whisper

    def open_stream(self, partials: bool = True) -> Listener:
        return UtteranceStream(_Clauses(self._transcriber, self._whisper), partials)

    def tags(self, words: Sequence[str]) -> list[str]:
        return []


_NOTHING = Cut([], NOTHING_CARRIED, -math.inf)


class _Clauses:
    """Glances keep to a short window of their own, and have no effect on the final words."""

    longest, tail, patience = _LONGEST, TAIL_CHUNKS, _PAUSE_IF_UNFINISHED
    is_brisk = False  # it would save 50 ms, and add half a point to the errors in Mandarin

    def __init__(self, transcriber: Transcriber, whisper: Whisper) -> None:
        self._transcriber, self._whisper = transcriber, whisper
        self._carried, self._guess, self._glanced = NOTHING_CARRIED, tuple[int, ...](), _NOTHING

    def pause(self, seconds: float) -> float:
        return _PAUSE if seconds < _LONG_CLAUSE else _SHORT_PAUSE

    def glance(self, speech: Speech) -> tuple[str, ...]:
        shown, carried, resume = self._glanced
        window = speech.between(resume, speech.end) if resume > speech.start else speech
        passages = self._transcriber.passages(window, carried, self._guess)
        self._guess = passages[0].tokens if passages else ()
        if window.seconds > _LONGEST_GLANCE and (
            cut := find_cut(passages, window, self._transcriber)
        ):
            self._glanced, self._guess = cut._replace(done=shown + cut.done), ()
        latest = speech.voiced_span()[1] - _HALF_SAID
        best = (passage.rivals[0] for passage in shown + passages if passage.rivals)
        said = [word for rival in best for word in rival.words if word.start < latest]
        while said and said[-1].trust < _WORTH_SHOWING:
            said.pop()
        texts = [word.text for word in said]
        return (*texts[:-1], texts[-1].rstrip(STOPS + "…-")) if texts else ()

    def hear(self, speech: Speech) -> Verdict:
        passages = self._transcriber.passages(speech, self._carried)
        last = passages[-1].rivals if passages else []
        # The pause began when the sound faded, and not when the detector let go.
        lag = min(max(speech.faded_seconds - self.tail * CHUNK_SECONDS, 0.0), _MOST_LAG)
        patience = _PATIENCE - lag if speech.seconds < _LONG_CLAUSE else 0.0
        patience = _PAUSE_IF_UNFINISHED if last and _is_unfinished(last[0].words) else patience
        return Verdict(_events(passages), patience)

    def is_spoken(self, speech: Speech) -> bool:
        return is_spoken(speech, self._whisper)

    def go_on(self, speech: Speech, verdict: Verdict) -> None:
        """A clause is heard afresh each time."""

    def cut(self, speech: Speech) -> tuple[list[Event], float]:
        passages = self._transcriber.passages(speech, self._carried)
        self.close()
        whole = Cut(passages, NOTHING_CARRIED, speech.voiced_span()[1])
        done, self._carried, resume = find_cut(passages, speech, self._transcriber) or whole
        self._glanced = Cut([], self._carried, resume)
        return _events(done), resume

    def close(self) -> None:
        self._carried, self._guess, self._glanced = NOTHING_CARRIED, (), _NOTHING


def _is_unfinished(words: Sequence[Word]) -> bool:
    last = words[-1].text
    return last.endswith((",", "，", "、", "...", "…", "-")) or bool(
        negations(spelling(last)) and words[1:]
    )


def _events(passages: list[Passage]) -> list[Event]:
    return [Heard(lattice_of(p.rivals)) if p.rivals else p.speech.rejection() for p in passages]
