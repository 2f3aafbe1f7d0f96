"""What only the ear may decide, however much better another word would fit."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from recognizer.lattice import Arc
from translator.languages.plain import Language
from translator.languages.scanning import is_unspaced, normalise
from translator.meaning import must_be_signed
from translator.model import Model
from translator.numbers.reading import numerals
from translator.spoken_model import items
from translator.stretches import Stretch
from translator.tokens import LIGHT, Role, Token

Gap = Callable[[str, str], str]  # what is written between two words


@lru_cache(maxsize=16384)
def content_of(word: str, language: Language) -> tuple[Token, ...]:
    """The content words of one arc, as far as they can be told without its neighbours."""
    tokens = language.tag(normalise(word), lambda _: False)
    return tuple(token for token in tokens if token.role not in LIGHT)


def may_enter(word: str, model: Model, language: Language) -> bool:
    """A first test of a rival word, so that the beam is not filled with what `Hearing` refuses."""
    tokens = content_of(word, language)
    if any(token.negative or token.role is Role.NUMBER for token in tokens):
        return False
    said = "".join(items(word, language))
    if len(said) == 1 and is_unspaced(said):  # it may be half a word
        return True
    if said in model.spellings:
        return all(token.role is not Role.NAME for token in tokens)
    return len(tokens) < 2 and not any(_is_vital(t) or _is_new(t, model) for t in tokens)


class Written:
    """A path and its text."""

    def __init__(self, arcs: Sequence[Arc], gap: Gap) -> None:
        words = [arc.word for arc in arcs]
        pieces = [normalise(word) + gap(word, after) for word, after in pairwise([*words, ""])]
        self.arcs, self.text = arcs, "".join(pieces)
        self.offsets = [0, *accumulate(map(len, pieces))]  # of each arc, and of the end

    def place(self, token: Token) -> int:
        """The number of the arc in which it begins."""
        return bisect_right(self.offsets, token.start) - 1

    def begins_arc(self, token: Token) -> bool:
        return not any(map(str.isalnum, self.text[self.offsets[self.place(token)] : token.start]))


class Hearing(NamedTuple):
    """All that a rival reading must share with the best."""

    guarded: list[tuple[Hashable, Arc]]
    questions: list[bool]
    content: int

    @classmethod
    def of(cls, stretch: Stretch, path: Written, end: int, model: Model) -> "Hearing":
        """`end` is the number of the first arc after the stretch."""
        guarded: list[tuple[Hashable, Arc]] = []
        content = 0
        ends = [*(token.start for token in stretch.tokens[1:]), path.offsets[end]]
        for token, stop in zip(stretch.tokens, ends, strict=True):
            if token.role in LIGHT and not must_be_signed(token):
                continue
            place = path.place(token)
            arc = path.arcs[place]
            content += max(0, bisect_left(path.offsets, stop) - place - 1) + path.begins_arc(token)
            if not path.begins_arc(token):  # one arc says several words
                guarded.append((arc.word, arc))
            elif token.negative and token.role is not Role.NEGATION and token.key[0] == "不":
                guarded.append(("不", arc))  # what it denies may still be in doubt
            elif _is_vital(token) or _is_new(token, model):
                guarded.append((token.key, arc))
        questions = [unit.asks for unit in stretch.units if unit.ends_clause or unit.asks]
        return cls(guarded, questions, content)

    def admits(self, rival: "Hearing") -> bool:
        return (
            (rival.content, rival.questions) == (self.content, self.questions)
            and len(rival.guarded) == len(self.guarded)
            and all(
                word == other and arc.start <= heard.end and heard.start <= arc.end
                for (word, arc), (other, heard) in zip(rival.guarded, self.guarded, strict=True)
            )
        )


def _is_vital(token: Token) -> bool:
    marked = must_be_signed(token) or token.verbatim or token.asks or token.role is Role.NUMBER
    return marked or "不" in token.key or bool(numerals(token.key))


def _is_new(token: Token, model: Model) -> bool:
    return token.key not in model.counts.phrases and token.key not in model.spellings
