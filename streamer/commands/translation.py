"""`handcast train` and `handcast translate`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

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
from streamer.storage import staged
from streamer.textfiles import UTF_8
from streamer.translators import MODEL_FILE, load_translator, model_bytes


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
    if target.exists() and not is_model(model_bytes(target)):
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
