"""Which English words belong to a number, and which "one" is no number at all."""

import re

from translator.languages.quantities import bind, is_counted, mark_codes
from translator.numbers.english import CARDINAL_OF, ENGLISH, ordinal_figure, read_english
from translator.numbers.reading import VALUE, pieces
from translator.numbers.units import AMOUNTS, ENGLISH_UNITS, MONTHS, WEEKDAYS
from translator.tokens import NO_WORD, NOMINAL, Role, Token

_ALWAYS = frozenset({*WEEKDAYS, "once", "second", "noon", "midnight"})
_MAX_NUMBER_WORDS = 24
_BEFORE_NUMBER = frozenset({"minus", "negative", "point", "double", "triple", "$"})
_DAYTIMES = frozenset({"morning", "afternoon", "evening", "night"})
_DAYTIME_REACH = 4  # words: "three o'clock in the morning"
_DURATIONS = frozenset({"minute", "hour", "day", "week", "month", "year", "dollar"})
_LINKS = frozenset({"past", "to", "till", "after", "of", "and", "below", "or"})
_ALSO_WORDS = frozenset({"may", "march", "august", "jan"})
_BEFORE_CODE = re.compile(
    "(?:.*-)?(?:call|dial|text|phone|fax|number|extension|ext|pin|code|password|passcode|zip|id|"
    "account|room|apartment|flight|bus|route)"
)
_AFTER_CODE = re.compile("bus|operator|call")


def number_at(words: list[str], at: int, before: Token, start: int) -> tuple[Token, int] | None:
    """The number that begins with `words[at]`, and where it ends."""
    word = words[at]
    token = Token(word, (word.upper(),), Role.NUMBER, start)
    if word in AMOUNTS or word in {"dozen", "twice", "thrice"}:
        return token, at + 1
    if "-" in word and (ordinal := _ordinal(word.split("-"))):  # twenty-first
        return _in_figures(token, ordinal_figure(ordinal), word.split("-")), at + 1
    if word in CARDINAL_OF:
        is_unit = word == "second" and (before.role is Role.NUMBER or before.said in {"a", "per"})
        is_unit &= before.said not in CARDINAL_OF
        return None if is_unit else (token, at + 1)
    if word not in ENGLISH:
        return None
    # "3 million" and "two point five million" go on from what came before.
    if before.said == "point" and ENGLISH[word] < 10:
        return token, at + 1
    if before.role is Role.NUMBER and ENGLISH[word] >= 100:
        return token, at + 1
    value, end = read_english(words, at)
    for last in range(end, min(end + 3, len(words))):
        spoken = [part for word in words[at : last + 1] for part in word.split("-")]
        # "a thirty second break" is no ordinal.
        dated = before.said in {"the", *MONTHS} or words[last] != "second"
        if dated and (ordinal := _ordinal(spoken)):
            return _in_figures(token, ordinal_figure(ordinal), spoken), last + 1
    if end > at + 1 or value >= 100:
        _in_figures(token, str(value), words[at:end])
    return token, end


def _ordinal(words: list[str]) -> int:
    """The value of the one ordinal that all of `words` say, or 0."""
    if words[-1] not in CARDINAL_OF or words[0] not in ENGLISH or len(words) > _MAX_NUMBER_WORDS:
        return 0
    value, end = read_english([*words[:-1], CARDINAL_OF[words[-1]]], 0)
    is_fraction = len(words) == 2 and ENGLISH[words[0]] < 10  # "one hundredth"
    return value if end == len(words) and not is_fraction else 0


def _in_figures(token: Token, figures: str, spoken: list[str]) -> Token:
    token.key, token.copy = figures.casefold(), (figures,)
    token.rewordings = (tuple(word.upper() for word in spoken if word != "and"),)
    return token


def read_quantities(tokens: list[Token]) -> list[Token]:
    padded = [NO_WORD, *tokens, NO_WORD, NO_WORD]
    for before, token, after in zip(padded, tokens, padded[2:], strict=False):
        if token.key == "one":
            token.article = _is_pronoun(before, after)
    last = NO_WORD  # the word before, other than an article
    for at, token in enumerate(tokens, 1):
        before, after, word = padded[at - 1], padded[at + 1], token.said
        following = padded[at + 2] if after.role is Role.PARTICLE else after
        counting = is_counted(last) or last.exact
        if token.role is Role.NUMBER:
            pass
        elif word in MONTHS:
            token.exact = _is_month(token, last, following)
        elif word in _ALWAYS or (word in _BEFORE_NUMBER and is_counted(following)):
            token.exact = True
        elif "-" in token.key:  # five-year-old, two-thirds
            token.exact = any(piece.kind == VALUE for piece in pieces(token.key))
        elif word in _DAYTIMES:
            token.exact = any(map(is_counted, padded[max(0, at - _DAYTIME_REACH) : at]))
        elif word in ENGLISH_UNITS or word == "seconds":
            token.exact |= counting or (before.key in {"a", "an"} and word in _DURATIONS)
            token.exact &= word != "am" or token.key != "be"
        elif word == "per" or (word == "below" and after.key in {"zero", "0"}):
            token.exact = counting
        elif word in _LINKS - {"of"} and counting:
            is_amount = is_counted(following) or following.said in {"noon", "midnight"}
            # The "and" of "five dollars and fifty cents" says nothing.
            token.exact = is_amount and (word != "and" or is_counted(last))
        if token.role is not Role.PARTICLE:
            last = token
    mark_codes(tokens, _BEFORE_CODE, _AFTER_CODE)
    return bind(tokens, "en")


def _is_month(token: Token, before: Token, after: Token) -> bool:
    dated = is_counted(after) or is_counted(before) or before.said in {"in", "of", "since", "until"}
    return token.said not in _ALSO_WORDS or token.role is Role.NAME or dated


def _is_pronoun(before: Token, after: Token) -> bool:
    if after.said == "another":
        return True
    counts = after.role in NOMINAL - {Role.PERSON} or after.said in ENGLISH_UNITS
    if counts or after.role in {Role.NUMBER, Role.ADJECTIVE, Role.DEGREE}:
        return False
    pointed = before.said in {"the", "which"} or before.role is Role.DETERMINER
    return pointed or before.role is Role.ADJECTIVE or before.said in CARDINAL_OF
