"""A typed word as the letters, characters and syllables that say it."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from recognizer.errors import RecognizerError
from recognizer.grammar import Grammar
from recognizer.pinyin import syllables
from recognizer.readings import Reading, readings
from recognizer.spelling import converter, simplified, spelling

if TYPE_CHECKING:
    from recognizer.typed_ear import Symbols, TypedEar

GAP = " "  # ends an English word
_MAX_SOUNDS = {"en": 400, "zh": 100}  # letters or syllables to a word: half a minute of speech


class Sound(NamedTuple):
    written: str  # a small letter, a Simplified character or GAP
    syllables: tuple[str, ...] = ()


Saying = tuple[Sound, ...]


class Pronunciations:
    def __init__(self, words: Iterable[str], language: str) -> None:
        self.language = language
        self.readings = {word: [r for r in readings(word, language) if r] for word in words}
        self._sayings = {word: list(map(self._say, ways)) for word, ways in self.readings.items()}

    def of(self, word: str) -> list[Saying]:
        """One for each reading, likeliest first; none if the word cannot be said."""
        return self._sayings[word]

    def spell(self, word: str, ear: "TypedEar") -> "dict[Symbols, Reading]":
        """Each way in which the ear may hear a word, and the reading that it says."""
        ways: dict[Symbols, Reading] = {}
        for reading, saying in zip(self.readings[word], self._sayings[word], strict=True):
            for way in ear.spell(saying):
                ways.setdefault(way, reading)
        return ways

    def _say(self, reading: Reading) -> Saying:
        if self.language != "zh":
            return tuple(Sound(c) for item in reading for c in item.replace("'", "") + GAP)
        pairs = zip(reading, syllables(reading), strict=True)
        return tuple(Sound(fold(c), said) for item, said in pairs for c in item.replace("'", ""))


def pronounce(grammar: Grammar, language: str) -> Pronunciations:
    """Refuses a grammar with a word that could never be heard."""
    sayings = Pronunciations(grammar.lines, language)
    for word, line in grammar.lines.items():
        place = f"{grammar.origin}:{line}: {word[:40]!r}"
        if not spelling(word) or (readings(word, language) == [()]):
            raise RecognizerError(f"{place} is punctuation on its own; join it to a word")
        if not any(sayings.of(word)):
            raise RecognizerError(f"{place} cannot be read aloud in {language!r}; check --language")
        if len(sayings.of(word)[0]) > _MAX_SOUNDS[language]:
            raise RecognizerError(f"{place} is too long to say in one utterance")
    return sayings


@lru_cache(maxsize=4_096)
def ways_to_say(text: str, language: str, ear: "TypedEar") -> "list[Symbols]":
    """For words that Whisper wrote, which no list foretold."""
    return list(Pronunciations([text], language).spell(text, ear))


@cache
def fold(character: str) -> str:
    """Without its case, accent or script."""
    return simplified((unicodedata.normalize("NFKD", character)[0].lower(),))[0]


@cache
def scripts_of(written: str, first: bool) -> tuple[str, ...]:
    """The ways in which Whisper may write a folded character. A `first` one may be a capital."""
    if written.isascii():
        return (written, written.upper()) if first else (written,)
    return tuple({written: None, str(converter("s2tw").convert(written)): None})
