"""A language's translator: its model, under its phrasebooks and the studio's corrections."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from streamer.errors import StreamerError
from streamer.storage import home
from streamer.studio.places import has_studio

if TYPE_CHECKING:
    from translator.model import Model
    from translator.phrasebook.approving import ApprovedFirst
    from translator.translation import Translator

MODEL_FILE = "model.json"
PHRASEBOOK_FILE = "phrasebook.tsv"
MAX_MODEL_BYTES = 512 * 2**20
BUILT_IN = Path("built-in")  # as a --model, unless a file or folder has that name


def installed_folder(language: str) -> Path:
    """Where the translator lies that is used when none is named."""
    return home() / "translators" / language


def load_translator(
    language: str,
    model: Path | None,
    phrasebooks: Sequence[Path] | None = None,
    encoding: str | None = None,
) -> "Translator | ApprovedFirst":
    """With the studio's corrections above all."""
    translator = load_uncorrected(language, model, phrasebooks, encoding)
    if not has_studio(language):
        return translator
    from streamer.studio.corrections import rows_of
    from streamer.studio.records import read_records
    from translator.phrasebook.approving import overridden

    return overridden(translator, rows_of(read_records(language)))


def load_uncorrected(
    language: str,
    model: Path | None,
    phrasebooks: Sequence[Path] | None = None,
    encoding: str | None = None,
) -> "Translator | ApprovedFirst":
    """The model, beneath the phrasebook in its folder and then those that are named."""
    named = model or installed_folder(language)
    folder = named.parent if named.is_file() else named
    own = folder / PHRASEBOOK_FILE if (folder / PHRASEBOOK_FILE).exists() else None
    if not own and not phrasebooks:
        return load_model(language, model)
    from streamer.pairs import read_phrasebook
    from translator.phrasebook.approving import ApprovedFirst

    book = read_phrasebook(phrasebooks or (), language, encoding, own)
    return ApprovedFirst(load_model(language, model), book)


def load_model(language: str, model: Path | None) -> "Translator":
    """The named model or, without a name, the installed one or else the built-in one.

    A language that has only a studio or a pack is signed word for word.
    """
    from translator.built_in import LANGUAGES, built_in_model
    from translator.errors import TranslatorError
    from translator.model import word_for_word
    from translator.translation import Translator

    installed = installed_folder(language)
    if model is None and (installed / MODEL_FILE).exists():
        try:
            return Translator(_read_model(language, installed))
        except TranslatorError as error:
            raise StreamerError(f"{error}, or delete it to use the built-in one") from error
    if model is None and language not in LANGUAGES and _has_signs(language):
        return Translator(word_for_word(language))
    if model is None or (model == BUILT_IN and not model.exists()):
        return Translator(built_in_model(language))
    return Translator(_read_model(language, model))


def _has_signs(language: str) -> bool:
    from streamer.signs.packs import pack_languages

    return has_studio(language) or language in pack_languages()


def model_bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_MODEL_BYTES:
        limit = f"the limit of {MAX_MODEL_BYTES >> 20} MB for a translator"
        raise StreamerError(f"{path}: larger than {limit}")
    return path.read_bytes()


def _read_model(language: str, model: Path) -> "Model":
    from translator.model_file import parse_model

    path = model if model.is_file() else model / MODEL_FILE
    if not path.is_file():
        raise StreamerError(f"{model}: no {MODEL_FILE} here; `handcast train` writes one")
    stored = parse_model(model_bytes(path), str(path))
    if stored.language != language:
        raise StreamerError(
            f"{path}: trained for the language {stored.language!r}, not {language!r}; "
            f"pass --language {stored.language}"
        )
    return stored
