"""What English words show before they are tagged: their neighbours, and which are names."""

from itertools import takewhile

from translator.languages import english_names as names
from translator.languages import english_words as words
from translator.languages.scanning import Span
from translator.numbers.units import MONTHS, WEEKDAYS
from translator.tokens import Role

_HEADLINE_WORDS = (words.AUXILIARIES | words.ROLES.keys()) - {"will", "may", *WEEKDAYS}
_PLACE_OPENERS = frozenset({"new", "north", "south", "east", "west", "united", "lake", "mount"})
_NO_NAMES = {"deaf", *MONTHS} - {"april", "may", "june", "august", "jan"}
_CLAUSE_REACH = 16  # words


class Text:
    def __init__(self, spans: list[Span]) -> None:
        self.spans = spans
        self.words = ["" if span.kind == "stop" else span.text.casefold() for span in spans]
        self._shouted = _is_shouted(spans)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def rest(self, at: int) -> list[str]:
        return list(takewhile(bool, self.words[at + 1 : at + _CLAUSE_REACH]))

    def is_name(self, at: int) -> bool:
        text, word = self.spans[at].text, self.words[at]
        before, after = self.word(at - 1), self.word(at + 1)
        if len(word) == 1:
            return self._is_letter(at)
        if word in words.NEGATIVES or words.ROLES.get(word) is Role.TIME:
            return False
        if word in words.TITLES:
            return bool(after) and after not in words.ROLES and after not in words.AUXILIARIES
        listed = word in words.ROLES or word in words.AUXILIARIES
        if self.is_introduced(at) and (not listed or word in {"will", "may"}):
            return True
        if text in {"Will", "May"} and after in {"is", "was", "has", "and", "'s", "said"}:
            return True
        if word in _NO_NAMES:
            return False
        if text == "May" and after[:1].isdigit():
            return True
        if text in {"US", "IT", "WHO"} and not self._shouted:
            return bool(before) or "?" not in self.spans[-1].text  # "WHO said that?" is stressed
        if listed and word not in {"will", "may"}:
            return False
        if not self._shouted and not text.islower() and (before or not text.istitle()):
            # An abbreviation may be a name too, but a word in capitals is only stressed.
            return not (
                text.isupper() and (words.lemmas(word) or word in words.TIMES_OF_DAY or listed)
            )
        if text.islower() or before:
            return names.is_proper(word)
        return self._is_opening_name(at)

    def _is_letter(self, at: int) -> bool:
        """A letter being spelled is not the article or the pronoun: "c i n d y", "gate A"."""
        text, word = self.spans[at].text, self.words[at]
        before, after = self.word(at - 1), self.word(at + 1)
        spelled = any(len(near) == 1 and near not in "ai" for near in (before, after))
        spelled = spelled and not (before + after).isdigit()
        article = word == "a" and after and (text == "a" or not before or self._shouted)
        if word == "i" and not spelled:
            is_war = (self.word(at - 2), before) == ("world", "war")
            return is_war or names.is_letter_i(before, after)
        return bool(spelled) or not article

    def _is_opening_name(self, at: int) -> bool:
        """After a stop, where a capital tells nothing."""
        word, after = self.words[at], self.word(at + 1)
        after_comma = at > 0 and self.spans[at - 1].text.startswith(",") and not self._shouted
        if after_comma and names.is_name_after_comma(word, self.word(at - 2), after):
            return True
        following = self.spans[at + 1].text if at + 1 < len(self.spans) else ""
        is_named = following.istitle() and after not in words.ROLES and not self._shouted
        if word in _PLACE_OPENERS:
            return is_named
        if word in {"will", "may"} and is_named:  # "Will Smith came", but "Will Smith come"
            return self.word(at + 2) != "and" and names.is_finite(self.word(at + 2))
        if is_named and names.opens_longer_name(word, after):
            return True
        return names.opens_with_name(word, after, is_named or following[:1] == ",")

    def is_introduced(self, at: int) -> bool:
        before = self.word(at - 1)
        return (self.word(at - 2), before) == ("name", "is") or before in words.TITLES

    def is_definite(self, at: int) -> bool:
        word = self.word(at)
        pointed = word in {"the", *words.POSSESSIVES} or words.ROLES.get(word) is Role.PERSON
        return pointed or (bool(word) and self.is_name(at))


def _is_shouted(spans: list[Span]) -> bool:
    """Whether capitals tell nothing, as in ALL CAPITALS or A Line From The News."""
    written = [span.text for span in spans if span.kind == "word" and len(span.text) > 1]
    if any(word.islower() for word in written if len(word) > 3):
        return False
    headed = any(word.istitle() and word.casefold() in _HEADLINE_WORDS for word in written[1:])
    headed |= names.is_heading([span.text for span in spans if span.kind == "word"])
    return headed or all(word.isupper() for word in written)
