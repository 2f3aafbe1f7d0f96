"""Which question words ask. The rest report a question (我不知道他是誰) or mean "any" or "some"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from translator.languages import chinese_words as words
from translator.tokens import MODIFIERS, NO_WORD, NOMINAL, Role, Token

_REACH = 24  # words on either side, which keeps a run-on linear in time
_YOU = re.compile("[你妳您]")
_KNOWING = re.compile("知道|晓得|忘|记得|记不|清楚|确定|明白|不管|无论|不论|不懂|^不知$")
# These may take the question word as their own object: 他在學什麼.
_CONSIDERING = re.compile(
    "询?问|问问看?|打听|告诉|学[习会到]?|教[你我他她育导]?|思考|考虑|想[想好到]|看[看出]|看不出来?|怀疑|好奇|了解|"
    "决定|担心|关心|在乎|检查|调查|鉴定|衡量|判断|确认|说明|解释|讨论|研究|介绍|示范|谈谈|找[到出]|"
    "透露|发愁|取决于?|影响到?|例如|比如|包括|为了|关于|至于|复习|练习|讲解"
)
_FREE_CHOICE = re.compile(".{0,4}?(?:都|也[不没]|随时)")
_SUPPOSING = re.compile("如果|要是|假如|万一|一旦|大概|好像|似乎|往往")
_ORDINAL_BEFORE = re.compile("(?:第|星期|礼拜|周|[加减乘除]以?|等于|是)$")
_ORDINAL_AFTER = re.compile("点|岁|号|月|日|楼|年级|班|路|时|折|度|.?$")
_STILL_BEFORE = re.compile("(?:却|也|但是?|可是|最[后终好]|结果|终究|毕竟|其实|看来|觉得|不过)$")
_STILL_AFTER = re.compile("很|太|挺|蛮|比较|要|得|会|有|不|没|无法|可以|能|应该|先|一样|那么|这么")
_RHETORICAL = re.compile("动不动|时不时|是否[定认决]|哪怕|什么的$|谁知(?!道)|多少有[点些]")
_TOLD_BEFORE = re.compile("(?:[这那]就|重点|关键|问题)是$|在于$|想一想$|自以$")
# The question is the topic of a statement: 他去哪裡我不知道.
_TOLD_AFTER = re.compile(
    "(?:我们?[也都还]?(?:不(?:知道|清楚|确定|管|在乎|记得)|忘了|[听看]不懂|没[听看][到见清])"
    "|随便你|看你|是.{1,2}的事|[没无]有?(?:关系|所谓)|不重要|都(?:可以|行))$"
)


class _Place(NamedTuple):
    """A question word, and the words of its clause on either side."""

    earlier: list[Token]
    token: Token
    later: list[Token]

    @property
    def before(self) -> str:
        return "".join(token.key for token in self.earlier)

    @property
    def after(self) -> str:
        return "".join(token.key for token in self.later)


def read_questions(tokens: list[Token]) -> None:
    """Leave `asks` only on the words that make their clause a question."""
    for clause, stop in _clauses(tokens):
        # The speaker has said that it is a question, so only the plainest signs count against it.
        marked = stop.asks or clause[-1].key == "呢"
        # The 沒 of 知道了沒 asks, whatever the verb.
        asking = [at for at, token in enumerate(clause) if token.asks and token.key[0] != "没"]
        places = [
            _Place(clause[max(0, at - _REACH) : at], clause[at], clause[at + 1 : at + _REACH])
            for at in asking
        ]
        for place in places:
            if _is_known(place) or _is_any(place) or (not marked and _seems_told(place)):
                _unask(place.token)
        if words.ASKING_END.search("".join(token.key for token in clause[-4:])):
            clause[-1].asks = True


def _clauses(tokens: list[Token]) -> Iterator[tuple[list[Token], Token]]:
    clause: list[Token] = []
    for token in [*tokens, NO_WORD]:
        if token.role is not Role.STOP:
            clause.append(token)
        elif clause:
            yield clause, token
            clause = []


def _is_known(place: _Place) -> bool:
    """我不知道他去哪裡 tells, but 你知道他去哪裡 and 我問你 go on to ask."""
    known = False
    padded = [NO_WORD, *place.earlier, place.token]
    for before, token, after in zip(padded, padded[1:], padded[2:], strict=False):
        if token.key in {"告诉", "请问"}:
            known = False
        elif _KNOWING.search(token.key) and not token.asks:
            known = not (_YOU.match(before.key) or before.key == "谁" or after.key == "的")
        elif token.key == "问" and before.key in words.PRONOUNS:
            known = not _YOU.search(before.key + after.key)
    return known


def _is_any(place: _Place) -> bool:
    """沒什麼, 好幾個, 誰都可以, 哪裡哪裡."""
    key = place.token.key
    before, after = [NO_WORD, *place.earlier][-1], [*place.later, NO_WORD][0]
    if key in {"什么", "几", "多少", "怎么", "谁"} and before.role is Role.NEGATION:
        return True
    counted = before.role in {Role.NUMBER, Role.DETERMINER} and before.key != "哪"
    if key == "几" and (before.key in {"好", "这", "那", "前"} or counted):
        return True
    if key in {"怎么", "为什么"} and (key == "为什么" or _YOU.search(place.before)):
        return False  # 你怎麼都不吃 asks why
    if before.key in {"了", "点"} and _subject(place) == "我":  # 我買了幾本書
        return True
    if before.key == "有" and re.match("问题可以|.{1,6}?[就请都]", place.after):
        return True
    return key in {before.key, after.key} or after.key in {"都", "也", "有点"}


def _seems_told(place: _Place) -> bool:
    key, before, after = place.token.key, place.before, place.after
    if _is_considered(place) or _RHETORICAL.match(key + after):
        return True
    if _TOLD_BEFORE.search(before) or (_TOLD_AFTER.search(after) and key != "为什么"):
        return True
    if key == "还是":
        return not _is_choice(place)
    if key == "几":
        return not _asks_how_many(place)
    if key in {"为什么", "为何", "难道"} or _is_either_way(place.token):
        return False
    if re.search(f"{key}.*[就便].*{key}|{key}.*{key}就", before + key + after):
        return True  # 想吃什麼就吃什麼
    if key in {"什么", "谁", "哪", "哪里", "哪儿"} and _FREE_CHOICE.match(after):
        return not _YOU.search(before) or after.endswith(("可以", "行", "好"))
    if key not in {"什么", "多少"}:
        return False
    denied = any(token.negative for token in place.earlier[-4:]) and not _YOU.search(before)
    supposed = bool(_SUPPOSING.search(before)) and before.endswith("有")
    return denied or supposed or bool(re.search("不了|不着|不出|不到", before[-4:]))


def _is_considered(place: _Place) -> bool:
    """老師教我們怎麼寫, 看看有沒有錯: the question is the object of another verb."""
    for at in reversed(range(len(place.earlier))):
        verb, between = place.earlier[at], place.earlier[at + 1 :]
        weighs = verb.key == "看" and _is_either_way(place.token)
        if verb.key == "了" and place.token.key in {"多久", "多少", "几"}:
            return False  # 他練習了多久
        if verb.asks or not (weighs or _CONSIDERING.fullmatch(verb.key)):
            continue
        lead = "".join(token.key for token in place.earlier[:at])
        rest = "".join(token.key for token in between)
        if verb.key in {"看看", "问问", "问问看"} and "可以" in lead:
            return True
        if _YOU.search(lead) or (lead.endswith(("请", "想", "借")) and verb.key == "问"):
            return False
        if verb.key in {"问", "告诉"} and (not lead.strip("请") or rest.startswith("你")):
            return False
        is_noun = not lead or lead.endswith(("的", "个", "次"))
        if is_noun and between and verb.key not in {"看看", "想想", "例如", "比如", "包括"}:
            continue  # 檢查要多久
        others = [*between, *place.later]
        has_predicate = any(t.role in {Role.VERB, Role.MODAL} or t.key in "是在" for t in others)
        return has_predicate or _is_either_way(place.token) or place.token.key[0] in "怎如为"
    return False


def _is_choice(place: _Place) -> bool:
    """還是 is "or" between two of a kind, and otherwise "still"."""
    before, after = place.before, place.after
    if not after or _STILL_BEFORE.search(before) or after.endswith("吧"):
        return False
    echo = after.lstrip("不没")[:1]
    if echo and echo in before and echo not in "的很有不":  # 要茶還是要咖啡, 去還是不去
        return True
    if _STILL_AFTER.match(after) or after.endswith("了"):
        return False
    offered = re.search("(?<![但可于只就总])是|[要想你妳您]|喜欢", before)
    things = NOMINAL | MODIFIERS | {Role.TIME}
    brief = len(before) <= 4 and abs(len(before) - len(after)) <= 1  # 坐火車還是開車
    return bool(offered) or brief or all(token.role in things for token in place.later)


def _asks_how_many(place: _Place) -> bool:
    """幾 is as often "a few"."""
    before, after = place.before, place.after
    if re.search("[再多]..?$|(?:^|再)过$|[近隔没们]$", before) or after.endswith("吧"):
        return False
    if _ORDINAL_BEFORE.search(before) or _ORDINAL_AFTER.match(after) or "请问" in before:
        return True
    if any(token.role is Role.VERB for token in place.later[2:]) and not _YOU.search(before):
        return False  # 有幾隻狗在跑
    if re.search(".(?<![我还只])(?:有|要|共)$", before):
        return True
    return _YOU.match(_subject(place)) is not None and not re.search("[去给帮请]", before)


def _is_either_way(token: Token) -> bool:
    return bool(words.A_NOT_A.fullmatch(token.key))


def _subject(place: _Place) -> str:
    pronouns = (token.key for token in reversed(place.earlier) if token.key in words.PRONOUNS)
    return next(pronouns, "")


def _unask(token: Token) -> None:
    token.asks = False
    if token.key == "还是":  # "still", not "or"
        token.role, token.verbatim = Role.ADVERB, True
    elif token.verbatim and token.rewordings:  # with no question marker, 去不去 must stay whole
        token.copy = max(token.copy, *token.rewordings, key=lambda form: len(form[0]))
        token.rewordings = ()
    if token.role in {Role.WH, Role.MODAL}:
        token.role = Role.ADVERB
