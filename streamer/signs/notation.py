"""A language's notated signs: the built-in ones, under the user's own."""

from pathlib import Path

from renderer.notation.vocabulary import BUILT_IN, Vocabulary, built_in_files, files_in
from renderer.preferences import USUAL, Preferences
from renderer.synthesis import Synthesiser
from streamer.languages import language_code
from streamer.storage import home


def own_folder() -> Path:
    return home() / "notation"


def own_files(language: str) -> list[Path]:
    folders = (
        each for each in sorted(own_folder().glob("*")) if language_code(each.name) == language
    )
    return [path for folder in folders for path in files_in(folder)]


def notated_languages() -> list[str]:
    folders = (folder for root in (BUILT_IN, own_folder()) for folder in root.glob("*"))
    return sorted(
        {language_code(folder.name) for folder in folders if folder.is_dir() and files_in(folder)}
    )


def vocabulary_for(language: str) -> Vocabulary:
    return Vocabulary(built_in_files(language), own_files(language))


def synthesiser_for(language: str, preferences: Preferences = USUAL) -> Synthesiser | None:
    vocabulary = vocabulary_for(language)
    return Synthesiser(vocabulary, language, preferences) if vocabulary.entries else None
