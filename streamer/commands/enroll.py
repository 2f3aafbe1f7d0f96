"""`handcast enroll`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from streamer.commands.options import Encoding, Json
from streamer.output import progress, report
from streamer.recognition.recordings import record_take
from streamer.storage import locate, staged
from streamer.tables import read_table
from streamer.textfiles import UTF_8


def enroll(
    voice: Annotated[str, Argument(help="A name for the voice, or a path to write it to.")],
    transcripts: Annotated[
        Path, Argument(help="A table of file, optionally speaker, and text; a word or phrase each.")
    ],
    replace: Annotated[
        bool, Option("--replace", help="Discard the takes that the voice already has.")
    ] = False,
    encoding: Encoding = UTF_8,
    as_json: Json = False,
) -> None:
    """Make a voice from recorded words, or add them to one."""
    from recognizer.spelling import spelling
    from recognizer.voice import Voice
    from streamer.locking import changing

    path = locate("voices", voice)
    with changing(path, "voice"):
        # Loaded even to be replaced, so that a file which is no voice is never overwritten.
        earlier = Voice.load(path).takes if path.exists() else ()
        columns = ("file", "text"), ("file", "speaker", "text")
        rows = read_table(transcripts, *columns, encoding=encoding)
        recorded = (
            record_take(row.place, transcripts.parent, **row.cells)
            for row in progress(rows, "Enrolling")
        )
        enrolled = Voice.of([] if replace else earlier, recorded)
        with staged(path) as draft:
            enrolled.save(draft)
    takes, words = len(enrolled.takes), len({spelling(take.text) for take in enrolled.takes})
    summary = f"{voice}: {takes} takes of {words} words or phrases, in {path}"
    report({"voice": voice, "path": str(path), "takes": takes, "words": words}, summary, as_json)
