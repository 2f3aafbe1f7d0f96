"""The stages that a room's choices call for. Rooms that choose alike share their models."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path

from recognizer.events import SpeechRecognizer
from renderer.lexicon import Lexicon
from renderer.preferences import USUAL, Preferences
from streamer.errors import StreamerError
from streamer.models.languages import WHISPER_LANGUAGES
from streamer.recognition.hearing import Hearing
from streamer.recognition.recognizers import Recognition
from streamer.room_records import Choices
from streamer.signs.lexicons import load_lexicon
from streamer.signs.notation import notated_languages
from streamer.signs.packs import pack_languages
from streamer.studio.places import studio_languages
from streamer.studio.takes import Takes
from streamer.studio.teaching import Teaching
from streamer.translators import installed_folder, load_uncorrected
from streamer.zhuyin import readings as zhuyin
from translator.phrasebook.approving import ApprovedFirst
from translator.translation import Translator

_PREPARED = 256  # languages and pasted glossaries; they hold no recogniser


@dataclass(frozen=True, slots=True)
class Stages:
    recognition: Recognition
    hearing: Hearing
    translator: Translator | ApprovedFirst
    lexicon: Lexicon
    takes: Takes = ()  # the studio's, by which `hearing` hears

    @property
    def language(self) -> str:
        return self.recognition.language

    def needs_download(self) -> bool:
        """Reads the disk."""
        return not (self.hearing.is_ready or self.recognition.is_at_hand())


@dataclass(frozen=True, slots=True)
class Sources:
    """What the command line names. It serves every room in its language."""

    recognition: Recognition
    model: Path | None = None
    phrasebooks: tuple[Path, ...] = ()
    packs: tuple[str, ...] = ()
    preferences: Preferences = USUAL
    recorded_only: bool = False
    encoding: str | None = None  # of the phrasebooks


class Catalogue:
    def __init__(self, sources: Sources) -> None:
        self._own = sources
        self._loading = threading.Lock()
        # Files are read once, so that a later mistake in one cannot hold up a studio's change.
        self.prepared = lru_cache(_PREPARED)(Recognition.prepare)
        self._shared: dict[str, tuple[Takes, Callable[[], SpeechRecognizer]]] = {}
        self._teachings: dict[str, Teaching] = {}
        self.prepared(sources.recognition)  # a mistake in its files is refused at once
        trained = (folder.name for folder in installed_folder("").glob("[!.]*"))
        known = sources.recognition.language, "zh", "en", *notated_languages(), *trained
        self.languages = list(dict.fromkeys([*known, *pack_languages(), *studio_languages()]))

    def stages(self, choices: Choices, before: Stages | None = None) -> Stages:
        """Takes up to a second. A speech model is left for `Hearing` to load."""
        language = choices.language
        if language not in self.languages:
            raise StreamerError(f"the language must be one of {', '.join(self.languages)}")
        plain = self._sources(language).recognition
        terms = choices.glossary.strip() if plain.takes_glossary else ""
        recognition = replace(plain, pasted_terms=terms)
        with self._loading:
            teaching = self._teaching(language)
            takes = teaching.takes if recognition.takes_studio else ()
            hearing = self._hearing(recognition, takes, before)
            lexicon = teaching.approved_lexicon if choices.approved_only else teaching.lexicon
            return Stages(recognition, hearing, teaching.translator, lexicon, takes)

    def unjudged(self, language: str) -> Lexicon:
        """Its signs, flagged ones too."""
        with self._loading:
            return self._teaching(language).unjudged

    def refresh(self) -> None:
        """Take up what the studios have been taught since, here or through another server."""
        self.languages = list(dict.fromkeys([*self.languages, *studio_languages()]))
        with self._loading:
            for teaching in self._teachings.values():
                teaching.refresh()

    def check_glossary(self, choices: Choices) -> None:
        """`stages` passes over one that it cannot use, as after a restart with a grammar."""
        if choices.glossary and not self._sources(choices.language).recognition.takes_glossary:
            raise StreamerError("a glossary is only for dictation, in zh and en")

    def _sources(self, language: str) -> Sources:
        own = self._own
        if language == own.recognition.language:
            return own
        # An English-only Whisper knows no other language.
        knows_it = own.recognition.language != "en" and language in WHISPER_LANGUAGES
        whisper = own.recognition.whisper if knows_it else None
        recognition = Recognition(language, whisper=whisper)
        return Sources(recognition, preferences=own.preferences, recorded_only=own.recorded_only)

    def _hearing(self, recognition: Recognition, takes: Takes, before: Stages | None) -> Hearing:
        """Each room has threads of its own, so that a crowded one cannot hold up the rest."""
        if not before or before.recognition != recognition:
            return Hearing(self._loader(recognition, takes))
        if before.takes == takes:
            return before.hearing
        hearing = Hearing(self._loader(recognition, takes))
        if before.hearing.is_ready or recognition.is_voiced:  # so nothing is downloaded
            hearing.start()
        return hearing

    def _loader(self, recognition: Recognition, takes: Takes) -> Callable[[], SpeechRecognizer]:
        """Only a language's latest recogniser is kept here, for its rooms to share."""
        load, language = cache(partial(self.prepared(recognition), takes)), recognition.language
        if recognition.pasted_terms:
            return load
        if language not in self._shared or self._shared[language][0] != takes:
            self._shared[language] = takes, load
        return self._shared[language][1]

    def _teaching(self, language: str) -> Teaching:
        if language not in self._teachings:
            sources = self._sources(language)
            packs = list(sources.packs)
            lexicon = load_lexicon(language, packs, sources.preferences, sources.recorded_only)
            translator = load_uncorrected(
                language, sources.model, sources.phrasebooks, sources.encoding
            )
            # Its tagger and each script's converter load on first use.
            translator.translate("It is ready. 準備好了。准备好了。")
            if language == "zh":
                zhuyin.warm_up()
            self._teachings[language] = Teaching(language, translator, lexicon)
        return self._teachings[language]
