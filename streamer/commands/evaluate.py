"""`handcast evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from streamer.commands.options import (
    Encoding,
    Json,
    Language,
    ModelFolder,
    require_language,
)
from streamer.errors import StreamerError
from streamer.output import lasting_progress, remark, report
from streamer.textfiles import UTF_8
from streamer.translators import load_model
from translator.errors import TranslatorError

if TYPE_CHECKING:
    from translator.evaluation import Evaluation
    from translator.model import Method, Model
    from translator.perplexity import Perplexity


def evaluate(
    tables: Annotated[
        list[Path], Argument(metavar="PAIRS.tsv...", help="Rows of text and its glosses.")
    ],
    language: Language,
    model: ModelFolder = None,
    names: Annotated[
        list[str] | None,
        Option(
            "--method",
            metavar="METHOD",
            help="What to cross-validate: default, published or ibm2; may be repeated.",
        ),
    ] = None,
    folds: Annotated[
        int | None,
        Option("--folds", help="Cross-validate: test each fold on a model of the others."),
    ] = None,
    encoding: Encoding = UTF_8,
    as_json: Json = False,
) -> None:
    """Measure a translator on sentence pairs: Top-1 to Top-5, BLEU and perplexity."""
    from streamer.pairs import read_pairs
    from translator import evaluation
    from translator.perplexity import perplexities

    require_language(language)
    if folds is not None and folds < 2:
        raise StreamerError(f"--folds: must be at least 2, not {folds}")
    stored, methods = _candidates(language, model, names or [], folds is not None)
    pairs = [pair for table in tables for pair in read_pairs(table, encoding)]
    progress = lasting_progress()
    sentences = evaluation.sentence_numbers(pairs, language)
    count = folds or min(evaluation.FOLDS, max(sentences) + 1)
    try:
        evaluation.check_script(pairs, language)
        assigned = evaluation.assign_folds(sentences, count if stored else max(2, count))
        perplexity = perplexities(pairs, language, assigned)
        if not stored and not folds:
            remark(f"no trained model to score, so cross-validating in {count} folds")
        for number, method in enumerate(methods):
            if stored:
                found = evaluation.evaluate(stored, pairs, progress)
            else:
                found = evaluation.cross_validate(method, pairs, language, assigned, progress)
            record = {"method": method, "pairs": len(pairs), "folds": None if stored else count}
            heading = (
                "" if number else _heading(len(pairs), None if stored else count, len(found.top))
            )
            report(record | _figures(found, perplexity), heading + _row(method, found), as_json)
    except TranslatorError as error:
        raise StreamerError(f"{', '.join(map(str, tables))}: {error}") from error
    if perplexity and not as_json:
        print(
            f"\nPerplexity: bigram {perplexity.bigram:.1f}, "
            f"part of speech {perplexity.part_of_speech:.1f}, "
            f"grammatical components {perplexity.grammatical_components:.1f}"
        )


def _candidates(
    language: str, folder: Path | None, names: list[str], has_folds: bool
) -> "tuple[Model | None, list[Method]]":
    """The model to score as it is, or None to cross-validate; and the methods."""
    from translator.baselines import method_named
    from translator.built_in import LANGUAGES
    from translator.model import Method

    methods = list(dict.fromkeys(map(method_named, names)))
    if folder is None and (has_folds or methods or language not in LANGUAGES):
        return None, methods or [Method.DEFAULT]
    model = load_model(language, folder).model
    methods = list(dict.fromkeys([model.method, *methods]))
    if len(methods) > 1 and not has_folds:
        raise StreamerError(
            f"{folder}: trained by the method {model.method}, not {methods[1]}; "
            "pass --folds to compare methods"
        )
    return None if has_folds else model, methods


def _figures(found: "Evaluation", perplexity: "Perplexity | None") -> dict[str, object]:
    top = [round(share, 2) for share in found.top]
    return {
        "bleu": round(found.bleu, 2),
        "top": top,
        **{f"top{n}": share for n, share in enumerate(top, 1)},
        "perplexity": perplexity and {k: round(v, 2) for k, v in perplexity._asdict().items()},
    }


def _heading(pairs: int, folds: int | None, top: int) -> str:
    title = f"Pairs: {pairs:,}" + (f", cross-validated in {folds} folds" if folds else "")
    columns = "".join(f"{f'Top-{n}':>8}" for n in range(1, top + 1))
    return f"{title}\n\n{'Method':<10}{'BLEU':>6}{columns}\n"


def _row(method: str, found: "Evaluation") -> str:
    return f"{method:<10}{found.bleu:6.1f}" + "".join(f"{share:7.1f}%" for share in found.top)
