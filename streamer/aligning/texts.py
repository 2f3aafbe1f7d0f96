"""A text to align, whatever kind of file it came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from streamer.pairs import parted_by_slashes


class Sentence(NamedTuple):
    numbers: tuple[int, ...]  # of its line, cues or annotations, from 0
    parts: tuple[str, ...]  # kept apart, as glosses need a space between them and Chinese none

    @property
    def text(self) -> str:
        return " ".join(self.parts)


@dataclass(frozen=True, slots=True)
class Text:
    path: Path
    unit: str  # "line", "cue" or "annotation"
    sentences: list[Sentence]
    notes: list[str]  # how the file was read, where that was a choice
    tiers: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.path.name} ({', '.join(self.tiers)})" if self.tiers else self.path.name

    def is_slashed(self) -> bool:
        # An annotation may be a single gloss, whereas each line of a cue shows how they are parted.
        written = (each.parts if self.unit == "cue" else [each.text] for each in self.sentences)
        return parted_by_slashes([row for rows in written for row in rows])

    def spaced(self) -> list[str]:
        """The sentences for the aligner, to which a slash between glosses would be punctuation."""
        marks = str.maketrans("/／", "  ") if self.is_slashed() else {}
        return [each.text.translate(marks) for each in self.sentences]

    def joined(self, chosen: Iterable[int]) -> Sentence:
        return join([self.sentences[at] for at in chosen])


def join(sentences: list[Sentence]) -> Sentence:
    return Sentence(
        tuple(sorted(number for each in sentences for number in each.numbers)),
        tuple(part for each in sentences for part in each.parts),
    )


def shown_numbers(numbers: tuple[int, ...]) -> str:
    """For people, who count from 1 as their editors do."""
    first, last = numbers[0] + 1, numbers[-1] + 1
    return str(first) if first == last else f"{first}-{last}"
