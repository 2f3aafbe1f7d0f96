"""`handcast signs`: import, list, check and share packs of recorded signs."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from streamer.commands.options import Json, Language, PackNames
from streamer.commands.output import remark, report
from streamer.errors import StreamerError
from streamer.storage import locate

if TYPE_CHECKING:
    from renderer.lexicon import Lexicon
    from renderer.preferences import Preferences

app = Typer(help="Import and list recorded signs.", no_args_is_help=True, rich_markup_mode=None)


@app.command("import")
def import_signs(
    folder: Annotated[Path, Argument(help="Clips named by gloss, or listed in index.csv.")],
    name: Annotated[str, Option("--name", help="The new pack, by name or path.")],
    language: Language,
    credit: Annotated[str, Option(help="Who made the clips; viewers see it.")] = "",
    licence: Annotated[str, Option("--licence", "--license", help="The clips' terms.")] = "",
    source: Annotated[str, Option(help="Where the clips came from.")] = "",
    priority: int | None = None,
    update: bool = False,
    as_json: Json = False,
) -> None:
    """Make a sign pack from a folder of video clips, which is left as it is."""
    from streamer.importing import import_pack
    from streamer.packs import KIND

    target = locate(KIND, name)
    if not language:
        raise StreamerError("--language is empty; give the spoken language, such as zh or en")
    terms = {"credit": credit, "licence": licence, "source": source}
    " ".join([language, *terms.values()]).encode()  # an argument may hold bytes that are no text
    done = import_pack(folder, target, language, terms, priority, update)
    for line in [*(f"skipped {line}" for line in done.skipped), *done.notes]:
        remark(line)
    report(
        {"pack": str(target)} | asdict(done),
        f"{target}: clips imported: {done.clips}, played whole: {len(done.untracked)}, "
        f"skipped: {len(done.skipped)}",
        as_json,
    )


@app.command("list")
def list_signs(language: Language = "", packs: PackNames = None, as_json: Json = False) -> None:
    """List the signs of the installed packs."""
    from streamer.packs import open_packs

    opened = open_packs(language or None, packs)
    if not opened:
        remark("no sign packs; make one with `handcast signs import`")
    for pack in opened:
        for gloss, takes in pack.manifest.by_name().items():
            aliases = list(dict.fromkeys(alias for take in takes for alias in take.aliases))
            regions = sorted({take.region for take in takes} - {""})
            record = {"gloss": gloss, "pack": pack.name, "source": takes[0].source}
            more = {"language": pack.manifest.language, "aliases": aliases, "takes": len(takes)}
            more |= {"regions": regions, "grid": takes[0].grid}
            columns = [*record.values(), "|".join(aliases), "|".join(regions)]
            report(record | more, "\t".join(columns), as_json)


def load_lexicon(
    language: str, packs: list[str] | None, preferences: "Preferences | None" = None
) -> "Lexicon":
    """The signs of the named packs or, without names, of every installed pack of the language."""
    from renderer.lexicon import Lexicon
    from streamer.packs import open_packs

    return Lexicon(open_packs(language, packs), preferences)
