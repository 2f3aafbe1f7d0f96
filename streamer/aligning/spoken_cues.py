"""Subtitles as sentences: without sounds and speakers, and with the cues of a sentence joined."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from streamer.aligning.texts import Sentence, Text, join
from streamer.aligning.tidying import plain, without_labels
from streamer.cues import Cue
from streamer.errors import StreamerError
from streamer.subtitles import TIMING, read_cues

MAX_JOINED_CUES = 8
_SENTENCE_BREAK_MS = 2000
_PUNCTUATED_SHARE = 0.2
_HEAD_CHARACTERS = 4096
_NEW_SPEAKER = re.compile(r"^(?:>>+|[-–—](?![-–—\d])) ?")
# The glosses' own brackets hold a colon or touch their gloss: [topic:A B], (1h)GOOD.
_ASIDE = re.compile(r"^(?:(?:\[[^\]:：]*\]|\([^)]*\))(?::? |$|(?=[^ -~]))|[（【][^）】]*[）】])")
_MUSIC = str.maketrans("", "", "♪♫♬")
_CLOSED = re.compile(r"[.!?。！？…，；：、,;:][\"'”’)）」』》]*$")


def are_subtitles(path: Path, content: str) -> bool:
    head = content[:_HEAD_CHARACTERS].lstrip()
    is_declared = path.suffix.lower() in {".srt", ".vtt"} or head.startswith("WEBVTT")
    return bool(head and (is_declared or TIMING.search(head)))


def read_subtitles(path: Path, content: str) -> Text:
    cues = list(read_cues(path, content))
    if not cues:
        raise StreamerError(
            f"{path}: no cues; each needs times such as 00:01:02,500 --> 00:01:04,000"
        )
    notes: list[str] = []
    shown = [[line for line in map(_spoken, cue.text.split("\n")) if line] for cue in cues]
    said = iter(without_labels([line for lines in shown for line in lines], notes, in_cues=True))
    pieces = [
        Sentence((number,), tuple(islice(said, len(lines))))
        for number, lines in enumerate(shown)
        if lines
    ]
    # Many subtitles have no full stops, and then their lack says nothing.
    if sum(piece.text.endswith((".", "。")) for piece in pieces) >= _PUNCTUATED_SHARE * len(pieces):
        pieces = list(map(join, _runs(pieces, cues)))
    return Text(path, "cue", pieces, notes)


def _spoken(line: str) -> str:
    return _ASIDE.sub("", _NEW_SPEAKER.sub("", plain(line.translate(_MUSIC)))).strip()


def _runs(pieces: Sequence[Sentence], cues: Sequence[Cue]) -> Iterator[list[Sentence]]:
    run: list[Sentence] = []
    for piece in pieces:
        if run and (len(run) == MAX_JOINED_CUES or not _goes_on(run[-1], piece, cues)):
            yield run
            run = []
        run.append(piece)
    if run:
        yield run


def _goes_on(before: Sentence, after: Sentence, cues: Sequence[Cue]) -> bool:
    pause = cues[after.numbers[0]].start_ms - cues[before.numbers[0]].end_ms
    after_comma = before.text.endswith((",", "...", "…")) and after.text.lstrip(".…")[:1].islower()
    return pause < _SENTENCE_BREAK_MS and (after_comma or not _CLOSED.search(before.text))
