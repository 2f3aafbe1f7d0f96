"""Which English words belong to a number, and which "one" is no number at all."""

from translator.languages.quantities import bind, is_counted
from translator.numbers.english import CARDINAL_OF
from translator.numbers.units import AMOUNTS, ENGLISH_UNITS, MONTHS, WEEKDAYS
from translator.tokens import NOMINAL, Role, Token

_EDGE = Token("", (), Role.STOP, 0)
_ALWAYS = frozenset(
    {*AMOUNTS, *WEEKDAYS, *CARDINAL_OF, "dozen", "once", "twice", "thrice", "noon", "midnight"}
)
_BEFORE_NUMBER = frozenset({"minus", "negative", "point", "double", "triple", "$"})
_DAYTIMES = frozenset({"morning", "afternoon", "evening", "night"})
_DAYTIME_REACH = 4  # words: "three o'clock in the morning"
_DURATIONS = frozenset({"minute", "hour", "day", "week", "month", "year", "dollar"})
_LINKS = frozenset({"past", "to", "till", "after", "of", "and", "below", "or"})
_ALSO_WORDS = frozenset({"may", "march", "august", "jan"})


def read_quantities(tokens: list[Token]) -> list[Token]:
    padded = [_EDGE, *tokens, _EDGE, _EDGE]
    for before, token, after in zip(padded, tokens, padded[2:], strict=False):
        if token.key == "one":
            token.article = _is_pronoun(before, after)
    last = _EDGE  # the word before, other than an article
    for at, token in enumerate(tokens, 1):
        before, after, word = padded[at - 1], padded[at + 1], token.said
        following = padded[at + 2] if after.role is Role.PARTICLE else after
        counting = is_counted(last) or last.exact
        if token.role is Role.NUMBER:
            pass
        elif word in _ALWAYS or (word in MONTHS and _is_month(token, last, following)):
            token.exact = True
        elif word in _BEFORE_NUMBER and is_counted(after):
            token.exact = True
        elif word in _DAYTIMES:
            token.exact = any(map(is_counted, padded[max(0, at - _DAYTIME_REACH) : at]))
        elif word in ENGLISH_UNITS or word == "seconds":
            token.exact |= counting or (before.key in {"a", "an"} and word in _DURATIONS)
            token.exact &= word != "am" or token.key != "be"
        elif word == "per" or (word == "below" and after.key in {"zero", "0"}):
            token.exact = counting
        elif word in _LINKS - {"of"} and counting:
            is_amount = is_counted(following) or following.said in {*AMOUNTS, "noon", "midnight"}
            # The "and" of "five dollars and fifty cents" says nothing.
            token.exact = is_amount and (word != "and" or is_counted(last))
        if token.role is not Role.PARTICLE:
            last = token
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
