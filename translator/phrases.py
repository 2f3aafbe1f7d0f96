"""A phrase that has been recorded as a whole is shown by that recording."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile

from translator.languages.english_words import lemmas
from translator.tokens import Role, Token

_MAX_WORDS = 8
# Speech has no commas, so these also part phrases: "hello how are you".
_INTERJECTIONS = frozenset({"hello", "hi", "thanks", "thank-you", "excuse-me", "please", "yes"})
_GREETINGS = frozenset({"morning", "afternoon", "evening", "night"})


def with_recorded_phrases(tokens: list[Token], is_recorded: Callable[[str], bool]) -> list[Token]:
    """In English, only a whole phrase will do: "how are you" is no part of "how are you going"."""
    joined = []
    for run in _runs(tokens):
        gloss = "-".join(token.said for token in run).replace(" ", "-").upper()
        if _may_join(run) and is_recorded(gloss):
            asks = any(token.asks for token in run)
            # Nothing moves past a conjunction, and the phrase has an order of its own.
            role, start = Role.CONJUNCTION, run[0].start
            joined.append(Token(gloss.casefold(), (gloss,), role, start, asks=asks, verbatim=True))
        else:
            joined += run
    return joined


def with_recorded_names(tokens: list[Token], is_recorded: Callable[[str], bool]) -> list[Token]:
    """Where nothing is known of a language, the longest sign's name wins: "trường học"."""
    joined, at = [], 0
    while at < len(tokens):
        words = list(takewhile(lambda token: token.role is Role.WORD, tokens[at : at + _MAX_WORDS]))
        token, length = tokens[at], 1
        for count in range(2, len(words) + 1):
            if is_recorded(gloss := "-".join(word.copy[0] for word in words[:count])):
                token, length = replace(words[0], key=gloss.casefold(), copy=(gloss,)), count
        joined.append(token)
        at += length
    return joined


def _may_join(run: list[Token]) -> bool:
    if not 1 < len(run) <= _MAX_WORDS:
        return False
    plain = all(t.said and not t.negative and t.role is not Role.NUMBER for t in run)
    # Clip names are also matched without their spaces, and "a part" is not "apart".
    return plain and (run[0].said == "good" or not lemmas("".join(t.said for t in run)))


def _runs(tokens: list[Token]) -> Iterator[list[Token]]:
    run: list[Token] = []
    for token in tokens:
        if token.role is Role.STOP or token.key in _INTERJECTIONS:
            yield from (run, [token])
            run = []
            continue
        run.append(token)
        if len(run) == 2 and run[0].said == "good" and token.said in _GREETINGS:
            yield run
            run = []
    yield run
