"""A translated sentence, as the renderer receives it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Sign:
    gloss: str
    take: int | None = None  # chosen among `Takes.takes(gloss)`; None leaves it to the renderer
    ends_clause: bool = False


@dataclass(frozen=True, slots=True)
class Marker:
    """Grammar that spans the signs at positions `first` to `last`, inclusive and from 0."""

    kind: str  # "question" or "negation"
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Utterance:
    text: str  # the words that were translated, for the caption
    signs: tuple[Sign, ...]
    markers: tuple[Marker, ...] = ()
    words: tuple[str, ...] = ()  # the lattice path that was chosen; empty for typed text

    @property
    def glosses(self) -> list[str]:
        return [sign.gloss for sign in self.signs]
