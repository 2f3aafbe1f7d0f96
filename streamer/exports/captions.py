"""The caption track of a signed video: each clause's words, while it is signed."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from renderer.encoding import Caption
from renderer.shots import ShownSign
from streamer.textfiles import printable
from translator.utterance import Utterance

_TWO_LINES = 84  # bytes of UTF-8: that many letters, or a third as many Chinese characters
_CLAUSE_END = re.compile(r"(?<=[，。！？；])(?![」』”！？。])|(?<=[,.!?;]) ")


def captions_of(utterance: Utterance, signs: Sequence[ShownSign]) -> Iterator[Caption]:
    """Text that is too long for one caption is paired with the signed clauses, or else spread."""
    text = printable(utterance.text)
    if not signs or not text:
        return
    clauses = [text] if _size(text) <= _TWO_LINES else [c for c in _CLAUSE_END.split(text) if c]
    opening = (
        after for sign, after in zip(utterance.signs, signs[1:], strict=False) if sign.ends_clause
    )
    times = [signs[0].start, *(sign.start for sign in opening), signs[-1].end]
    if len(times) != len(clauses) + 1:
        times = _spread(clauses, times[0], times[-1])
    for clause, (start, end) in zip(clauses, pairwise(times), strict=True):
        parts = textwrap.wrap(clause, _TWO_LINES * len(clause) // _size(clause))
        for part, span in zip(parts, pairwise(_spread(parts, start, end)), strict=True):
            yield Caption(part, *span)


def _size(text: str) -> int:
    return len(text.encode())


def _spread(texts: Sequence[str], start: float, end: float) -> list[float]:
    sizes = list(accumulate(map(_size, texts), initial=0))
    return [start + (end - start) * size / max(sizes[-1], 1) for size in sizes]
