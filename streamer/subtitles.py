"""Cues as SRT and WebVTT, written and read."""

import re
from collections.abc import Iterator, Sequence
from html import escape, unescape
from pathlib import Path

from streamer.cues import Cue
from streamer.errors import StreamerError

# SRT has no escapes, and players act on <tags>, {\styles}, \N and -->. These look the same.
_HARMLESS = str.maketrans("<>{}\\", "＜＞｛｝＼")
_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[,.](\d{1,3}))?"
TIMING = re.compile(rf"^[ \t]*{_TIME}[ \t]*--+>[ \t]*{_TIME}", re.MULTILINE)
_BAD_TIMING = re.compile(r"\d:\d[\d:,.]* *-->|^\d+:\d+:\d+[,.:]\d+\W+\d+:\d")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_LINE_BREAK = re.compile(r"<br ?/?>|\\N", re.IGNORECASE)
_READING = re.compile(r"<rt\b[^<>]*>[^<]*")  # a pronunciation, set above its characters
_NO_CHARACTER = re.compile(r"&#\d{20,};?")  # `unescape` fails on a very long number
_TAG = re.compile(r"</?(?:[a-z]|[BIU](?=>)|FONT|\d\d:)[^<>]*>|\{\\[^{}]*\}|\{/?[biu]\}")


def srt(cues: Sequence[Cue]) -> str:
    return "".join(
        f"{number}\n{_times(cue, ',')}\n{cue.text.translate(_HARMLESS)}\n\n"
        for number, cue in enumerate(cues, 1)
    )


def webvtt(cues: Sequence[Cue]) -> str:
    blocks = (f"{_times(cue, '.')}\n{escape(cue.text, quote=False)}\n\n" for cue in cues)
    return "WEBVTT\n\n" + "".join(blocks)


def read_cues(path: Path, text: str) -> Iterator[Cue]:
    """Every cue of either format, as plain text. An empty line may be missing, or one too many."""
    lines = [line.strip() for line in text.split("\n")]
    is_webvtt = text.lstrip().startswith("WEBVTT")
    timings = [TIMING.match(line) for line in lines]
    span: tuple[int, int] | None = None
    said: list[str] = []
    is_skipped = False
    for at, (line, timing) in enumerate(zip(lines, timings, strict=True)):
        opens_block = at == 0 or not lines[at - 1]
        if timing:
            if span:
                yield _cue(span, said)
            span, said, is_skipped = _span(timing), [], False
        elif any(timings[at + 1 : at + 2]) and (line.isdecimal() or (is_webvtt and opens_block)):
            continue  # the next cue's number or name
        elif is_webvtt and opens_block and _NO_CUE.match(line):
            is_skipped = True
        elif not line:
            is_skipped = False
        elif not is_skipped:
            if _BAD_TIMING.search(line[:80]):
                raise StreamerError(
                    f"{path}:{at + 1}: expected times such as 00:01:02,500 --> 00:01:04,000"
                )
            said.append(line)
    if span:
        yield _cue(span, said)


def _span(timing: re.Match[str]) -> tuple[int, int]:
    start, end = (
        ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(part.ljust(3, "0"))
        for hours, minutes, seconds, part in (timing.groups("0")[:4], timing.groups("0")[4:])
    )
    return start, end


def _cue(span: tuple[int, int], lines: Sequence[str]) -> Cue:
    text = _LINE_BREAK.sub("\n", "\n".join(lines))
    return Cue(*span, unescape(_NO_CHARACTER.sub("\ufffd", _TAG.sub("", _READING.sub("", text)))))


def _times(cue: Cue, point: str) -> str:
    return " --> ".join(
        f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}{point}{ms % 1000:03}"
        for ms in (cue.start_ms, cue.end_ms)
    )
