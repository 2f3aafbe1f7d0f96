"""`handcast signs`: import, list, check and share packs of recorded signs."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from streamer.commands.checking import check
from streamer.commands.fetch import fetch
from streamer.commands.options import (
    Encoding,
    Json,
    Language,
    PackNames,
    RecordedOnly,
    require_language,
    require_text,
)
from streamer.errors import StreamerError
from streamer.output import remark, report
from streamer.storage import locate
from streamer.textfiles import UTF_8
from streamer.writable import check_writable

app = Typer(
    help="Import, check and share recorded signs.", no_args_is_help=True, rich_markup_mode=None
)

Pack = Annotated[str, Argument(metavar="PACK", help="A sign pack, by name or path.")]
Credit = Annotated[str | None, Option("--credit", help="Who made the clips; viewers see it.")]
Licence = Annotated[str | None, Option("--licence", "--license", help="The clips' terms.")]
Source = Annotated[str | None, Option("--source", help="Where the clips came from.")]
Priority = Annotated[
    int | None,
    Option("--priority", metavar="N", help="A pack of higher priority is asked first. Default: 0."),
]


@app.command("import")
def import_signs(
    folder: Annotated[
        Path,
        Argument(help="Videos or .pose files, an ELAN file (.eaf), or an exported pack (.zip)."),
    ],
    name: Annotated[
        str | None, Option("--name", help="The pack, by name or path. An archive has its own.")
    ] = None,
    language: Language = "",
    credit: Credit = None,
    licence: Licence = None,
    source: Source = None,
    priority: Priority = None,
    update: Annotated[
        bool, Option("--update", help="Bring an existing pack up to date with the folder.")
    ] = False,
    tiers: Annotated[
        list[str] | None, Option("--tier", help="An ELAN tier of glosses; may be repeated.")
    ] = None,
    signed_language: Annotated[
        str | None,
        Option(metavar="CODE", help="Which sign language of a spoken-to-signed lexicon."),
    ] = None,
    encoding: Encoding = UTF_8,
    as_json: Json = False,
) -> None:
    """Make a sign pack from recordings, which are left as they are. It resumes if stopped."""
    from streamer.signs.packs import KIND
    from streamer.signs.sharing import install_archive

    terms = _given(credit=credit or None, licence=licence or None, source=source or None)
    settings = terms | _given(language=language or None, priority=priority)
    if folder.suffix.lower() == ".zip" and not folder.is_dir():
        if update or tiers or signed_language:
            raise StreamerError(f"{folder}: --update, --tier and --signed-language need a folder")
        target, done = install_archive(folder, name, settings)
    else:
        if name is None:
            raise StreamerError("--name is missing; give the pack a name, such as tsl")
        require_language(language)
        from streamer.signs.importing import import_pack

        target = locate(KIND, name)
        done = import_pack(
            folder,
            target,
            language,
            terms,
            priority,
            update,
            tiers=tiers or (),
            signed_language=signed_language,
            encoding=encoding,
        )
    for line in [*(f"skipped {line}" for line in done.skipped), *done.notes]:
        remark(line)
    report(
        {"pack": str(target)} | asdict(done),
        f"{target}: clips imported: {done.clips}, played whole: {len(done.untracked)}, "
        f"skipped: {len(done.skipped)}",
        as_json,
    )


@app.command("export")
def export_signs(
    pack: Pack,
    output: Annotated[Path | None, Option(help="The archive. Default: PACK.zip.")] = None,
    as_json: Json = False,
) -> None:
    """Put a pack into one archive, which `signs import` installs on another machine."""
    from streamer.signs.packs import find_pack
    from streamer.signs.sharing import export_pack

    folder = find_pack(pack)
    output = output or Path(f"{folder.resolve().name}.zip")
    check_writable([output], [".zip"])
    clips = export_pack(folder, output)
    size = output.stat().st_size
    record = {"archive": str(output), "pack": str(folder), "clips": clips, "bytes": size}
    report(record, f"{output}: clips: {clips}, {size / 1e6:,.1f} MB", as_json)


@app.command("set")
def set_signs(
    pack: Pack,
    priority: Priority = None,
    credit: Credit = None,
    licence: Licence = None,
    source: Source = None,
    as_json: Json = False,
) -> None:
    """Change a pack's priority or terms, and show them."""
    from streamer.signs.packs import find_pack
    from streamer.signs.sharing import change_settings

    folder = find_pack(pack)
    settings = _given(priority=priority, credit=credit, licence=licence, source=source)
    now = change_settings(folder, settings).model_dump(exclude={"takes", "version"})
    record = {"pack": str(folder)} | now
    report(record, "\n".join(f"{name}: {value}" for name, value in record.items()), as_json)


app.command()(check)
app.command()(fetch)


@app.command("list")
def list_signs(
    language: Language = "",
    packs: PackNames = None,
    recorded_only: RecordedOnly = False,
    as_json: Json = False,
) -> None:
    """List the signs of the installed packs, then the notated ones."""
    from streamer.signs.packs import open_packs
    from streamer.studio.records import verdicts_on

    opened = open_packs(language or None, packs)
    for pack in opened:
        verdicts = verdicts_on(pack.manifest.language)
        for gloss, takes in pack.manifest.by_name().items():
            aliases = list(dict.fromkeys(alias for take in takes for alias in take.aliases))
            regions = sorted({take.region for take in takes} - {""})
            record = {"gloss": gloss, "pack": pack.name, "source": takes[0].source}
            more = {"language": pack.manifest.language, "aliases": aliases, "takes": len(takes)}
            more |= {"regions": regions, "grid": takes[0].grid}
            columns = [*record.values(), "|".join(aliases), "|".join(regions)]
            _report_sign(record | more, columns, verdicts.on_all(takes), as_json)
    notated = 0 if packs or recorded_only else _list_notated(language, as_json)
    if not (opened or notated):
        remark("no sign packs; make one with `handcast signs import`")


def _list_notated(language: str, as_json: bool) -> int:
    from streamer.signs.notation import notated_languages, vocabulary_for
    from streamer.studio.records import verdicts_on

    codes = [language] if language else notated_languages()
    vocabularies = {code: vocabulary_for(code) for code in codes}
    verdicts = {code: verdicts_on(code) for code in codes}
    entries = [(code, entry) for code in codes for entry in vocabularies[code].entries]
    for code, entry in entries:
        gloss, *aliases = entry.names
        pack = "own" if entry in vocabularies[code].own else "built-in"
        record = {"gloss": gloss, "pack": pack, "source": "notation"}
        more = {"language": code, "aliases": aliases, "takes": 1, "regions": [], "grid": None}
        more |= {"checked": entry.evidence, "sources": entry.sources}
        more |= {"transcriber": entry.transcriber, "reviewer": entry.reviewer}
        more |= {"file": str(entry.path), "line": entry.line}
        columns = [*record.values(), "|".join(aliases), ""]
        _report_sign(record | more, columns, verdicts[code].on_all([entry]), as_json)
    return len(entries)


def _report_sign(
    record: Mapping[str, object], columns: list[str], verdict: str, as_json: bool
) -> None:
    plain = "\t".join([*columns, verdict] if verdict == "flagged" else columns)
    report({**record, "verdict": verdict}, plain, as_json)


def _given(**options: str | int | None) -> dict[str, Any]:
    require_text(*options.values())
    return {name: value for name, value in options.items() if value is not None}
