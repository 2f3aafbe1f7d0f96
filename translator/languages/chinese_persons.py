"""The persons of a Mandarin verb, from the few patterns that leave no doubt. 0 is "not known"."""

import re
from collections.abc import Sequence

from translator.languages import chinese_words as words
from translator.tokens import MODIFIERS, NOMINAL, Role, Token, word_set

_GIVING = word_set("给 送给 交给 寄给 传给 还给 借给 递给 付给 卖给 拿给 发给")
_SENDING = word_set("送 寄 传 交 递 付 还 借 卖 发")  # 給 gives these their receiver: 寄信給你
_BEFORE_GIVING = _SENDING | word_set("拿 买 写 带 打 打电话 写信 寄信")
VERBS = (
    _GIVING | _SENDING | word_set("帮 帮忙 帮助 协助 告诉 问 询问 教 看 看着 通知 提醒 回答 邀请")
)

_PERSONS = {word: {"我": 1, "你": 2, "妳": 2, "您": 2}.get(word[0], 3) for word in words.PRONOUNS}
del _PERSONS["它"]
_NO_ONE = word_set("谁 自己 大家 别人 人 它")
_URGING = word_set("请 麻烦 拜托 别 不要 快 快点 赶快")
_COURTESIES = word_set("请 麻烦 拜托 谢谢 感谢 多谢")
_BEFORE_VERB = _URGING | word_set("来 去 就 都 在 是 很 有 为什么 怎么 什么时候 没有 还没 要不要")
_ADVERBIAL = frozenset({Role.ADVERB, Role.MODAL, Role.NEGATION, Role.TIME})
# What follows one of these is the subject of the next verb.
_PROMPTING = word_set("请 请问 麻烦 拜托 让 叫 要 想 需要 希望 觉得 知道 以为 说 谢谢 是")
_JOINING = words.LINKS | word_set("跟 或 或者 或是 还是 同")
_KIN = re.compile("[爸妈哥姐姊弟妹爷奶婆公叔姨友们]|教练|领导|主管|看护|助理|代表|翻译|导游")
# After 我, any other noun may be my someone: 幫我室友.
_THINGS = re.compile(
    "[水茶汤酒饭菜药书票钱笔纸信]|.*(?:[语文]|问题|号码|时间|地址|名字|密码|东西|办法|机会|礼物)|"
    ".+[证卡单票书纸药袋]|表格|"
    "咖啡|牛奶|电话|手机|钥匙|收据|发票|菜单|护照|证件|答案|厕所|洗手间|数学|作业|照片|资料|忙|事"
)
_REACH = 12  # words on either side, which keeps a run-on linear in time


def persons_of(clause: Sequence[Token], at: int, may_order: bool) -> tuple[int, int]:
    verb, later = clause[at].key, list(clause[at + 1 : at + _REACH])
    is_mistagged = clause[at].role is Role.THING and (at > 0 or verb == "问")
    if clause[at].role not in {Role.VERB, Role.PREPOSITION} and not is_mistagged:
        return 0, 0
    is_past = any(token.key in {"了", "过"} for token in later)
    asks = any(token.key == "吗" for token in later)
    if verb in _SENDING and _key(later, 0) == "给":
        del later[0]
    elif verb in _SENDING - {"送"}:  # 我借他錢 may lend or borrow
        return 0, 0
    if _key(later, 0) in {"了", "过", "着", "一下"}:
        del later[0]
    earlier = list(clause[max(0, at - _REACH) : at])
    if receiver := _receiver(verb, later):
        _drop_the_gift(verb, earlier)
        actor = _actor(list(earlier), receiver, may_order and at < _REACH, is_past, asks)
        if receiver == 1 and not actor:  # whoever acts, the sign must come toward the signer
            keys = {token.key for token in earlier}
            is_request = asks and not is_past and not keys.isdisjoint({"可以", "能"})
            actor = 2 if is_request or keys & _COURTESIES else 3
        return actor, receiver
    return 0, 0


def _key(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].key if -len(tokens) <= at < len(tokens) else ""


def _describes(token: Token) -> bool:
    return token.role in MODIFIERS or token.key in words.CLASSIFIERS


def _is_someone(token: Token) -> bool:
    return token.key not in _NO_ONE and (
        token.role is Role.PERSON or (token.role is Role.NAME and token.verbatim)
    )


def _receiver(verb: str, later: list[Token]) -> int:
    if not later or not _is_someone(later[0]):
        return 0
    person = _PERSONS.get(later[0].key, 3)
    rest = [token for token in later[1:] if token.role is not Role.STOP]
    if verb == "看" and any(token.role is not Role.PARTICLE for token in rest):
        return 0  # 我看你很累 is an opinion
    if verb == "给" and rest and rest[0].role is Role.VERB and _key(rest, -1) == "了":
        return 0  # 我給他騙了 is a passive
    if any(token.key == "给" for token in rest[:4]) and verb in _SENDING:
        return 0
    head = next((at for at, token in enumerate(rest) if not _describes(token)), len(rest))
    if head == len(rest) or (head == 0 and _key(rest, 0) in _PERSONS):
        return person
    key = rest[head].key
    if key in {"的", "家", *_JOINING} or _KIN.search(key) or key.endswith(words.PERSON_ENDINGS):
        return 0
    is_counted = any(
        token.key in {*words.CLASSIFIERS, *words.MEASURES} - {"个", "位", "名", "只", "班"}
        for token in rest[:head]
    )
    is_plain = rest[head].role not in NOMINAL or is_counted or _THINGS.fullmatch(key)
    return person if is_plain else 0


def _drop_the_gift(verb: str, earlier: list[Token]) -> None:
    """Leave 我 of 我把書給你 and of 我買一本書給你."""
    if verb not in _GIVING | _SENDING:
        return
    for leads in (_BEFORE_GIVING if verb == "给" else (), ("把",)):
        for at in reversed(range(len(earlier))):
            token = earlier[at]
            if token.key in leads:
                del earlier[at + (token.key == "把") :]
                break
            is_thing = token.role in NOMINAL and (
                token.role is not Role.PERSON or _key(earlier, at + 1) == "的"
            )
            if not (is_thing or _describes(token) or token.key in {"的", "了"}):
                break


def _actor(earlier: list[Token], receiver: int, may_order: bool, is_past: bool, asks: bool) -> int:
    """`earlier` is used up from its end."""
    passed: list[Token] = []
    while earlier and (earlier[-1].role in _ADVERBIAL or earlier[-1].key in {"把", *_BEFORE_VERB}):
        passed.append(earlier.pop())
    keys = {token.key for token in passed}
    if not earlier:
        if keys & _URGING:
            return 2 if may_order or "请" in keys else 0
        # A subject that is left out may be anyone, except in an order or a request.
        is_offered = any(token.asks or (asks and token.key in {"可以", "能"}) for token in passed)
        is_order = keys <= {"把", "来", "先", "再"} and (receiver == 1 or "把" in keys) and not asks
        is_request = is_offered and receiver == 1 and all(t.role is Role.MODAL for t in passed)
        return 2 if may_order and not is_past and (is_order or is_request) else 0
    subject = earlier.pop()
    if not _is_someone(subject) or (
        keys & {"麻烦", "拜托", "请"} and _PERSONS.get(subject.key) != 2
    ):
        return 0
    is_described = False
    while subject.key not in _PERSONS and earlier:
        if not (_describes(earlier[-1]) or earlier[-1].key in {"的", *_PERSONS}):
            break
        is_described |= earlier.pop().key in {"的", "这", "那", *_PERSONS}
    if earlier and not _may_precede_a_subject(earlier[-1]):
        return 0
    # 老師可以幫我嗎 is as likely said to the teacher.
    is_told = is_described or receiver == 2 or (is_past and not asks)
    return _PERSONS.get(subject.key, 3 if is_told else 0)


def _may_precede_a_subject(token: Token) -> bool:
    opens = token.role in {Role.TIME, Role.ADVERB, Role.CONJUNCTION, Role.WH}
    is_called = token.role is Role.PERSON and token.key not in _PERSONS
    return token.key in _PROMPTING or is_called or (opens and token.key not in _JOINING)
