"""`handcast enroll` and `handcast recognize`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from recognizer.errors import RecognizerError
from streamer.commands.options import GrammarFile, Json, Language, VoiceName
from streamer.commands.output import progress, remark, report
from streamer.errors import StreamerError
from streamer.storage import locate, staged
from streamer.textfiles import Row, read_table, read_text

if TYPE_CHECKING:
    from recognizer.events import Event
    from recognizer.search import Settings
    from recognizer.stream import Recognizer
    from recognizer.voice import Take


def enroll(
    voice: Annotated[str, Argument(help="A name for the voice, or a path to write it to.")],
    transcripts: Annotated[
        Path, Argument(help="A table of file, optionally speaker, and text; a word or phrase each.")
    ],
    replace: Annotated[
        bool, Option("--replace", help="Discard the takes that the voice already has.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Make a voice from recorded words, or add them to one."""
    from recognizer.spelling import spelling
    from recognizer.voice import Voice

    path = locate("voices", voice)
    # Loaded even to be replaced, so that a file which is no voice is never overwritten.
    earlier = Voice.load(path).takes if path.exists() else ()
    rows = read_table(transcripts, ("file", "text"), ("file", "speaker", "text"))
    recorded = (_record(row, transcripts.parent) for row in progress(rows, "Enrolling"))
    enrolled = Voice.of([] if replace else earlier, recorded)
    with staged(path) as draft:
        enrolled.save(draft)
    takes, words = len(enrolled.takes), len({spelling(take.text) for take in enrolled.takes})
    summary = f"{voice}: {takes} takes of {words} words or phrases, in {path}"
    report({"voice": voice, "path": str(path), "takes": takes, "words": words}, summary, as_json)


def _record(row: Row, folder: Path) -> "Take":
    from recognizer.audio import read_blocks
    from recognizer.voice import Take

    path = folder / row.cells["file"].replace("\\", "/")
    try:
        return Take.record(row.cells["text"], row.cells["speaker"], read_blocks(path))
    except (RecognizerError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        raise StreamerError(
            f"{row.place}: {path}: {str(cause).removeprefix(f'{path}: ')}"
        ) from error


def load_recognizer(
    voice: str | None,
    grammar: Path | None,
    settings: "Settings | None" = None,
    length: int | None = None,
) -> "Recognizer":
    from recognizer.grammar import Grammar

    compiled = Grammar.from_jsgf(read_text(grammar), str(grammar)) if grammar else None
    how = "make one from recorded words with: handcast enroll NAME TRANSCRIPTS.tsv"
    if voice is None:
        raise StreamerError(f"recognising speech needs --voice; {how}")
    path = locate("voices", voice)
    if not path.exists():
        raise StreamerError(f"{path}: there is no voice {voice!r}; {how}")

    from recognizer.stream import Recognizer
    from recognizer.voice import Voice

    return Recognizer(Voice.load(path), compiled, settings, length)


def recognize(
    audio: Annotated[list[Path], Argument(help="Sound or video files.")],
    language: Language = "zh",
    grammar: GrammarFile = None,
    voice: VoiceName = None,
    length: Annotated[
        int | None, Option("--words", min=1, help="Each utterance has exactly this many words.")
    ] = None,
    spot: Annotated[
        bool, Option("--spot", help="Find the voice's words among other speech.")
    ] = False,
    starts: Annotated[
        int, Option("--starts", min=1, max=4, help="ACDP's K: starts kept for each match.")
    ] = 2,
    boundary_range: Annotated[
        int, Option(min=0, max=8, help="ACDP's r: frames that words may overlap or skip.")
    ] = 3,
    realign: Annotated[
        bool, Option(help="Realign the lattice exactly; without it, ACDP is as published.")
    ] = True,
    as_json: Json = False,
) -> None:
    """Write down the words in recordings."""
    from recognizer.search import Settings

    if spot and (grammar or length):
        raise StreamerError(
            "--spot finds every word of the voice; it takes no --grammar or --words"
        )
    settings = Settings(starts, boundary_range, realign, spot)
    recognizer = load_recognizer(voice, grammar, settings, length)
    failed = False
    for path in audio:
        try:
            record = _transcript(hear_file(recognizer, path))
        except (RecognizerError, OSError) as error:
            remark(f"{path}: {error.strerror}" if isinstance(error, OSError) else str(error))
            failed = True
            continue
        plain = f"{path}\t{record['text']}" if len(audio) > 1 else str(record["text"])
        report({"file": str(path), **record}, plain, as_json)
        for span in () if as_json else record["rejected"]:
            remark(f"{path}: not understood from {span['start']:.2f} to {span['end']:.2f} s")
    if failed:
        raise Exit(1)


def hear_file(recognizer: "Recognizer", path: Path) -> Iterator["Event"]:
    from recognizer.audio import read_blocks

    stream = recognizer.open_stream()
    for block in read_blocks(path):
        yield from stream.feed(block)
    yield from stream.end()


def _transcript(events: Iterator["Event"]) -> dict[str, Any]:
    from recognizer.events import Heard, Rejected

    words: list[dict[str, Any]] = []
    rejected = []
    for event in events:
        if isinstance(event, Rejected):
            rejected.append({"start": event.start, "end": event.end})
        elif isinstance(event, Heard):
            for arc in event.lattice.best_path():
                confidence = round(event.lattice.confidence(arc), 3)
                words.append(
                    {"word": arc.word, "start": arc.start, "end": arc.end, "confidence": confidence}
                )
    return {"text": " ".join(word["word"] for word in words), "words": words, "rejected": rejected}
