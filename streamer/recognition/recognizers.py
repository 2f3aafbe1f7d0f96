"""Which recogniser the options ask for: an enrolled voice, a typed grammar or dictation."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from recognizer.errors import RecognizerError
from streamer.errors import StreamerError
from streamer.models.languages import WHISPER_LANGUAGES
from streamer.models.names import DEFAULT_WAV2VEC2, DEFAULT_WHISPER, Kind
from streamer.models.store import Store
from streamer.storage import locate
from streamer.textfiles import read_text

if TYPE_CHECKING:
    from recognizer.glossary import Term
    from recognizer.grammar import Grammar
    from streamer.recognition.loader import Loader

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
    # Of those two files. Alone it asks for no speech.
    encoding: str | None = field(default=None, compare=False)
    is_live: bool = field(default=True, compare=False)  # and not a file

    @property
    def is_voiced(self) -> bool:
        """By a named voice, or by the studio's takes alone where no model knows the language."""
        is_known = self.language in WHISPER_LANGUAGES or self.whisper is not None
        return self.voice is not None or not (is_known or self.grammar)

    @property
    def is_dictation(self) -> bool:
        return not self.is_voiced and self.grammar is None

    @property
    def takes_glossary(self) -> bool:
        return self.is_dictation and self.language in _TYPED_LANGUAGES

    @property
    def takes_studio(self) -> bool:
        return self.is_voiced or self.takes_glossary

    def prepare(self) -> "Loader":
        """Check all that is quick to check. What is returned may download, and takes seconds."""
        self._refuse_senseless_options()
        grammar = self._read_grammar()
        if self.voice is not None and not (path := locate("voices", self.voice)).exists():
            raise StreamerError(f"{path}: there is no voice {self.voice!r}; {_HOW_TO_ENROL}")
        for name, kind in self.models():
            if name in (self.whisper, self.wav2vec2):
                Store().find(name, kind)  # a mistake in the second must not wait for the first
        if grammar and not self.is_voiced:
            from recognizer.pronunciation import pronounce

            pronounce(grammar, self.language)
            grammar = grammar.of_length(self.length) if self.length else grammar
        from streamer.recognition.loader import Loader

        return Loader(self, grammar, self.terms())

    def terms(self) -> "list[Term]":
        if not (self.glossary or self.pasted_terms):
            return []
        from streamer.glossary import read_glossary

        return read_glossary(self.glossary, self.pasted_terms, self.encoding)

    def is_at_hand(self) -> bool:
        """Whether the models can be loaded with no download."""
        try:
            return all(Store().find(name, kind) for name, kind in self.models())
        except (RecognizerError, StreamerError, OSError):
            return False  # loading will say why

    def models(self) -> list[tuple[str, Kind]]:
        return [] if self.is_voiced else needed_models(self.whisper, self.wav2vec2, self._spells)

    @property
    def _spells(self) -> bool:
        return self.language == "en" and self.voice is None

    def _refuse_senseless_options(self) -> None:
        if (self.glossary or self.pasted_terms) and self.language not in _TYPED_LANGUAGES:
            raise StreamerError(f"--glossary is only for {' and '.join(_TYPED_LANGUAGES)}")
        voiced = self.is_voiced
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
        if typed and self.language not in _TYPED_LANGUAGES:
            raise StreamerError(
                f"a grammar in {self.language!r} needs --voice, as only "
                f"{' and '.join(_TYPED_LANGUAGES)} work without; {_HOW_TO_ENROL}"
            )

    def _read_grammar(self) -> "Grammar | None":
        if self.grammar is None:
            return None
        from recognizer.grammar import Grammar

        if (text := self.grammar_text) is None:
            text = read_text(self.grammar, self.encoding)
        return Grammar.from_text(text, str(self.grammar))


def needed_models(
    whisper: str | None, wav2vec2: str | None, spells: bool
) -> list[tuple[str, Kind]]:
    """The named models or else the default ones. `spells` is for English."""
    models: list[tuple[str, Kind]] = [(DEFAULT_WHISPER if whisper is None else whisper, "whisper")]
    if spells or wav2vec2 is not None:
        models.append((DEFAULT_WAV2VEC2 if wav2vec2 is None else wav2vec2, "wav2vec2"))
    return models
