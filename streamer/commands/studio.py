"""`handcast studio`: what the studio's page may not do."""

from typing import Annotated

from typer import Option, Typer, confirm

from streamer.commands.options import Json, Language
from streamer.errors import StreamerError
from streamer.output import report
from streamer.studio.places import has_studio, studio_languages

app = Typer(help="Look after the studio's recordings.", no_args_is_help=True, rich_markup_mode=None)


@app.command("empty-bin")
def empty_bin(
    language: Language,
    is_sure: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    as_json: Json = False,
) -> None:
    """Erase the deleted recordings for good. No earlier change can be undone afterwards."""
    from streamer.studio.bin import erase, in_the_bin
    from streamer.studio.records import read_records
    from streamer.studio.store import opened

    if not has_studio(language):
        known = ", ".join(studio_languages()) or "none"
        raise StreamerError(f"--language: no studio for {language!r} (there are: {known})")
    names, freed = in_the_bin(read_records(language)), 0
    if names:
        if not is_sure:
            confirm(f"Erase {len(names):,} deleted recordings for good?", abort=True, err=True)
        with opened(language) as studio:
            freed = erase(studio, names)
    record = {"erased": len(names), "bytes": freed}
    report(record, f"erased: {len(names):,}, {freed / 1e6:,.1f} MB", as_json)
