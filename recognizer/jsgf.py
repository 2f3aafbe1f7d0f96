"""The JSpeech Grammar Format, parsed into rules."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from recognizer.errors import RecognizerError

MAX_DEPTH = 200
MAX_CHARACTERS = 1_000_000
MAX_WORD_CHARACTERS = 1_000  # also of a name, and of what stands between quotes

# A Chinese keyboard types the full-width forms.
_HALF_WIDTH = str.maketrans("；＝｜（）［］＜＞｛｝＊＋／＃", ";=|()[]<>{}*+/#")
_TOKEN = re.compile(
    r"""(?P<skip>\s+|//[^\n]*|/\*.*?\*/|\#JSGF[^;\n]*;?|\#(?![!-~])[^\n]*)
    |<(?P<rule>[^<>\n;=|]+)>
    |\{(?P<tag>(?:\\.|[^\\}])*)\}
    |"(?P<quoted>(?:\\.|[^\\"\n])*)"
    |/(?P<weight>[^/*\n]+)/
    |(?P<symbol>[;=|*+()\[\]])
    |(?P<word>[^\s;=|*+()\[\]<>{}/"]+)
    |(?P<stray>/\*|.)""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_MARKS_OF_JSGF = re.compile(
    r"""\#JSGF | \#[ \t]+JSGF[ \t]+V\d
    |<[^<>\n]+>\s*:*=
    |^[ \t]*(?:(?:public|import)[ \t]*)?<[^\d\s]
    |^[ \t]*public\b[^\n=]*=
    |^[ \t]*grammar[ \t]+[\w.-]+[ \t]*;""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_CLOSING = {"(": ")", "[": "]"}


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    line: int


@dataclass(frozen=True, slots=True)
class Reference:
    name: str
    line: int
    depth: int  # brackets around it within its rule


@dataclass(frozen=True, slots=True, eq=False)
class Series:
    parts: tuple["Expansion", ...]


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    options: tuple[tuple[float, "Expansion"], ...]  # each with its cost, in nats


@dataclass(frozen=True, slots=True, eq=False)
class Repeat:
    """Once or more."""

    body: "Expansion"


@dataclass(frozen=True, slots=True, eq=False)
class Tagged:
    body: "Expansion"
    tag: str


Expansion = Word | Reference | Series | Choice | Repeat | Tagged
_NULL = Series(())
_SPECIAL: dict[str, Expansion] = {"NULL": _NULL, "VOID": Choice(())}


@dataclass(frozen=True, slots=True)
class Rule:
    body: Expansion
    public: bool
    line: int
    depth: int  # of its deepest brackets
    references: tuple[Reference, ...]


@dataclass(frozen=True, slots=True)
class _Token:
    kind: str  # a group of _TOKEN, the symbol itself, or "end"
    text: str
    line: int


def check_length(text: str, origin: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise RecognizerError(f"{origin}: longer than the limit of {MAX_CHARACTERS:,} characters")


def is_jsgf(text: str) -> bool:
    """Whether the text is meant as JSGF, however broken: it has a header or begins a rule."""
    return bool(_MARKS_OF_JSGF.search(text.translate(_HALF_WIDTH)))


def parse(text: str, origin: str) -> dict[str, Rule]:
    """The rules by name. `origin` names the grammar in messages."""
    check_length(text, origin)
    rules = _Parser(text, origin).rules()
    for rule in rules.values():
        for reference in rule.references:
            if reference.name not in rules:
                raise RecognizerError(
                    f"{origin}:{reference.line}: rule <{reference.name}> is not defined"
                )
    if not any(rule.public for rule in rules.values()):
        raise RecognizerError(f"{origin}: no public rule, such as: public <answer> = yes | no;")
    return rules


def _tokens(text: str, origin: str) -> Iterator[_Token]:
    line = last_line = 1
    for match in _TOKEN.finditer(text.translate(_HALF_WIDTH)):
        kind = str(match.lastgroup)
        value = text[slice(*match.span(kind))]
        if kind == "stray":
            raise RecognizerError(f"{origin}:{line}: unmatched {value}")
        # Its } was forgotten, so it would swallow all the words and rules up to the next tag.
        if kind == "tag" and re.search(r"(?<!\\)\{", match[kind]) and "\\}" not in match[kind]:
            raise RecognizerError(f"{origin}:{line}: unmatched {{")
        if kind not in {"skip", "tag"} and len(value) > MAX_WORD_CHARACTERS:
            raise RecognizerError(
                f"{origin}:{line}: {value[:20]!r}… is longer than the limit of "
                f"{MAX_WORD_CHARACTERS:,} characters"
            )
        if kind != "skip":
            yield _Token(match[0] if kind == "symbol" else kind, value, line)
            last_line = line
        line += match[0].count("\n")
    yield _Token("end", "", last_line)


def _optional(body: Expansion) -> Expansion:
    return Choice(((0.0, body), (0.0, _NULL)))


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


class _Parser:
    def __init__(self, text: str, origin: str) -> None:
        self._origin = origin
        self._tokens = _tokens(text, origin)
        self._next = next(self._tokens)
        self._name = ""
        self._references: list[Reference] = []
        self._deepest = 0

    def rules(self) -> dict[str, Rule]:
        if self._keyword("grammar"):
            self._name = self._expect("word", "the grammar's name").text
            self._expect(";", "';' after the grammar's name")
        rules: dict[str, Rule] = {}
        while self._next.kind != "end":
            if self._keyword("import"):
                raise self._error("import is not supported; put the rules in this file")
            public = self._keyword("public")
            name = self._next.text.strip()
            if self._next.kind == "rule" and (name in rules or name in _SPECIAL):
                raise self._error(f"rule <{name}> is already defined")
            line = self._expect("rule", "a rule, such as <answer> = yes | no;").line
            self._expect("=", f"'=' after <{name}>")
            self._references, self._deepest = [], 0
            body = self._choice(0)
            self._expect(";", f"';' to end the rule <{name}> of line {line}")
            rules[name] = Rule(body, public, line, self._deepest, tuple(self._references))
        return rules

    def _choice(self, depth: int) -> Expansion:
        if depth > MAX_DEPTH:
            raise self._error(f"nested deeper than the limit of {MAX_DEPTH}")
        self._deepest = max(self._deepest, depth)
        weighted = self._next.kind == "weight"
        options = []
        while True:
            if weighted != (self._next.kind == "weight"):
                raise self._error("give a weight to every alternative, or to none")
            weight = self._weight() if weighted else 1.0
            parts = [self._item(depth)]
            while self._next.kind in {"word", "quoted", "rule", "(", "["}:
                parts.append(self._item(depth))
            options.append((weight, Series(tuple(parts)) if len(parts) > 1 else parts[0]))
            if self._next.kind != "|":
                break
            self._take()
        heaviest = max(weight for weight, _ in options)
        return Choice(
            tuple((math.log(heaviest) - math.log(w), body) for w, body in options if w > 0)
        )

    def _weight(self) -> float:
        try:
            weight = float(self._next.text.strip().rstrip("fF"))
        except ValueError:
            weight = math.nan
        if not 0 <= weight < math.inf:
            raise self._error(f"the weight /{self._next.text}/ is not a number of 0 or more")
        self._take()
        return weight

    def _item(self, depth: int) -> Expansion:
        token = self._next
        item: Expansion
        if token.kind in _CLOSING:
            self._take()
            item = self._choice(depth + 1)
            closing = _CLOSING[token.kind]
            self._expect(closing, f"'{closing}' to close the '{token.kind}' of line {token.line}")
            item = _optional(item) if token.kind == "[" else item
        elif token.kind == "rule":
            item = self._reference(self._take(), depth)
        elif token.kind == "quoted":
            words = _unescape(self._take().text).split()
            item = Series(tuple(Word(word, token.line) for word in words))
        else:
            item = Word(self._expect("word", "a word, a <rule> or a bracket").text, token.line)
        while self._next.kind in {"*", "+", "tag"}:
            suffix = self._take()
            if suffix.kind == "tag":
                item = Tagged(item, _unescape(suffix.text).strip())
            else:
                item = Repeat(item) if suffix.kind == "+" else _optional(Repeat(item))
        return item

    def _reference(self, token: _Token, depth: int) -> Expansion:
        name = token.text.strip()
        for prefix in (self._name, self._name.rpartition(".")[2]):
            name = name.removeprefix(f"{prefix}.")
        if name in _SPECIAL:
            return _SPECIAL[name]
        self._references.append(Reference(name, token.line, depth))
        return self._references[-1]

    def _keyword(self, keyword: str) -> bool:
        found = self._next.kind == "word" and self._next.text.lower() == keyword
        if found:
            self._take()
        return found

    def _take(self) -> _Token:
        token, self._next = self._next, next(self._tokens)
        return token

    def _expect(self, kind: str, wanted: str) -> _Token:
        if self._next.kind != kind:
            found = "the end" if self._next.kind == "end" else repr(self._next.text[:40])
            raise self._error(f"expected {wanted}, but found {found}")
        return self._take()

    def _error(self, cause: str) -> RecognizerError:
        return RecognizerError(f"{self._origin}:{self._next.line}: {cause}")
