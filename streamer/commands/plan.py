"""`handcast plan`: which sentences to film, or which signs to record."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from streamer.commands.options import (
    Encoding,
    Json,
    Language,
    ModelFolder,
    PackNames,
    PhrasebookFiles,
    require_language,
)
from streamer.errors import StreamerError
from streamer.output import remark, report
from streamer.textfiles import UTF_8
from streamer.translators import load_translator
from streamer.writable import check_writable
from translator.planning.choices import MAX_SIGNS, Method

if TYPE_CHECKING:
    from streamer.signs.coverage import Coverage
    from translator.pairs import Pair
    from translator.planning.plans import Planned

_NOW = {"notation": "notated", "spelled": "spelled", "written": "written"}


def plan(
    language: Language,
    tables: Annotated[
        list[Path] | None,
        Argument(metavar="PAIRS.tsv", help="Text and its glosses. Default: the built-in."),
    ] = None,
    packs: PackNames = None,
    limit: Annotated[
        int | None, Option(min=1, metavar="N", help="Only the first N sentences or signs.")
    ] = None,
    picture: Annotated[
        Path | None, Option(metavar="FILE.png", help="Draw the coverage curve and the heat maps.")
    ] = None,
    longest: Annotated[
        int, Option(min=2, metavar="N", help="The most signs in a sentence to film.")
    ] = MAX_SIGNS,
    every_sign: Annotated[
        bool, Option("--every-sign", help="Also show each sign that has no known place, once.")
    ] = False,
    method: Annotated[Method, Option(case_sensitive=False, help="How to choose.")] = Method.DEFAULT,
    expand: Annotated[
        bool | None,
        Option("--expand/--no-expand", help="Allow made-up sentences. On for published."),
    ] = None,
    per_sign: Annotated[
        bool | None,
        Option("--per-sign/--no-per-sign", help="Cover each sign's own moves. On for published."),
    ] = None,
    missing: Annotated[
        bool, Option("--missing", help="List the signs to record instead, most used first.")
    ] = False,
    texts: Annotated[
        list[Path] | None,
        Option("--text", metavar="FILE", help="As --missing, for a text; may be repeated."),
    ] = None,
    lessons: Annotated[
        bool, Option("--lessons", help="As --missing, for this language's past lessons.")
    ] = False,
    model: ModelFolder = None,
    phrasebooks: PhrasebookFiles = None,
    encoding: Encoding = UTF_8,
    as_json: Json = False,
) -> None:
    """Choose few sentences that hold every move between signs, or list the signs to record."""
    from streamer.planning.wishes import counting_for, utterances_of
    from streamer.signs.coverage import coverage_of
    from streamer.signs.lexicons import load_lexicon
    from translator.planning.plans import Planner

    translates = bool(texts or lessons)
    shapes_plan = picture or every_sign or longest != MAX_SIGNS or method is not Method.DEFAULT
    require_language(language)
    if (model or phrasebooks) and not translates:
        raise StreamerError("--model and --phrasebook are only for --text and --lessons")
    if (missing or translates) and (shapes_plan or (expand, per_sign) != (None, None)):
        raise StreamerError(
            "--missing, --text and --lessons list signs; --picture, --longest, --every-sign, "
            "--method, --expand and --per-sign are for a plan of sentences"
        )
    check_writable([picture], [".png"], tables or ())
    pairs = _pairs(tables, language, encoding) if tables or not translates else []
    lexicon = load_lexicon(language, packs)
    if missing or translates:
        utterances = utterances_of(pairs)
        if translates:
            lines = _lines(texts or [], lessons, language, encoding)
            translator = load_translator(language, model, phrasebooks, encoding)
            utterances += (found[0] for found in translator.translate_each(lines, lexicon))
        _report_missing(coverage_of(utterances, lexicon), limit, as_json)
        return
    from streamer.planning.summary import summary
    from translator.planning.comparison import compare

    is_published = method is Method.PUBLISHED
    counting = counting_for([pair.glosses for pair in pairs], lexicon)
    counting = counting._replace(
        per_sign=is_published if per_sign is None else per_sign,
        every_sign=counting.every_sign or every_sign,
    )
    expands = is_published if expand is None else expand
    planner = Planner(counting, language, method, expands, longest)
    if not planner.filmable(pairs):
        raise StreamerError(f"every sentence has more than {longest} signs; split them")
    chosen = planner.plan(pairs)[:limit]
    comparison = compare(chosen, pairs, planner)
    if picture:
        from streamer.planning.pictures import write_picture

        write_picture(picture, comparison, counting.places)
    for sentence in chosen:
        _report_sentence(sentence, as_json)
    for line in summary(chosen, pairs, planner, comparison):
        remark(line)


def _pairs(tables: list[Path] | None, language: str, encoding: str) -> list["Pair"]:
    from streamer.pairs import read_pairs
    from translator.built_in import LANGUAGES, built_in_pairs

    if tables:
        return [pair for table in tables for pair in read_pairs(table, encoding)]
    if language not in LANGUAGES:
        raise StreamerError(f"no built-in sentences for {language!r}; name a file of pairs")
    return built_in_pairs(language)


def _lines(texts: list[Path], lessons: bool, language: str, encoding: str) -> list[str]:
    from streamer.commands.lines import lines_given
    from streamer.planning.wishes import lesson_texts
    from streamer.transcripts.lessons import transcripts_folder

    lines = [line for path in texts for line in lines_given(None, path, encoding)]
    said = lesson_texts(language, transcripts_folder()) if lessons else []
    if lessons and not said:
        raise StreamerError(f"no lessons in the language {language!r} in {transcripts_folder()}")
    return lines + said


def _report_sentence(sentence: "Planned", as_json: bool) -> None:
    original = sentence.made_from
    record = {
        "glosses": sentence.glosses,
        "new_transitions": sentence.new_transitions,
        "text": sentence.text,
        "is_expansion": sentence.is_expansion,
        "made_from": original._asdict() if original else None,
    }
    meaning = f"[made up, from: {' '.join(original.glosses)}]" if original else sentence.text
    report(record, f"{sentence.new_transitions}\t{' '.join(sentence.glosses)}\t{meaning}", as_json)


def _report_missing(coverage: "Coverage", limit: int | None, as_json: bool) -> None:
    for sign, share in zip(coverage.missing[:limit], coverage.running_shares(), strict=False):
        plain = f"{sign.count}\t{share:.1%}\t{_NOW[sign.shown_as]}\t{sign.gloss}{sign.meaning}"
        report(asdict(sign) | {"coverage": round(share, 4)}, plain, as_json)
    remark(
        f"uses of signs: {coverage.tokens:,}, recorded: {coverage.signed_tokens:,}, notated: "
        f"{coverage.notated_tokens:,}; different signs to record: {len(coverage.missing):,}"
    )
