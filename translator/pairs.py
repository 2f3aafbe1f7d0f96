"""Sentence pairs, and how they are prepared for any kind of model."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from translator.errors import TranslatorError
from translator.languages import language_for
from translator.languages.scanning import normalise, scan
from translator.tokens import Glosses, Token

# Aligning a pair costs its words times its glosses.
MAX_PAIR_CHARACTERS = 1000
MAX_PAIR_GLOSSES = 200
_PUNCTUATION = '.,;:!?"。，、；：！？…「」“”'


class Pair(NamedTuple):
    text: str
    glosses: Glosses


class Corpus(NamedTuple):
    spellings: dict[str, str]  # folded gloss -> as the corpus mostly writes it
    simplified: bool
    tagged: list[tuple[list[Token], Glosses]]  # the glosses are folded


def parse_pair(text: str, glosses: str, place: str) -> Pair:
    pair = Pair(text, tuple(glosses.split()))
    if len(text) > MAX_PAIR_CHARACTERS or len(pair.glosses) > MAX_PAIR_GLOSSES:
        raise TranslatorError(
            f"{place}: longer than the limit of {MAX_PAIR_CHARACTERS} characters and "
            f"{MAX_PAIR_GLOSSES} glosses; split it into sentences"
        )
    return pair


def prepare(pairs: Sequence[Pair], code: str, as_unseen: bool = False) -> Corpus:
    """With `as_unseen`, a gloss that no other pair has does not guide the cutting of its text."""
    language = language_for(code)
    cleaned = [without_punctuation(pair.glosses) for pair in pairs]
    written = Counter(gloss for glosses in cleaned for gloss in glosses)
    spellings = {language.fold(gloss): gloss for gloss, _ in reversed(written.most_common())}
    folded = [tuple(map(language.fold, glosses)) for glosses in cleaned]
    uses = Counter(gloss for glosses in folded for gloss in glosses)

    def tag(text: str, own: Glosses) -> list[Token]:
        def is_gloss(word: str) -> bool:
            key = language.fold(word)
            return uses[key] > as_unseen * own.count(key)

        return language.tag(normalise(text), is_gloss)

    tagged = [(tag(p.text, own), own) for p, own in zip(pairs, folded, strict=True) if own]
    return Corpus(spellings, _is_simplified("".join(written), code), tagged)


def without_punctuation(glosses: Glosses) -> Glosses:
    stripped = (gloss.rstrip(_PUNCTUATION).lstrip('"「“') for gloss in glosses)
    return tuple(gloss for gloss in stripped if any(span.kind != "stop" for span in scan(gloss)))


def _is_simplified(glosses: str, code: str) -> bool:
    if code != "zh":
        return False
    from translator.languages.chinese_script import in_big5, simplified

    characters = set(glosses)
    return sum(not in_big5(c) for c in characters) > sum(simplified(c) != c for c in characters)
