"""Words that are not used in the sense of their dictionary sign, found by their neighbours.

A table gives each sense a line, `key = gloss role`, and under it patterns parted by `;`:

    can (container) = CAN(container) noun
        a|the [can]; [can] of

The bracketed words become one token, and the others are its context. A slot lists words, roles
and the table's own classes. It takes a token that is any of them, and none that is marked `!`.
`=close` is that very form, and STOP is also either end of the text. The first match decides.

The key is what a corpus teaches, apart from the word's other senses. With the role `same` the
word keeps its own, and the gloss `+` is the bracketed words joined.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from translator.tokens import Role, Token

Forms = Callable[[Token], frozenset[str]]  # every name by which a slot may take the token

_EDGE = frozenset({Role.STOP.name})
_REMEMBERED_WORDS = 16384


class _Slot(NamedTuple):
    wanted: frozenset[str]
    refused: frozenset[str]

    def takes(self, forms: frozenset[str]) -> bool:
        return not ((self.wanted and self.wanted.isdisjoint(forms)) or self.refused & forms)


class _Rule(NamedTuple):
    key: str
    gloss: str
    role: Role | None
    slots: list[_Slot]
    own: list[int]  # the bracketed slots


class Senses:
    def __init__(self, table: str, classes: Mapping[str, str], forms: Forms) -> None:
        self._forms = forms
        self._rules = list(_parse(table, classes))
        self._by_word: dict[str, list[int]] = {}
        for number, rule in enumerate(self._rules):
            for word in rule.slots[rule.own[0]].wanted:
                self._by_word.setdefault(word, []).append(number)
        self._candidates = lru_cache(_REMEMBERED_WORDS)(self._rules_for)

    def read(self, tokens: list[Token]) -> list[Token]:
        tokens = list(tokens)
        absorbed: set[int] = set()
        forms = list(map(self._forms, tokens))
        for at in range(len(tokens)):
            for rule in self._candidates(forms[at]):
                if at not in absorbed and (own := _match(rule, tokens, forms, at)):
                    tokens[at] = _in_sense(rule, [tokens[place] for place in own])
                    forms[at] = self._forms(tokens[at])
                    absorbed.update(own[1:])
                    break
        return [token for at, token in enumerate(tokens) if at not in absorbed]

    def _rules_for(self, forms: frozenset[str]) -> list[_Rule]:
        numbers = {number for word in forms for number in self._by_word.get(word, ())}
        return [self._rules[number] for number in sorted(numbers)]


def _match(rule: _Rule, tokens: list[Token], forms: list[frozenset[str]], at: int) -> list[int]:
    """The places of the rule's own words, if the first of them is at `at`."""
    first = at - rule.own[0]
    for place, slot in enumerate(rule.slots, first):
        if not slot.takes(forms[place] if 0 <= place < len(forms) else _EDGE):
            return []
    own = [first + slot for slot in rule.own]
    kept = any(tokens[place].negative or tokens[place].role is Role.NAME for place in own)
    return [] if kept else own


def _in_sense(rule: _Rule, parts: list[Token]) -> Token:
    first = parts[0]
    role = rule.role or first.role
    token = replace(first, role=role, said=" ".join(part.said for part in parts).strip())
    token.asks &= role in {Role.WH, first.role}
    token.optional = token.serial = False
    if rule.gloss != "+":
        token.key, token.copy, token.rewordings = rule.key, (rule.gloss,), ()
        # A passive keeps its participle, or it would swap who does it.
        if first.verbatim and first.said.endswith("ed"):
            token.copy = (rule.gloss.replace(rule.gloss.partition("(")[0], first.copy[0], 1),)
        else:
            token.verbatim = False
        return token
    gloss = "-".join(part.copy[0] for part in parts)
    token.key, token.copy = gloss.casefold(), (gloss,)
    token.rewordings = ((token.said.upper().replace(" ", "-"),),)
    if rule.key == "intensive":  # "wake up" says no more than "wake"
        token.rewordings += (first.copy,)
    return token


def _parse(table: str, classes: Mapping[str, str]) -> Iterator[_Rule]:
    key = gloss = role = ""
    for line in filter(str.strip, table.splitlines()):
        if not line.startswith(" "):
            key, sign = line.split(" = ")
            gloss, role = sign.split()
            continue
        for pattern in line.split(";"):
            slots, own, inside = [], [], False
            for position, text in enumerate(pattern.split()):
                if inside or text.startswith("["):
                    own.append(position)
                    inside = not text.endswith("]")
                slots.append(_slot(text.strip("[]"), classes))
            yield _Rule(key, gloss, None if role == "same" else Role(role), slots, own)


def _slot(text: str, classes: Mapping[str, str]) -> _Slot:
    wanted: set[str] = set()
    refused: set[str] = set()
    for name in text.split("|"):
        bare = name.removeprefix("!")
        (wanted if bare == name else refused).update(classes.get(bare, bare).split())
    return _Slot(frozenset(wanted), frozenset(refused))
