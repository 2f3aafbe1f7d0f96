"""`handcast recognize`."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from recognizer.errors import RecognizerError
from streamer.commands.options import (
    Encoding,
    GlossaryFile,
    GrammarFile,
    Json,
    Language,
    VoiceName,
    Wav2Vec2Name,
    WhisperName,
)
from streamer.exports.recognized import Format, export, plan_outputs
from streamer.output import remark, report
from streamer.recognition.recognizers import Recognition
from streamer.recognition.recordings import hear, open_sound
from streamer.storage import locate
from streamer.textfiles import UTF_8

if TYPE_CHECKING:
    from recognizer.events import Event


def recognize(
    audio: Annotated[list[Path], Argument(help="Sound or video files.")],
    language: Language = "zh",
    grammar: GrammarFile = None,
    voice: VoiceName = None,
    glossary: GlossaryFile = None,
    whisper: WhisperName = None,
    wav2vec2: Wav2Vec2Name = None,
    outputs: Annotated[
        list[Path] | None,
        Option("--output", help="Write .srt or .vtt subtitles, or the .svg lattice; repeatable."),
    ] = None,
    formats: Annotated[
        list[Format] | None,
        Option(
            "--format",
            case_sensitive=False,
            help="Write such a file for each recording, named after it; repeatable.",
        ),
    ] = None,
    folder: Annotated[
        Path | None, Option("--output-dir", help="For --format. Default: beside the recording.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Let --format overwrite files that exist.")
    ] = False,
    length: Annotated[
        int | None, Option("--words", min=1, help="Each utterance has exactly this many words.")
    ] = None,
    spot: Annotated[
        bool, Option("--spot", help="Find the voice's words among other speech.")
    ] = False,
    starts: Annotated[
        int | None,
        Option("--starts", min=1, max=4, help="A voice's K: starts kept a match. Default: 2."),
    ] = None,
    boundary_range: Annotated[
        int | None,
        Option(min=0, max=8, help="A voice's r: frames that words overlap or skip. Default: 3."),
    ] = None,
    realign: Annotated[
        bool, Option(help="Run the second pass; without it, the result is ACDP's alone.")
    ] = True,
    encoding: Encoding = UTF_8,
    as_json: Json = False,
) -> None:
    """Write down the words in recordings: by dictation, a typed grammar or an enrolled voice."""
    named = language, voice, grammar, glossary, whisper, wav2vec2
    recognition = Recognition(
        *named, length, realign, spot, starts, boundary_range, encoding=encoding, is_live=False
    )
    also_read = [path for path in (grammar, glossary, voice and locate("voices", voice)) if path]
    planned = plan_outputs(audio, also_read, outputs or [], formats or [], folder, replace)
    load = cache(recognition.prepare())
    from recognizer.events import Heard
    from recognizer.writing import join_words

    join = join_words if recognition.is_dictation else " ".join
    failed = False
    for path, targets in zip(audio, planned, strict=True):
        try:
            sound = open_sound(path)
        except (RecognizerError, OSError) as error:
            _pass_over(path, error)
            failed = True
            continue
        recognizer = load()  # its failure is every file's
        try:
            events = list(hear(recognizer, sound))
        except (RecognizerError, OSError) as error:
            _pass_over(path, error)
            failed = True
            continue
        record = _transcript(events, join)
        plain = f"{path}\t{record['text']}" if len(audio) > 1 else str(record["text"])
        report({"file": str(path), **record}, plain, as_json)
        for span in () if as_json else record["rejected"]:
            remark(f"{path}: not understood from {span['start']:.2f} to {span['end']:.2f} s")
        for target in targets:
            export([each.lattice for each in events if isinstance(each, Heard)], language, target)
            if not record["words"]:
                remark(f"{target}: holds no words, as none were recognised")
    if failed:
        raise Exit(1)


def _pass_over(path: Path, error: RecognizerError | OSError) -> None:
    remark(f"{path}: {error.strerror}" if isinstance(error, OSError) else str(error))


def _transcript(events: Iterable["Event"], join: Callable[[Sequence[str]], str]) -> dict[str, Any]:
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
    return {"text": join([word["word"] for word in words]), "words": words, "rejected": rejected}
