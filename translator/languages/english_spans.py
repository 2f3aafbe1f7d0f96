"""English text cut into words: contractions undone, set phrases and compounds joined."""

import re
from collections.abc import Iterator

from translator.languages import english_words as words
from translator.languages.plain import Known
from translator.languages.scanning import Span, scan
from translator.numbers.english import CARDINAL_OF, ENGLISH


def spans_of(text: str, known: Known) -> list[Span]:
    spans: list[Span] = []
    # "the No. 5 bus" denies nothing. The replacement keeps the offsets.
    for span in scan(re.sub(r"(?<=[a-z] )No\.(?= ?\d)", "Num", text)):
        for part in _expand(span) if span.kind == "word" else [span]:
            previous = spans[-1].text.casefold() if spans else ""
            phrase = f"{previous}-{part.text.casefold()}"
            # "I am used to it" says nothing of the past.
            accustomed = phrase == "used-to" and any(
                earlier.text.casefold() in {*words.BE, "get", "got"} for earlier in spans[-3:]
            )
            is_compound = _is_noun(previous) and _is_noun(part.text) and known(phrase.upper())
            if is_compound or (phrase in words.SET_PHRASES and not accustomed):
                spans[-1] = spans[-1]._replace(text=phrase)
            elif phrase in {"can-not", "could-not"}:
                spans[-1] = spans[-1]._replace(text="cannot")
            elif previous not in words.TITLES or part.text.strip() != ".":
                spans.append(part)
    return spans


def _is_noun(word: str) -> bool:
    """Whether it may be half of ICE-CREAM or HOT-DOG. A capital would make it a name."""
    closed = (
        word in words.ROLES or word in words.AUXILIARIES or word in ENGLISH or word in CARDINAL_OF
    )
    return not closed and bool({"noun", "adj"} & words.lemmas(word).keys())


def _expand(span: Span) -> Iterator[Span]:
    """Undo a contraction, or the hyphen of "twenty-one"."""
    word = span.text.casefold()
    word = words.UNPUNCTUATED.get(word, word)
    parts: tuple[str, ...] = (span.text,)
    suffix = next((suffix for suffix in words.SUFFIXES if word.endswith(suffix)), None)
    if word in words.CONTRACTIONS:
        parts = words.CONTRACTIONS[word]
    elif suffix and word != suffix and word.count("'") <= 3:
        stem = span._replace(text=word.removesuffix(suffix))
        parts = (*(part.text for part in _expand(stem)), words.SUFFIXES[suffix])
    elif word.endswith("'s"):
        parts = (span.text[:-2], "is" if word[:-2] in words.ROLES else "'s")
    elif "-" in word and all(part in ENGLISH for part in word.split("-")):
        parts = tuple(word.split("-"))
    for offset, part in enumerate(parts):
        yield Span("word", part, span.start + min(offset, len(span.text) - 1))
