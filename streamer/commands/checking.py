"""`handcast signs check`: the faults of sign packs, and how much of a text they can sign."""

from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from streamer.commands.lines import lines_given
from streamer.commands.notation import check_own_notation, draw_signs
from streamer.commands.options import (
    Encoding,
    Json,
    Language,
    ModelFolder,
    PackNames,
    PhrasebookFiles,
    RecordedOnly,
)
from streamer.errors import StreamerError
from streamer.output import lasting_progress, remark, report
from streamer.textfiles import UTF_8
from streamer.translators import load_translator

if TYPE_CHECKING:
    from renderer.packs.checking import Problem
    from renderer.packs.pack import Manifest
    from streamer.signs.coverage import Coverage

_STAND_INS = {"notation": "  [synthesised]", "spelled": "  [spelled]"}
_HEADINGS = {
    "damaged": "Damaged",
    "outdated": "Made by an earlier release",
    "terms": "Terms",
    "identical": "The same recording under different names",
    "untracked": "Played whole, as they could not be tracked",
    "tracking": "Worth a look",
}


def check(
    text: Annotated[str | None, Argument(help="A text whose signs are looked up.")] = None,
    file: Annotated[Path | None, Option("--file", help="Such a text, in a file.")] = None,
    language: Language = "",
    packs: PackNames = None,
    model: ModelFolder = None,
    phrasebooks: PhrasebookFiles = None,
    drawn: Annotated[
        list[str] | None,
        Option("--draw", metavar="GLOSS", help="Draw a notated sign beside its recording."),
    ] = None,
    output: Annotated[Path | None, Option(help="The .png or .gif for --draw.")] = None,
    recorded_only: RecordedOnly = False,
    encoding: Encoding = UTF_8,
    as_json: Json = False,
) -> None:
    """Report the problems of packs and notation, or which signs a text lacks; or draw a sign."""
    from renderer.lexicon import Lexicon
    from streamer.signs.coverage import coverage_of
    from streamer.signs.notation import synthesiser_for
    from streamer.signs.packs import open_packs, stacked
    from streamer.studio.records import verdicts_on

    if drawn or output:
        if text is not None or file or model or phrasebooks or recorded_only:
            raise StreamerError("--draw goes with --language, --signs and --output alone")
        draw_signs(drawn or [], language, packs, output, as_json)
        return
    lines = None if text is None and file is None else lines_given(text, file, encoding)
    if lines is None and (model or phrasebooks):
        raise StreamerError("--model and --phrasebook are only for TEXT and --file")
    manifests = _manifests(language or None, packs)
    if lines is None:
        whole = _check_packs(manifests, thoroughly=True, as_json=as_json)
        is_faulty = not (packs or recorded_only) and not check_own_notation(language, as_json)
    else:
        is_faulty = False
        language = language or _only_language(manifests)
        translator = load_translator(language, model, phrasebooks, encoding)
        whole = _check_packs(manifests, thoroughly=False, as_json=as_json)
        opened = open_packs(language, [str(folder.absolute()) for folder in whole]) if whole else []
        lexicon = Lexicon(
            opened if packs else stacked(opened),
            None,
            None if recorded_only else synthesiser_for(language),
            verdicts_on(language),
        )
        translations = (found[0] for found in translator.translate_each(lines, lexicon))
        _report_coverage(coverage_of(translations, lexicon), language, as_json)
    if damaged := [folder.name for folder in manifests if folder not in whole]:
        remark(f"damaged: {', '.join(damaged)}; import again under a new name")
    if damaged or is_faulty:
        raise Exit(1)


def _manifests(language: str | None, names: list[str] | None) -> dict[Path, "Manifest | str"]:
    """Each pack's manifest, or why it cannot be read."""
    from renderer.errors import RendererError
    from renderer.packs.opening import current_manifest
    from streamer.signs.packs import pack_folders, suits

    manifests: dict[Path, Manifest | str] = {}
    for folder in pack_folders(names):
        try:
            if suits(folder, language, names):
                manifests[folder] = current_manifest(folder)
        except RendererError as error:
            manifests[folder] = str(error)
    if not manifests:
        remark("no sign packs; `handcast signs list` shows the signs that need none")
    return manifests


def _only_language(manifests: dict[Path, "Manifest | str"]) -> str:
    languages = {each.language for each in manifests.values() if not isinstance(each, str)}
    if len(languages) != 1:
        raise StreamerError("--language is missing; give the text's language, such as zh or en")
    return languages.pop()


def _check_packs(
    manifests: dict[Path, "Manifest | str"], thoroughly: bool, as_json: bool
) -> list[Path]:
    """Report on each, and return those that are not damaged."""
    from renderer.packs.checking import Kind, Problem, check_pack

    whole = []
    for folder, manifest in manifests.items():
        facts: dict[str, object] = {}
        if isinstance(manifest, str):
            problems, summary = [Problem(Kind.DAMAGED, manifest)], "cannot be opened"
        else:
            problems = check_pack(folder, manifest, thoroughly, lasting_progress())
            signs, takes = len(manifest.by_name()), len(manifest.takes)
            facts = manifest.model_dump(exclude={"takes"}) | {"signs": signs, "takes": takes}
            summary = f"language {manifest.language}, signs: {signs:,}, takes: {takes:,}"
        is_damaged = any(problem.kind is Kind.DAMAGED for problem in problems)
        if not is_damaged:
            whole.append(folder)
        verdict = {"damaged": is_damaged, "problems": list(map(asdict, problems))}
        plain = "\n".join([f"{folder.name}: {summary}", *_in_words(problems)])
        report({"pack": folder.name} | facts | verdict, plain, as_json)
    return whole


def _in_words(problems: list["Problem"]) -> list[str]:
    lines = []
    for kind, group in groupby(problems, lambda problem: problem.kind):
        lines.append(f"  {_HEADINGS[kind]}:")
        for each in group:
            subject = f"{', '.join(each.glosses)} ({', '.join(each.files)}): " * bool(each.files)
            lines.append(f"    {subject}{each.message}")
    return lines or ["  No problems."]


def _report_coverage(coverage: "Coverage", language: str, as_json: bool) -> None:
    tokens = coverage.signed_tokens / coverage.tokens if coverage.tokens else 1.0
    types = coverage.signed_types / coverage.types if coverage.types else 1.0
    lines = [
        f"Signs in the text: {coverage.tokens:,}, recorded: {coverage.signed_tokens:,} "
        f"({tokens:.1%})",
        f"Different signs: {coverage.types:,}, recorded: {coverage.signed_types:,} ({types:.1%})",
    ]
    if coverage.notated_tokens:
        share = coverage.notated_tokens / coverage.tokens
        lines.insert(1, f"Synthesised from the notation: {coverage.notated_tokens:,} ({share:.1%})")
    if coverage.missing:
        lines.append("Missing, most frequent first:")
    for each in coverage.missing:
        stand_in = _STAND_INS.get(each.shown_as, "")
        lines.append(f"{each.count:7,}  {each.gloss}{each.meaning}{stand_in}")
    shares = {"token_coverage": round(tokens, 4), "type_coverage": round(types, 4)}
    report({"language": language} | shares | asdict(coverage), "\n".join(lines), as_json)
