"""Why a translation is what it is: its units, which words gave which signs, and their scores."""

from dataclasses import dataclass

from translator.model import Model
from translator.search.decoder import Result
from translator.search.options import Origin
from translator.search.scoring import TERMS
from translator.tokens import SILENT, Token

_ORIGINS = {
    Origin.END: "end",
    Origin.INSERTED: "inserted",
    Origin.COPIED: "copied",
    Origin.LEARNED: "learned",
    Origin.JOINED: "joined",
    Origin.SPLIT: "split",
}


@dataclass(frozen=True, slots=True)
class UnitShown:
    words: list[str]  # several make a phrase fragment, whose order is the second pass's
    role: str


@dataclass(frozen=True, slots=True)
class Alignment:
    words: list[str]
    glosses: list[str]
    origin: str
    guarded: bool  # the search could not have left these words out
    score: float
    terms: dict[str, float]  # the weighted parts of `score`, without those that are 0


@dataclass(frozen=True, slots=True)
class Explanation:
    glosses: list[str]
    score: float  # the sum of the alignments' scores
    units: list[UnitShown]
    alignments: list[Alignment]  # in sign order
    unsigned: list[str]


def explain(result: Result, model: Model) -> Explanation:
    weights = (1.0, *model.weights)
    units, alignments, unsigned = [], [], []
    for piece in result.pieces:
        stretch = piece.menu.stretch
        units += [UnitShown(list(map(_said, u.tokens)), u.role.value) for u in stretch.units]
        left = dict(enumerate(stretch.tokens))
        for option, signs, terms in zip(
            piece.run.options, [*piece.signs, []], piece.run.terms.tolist(), strict=True
        ):
            span = range(option.first, option.end)
            parts = {name: w * term for name, w, term in zip(TERMS, weights, terms, strict=True)}
            origin = next((name for o, name in _ORIGINS.items() if option.origin & o), "reworded")
            alignments.append(
                Alignment(
                    [_said(left.pop(position)) for position in span],
                    [sign.gloss for sign in signs],
                    origin,
                    bool(piece.menu.required[option.first : option.end].any()),
                    round(sum(parts.values()), 2),
                    {name: round(part, 2) for name, part in parts.items() if round(part, 2)},
                )
            )
        unsigned += [
            _said(token) for token in left.values() if token.key or token.role not in SILENT
        ]
    return Explanation(
        [gloss for alignment in alignments for gloss in alignment.glosses],
        round(sum(piece.run.score for piece in result.pieces), 2),
        units,
        alignments,
        unsigned,
    )


def _said(token: Token) -> str:
    return token.said or "".join(token.copy) or token.key or "?"
