"""A lesson as plain text, SRT or WebVTT."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from recognizer.lattice import Arc
from streamer.cues import Cue, cut_cues
from streamer.subtitles import srt, webvtt
from streamer.textfiles import printable
from streamer.transcripts.lessons import Lesson

_BRIEFEST_MS = 300


class Format(NamedTuple):
    media_type: str
    write: Callable[[Lesson], str]


def _plain(lesson: Lesson) -> str:
    return "".join(f"{printable(line.text)}\n" for line in lesson.lines)


def _cues(lesson: Lesson) -> list[Cue]:
    """No cue joins two sentences, which may be two people's, and no two are shown at once."""
    whole = (Arc(0, 1, line.text, line.start, line.end, 0.0, 1.0) for line in lesson.lines)
    cues: list[Cue] = []
    for cue in sorted(
        (cue for arc in whole for cue in cut_cues([[arc]])), key=attrgetter("start_ms")
    ):
        start = max(cue.start_ms, cues[-1].start_ms + _BRIEFEST_MS if cues else 0)
        if cues:
            cues[-1] = replace(cues[-1], end_ms=min(cues[-1].end_ms, start))
        cues.append(Cue(start, max(cue.end_ms, start + _BRIEFEST_MS), cue.text))
    return cues


FORMATS = {
    "txt": Format("text/plain", _plain),
    "srt": Format("application/x-subrip", lambda lesson: srt(_cues(lesson))),
    "vtt": Format("text/vtt", lambda lesson: webvtt(_cues(lesson))),
}
