"""The steps by which a signer who is falling behind saves time. Each includes those before it."""

from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import accumulate

from renderer.preferences import FASTEST_TEMPO
from translator.utterance import Sign, Utterance

_BRISK_TEMPO = 1.4
_FASTEST_SPELLING = 1.6  # 6 letters a second


class Haste(IntEnum):
    NONE = 0
    TRIMMED = 1  # rests and holds
    BRISK = 2
    FASTEST = 3
    SHORTENED = 4  # optional words are left out
    WRITTEN = 5  # long words are written instead of spelled

    @property
    def speed(self) -> float:
        return FASTEST_TEMPO if self > Haste.BRISK else _BRISK_TEMPO if self == Haste.BRISK else 1


@dataclass(frozen=True, slots=True)
class Pace:
    tempo: float
    spelling_tempo: float
    trims: bool = False
    shares_cards: bool = False  # written words in a row are read together, as a subtitle is
    writes_long_words: bool = False

    @classmethod
    def of(cls, tempo: float, haste: Haste = Haste.NONE) -> "Pace":
        """A slow `tempo` was chosen for viewers who need it, so haste only trims its rests."""
        if tempo < 1:
            return cls(tempo, tempo, haste >= Haste.TRIMMED)
        return cls(
            max(tempo, haste.speed),
            min(haste.speed, _FASTEST_SPELLING),
            haste >= Haste.TRIMMED,
            haste >= Haste.FASTEST,
            haste >= Haste.WRITTEN,
        )


def shortened(utterance: Utterance, haste: Haste) -> tuple[Utterance, list[Sign]]:
    """What is signed at `haste`, and what is left out."""
    signs = utterance.signs
    keeps = [haste < Haste.SHORTENED or not sign.optional for sign in signs]
    ends = [at + 1 for at, sign in enumerate(signs) if sign.ends_clause]
    spans = [(m.first, m.last + 1, m.kind == "negation") for m in utterance.markers]
    spans += [(*clause, False) for clause in zip([0, *ends], [*ends, len(signs)], strict=True)]
    for start, stop, is_denied in spans:  # no clause or marker vanishes, and a denial stays whole
        if is_denied or not any(keeps[start:stop]):
            keeps[start:stop] = [True] * len(keeps[start:stop])
    kept: list[Sign] = []
    for sign, is_kept in zip(signs, keeps, strict=True):
        if is_kept:
            kept.append(sign)
        elif sign.ends_clause:
            kept[-1] = replace(kept[-1], ends_clause=True)
    before = [0, *accumulate(keeps)]
    markers = (
        replace(m, first=before[m.first], last=before[m.last + 1] - 1) for m in utterance.markers
    )
    left_out = [sign for sign, is_kept in zip(signs, keeps, strict=True) if not is_kept]
    if not left_out:
        return utterance, []
    return replace(utterance, signs=tuple(kept), markers=tuple(markers)), left_out
