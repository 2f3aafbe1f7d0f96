"""`handcast transcripts`: the lessons of every room, closed ones too."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from streamer.commands.options import Json
from streamer.errors import StreamerError
from streamer.output import remark, report
from streamer.storage import staged
from streamer.writable import check_writable

app = Typer(help="List and export lessons.", no_args_is_help=True, rich_markup_mode=None)


@app.command("list")
def list_transcripts(as_json: Json = False) -> None:
    """List the lessons on this machine, oldest first. To delete one, delete its file."""
    from streamer.transcripts.lessons import lessons_in, read_heading, transcripts_folder

    paths = [path for folder in transcripts_folder().glob("*") for path in lessons_in(folder)]
    for path in sorted(paths, key=lambda path: path.stem):
        try:
            heading = read_heading(path)
        except StreamerError as error:
            remark(str(error))
            continue
        record = {"file": str(path)} | heading.model_dump(mode="json")
        report(record, f"{path}\t{heading.language}\t{heading.title}", as_json)
    if not paths:
        remark(f"no lessons in {transcripts_folder()}")


@app.command("export")
def export_transcript(
    lesson: Annotated[Path, Argument(help="A file that `transcripts list` names.")],
    output: Annotated[
        Path | None, Option(help="A .txt, .srt or .vtt file. Default: print the text.")
    ] = None,
) -> None:
    """Write a lesson as text or subtitles."""
    from streamer.transcripts.exporting import FORMATS
    from streamer.transcripts.lessons import read_lesson

    check_writable([output], [f".{each}" for each in FORMATS], [lesson])
    chosen = FORMATS[output.suffix.lower()[1:] if output else "txt"]
    text = chosen.write(read_lesson(lesson))
    if output is None:
        sys.stdout.write(text)
        return
    with staged(output) as draft:
        draft.write_text(text, encoding="utf-8")
