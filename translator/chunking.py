"""Tokens into the paper's units, clause by clause, with what may not move marked."""

from itertools import pairwise

from translator.tokens import (
    ACTORS,
    MODIFIERS,
    NO_WORD,
    NOMINAL,
    OPERATORS,
    SECONDARY,
    Role,
    Token,
    Unit,
)

_MAX_FRAGMENT_WORDS = 6
_MAX_SIMPLE_UNITS = 16  # a longer clause is a run-on, whose end is no place for anything
_MAX_DENIED_UNITS = 3  # a longer clause may hold a verb that the tagger has missed
_PREDICATES = frozenset({Role.VERB, Role.MODAL, Role.NEGATION})
_BEFORE_PREDICATE = frozenset({Role.ADVERB, Role.FUNCTION, Role.TIME, Role.WH})
_CLAUSE_LINKS = frozenset({"所以", "因此", "但", "但是", "可是", "不过", "然后", "so", "but"})
_LISTS = frozenset({"和", "与", "跟", "及", "以及", "或", "或者", "或是", "还是"})
_PRONOUNS = frozenset("我你妳您他她")


def chunk(tokens: list[Token]) -> list[Unit]:
    """Remove particles and classifiers, and join each run of secondary units into a fragment."""
    units: list[Unit] = []
    clause: list[Token] = []
    for token in [*tokens, NO_WORD]:
        if token.role is not Role.STOP:
            clause.append(token)
            continue
        if found := _fragments(clause):
            _open_predicates(found)
            _anchor(found)
            found[-1].ends_clause = True
            units += found
        if units:
            units[-1].asks |= token.asks or any(word.asks for word in clause)
        clause = []
    return units


def _fragments(clause: list[Token]) -> list[Unit]:
    units: list[Unit] = []
    for at, token in enumerate(clause):
        if token.role is Role.PARTICLE:
            continue
        closed = clause[at - 1].key == "了"  # 年紀大了|身體不好
        if not units or closed or not _continues(units[-1], token):
            units.append(Unit.of(token))
            # In 他買的麵包 the bread is no object of the verb before it.
            units[-1].anchored |= token.role is Role.THING and clause[at - 1].key == "的"
            continue
        unit = units[-1]
        unit.tokens.append(token)
        unit.asks |= token.asks
        if unit.role is not Role.TIME and (token.role not in MODIFIERS or unit.role in MODIFIERS):
            unit.role, unit.key = token.role, token.key
    return units


def _continues(unit: Unit, token: Token) -> bool:
    last = unit.tokens[-1]
    if len(unit.tokens) >= _MAX_FRAGMENT_WORDS or token.negative or unit.negative:
        return False
    if token.role is Role.TIME:
        return unit.role is Role.TIME or (token.glued and unit.role is Role.NUMBER)
    if unit.role is Role.TIME:  # 三點 goes on with 半 or 十 分
        return token.glued or (last.glued and token.role is Role.NUMBER)
    if last.role not in SECONDARY or token.role not in SECONDARY:
        return False
    if last.role in NOMINAL:
        return token.role in NOMINAL and Role.PERSON not in (last.role, token.role)
    return not (last.role is Role.ADJECTIVE and token.role is Role.PERSON)


def _open_predicates(units: list[Unit]) -> None:
    """Find where each predicate begins, since speech has no commas: 我不去|你去."""
    verb: int | None = None
    for position, unit in enumerate(units):
        if unit.role is Role.CONJUNCTION:
            unit.opens, verb = True, None
        elif unit.role in _PREDICATES or unit.role is Role.ADJECTIVE or unit.key in {"be", "是"}:
            if verb is not None and (start := _next_predicate(units, verb, position)):
                units[start].opens, verb = True, None
            if unit.role not in {Role.MODAL, Role.NEGATION, Role.FUNCTION}:
                verb = position


def _next_predicate(units: list[Unit], verb: int, position: int) -> int | None:
    """Where the predicate at `position` begins; None if it continues that of `verb`."""
    start = position
    while start - 1 > verb and units[start - 1].role in _BEFORE_PREDICATE:
        start -= 1
    has_subject = start - 1 > verb and units[start - 1].role in NOMINAL
    if units[position].role is Role.VERB and units[verb].tokens[0].serial:
        acts = has_subject and units[start - 1].role is not Role.THING
        benefits = units[verb].key == "帮" and start == verb + 2  # 幫你買
        if not units[position].negative and (not acts or benefits):
            return None
    start -= has_subject
    # A time between two predicates may belong to either, so it stays where it is.
    while start - 1 > verb and units[start - 1].role is Role.TIME:
        start -= 1
    return start


def _anchor(units: list[Unit]) -> None:
    """Pin each word whose move could attach it to something else."""
    last_opening = max((at for at, unit in enumerate(units) if unit.opens), default=0)
    main = last_opening if _is_main_clause(units, last_opening) else 0
    operators = sum(u.role in OPERATORS or u.negative for u in units[main:])
    is_simple = last_opening == main and operators == 1 and len(units) <= _MAX_SIMPLE_UNITS
    has_subject = False
    for position, unit in enumerate(units):
        if unit.role in OPERATORS:
            is_free = is_simple and position >= main
            unit.anchored |= not is_free or _must_stay(unit, units[position + 1 :], has_subject)
        elif unit.role is Role.WH:
            governed = position > 0 and units[position - 1].role in {Role.VERB, Role.PREPOSITION}
            unit.anchored = (
                position < last_opening
                or len(units) > _MAX_SIMPLE_UNITS
                or (governed and any(later.role is Role.VERB for later in units[position:]))
            )
        elif unit.role is Role.THING:
            unit.anchored |= not has_subject  # or it would be read as the subject
        has_subject = (has_subject and not unit.opens) or unit.role in ACTORS
    _anchor_by_neighbours(units, last_opening)
    if sum(unit.counts for unit in units) > 1:  # each number stays on the side of its own noun
        for unit in units:
            for token in unit.tokens if unit.counts else ():
                token.glued = True


def _anchor_by_neighbours(units: list[Unit], last_opening: int) -> None:
    times = [unit for unit in units if unit.role is Role.TIME]
    for before, unit in pairwise(units):
        if unit.role is Role.TIME:  # "until Monday", 不是今天, 改到明天
            governed = before.role in {Role.PREPOSITION, Role.NEGATION} or before.key == "to"
            unit.anchored |= governed or (len(times) > 1 and last_opening > 0)
        if before.role is Role.THING and unit.key in _LISTS:  # 坐火車或公車 has one object
            before.anchored = True
        if before.role is Role.DEGREE and unit.role is Role.MODAL:  # 非常喜歡
            unit.anchored = True
        if before.role is Role.TIME and unit.role is Role.PREPOSITION:  # 三點以前
            before.anchored = True
        if before.negative:  # 不太舒服 is not 不 舒服 太
            for token in unit.tokens:
                token.glued |= unit.tokens[0].role is Role.DEGREE


def _is_main_clause(units: list[Unit], start: int) -> bool:
    """Whether what begins at `start` stands as it would after a comma: 如果下雨|我就不去."""
    if units[0].role is Role.CONJUNCTION and any(unit.key == "就" for unit in units[start:]):
        return True
    return units[start].key in _CLAUSE_LINKS


def _must_stay(operator: Unit, rest: list[Unit], has_subject: bool) -> bool:
    """不常去 is not 常去不: a negation ends only a clause that has one thing to deny."""
    if rest and rest[0].role in ACTORS:  # 沒有人來, 不是我, "can you"
        compares = len(rest) > 1 or rest[0].key in _PRONOUNS  # 我沒有他高, 是我不是他
        bare = operator.role is Role.NEGATION and compares
        return not has_subject or bare or any(unit.role is Role.VERB for unit in rest)
    if not operator.negative:
        return any(unit.role is Role.TIME for unit in rest)
    blocking = {Role.ADVERB, Role.TIME, Role.WH, Role.DEGREE}
    if any(token.role in blocking or unit.counts for unit in rest for token in unit.tokens):
        return True
    verbs = sum(unit.role is Role.VERB for unit in rest)
    return operator.role is Role.NEGATION and (verbs > 1 or len(rest) > _MAX_DENIED_UNITS)
