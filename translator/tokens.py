"""Tagged words, and the units that they are grouped into."""

from dataclasses import dataclass
from enum import StrEnum

Glosses = tuple[str, ...]


class Role(StrEnum):
    """A word's class. Model files hold these values."""

    STOP = "stop"  # punctuation or a particle that ends a clause
    PARTICLE = "particle"  # 的, a classifier, "the": removed before alignment
    FUNCTION = "function"  # 是, 很, "of"
    # The paper's primary units.
    VERB = "verb"
    MODAL = "modal"
    NEGATION = "negation"
    ADVERB = "adverb"
    TIME = "time"
    WH = "wh"
    PREPOSITION = "preposition"
    CONJUNCTION = "conjunction"
    NAME = "name"
    WORD = "word"  # of a language that has no tagger
    # Its secondary units.
    PERSON = "person"  # a pronoun, or a noun that could be taken for the one who acts
    NOUN = "noun"
    THING = "thing"  # a noun that could not
    NUMBER = "number"
    MEASURE = "measure"
    DETERMINER = "determiner"
    ADJECTIVE = "adjective"
    DEGREE = "degree"


NOMINAL = frozenset({Role.PERSON, Role.NOUN, Role.THING, Role.NAME})
ACTORS = frozenset({Role.PERSON, Role.NAME})
SILENT = frozenset({Role.PARTICLE, Role.STOP})
LIGHT = SILENT | {Role.FUNCTION}
DENIABLE = frozenset({Role.VERB, Role.ADJECTIVE, Role.MODAL})
MODIFIERS = frozenset({Role.NUMBER, Role.MEASURE, Role.DETERMINER, Role.ADJECTIVE, Role.DEGREE})
OPERATORS = frozenset({Role.NEGATION, Role.MODAL})
SECONDARY = (NOMINAL - {Role.NAME}) | MODIFIERS


@dataclass(slots=True)
class Token:
    key: str  # what the model knows the word by: no case, script or inflection
    copy: Glosses  # the word itself as glosses
    role: Role
    start: int  # offset in the text
    negative: bool = False
    asks: bool = False  # makes its clause a question
    verbatim: bool = False  # never translated, only copied
    optional: bool = False  # a function word, left out where the corpus leaves it out
    glued: bool = False  # nothing may come between it and the word before
    anchored: bool = False  # it belongs to its neighbour: 明天 in 等到明天, 無 in 無糖
    serial: bool = False  # a verb whose predicate the next verb continues: 去, "want"
    rewordings: tuple[Glosses, ...] = ()  # of the same meaning, for when `copy` has no sign
    said: str = ""  # an English word as it was spoken, in lower case
    as_name: str = ""  # replaces a name's first gloss, which would find a common word's sign
    keeps_clip: bool = False  # `as_name` replaces no recording, which may be the name's own
    is_code: bool = False  # a figure that is read digit by digit: call 911
    exact: bool = False  # its clause is false without it: minus, 公斤, Monday, "hardly"
    article: bool = False  # a "one" that counts nothing: 這一個, "the blue one"
    language: str = ""  # the code of the language in whose words a number may be spelled


NO_WORD = Token("", (), Role.STOP, 0)  # the neighbour of a first or last word; never changed


@dataclass(slots=True)
class Unit:
    """A primary unit: one word, or a phrase fragment of secondary units."""

    tokens: list[Token]
    role: Role
    key: str  # of its head word
    anchored: bool = False  # moving it would change what it applies to
    opens: bool = False  # begins a predicate; nothing crosses from one into another
    ends_clause: bool = False
    asks: bool = False

    @classmethod
    def of(cls, token: Token) -> "Unit":
        return cls([token], token.role, token.key, token.anchored, asks=token.asks)

    @property
    def negative(self) -> bool:
        return any(token.negative for token in self.tokens)

    @property
    def counts(self) -> bool:
        return any(token.role is Role.NUMBER for token in self.tokens)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
