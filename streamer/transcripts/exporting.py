"""A lesson as plain text, SRT or WebVTT."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from recognizer.lattice import Arc
from streamer.cues import Cue, cut_cues
from streamer.subtitles import srt, webvtt
from streamer.textfiles import printable
from streamer.transcripts.lessons import Lesson


class Format(NamedTuple):
    media_type: str
    write: Callable[[Lesson], str]


def _plain(lesson: Lesson) -> str:
    return "".join(f"{printable(line.text)}\n" for line in lesson.lines)


def _cues(lesson: Lesson) -> list[Cue]:
    """No cue joins two sentences, which may be two people's."""
    cues: list[Cue] = []
    for line in lesson.lines:
        for cue in cut_cues([[Arc(0, 1, line.text, line.start, line.end, 0.0, 1.0)]]):
            start = max(cue.start_ms, cues[-1].start_ms + 1 if cues else 0)
            if cues:
                cues[-1] = replace(cues[-1], end_ms=min(cues[-1].end_ms, start))
            cues.append(Cue(start, max(cue.end_ms, start + 1), cue.text))
    return cues


FORMATS = {
    "txt": Format("text/plain", _plain),
    "srt": Format("application/x-subrip", lambda lesson: srt(_cues(lesson))),
    "vtt": Format("text/vtt", lambda lesson: webvtt(_cues(lesson))),
}
