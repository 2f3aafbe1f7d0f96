"""Which recogniser the options ask for: an enrolled voice, a typed grammar or dictation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from recognizer.errors import RecognizerError
from streamer.errors import StreamerError
from streamer.models.names import DEFAULT_WAV2VEC2, DEFAULT_WHISPER, Kind
from streamer.models.store import Store
from streamer.storage import locate
from streamer.textfiles import read_text

if TYPE_CHECKING:
    from recognizer.events import SpeechRecognizer
    from recognizer.glossary import Term
    from recognizer.grammar import Grammar
    from recognizer.models.wav2vec2 import Wav2Vec2
    from recognizer.models.whisper import Whisper

Loader = Callable[[], "SpeechRecognizer"]

_TYPED_LANGUAGES = "zh", "en"
_HOW_TO_ENROL = "make one from recorded words with: handcast enroll NAME TRANSCRIPTS.tsv"


@dataclass(frozen=True, slots=True)
class Recognition:
    """The options as they were given; None is one that was left out."""

    language: str
    voice: str | None = None
    grammar: Path | None = None
    glossary: Path | None = None
    whisper: str | None = None
    wav2vec2: str | None = None
    length: int | None = None
    realign: bool = True
    spot: bool = False
    starts: int | None = None
    boundary_range: int | None = None
    pasted_terms: str = ""  # a glossary as text, besides the file
    grammar_text: str | None = None  # read instead of `grammar`, which then only names its origin

    @property
    def is_dictation(self) -> bool:
        return self.voice is None and self.grammar is None

    @property
    def takes_glossary(self) -> bool:
        return self.is_dictation and self.language in _TYPED_LANGUAGES

    def prepare(self) -> Loader:
        """Check all that is quick to check. What is returned may download, and takes seconds."""
        self._refuse_senseless_options()
        grammar = self._read_grammar()
        if self.voice is not None:
            path = locate("voices", self.voice)
            if not path.exists():
                raise StreamerError(f"{path}: there is no voice {self.voice!r}; {_HOW_TO_ENROL}")
            return partial(self._load_voice, path, grammar)
        for name, kind in self.models():
            if name in (self.whisper, self.wav2vec2):
                Store().find(name, kind)  # a mistake in the second must not wait for the first
        if grammar:
            from recognizer.pronunciation import pronounce

            pronounce(grammar, self.language)
            grammar = grammar.of_length(self.length) if self.length else grammar
            return partial(self._load_typed, grammar)
        return partial(self._load_dictation, self.terms())

    def terms(self) -> "list[Term]":
        if not (self.glossary or self.pasted_terms):
            return []
        from streamer.glossary import read_glossary

        return read_glossary(self.glossary, self.pasted_terms)

    def is_at_hand(self) -> bool:
        """Whether the models can be loaded with no download."""
        try:
            return all(Store().find(name, kind) for name, kind in self.models())
        except (RecognizerError, StreamerError, OSError):
            return False  # loading will say why

    def models(self) -> list[tuple[str, Kind]]:
        return needed_models(self.whisper, self.wav2vec2, self._spells)

    @property
    def _spells(self) -> bool:
        return self.language == "en" and self.voice is None

    def _refuse_senseless_options(self) -> None:
        voiced = self.voice is not None
        typed = not voiced and self.grammar is not None
        by_voice = "--voice", voiced
        by_search = "--voice or --grammar", voiced or typed
        by_dictation = "dictation, without --voice or --grammar", self.is_dictation
        by_whisper = "dictation and typed grammars, without --voice", not voiced
        by_letters = "--language en, without --voice", self._spells
        for option, given, (use, applies) in (
            ("--glossary", bool(self.glossary or self.pasted_terms), by_dictation),
            ("--whisper", self.whisper is not None, by_whisper),
            ("--wav2vec2", self.wav2vec2 is not None, by_letters),
            ("--words", self.length is not None, by_search),
            ("--no-realign", not self.realign, by_search),
            ("--spot", self.spot, by_voice),
            ("--starts", self.starts is not None, by_voice),
            ("--boundary-range", self.boundary_range is not None, by_voice),
        ):
            if given and not applies:
                raise StreamerError(f"{option} is only for {use}")
        if self.spot and (self.grammar or self.length):
            raise StreamerError(
                "--spot finds every word of the voice; it takes no --grammar or --words"
            )
        if (self.glossary or self.pasted_terms) and self.language not in _TYPED_LANGUAGES:
            raise StreamerError(f"--glossary is only for {' and '.join(_TYPED_LANGUAGES)}")
        if typed and self.language not in _TYPED_LANGUAGES:
            raise StreamerError(
                f"a grammar in {self.language!r} needs --voice, as only "
                f"{' and '.join(_TYPED_LANGUAGES)} work without; {_HOW_TO_ENROL}"
            )

    def _read_grammar(self) -> "Grammar | None":
        if self.grammar is None:
            return None
        from recognizer.grammar import Grammar

        text = read_text(self.grammar) if self.grammar_text is None else self.grammar_text
        return Grammar.from_text(text, str(self.grammar))

    def _load_voice(self, path: Path, grammar: "Grammar | None") -> "SpeechRecognizer":
        from recognizer.search import Settings
        from recognizer.stream import Recognizer
        from recognizer.voice import Voice

        search = {"starts": self.starts, "boundary_range": self.boundary_range}
        given: dict[str, Any] = {name: value for name, value in search.items() if value is not None}
        settings = Settings(realign=self.realign, spot=self.spot, **given)
        return Recognizer(Voice.load(path), grammar, settings, self.length)

    def _load_typed(self, grammar: "Grammar") -> "SpeechRecognizer":
        whisper, letters = self._open_models()
        from recognizer.typed import TypedRecognizer
        from streamer.shared_models import open_ear

        ear = open_ear(whisper, letters)
        return TypedRecognizer(grammar, self.language, whisper, ear, self.realign)

    def _load_dictation(self, terms: "list[Term]") -> "SpeechRecognizer":
        whisper, letters = self._open_models()
        from recognizer.dictation import Dictation
        from streamer.shared_models import open_ear
        from translator.questions import asker

        ear = open_ear(whisper, letters) if terms or letters else None
        return Dictation(self.language, whisper, ear, terms, asker(self.language))

    def _open_models(self) -> "tuple[Whisper, Wav2Vec2 | None]":
        folders = {kind: Store().obtain(name, kind, self.language) for name, kind in self.models()}
        from streamer.shared_models import open_models

        return open_models(folders["whisper"], folders.get("wav2vec2"))


def needed_models(
    whisper: str | None, wav2vec2: str | None, spells: bool
) -> list[tuple[str, Kind]]:
    """The named models or else the default ones. `spells` is for English."""
    models: list[tuple[str, Kind]] = [(DEFAULT_WHISPER if whisper is None else whisper, "whisper")]
    if spells or wav2vec2 is not None:
        models.append((DEFAULT_WAV2VEC2 if wav2vec2 is None else wav2vec2, "wav2vec2"))
    return models
