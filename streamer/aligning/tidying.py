"""What a transcript holds besides its words: numbering, times and speakers' names."""

import re
from collections import Counter
from itertools import pairwise

from streamer.textfiles import CONTROL

# Joiners stay, as some scripts spell with them.
_INVISIBLE = re.compile("[\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_NUMBER = re.compile(r"[(（]?(\d{1,7})(?:[.．](?!\d)|[)）、]|[:：]? ) ?")
_TIME = re.compile(r"[\[(]?\d{1,2}(?::\d\d){1,2}(?:[.,]\d{1,3})?(?:[\])] ?| |$)")
# A colon with no space after it is the glosses' own: IX-3p:i, DCL:B.
_LABEL = re.compile(r"(\w[\w .'’-]{0,23})(?:： ?|: |(?<![ -~]):)(?=.)")
_REPORTED_SPEECH = re.compile(r"(?:[說说道問问答是]|\b(?:said|says|asked|SAY|ASK))$")
_LABELLED_SHARE = 0.2
_NUMBERED_SHARE = 0.9
_LABELS_NAMED = 8


def plain(line: str) -> str:
    return " ".join(_INVISIBLE.sub("", CONTROL.sub(" ", line)).split())


def without_numbering(lines: list[str], notes: list[str]) -> list[str]:
    """Only where nearly every line has its time, or the number after that of the line before."""
    enough = max(_NUMBERED_SHARE * len(lines), 3)
    numbers = [int(found[1]) for found in map(_NUMBER.match, lines) if found]
    counted = sum(0 < later - earlier <= 2 or later == 1 for earlier, later in pairwise(numbers))
    if len(set(numbers)) > 2 and counted + 1 >= enough:
        notes.append("the numbers that begin its lines are left out")
        return [_after(_NUMBER, line) for line in lines]
    # Some programs give each time a line of its own.
    if (
        sum(
            2 if found.end() == len(found.string) else 1
            for found in map(_TIME.match, lines)
            if found
        )
        >= enough
    ):
        notes.append("the times that begin its lines are left out")
        return [_after(_TIME, line) for line in lines]
    return lines


def without_labels(lines: list[str], notes: list[str], *, in_cues: bool = False) -> list[str]:
    """Without `Teacher:`. Words before a colon are kept unless they open line after line."""
    found = [_LABEL.match(line) for line in lines]
    counts = Counter(each[1] for each in found if each and not _REPORTED_SPEECH.search(each[1]))
    labels = {label for label, count in counts.items() if count > 1}
    if sum(map(counts.__getitem__, labels)) < _LABELLED_SHARE * len(lines):
        labels = set()
    if in_cues:  # which name a speaker in capitals, and only at a change of speaker
        labels |= {each[1] for each in found if each and _is_in_capitals(each)}
    if labels:
        named = ", ".join(sorted(labels)[:_LABELS_NAMED]) + "…" * (len(labels) > _LABELS_NAMED)
        notes.append(f"left out as speakers' names: {named}")
    return [
        line[each.end() :] if each and each[1] in labels else line
        for line, each in zip(lines, found, strict=True)
    ]


def _is_in_capitals(label: re.Match[str]) -> bool:
    return label[1].isupper() and bool(re.search(r"\b[A-Z]?[a-z]{2,}(?![\w:-])", label.string))


def _after(prefix: re.Pattern[str], line: str) -> str:
    return line[found.end() :] if (found := prefix.match(line)) else line
