"""Options that several commands take."""

import codecs
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from renderer.packs.regions import region_name
from renderer.preferences import FASTEST_TEMPO, SLOWEST_TEMPO, Hand
from streamer.errors import StreamerError
from streamer.languages import language_code
from streamer.models.names import DEFAULT_WAV2VEC2, DEFAULT_WHISPER

# Windows saves these wider sets under the names of the standards.
_AS_SAVED = {"big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030", "utf-8-sig": "utf-8"}
_NOT_OF_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}


def codec_named(name: str) -> str:
    with suppress(LookupError, ValueError):
        "a".encode(name)  # which fails for a codec that is not of text, such as base64
        if (codec := codecs.lookup(name).name) not in _NOT_OF_FILES:
            return _AS_SAVED.get(codec, codec)
    raise BadParameter(f"{name!r} is no encoding of text files; try big5, gbk, cp1252 or utf-16")


def require_language(code: str) -> None:
    if not code:
        raise StreamerError("--language is empty; give the spoken language, such as zh or en")


def require_text(*arguments: object) -> None:
    """An argument may hold bytes that are no text. `cli.main` words the error that this raises."""
    for argument in arguments:
        str(argument).encode()


def _tempo(text: str) -> float:
    tempo = float(text)
    if not SLOWEST_TEMPO <= tempo <= FASTEST_TEMPO:
        raise BadParameter(f"{text} is not from {SLOWEST_TEMPO} to {FASTEST_TEMPO}")
    return tempo


Language = Annotated[
    str,
    Option(
        "--language",
        parser=language_code,
        metavar="CODE",
        help="The spoken language: zh, en, or the code of a trained model.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line, and nothing else.")]
Encoding = Annotated[
    str,
    Option(
        "--encoding",
        parser=codec_named,
        metavar="NAME",
        help="How all the text files and tables were saved, such as big5, gbk, cp1252 or utf-16.",
    ),
]
GrammarFile = Annotated[
    Path | None,
    Option("--grammar", help="What may be said: JSGF, or a phrase a line. Default: anything."),
]
GlossaryFile = Annotated[
    Path | None, Option("--glossary", help="Terms and names for dictation, one a line.")
]
WhisperName = Annotated[
    str | None,
    Option(
        "--whisper",
        metavar="MODEL",
        help="A size (tiny, base, small, medium...), Hugging Face name or folder. "
        f"Default: {DEFAULT_WHISPER}.",
    ),
]
Wav2Vec2Name = Annotated[
    str | None,
    Option(
        "--wav2vec2",
        metavar="MODEL",
        help=f"For English: a Hugging Face name or folder. Default: {DEFAULT_WAV2VEC2}.",
    ),
]
VoiceName = Annotated[str | None, Option("--voice", help="An enrolled voice, by name or path.")]
ModelFolder = Annotated[
    Path | None,
    Option("--model", help="A trained translator, or built-in. Default: the fetched one, if any."),
]
PhrasebookFiles = Annotated[
    list[Path] | None,
    Option(
        "--phrasebook",
        metavar="FILE",
        help="Approved translations, which override the model; may be repeated, and the last wins.",
    ),
]
PackNames = Annotated[
    list[str] | None,
    Option("--signs", help="A sign pack, by name or path; may be repeated. Default: all."),
]
Tempo = Annotated[
    float,
    Option(
        "--tempo",
        parser=_tempo,
        metavar="FACTOR",
        help=f"How fast to sign, from {SLOWEST_TEMPO} to {FASTEST_TEMPO}.",
    ),
]
Region = Annotated[
    str,
    Option(
        "--region",
        parser=region_name,
        metavar="NAME",
        help="Whose variant to show where signs differ: north or south, for TSL.",
    ),
]
RecordedOnly = Annotated[
    bool,
    Option("--recorded-only", help="Use no notated sign and no fingerspelling: write those words."),
]
LeadingHand = Annotated[Hand, Option("--hand", help="The hand with which the avatar leads.")]
