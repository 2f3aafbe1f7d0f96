"""`handcast train` and `handcast translate`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from streamer.commands.lines import lines_given
from streamer.commands.options import (
    Encoding,
    Json,
    Language,
    ModelFolder,
    PhrasebookFiles,
    require_language,
)
from streamer.errors import StreamerError
from streamer.output import lasting_progress, remark, report
from streamer.storage import home, staged
from streamer.studio.places import has_studio
from streamer.textfiles import UTF_8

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
    from streamer.packs import pack_languages

    return has_studio(language) or language in pack_languages()


def _model_bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_MODEL_BYTES:
        limit = f"the limit of {MAX_MODEL_BYTES >> 20} MB for a translator"
        raise StreamerError(f"{path}: larger than {limit}")
    return path.read_bytes()


def _read_model(language: str, model: Path) -> "Model":
    from translator.model_file import parse_model

    path = model if model.is_file() else model / MODEL_FILE
    if not path.is_file():
        raise StreamerError(f"{model}: no {MODEL_FILE} here; `handcast train` writes one")
    stored = parse_model(_model_bytes(path), str(path))
    if stored.language != language:
        raise StreamerError(
            f"{path}: trained for the language {stored.language!r}, not {language!r}; "
            f"pass --language {stored.language}"
        )
    return stored


def translate(
    language: Language,
    text: Annotated[str | None, Argument(help="The text to translate.")] = None,
    file: Annotated[Path | None, Option("--file", help="Translate each line of a file.")] = None,
    model: ModelFolder = None,
    phrasebooks: PhrasebookFiles = None,
    top: Annotated[int, Option("--top", help="How many translations to give, at most.")] = 1,
    explained: Annotated[
        bool, Option("--explain", help="Show the units, the alignments and their scores.")
    ] = False,
    encoding: Encoding = UTF_8,
    as_json: Json = False,
) -> None:
    """Translate text into glosses, in sign order."""
    from translator.translation import MAX_TOP

    lines = lines_given(text, file, encoding)
    if not 1 <= top <= MAX_TOP:
        raise StreamerError(f"--top: must be from 1 to {MAX_TOP}, not {top}")
    translator = load_translator(language, model, phrasebooks, encoding)
    for line, utterances in zip(lines, translator.translate_each(lines, top=top), strict=True):
        alternatives = [utterance.glosses for utterance in utterances]
        signs = utterances[0].signs
        record: dict[str, object] = {
            "text": line,
            "glosses": alternatives[0],
            "labels": [sign.label or sign.gloss for sign in signs],
            "alternatives": alternatives,
            "markers": [asdict(marker) for marker in utterances[0].markers],
            "pauses": [at for at, sign in enumerate(signs) if sign.ends_clause],
            "persons": [sign.persons for sign in signs],
            "optional": [at for at, sign in enumerate(signs) if sign.optional],
        }
        plain = "\t".join(map(" ".join, alternatives))
        if explained:
            from streamer.commands.explanation import explain

            record["explanation"], table = explain(translator, line, top)
            plain += table
        report(record, plain, as_json)


def train(
    tables: Annotated[
        list[Path], Argument(metavar="PAIRS.tsv...", help="Rows of text and its glosses.")
    ],
    language: Language,
    output: Annotated[Path, Option("--output", help="The folder for the model.")],
    dev: Annotated[
        Path | None, Option("--dev", help="Other pairs, on which to choose the weights.")
    ] = None,
    method: Annotated[
        str, Option("--method", metavar="METHOD", help="default, published or ibm2.")
    ] = "default",
    no_studio: Annotated[
        bool, Option("--no-studio", help="Leave out the studio's corrections and sentences.")
    ] = False,
    encoding: Encoding = UTF_8,
    as_json: Json = False,
) -> None:
    """Train a translator on sentence pairs."""
    from streamer.pairs import read_pairs
    from streamer.studio.corrections import training_pairs
    from streamer.studio.records import read_records
    from translator.baselines import method_named, train_by
    from translator.errors import TranslatorError
    from translator.evaluation import score
    from translator.learning.tuning import tune
    from translator.model import Method
    from translator.model_file import dump_model, is_model

    chosen = method_named(method)
    target = output / MODEL_FILE
    require_language(language)
    if output.exists() and not output.is_dir():
        raise StreamerError(f"{output}: not a folder")
    if target.exists() and not is_model(_model_bytes(target)):
        raise StreamerError(f"{target}: not a Handcast translation model; choose another --output")
    progress = lasting_progress()
    pairs = [pair for table in tables for pair in read_pairs(table, encoding)]
    if not no_studio and (taught := training_pairs(read_records(language), language)):
        remark(f"with {len(taught):,} pairs from the studio; --no-studio leaves them out")
        pairs += taught
    held_out = read_pairs(dev, encoding) if dev else []
    try:
        model = train_by(chosen, pairs, language, progress)
    except TranslatorError as error:
        raise StreamerError(f"{', '.join(map(str, tables))}: {error}") from error
    record: dict[str, object] = {"model": str(output), "language": language, "pairs": len(pairs)}
    record["method"] = chosen
    plain = f"Trained on {len(pairs):,} pairs: {target}"
    if held_out:
        before = after = score(model, held_out)
        tuned = tune(model, held_out, progress) if chosen is Method.DEFAULT else model
        # Reranking only foretells what the search will find with the new weights.
        if tuned.weights != model.weights and (found := score(tuned, held_out)).bleu > before.bleu:
            model, after = tuned, found
        figures = {"bleu": after.bleu, "exact": after.exact, "untuned_bleu": before.bleu}
        record["dev"] = {"pairs": len(held_out)} | {k: round(v, 2) for k, v in figures.items()}
        plain += (
            f"\nOn {len(held_out):,} development pairs: BLEU {after.bleu:.1f} "
            f"({before.bleu:.1f} before tuning), {after.exact:.1f}% exact"
        )
    with staged(target) as draft:
        draft.write_text(dump_model(model), encoding="utf-8")
    report(record | {"weights": model.weights._asdict()}, plain, as_json)
