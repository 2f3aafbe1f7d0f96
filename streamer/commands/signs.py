"""`handcast signs`: import and list packs of recorded signs."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from streamer.commands.options import Json, Language, PackNames
from streamer.commands.output import progress, remark, report
from streamer.errors import StreamerError
from streamer.storage import home, locate, staged
from streamer.textfiles import read_table

if TYPE_CHECKING:
    from renderer.lexicon import Lexicon
    from renderer.packs.catalogue import IndexRow
    from renderer.packs.pack import Pack

_KIND = "signs"
_INDEX_NAMES = {"index.csv", "index.tsv"}

app = Typer(help="Import and list recorded signs.", no_args_is_help=True, rich_markup_mode=None)


@app.command("import")
def import_signs(
    folder: Annotated[Path, Argument(help="Clips named by gloss, or listed in index.csv.")],
    name: Annotated[str, Option("--name", help="The new pack, by name or path.")],
    language: Language,
    credit: Annotated[str, Option(help="Who made the clips; viewers see it.")] = "",
    licence: Annotated[str, Option("--licence", "--license", help="The clips' terms.")] = "",
    source: Annotated[str, Option(help="Where the clips came from.")] = "",
    as_json: Json = False,
) -> None:
    """Make a sign pack from a folder of video clips, which is left as it is."""
    target = locate(_KIND, name)
    if not language:
        raise StreamerError("--language is empty; give the spoken language, such as zh or en")
    terms = {"credit": credit, "licence": licence, "source": source}
    " ".join([language, *terms.values()]).encode()  # an argument may hold bytes that are no text
    if not folder.is_dir():
        raise StreamerError(f"{folder}: not a folder")
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise StreamerError(f"{target}: already exists; choose another name, or delete it first")
    from renderer.packs.catalogue import catalogue
    from renderer.packs.importing import Imported, import_clips
    from renderer.packs.pack import Manifest, Pack

    found = catalogue(folder, _read_index(folder))
    with staged(target) as draft:
        with closing(import_clips(found.entries, draft)) as attempts:
            results = list(progress(attempts, "Importing", len(found.entries)))
        clips = [result for result in results if isinstance(result, Imported)]
        skipped = found.skipped + [str(r) for r in results if not isinstance(r, Imported)]
        if not clips:
            cause = f"{len(skipped)} skipped, such as {skipped[0]}" if skipped else "no video files"
            raise StreamerError(f"{folder}: nothing to import: {cause}")
        takes = tuple(clip.take for clip in clips)
        given = {field: text for field, text in terms.items() if text}
        manifest = Manifest.model_validate(
            {"language": language, "takes": takes} | found.terms | given
        )
        Pack(draft, manifest, [clip.wrists for clip in clips]).save()

    for line in skipped:
        remark(f"skipped {line}")
    untracked = []
    for entry, result in zip(found.entries, results, strict=True):
        if isinstance(result, Imported) and entry.unlisted:
            remark(f'{entry.path}: not in the index; imported as "{entry.names[0]}"')
        if isinstance(result, Imported) and result.untracked:
            remark(f"{entry.path}: will be played whole, as {result.untracked}")
            untracked.append(entry.imported_from)
    report(
        {"pack": str(target), "clips": len(clips), "untracked": untracked, "skipped": skipped},
        f"{target}: clips imported: {len(clips)}, played whole: {len(untracked)}, "
        f"skipped: {len(skipped)}",
        as_json,
    )


@app.command("list")
def list_signs(language: Language = "", packs: PackNames = None, as_json: Json = False) -> None:
    """List the signs of the installed packs."""
    opened = _open_packs(language or None, packs)
    if not opened:
        remark("no sign packs; make one with `handcast signs import`")
    for pack in opened:
        for gloss, takes in pack.manifest.by_name().items():
            aliases = list(dict.fromkeys(alias for take in takes for alias in take.aliases))
            record = {"gloss": gloss, "pack": pack.name, "source": "video"}
            more = {"language": pack.manifest.language, "aliases": aliases, "takes": len(takes)}
            report(record | more, "\t".join([*record.values(), "|".join(aliases)]), as_json)


def load_lexicon(language: str, packs: list[str] | None) -> "Lexicon":
    """The signs of the named packs or, without names, of every installed pack of the language."""
    from renderer.lexicon import Lexicon

    return Lexicon(_open_packs(language, packs))


def _read_index(folder: Path) -> list["IndexRow"] | None:
    from renderer.packs.catalogue import IndexRow

    for path in sorted(folder.iterdir()):
        if path.name.lower() in _INDEX_NAMES:
            rows = read_table(path, ("path", "gloss"), ("path", "gloss", "aliases"))
            return [IndexRow(row.place, **row.cells) for row in rows]
    return None


def _open_packs(language: str | None, names: list[str] | None) -> list["Pack"]:
    from renderer.packs.pack import open_pack, read_manifest

    packs = []
    for folder in dict.fromkeys(map(_find, names)) if names else _installed():
        manifest = read_manifest(folder)
        if language in {None, manifest.language}:
            packs.append(open_pack(folder, manifest))
        elif names:
            raise StreamerError(f"{folder}: a pack for {manifest.language}, not for {language}")
    return packs


def _installed() -> list[Path]:
    from renderer.packs.pack import MANIFEST

    return sorted(path.parent for path in (home() / _KIND).glob(f"*/{MANIFEST}"))


def _find(name: str) -> Path:
    folder = locate(_KIND, name)
    if not folder.exists():
        installed = ", ".join(pack.name for pack in _installed()) or "none"
        raise StreamerError(f"{name}: no such sign pack (installed: {installed})")
    return folder
