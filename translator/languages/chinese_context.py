"""What a Mandarin word means among its neighbours, and in its clause."""

from collections.abc import Iterator

from translator.languages import chinese_words as words
from translator.languages.chinese_questions import read_questions
from translator.tokens import ACTORS, NO_WORD, NOMINAL, SILENT, Role, Token

PREDICATES = frozenset({Role.VERB, Role.MODAL, Role.ADJECTIVE})
_COUNTED = frozenset({Role.NUMBER, Role.DETERMINER})
OPEN = frozenset({Role.VERB, Role.ADJECTIVE, Role.NOUN, Role.THING, Role.PERSON})


def read(tokens: list[Token]) -> list[Token]:
    tokens = list(_with_turns(tokens))
    padded = [NO_WORD, *tokens, NO_WORD]
    for before, token, after in zip(padded, tokens, padded[2:], strict=False):
        _read_in_context(before, token, after)
    read_questions(tokens)
    _read_clauses(tokens)
    for before, token, after in zip(padded, tokens, padded[2:], strict=False):
        joins = token.key in words.LINKS and after.role is not Role.NUMBER
        joins &= token.key not in {"和", "与"} or before.role in OPEN | {Role.NAME}  # "with"
        token.optional = token.role is Role.FUNCTION or joins
    return tokens


def _read_in_context(before: Token, token: Token, after: Token) -> None:
    key = token.key
    counted = before.role in _COUNTED
    if counted and key in words.CLASSIFIERS and (key != "只" or after.role is not Role.VERB):
        # Between two numbers it is all that keeps them apart: 三個五.
        token.role = Role.MEASURE if after.role is Role.NUMBER else Role.PARTICLE
    elif (counted and key in words.MEASURES) or (key in {"半", "多"} and before.glued):
        token.role, token.glued, token.verbatim = Role.MEASURE, True, key in {"点", "分"}
    elif before.role is Role.NUMBER or token.role is Role.MEASURE:
        token.glued = True
    elif key == "得" and before.role not in {Role.VERB, Role.ADJECTIVE}:
        token.role = Role.VERB  # "must", or "to get"
    elif key == "地" and (after.role is not Role.VERB or after.key == "滑"):
        token.role = Role.NOUN
    elif key == "都" and (before.negative or after.negative):
        token.role = Role.ADVERB  # 不都 and 都不 differ only by it
    elif key in {"很", "在"} and before.negative:
        token.role = Role.ADVERB if key == "很" else Role.VERB
    elif key in {"在", "是"} and (after.role is Role.STOP or after.key in {"的", "啊"}):
        token.role = Role.VERB
    elif key == "还" and (after.key in words.PRONOUNS or after.key in {"钱", "书", "给"}):
        token.role, token.verbatim = Role.VERB, True  # "to return", not "still"
    elif key == "的话" and (before.role in ACTORS or before.key in {"说", "讲"}):
        token.key, token.copy, token.role = "话", ("話",), Role.NOUN  # someone's words
    elif key == "比" and after.role is not Role.STOP:
        token.verbatim = True  # 比較 between two people would not say which is the taller
    elif key == "请" and before.role in ACTORS and after.role in ACTORS:
        token.role = Role.VERB  # to invite or ask
    elif key == "过":  # an aspect, which must not move with the object after it
        token.role = Role.ADVERB if before.role is Role.VERB else Role.VERB
    elif key == "对" and after.role is Role.STOP:
        token.role = Role.ADJECTIVE
    elif key == "还是":
        token.asks = before.role not in {Role.STOP, Role.CONJUNCTION, Role.TIME} and (
            before.key not in words.PRONOUNS
        )
        if not token.asks:  # "still", not "or"
            token.role, token.verbatim = Role.ADVERB, True
    elif key == "怎么" and (after.negative or after.role is Role.MODAL):
        token.verbatim = True  # "why", not "how"
    elif key in {"以前", "之前", "以后"} and before.key not in {"", *words.PRONOUNS}:
        token.role = Role.PREPOSITION  # 吃飯以後
    elif key in {"没", "没有"} and before.key == "了" and after.role is Role.STOP:
        token.copy, token.rewordings, token.role = ("有沒有",), (), Role.MODAL
        token.negative, token.asks, token.verbatim = False, True, True
    elif token.role is Role.TIME and after.key == "的":
        token.role = Role.NOUN
    elif token.role is Role.MODAL and after.role in NOMINAL - {Role.THING, Role.NOUN}:
        token.role = Role.VERB  # 我想你
    if key in words.CLOCK_AND_CALENDAR and before.role is Role.NUMBER:
        token.role, token.glued = Role.TIME, True
    if (
        key == "多"
        and after.key in words.EXTENTS
        and before.role in NOMINAL | {Role.VERB, Role.TIME}
    ):
        token.asks = before.role is not Role.VERB or before.key == "有"  # 你多大


def _read_clauses(tokens: list[Token]) -> None:
    predicate = denied = acted = False
    for position, token in enumerate(tokens):
        before = tokens[position - 1] if position else NO_WORD
        if token.role is Role.STOP:
            predicate = denied = acted = False
        elif token.key == "是" and (denied or (acted and before.role in NOMINAL)):
            token.role, token.verbatim = Role.VERB, True  # 不是今天是明天, 我打的人是他
        elif token.role is Role.TIME:
            token.anchored = before.role is Role.VERB
        elif token.key == "叫":
            _read_naming(before, token, tokens[position + 1 : position + 3])
        elif token.key == "的" and _is_owner(tokens[max(0, position - 2) : position + 2]):
            before.copy, before.verbatim = ("".join(before.copy) + "的",), True
        elif token.key == "呢" and not predicate:  # 你呢
            token.role, token.asks = Role.STOP, True
        elif token.key == "在" and _is_only_verb(tokens, position):
            token.role, token.verbatim = Role.VERB, True
        denied |= token.key == "不是"
        predicate |= token.role in PREDICATES
        acted |= token.key == "的" and predicate


def _read_naming(before: Token, token: Token, rest: list[Token]) -> None:
    """我叫王小明 is signed 我 名字 王小明, but in 我叫王小明來 it is "to call"."""
    name, after = [*rest, NO_WORD, NO_WORD][:2]
    if name.key != "什么" and (name.role is not Role.NAME or after.role is Role.VERB):
        return
    if "名字" in {before.key, after.key}:
        token.key, token.role = "叫 (is named)", Role.FUNCTION
    else:
        token.key, token.copy, token.role, token.verbatim = "名字", ("名字",), Role.NOUN, True


def _is_owner(tokens: list[Token]) -> bool:
    """Without its last word, 不是我的 would say "not me"."""
    verb, owner, _, after, *_ = [*tokens, NO_WORD, NO_WORD, NO_WORD]
    ends = after.role in SILENT
    return verb.key.endswith("是") and owner.role in ACTORS and ends


def _with_turns(tokens: list[Token]) -> Iterator[Token]:
    """In 我很好你呢, the last two words are a clause of their own."""
    for before, token, after in zip(
        [NO_WORD, *tokens], tokens, [*tokens[1:], NO_WORD], strict=False
    ):
        governed = before.role in {Role.VERB, Role.PREPOSITION, Role.FUNCTION, Role.STOP}
        if token.key in words.PRONOUNS and after.key == "呢" and not governed:
            yield Token("", (), Role.STOP, token.start)
        yield token


def _is_only_verb(tokens: list[Token], position: int) -> bool:
    """Without its 在, 我在家 would read as "my home"."""
    place, *rest = tokens[position + 1 : position + 3] or [NO_WORD]
    after_person = position > 0 and tokens[position - 1].role in ACTORS
    return after_person and place.role in NOMINAL and all(t.role is Role.STOP for t in rest)
