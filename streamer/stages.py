"""The stages that a room's choices call for. Rooms that choose alike share their models."""

import threading
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from renderer.lexicon import Lexicon
from renderer.preferences import USUAL, Preferences
from streamer import zhuyin
from streamer.commands.signs import load_lexicon
from streamer.commands.translation import installed_folder, load_uncorrected
from streamer.errors import StreamerError
from streamer.hearing import Hearing
from streamer.notation import notated_languages
from streamer.recognizers import Loader, Recognition
from streamer.room_records import Choices
from streamer.studio.places import studio_languages
from streamer.studio.teaching import Teaching
from translator.phrasebook.approving import ApprovedFirst
from translator.translation import Translator


@dataclass(frozen=True, slots=True)
class Stages:
    recognition: Recognition
    hearing: Hearing
    translator: Translator | ApprovedFirst
    lexicon: Lexicon

    @property
    def language(self) -> str:
        return self.recognition.language

    def needs_download(self) -> bool:
        """Reads the disk."""
        is_there = self.hearing.is_ready or self.recognition.voice is not None
        return not (is_there or self.recognition.is_at_hand())


@dataclass(frozen=True, slots=True)
class Sources:
    """What the command line names. It serves every room in its language."""

    recognition: Recognition
    model: Path | None = None
    phrasebooks: tuple[Path, ...] = ()
    packs: tuple[str, ...] = ()
    preferences: Preferences = USUAL
    recorded_only: bool = False


class Catalogue:
    def __init__(self, sources: Sources) -> None:
        self._own = sources
        self._loading = threading.Lock()
        self._recognizer = cache(self._prepare)
        self._teachings: dict[str, Teaching] = {}
        self._recognizer(sources.recognition)  # a mistake in its files is refused at once
        trained = (folder.name for folder in installed_folder("").glob("[!.]*"))
        known = sources.recognition.language, "zh", "en", *notated_languages(), *trained
        self.languages = list(dict.fromkeys([*known, *studio_languages()]))

    def stages(self, choices: Choices, before: Stages | None = None) -> Stages:
        """Takes up to a second. A speech model is left for `Hearing` to load."""
        language = choices.language
        if language not in self.languages:
            raise StreamerError(f"the language must be one of {', '.join(self.languages)}")
        plain = self._sources(language).recognition
        terms = choices.glossary.strip() if plain.takes_glossary else ""
        recognition = replace(plain, pasted_terms=terms)
        with self._loading:
            if before and before.recognition == recognition:
                hearing = before.hearing
            else:
                # Each room has threads of its own, so that a crowded one cannot hold up the rest.
                prepare = self._recognizer if recognition == plain else self._prepare
                hearing = Hearing(prepare(recognition))
            teaching = self._teaching(language)
            lexicon = teaching.approved_lexicon if choices.approved_only else teaching.lexicon
            return Stages(recognition, hearing, teaching.translator, lexicon)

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
        whisper = None if own.recognition.language == "en" else own.recognition.whisper
        recognition = Recognition(language, whisper=whisper)
        return Sources(recognition, preferences=own.preferences, recorded_only=own.recorded_only)

    def _prepare(self, recognition: Recognition) -> Loader:
        return cache(recognition.prepare())

    def _teaching(self, language: str) -> Teaching:
        if language not in self._teachings:
            sources = self._sources(language)
            packs = list(sources.packs)
            lexicon = load_lexicon(language, packs, sources.preferences, sources.recorded_only)
            translator = load_uncorrected(language, sources.model, sources.phrasebooks)
            # Its tagger and each script's converter load on first use.
            translator.translate("It is ready. 準備好了。准备好了。")
            if language == "zh":
                zhuyin.warm_up()
            self._teachings[language] = Teaching(language, translator, lexicon)
        return self._teachings[language]
