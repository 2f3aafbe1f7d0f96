"""Making the recogniser that the options ask for, with what its language's studio has enrolled."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from recognizer.errors import RecognizerError
from recognizer.events import SpeechRecognizer
from streamer.errors import StreamerError
from streamer.models.store import Store
from streamer.storage import locate
from streamer.studio.records import read_records
from streamer.studio.takes import OnUnusable, Takes, leave_out, takes_in

if TYPE_CHECKING:
    from recognizer.glossary import Term
    from recognizer.grammar import Grammar
    from recognizer.models.wav2vec2 import Wav2Vec2
    from recognizer.models.whisper import Whisper
    from recognizer.voice import Take
    from streamer.recognition.recognizers import Recognition


@dataclass(frozen=True, slots=True)
class Loader:
    """Get one from `Recognition.prepare`. Each kind of recogniser imports only what it needs."""

    asked: "Recognition"
    grammar: "Grammar | None"
    terms: "Sequence[Term]"

    def __call__(self, takes: Takes | None = None) -> SpeechRecognizer:
        """Without `takes`, those that the studio has now."""
        language = self.asked.language
        if self.grammar and not self.asked.is_voiced:
            return self._typed(self.grammar)
        if takes is None:
            takes = takes_in(language, read_records(language)) if self.asked.takes_studio else ()
        return self._voiced(takes, leave_out) if self.asked.is_voiced else self._dictation(takes)

    def check(self, takes: Takes, on_unusable: OnUnusable) -> None:
        """Name the takes that would be left out. Downloads nothing."""
        if self.asked.is_voiced:
            self._voiced(takes, on_unusable)
        elif self.asked.takes_glossary:
            self._terms(takes, on_unusable)

    def _voiced(self, takes: Takes, on_unusable: OnUnusable) -> SpeechRecognizer:
        from recognizer.network import build_network
        from recognizer.search import Settings
        from recognizer.spelling import spelling
        from recognizer.stream import Recognizer
        from recognizer.voice import Voice
        from streamer.studio.enrolment import as_voice

        asked = self.asked
        search = {"starts": asked.starts, "boundary_range": asked.boundary_range}
        given: dict[str, Any] = {name: value for name, value in search.items() if value is not None}
        settings = Settings(realign=asked.realign, spot=asked.spot, **given)
        own = () if asked.voice is None else Voice.load(locate("voices", asked.voice)).takes
        if self.grammar and takes:
            # The named voice must say every word, or deleting a take could stop all recognition.
            build_network(self.grammar, {spelling(take.text): 0 for take in own}, settings.nat)
        voice = as_voice(own, takes, on_unusable)
        if not voice.takes:
            raise StreamerError(
                f"no speech model knows the language {asked.language!r}, and no word of it is "
                "enrolled; record some in the studio, or name a --voice"
            )
        return Recognizer(voice, self.grammar, settings, asked.length)

    def _typed(self, grammar: "Grammar") -> SpeechRecognizer:
        whisper, letters = self._open_models()
        from recognizer.typed import TypedRecognizer
        from streamer.recognition.shared_models import open_ear

        ear = open_ear(whisper, letters)
        return TypedRecognizer(grammar, self.asked.language, whisper, ear, self.asked.realign)

    def _dictation(self, takes: Takes) -> SpeechRecognizer:
        whisper, letters = self._open_models()
        from recognizer.dictation import Dictation
        from streamer.recognition.shared_models import open_ear
        from translator.questions import asker

        terms = self._terms(takes, leave_out)
        ear = open_ear(whisper, letters) if terms or letters else None
        return Dictation(self.asked.language, whisper, ear, terms, asker(self.asked.language))

    def _terms(self, takes: Takes, on_unusable: OnUnusable) -> "list[Term]":
        from streamer.studio.enrolment import as_terms

        return as_terms(self.terms, takes, on_unusable, self._is_audible)

    def _is_audible(self, take: "Take") -> bool:
        """A term in a foreign script has only its sound to go by. Without a model, it may be."""
        from recognizer.glossary import Glossary, Term
        from recognizer.pronunciation import Pronunciations
        from streamer.recognition.shared_models import open_ear

        language = self.asked.language
        if any(Pronunciations([take.text], language).of(take.text)) or not self.asked.is_at_hand():
            return True
        whisper, letters = self._open_models()
        try:
            Glossary([Term(take.text, (take,))], language, open_ear(whisper, letters), whisper)
        except RecognizerError:
            return False
        return True

    def _open_models(self) -> "tuple[Whisper, Wav2Vec2 | None]":
        language = self.asked.language
        folders = {kind: Store().obtain(name, kind, language) for name, kind in self.asked.models()}
        from streamer.recognition.shared_models import open_models

        # A grammar's short sentences find the signer at rest; a lecture keeps it drawing.
        is_other_core_free = self.grammar is not None or not self.asked.is_live
        return open_models(folders["whisper"], folders.get("wav2vec2"), is_other_core_free)
