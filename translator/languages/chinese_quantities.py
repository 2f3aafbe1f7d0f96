"""Which Mandarin words belong to a number, and which 一 is no number at all."""

import re

from translator.languages.quantities import bind, is_counted, mark_codes
from translator.numbers.han import NUMERAL
from translator.numbers.reading import VALUE, pieces, quantities
from translator.numbers.units import HAN_COUNTERS, HAN_UNITS
from translator.tokens import NO_WORD, SILENT, Role, Token

_HAS_NUMERAL = re.compile(f"{NUMERAL}|半|[期拜周][日天]")
_POINTERS = re.compile("[这那哪每另同某]|另外|任何|其中")
# After one of these, 一 tells how many.
_LIMITS = re.compile(
    "只.?|仅.?|才|剩.?|还有|[需想]?要|买|卖|点|订|给|吃|喝|服用?|加|多|少|再|各|共|一共|总共|限|拿|带|"
    "借|选|挑|换|缺|差|来|至少|最[多少]|每.*|不是|没有?"
)
_LIMIT_REACH = 3  # words
_INDEFINITE = frozenset("个位种名只件条本场座家项篇首段部道份套句辆间封棵")
_AFTER_NUMBER = frozenset({"半", "多", "几", "余", "以上", "以下", "以内", "整"})
_BEFORE_NUMBER = frozenset(
    {
        "零下",
        "负",
        "第",
        "民国",
        "西元",
        "公元",
        "摄氏",
        "华氏",
        "台币",
        "新台币",
        "美金",
        "初",
        "nt",
        "us",
    }
)
_DAYTIMES = frozenset(
    {"上午", "早上", "早晨", "中午", "下午", "傍晚", "晚上", "凌晨", "半夜", "今晚", "明晚"}
)
_LEADING_UNITS = frozenset("年月日天岁元号楼秒度倍")
_RANGES = frozenset({"到", "至"})
_BEFORE_CODE = re.compile("拨?打|拨|.*(?:电话|码|分机|传真|专线|[帐账编房学区卡]号)")
_AFTER_CODE = re.compile("室|房|号房|教室|病房|房间|公车|专线|报警|报案")


def read_quantities(tokens: list[Token]) -> list[Token]:
    padded = [NO_WORD, *tokens, NO_WORD, NO_WORD]
    for at, token in enumerate(tokens, 1):
        if token.key == "一" and token.role is Role.NUMBER:
            token.article = _is_article(padded, at)
    counting = False  # a number came just before, or its unit did
    for at, token in enumerate(tokens, 1):
        before, after = padded[at - 1], padded[at + 1]
        key = token.key.partition(" (")[0]
        if token.role in {Role.NUMBER, Role.STOP}:
            counting = is_counted(token)
            continue
        if counting and token.role is Role.PARTICLE and key in HAN_COUNTERS:
            continue
        is_unit = key in HAN_UNITS and (not before.exact or before.key in _AFTER_NUMBER)
        is_unit |= is_counted(before) and key[:1] in _LEADING_UNITS  # 年前, cut as one word
        follows = is_unit or key in _AFTER_NUMBER or (key in _RANGES and is_counted(after))
        if (counting and follows) or (is_counted(after) and key in _BEFORE_NUMBER):
            token.exact = True
        elif key in _DAYTIMES:
            token.exact = is_counted(after) and padded[at + 2].key in {"点", "点钟", "时"}
            token.exact |= ":" in after.key or after.key.startswith("一点 (")
        elif key == "一点":  # one o'clock, or else "a little"
            token.exact = token.role is Role.TIME or before.key in {"到", "在", "从", "是"}
        elif key == "十分":  # ten points, or else "very"
            token.exact = after.role in SILENT
        elif _HAS_NUMERAL.search(key) and token.role is not Role.NAME:
            token.exact = any(piece.kind == VALUE for piece in quantities(pieces(key)))
        counting = token.exact
    mark_codes(tokens, _BEFORE_CODE, _AFTER_CODE)
    return bind(tokens, "zh")


def _is_article(tokens: list[Token], at: int) -> bool:
    before, counter, noun = tokens[at - 1], tokens[at + 1], tokens[at + 2]
    if _POINTERS.fullmatch(before.key):
        return True
    near = [*tokens[max(0, at - _LIMIT_REACH) : at], *tokens[at + 1 : at + 2 + _LIMIT_REACH]]
    if any(token.role is Role.NUMBER and token.key != "一" for token in near):
        return False
    if counter.role is Role.VERB and counter.key not in HAN_UNITS:
        return counter.key == before.key or any(token.key == "就" for token in near)  # 看一看
    if any(_LIMITS.fullmatch(token.key) for token in tokens[max(0, at - _LIMIT_REACH) : at]):
        return False
    if before.role is Role.STOP and not any(token.role is Role.VERB for token in near):
        return False  # an order: 一個漢堡
    is_named = noun.role not in {Role.STOP, Role.PARTICLE, Role.FUNCTION, Role.NUMBER}
    is_named |= noun.key == "很"
    is_measured = noun.key in HAN_UNITS or noun.key in _AFTER_NUMBER or noun.key == "人"
    return counter.key.partition(" (")[0] in _INDEFINITE and is_named and not is_measured
