"""Cues as SRT and WebVTT."""

from collections.abc import Sequence
from html import escape

from streamer.cues import Cue

# SRT has no escapes, and players act on <tags>, {\styles}, \N and -->. These look the same.
_HARMLESS = str.maketrans("<>{}\\", "＜＞｛｝＼")


def srt(cues: Sequence[Cue]) -> str:
    return "".join(
        f"{number}\n{_times(cue, ',')}\n{cue.text.translate(_HARMLESS)}\n\n"
        for number, cue in enumerate(cues, 1)
    )


def webvtt(cues: Sequence[Cue]) -> str:
    blocks = (f"{_times(cue, '.')}\n{escape(cue.text, quote=False)}\n\n" for cue in cues)
    return "WEBVTT\n\n" + "".join(blocks)


def _times(cue: Cue, point: str) -> str:
    return " --> ".join(
        f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}{point}{ms % 1000:03}"
        for ms in (cue.start_ms, cue.end_ms)
    )
