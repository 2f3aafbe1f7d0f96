"""`handcast models`: fetch speech models ahead of their first use, and list them."""

from pathlib import Path

from typer import Typer

from recognizer.errors import RecognizerError
from recognizer.models.manifest import read_manifest
from streamer.commands.options import Json, Language, Wav2Vec2Name, WhisperName
from streamer.models.names import name_of
from streamer.models.store import Store
from streamer.output import remark, report
from streamer.recognition.recognizers import needed_models

app = Typer(help="Fetch and list speech models.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def fetch(
    language: Language = "zh",
    whisper: WhisperName = None,
    wav2vec2: Wav2Vec2Name = None,
    as_json: Json = False,
) -> None:
    """Get all that dictation and typed grammars need in a language, to work offline."""
    store, models = Store(), needed_models(whisper, wav2vec2, spells=language == "en")
    for name, kind in models:
        store.find(name, kind)  # a mistake in the second must not wait for the first
    for name, kind in models:
        _describe(store.obtain(name, kind, language), as_json)


@app.command("list")
def list_models(as_json: Json = False) -> None:
    """List the converted models."""
    store = Store()
    for folder in store.folders():
        _describe(folder, as_json)
    if not store.folders():
        remark(f"no speech models in {store.root}; get them with `handcast models fetch`")
    for download in store.downloads.glob("*"):
        held = f"{_bytes_in(download) / 1e6:,.0f} MB in {store.downloads}"
        remark(f"the download of {name_of(download.name)} is unfinished: {held}")


def _describe(folder: Path, as_json: bool) -> None:
    try:
        kind, fault = read_manifest(folder).kind, None
    except RecognizerError as error:
        kind, fault = None, str(error).removeprefix(f"{folder}: ")
    name, size = name_of(folder.name), _bytes_in(folder)
    record = {"name": name, "kind": kind, "bytes": size, "path": str(folder), "fault": fault}
    report(record, f"{name}\t{fault or kind}\t{size / 1e6:,.0f} MB\t{folder}", as_json)


def _bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
