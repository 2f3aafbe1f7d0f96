"""Mandarin words: the segmenter's, corrected where a wrong cut would cost meaning."""

import re
from collections.abc import Iterator
from functools import lru_cache

import rjieba

from translator.languages import chinese_words as words
from translator.languages.chinese_names import NAME, Segment, with_names
from translator.numbers.han import HAN_DIGITS, NUMERAL
from translator.numbers.units import HAN_COUNTERS, HAN_UNITS

NUMBER, CHOICE = "number", "A-not-A"  # tags beside jieba's

_COUNTERS = {*words.MEASURES, *words.CLASSIFIERS, *HAN_COUNTERS, *HAN_UNITS} - {*"人家头道门成第负"}
_COUNTER = "|".join(sorted(_COUNTERS, key=lambda word: (-len(word), word)))
_QUANTITY = re.compile(f"(第?几?{NUMERAL}+(?:(?<=十)几)?|半)(多?)({_COUNTER})?([半多]?)")
_MORE = re.compile(f"([多半])({_COUNTER})|([年月天岁])([前后内间中初底])|(点)([^钟心儿])")
_UNIT = re.compile(f"多?(?:{_COUNTER})")
_INTRODUCTION = re.compile(
    f"(?:(?<=[我他她]叫)|(?<=名叫)|(?<=名字是)|(?<=名字叫)|(?<=叫做))[{words.SURNAMES}]"
    "[^我你他她的是吗呢去来过]{1,2}(?=$|[我你他她请很是今])|(?<=[我他她]姓)[^什啥]"
    "|(?<=[我他她]叫)[小阿][^孩姐姨偷狗猫弟妹](?=$|[我你请很])"
)
_NUMBER_RUN = f"(?<![期拜周{NUMERAL[1:-1]}])第?{NUMERAL}{{2,}}(?<!一(?=[起定样直共般些]))(?!几)"
# Elsewhere 一點 is "a little" and 十分 is "very".
_CLOCK = (
    f"(?<![有快慢早晚多少好])一(?=点(?:{NUMERAL}+[分刻]|[二三四五]?十|[整]))|(?<=[点时])十(?=分)"
)
_FRACTION = (
    f"负?{NUMERAL}+分之{NUMERAL}+(?:点[{HAN_DIGITS}]+)?"
    f"|负?{NUMERAL}+点[{HAN_DIGITS}]++(?![十分刻起定样直点])|(?<![欺辜胜抱担])负{NUMERAL}+"
)
_COUNTED_NOUN = re.compile("([个位本张条件只杯碗])([^子月钟]+)")
_SET_PHRASES = (
    "(?<!可)不可以|不客气|不好意思|没有?关系|没有?问题|没有?办法|什么时候|多少钱|从来没有|还没有?(?!办法|问题)|"
    "(?:[上下这每]个?)?(?:星期|礼拜)(?:[一二三四五六](?![起点个次])|[日天](?!气))|"
    "[上下这每]个(?:月|星期|礼拜)|几点(?!钟)|怎么了(?!解)|多长时间|(?<![一坐放留楼零按写买])下一[站个位页题班]|"
    "(?<!对)不对(?=$|[吗吧啊])|(?<=你)好(?=漂亮|厉害|棒|聪明|可爱)|"
    "(?<!不)[听看找买做想收]不到|(?<=[等看问试想坐找说])一下(?![子午雨雪课班])|禁止|严禁|入内(?![科容部衣])|"
    # The segmenter would lend their second halves to the next word: 沒|有關|門, 不|用來.
    "没(?=收到)|(?<![门车一])把(?=手)|不要(?![紧脸])|不用(?![谢功心])|不想(?![要念])|(?<![淹沉埋出])没有"
)
_PROTECTED = re.compile(
    f"(?P<name>{_INTRODUCTION.pattern})|(?P<set>{_SET_PHRASES})|"
    f"(?P<number>{_FRACTION}|{_NUMBER_RUN}|{_CLOCK})|(?P<choice>{words.A_NOT_A.pattern})"
)
_TAGS = {"name": NAME, "set": "l", "number": NUMBER, "choice": CHOICE}
_GRAMMATICAL = re.compile("[不没别的了吗呢我你他她是在很要想会能和跟给也都去太妳您]")
_MAX_RUN = 200  # characters; the segmenter's guessing slows down on longer runs


def segment(text: str, counted: bool = False) -> list[Segment]:
    """Cut a run of Simplified characters, `counted` if it follows a figure.

    The words join to `text` again.
    """
    unit = _UNIT.match(text) if counted else None
    segments = [(unit[0], "q")] if unit else []
    position = unit.end() if unit else 0
    for match in _PROTECTED.finditer(text, position):
        if match[0] in words.NUMERAL_IDIOMS and not re.match(_COUNTER, text[match.end() :]):
            continue
        segments += _cut(text[position : match.start()])
        segments.append((match[0], _TAGS[match.lastgroup or ""]))
        position = match.end()
    segments += _cut(text[position:])
    return list(with_names(list(_without_classifiers(segments, counted)), NUMBER))


def halves_of(word: str, tag: str) -> list[Segment]:
    """The two words of a long one that means no more than they do; else nothing."""
    if len(word) == 3 and words.COMPOSITE.match(word):
        cut = 1
    elif len(word) == 4 and tag in {"n", "l", "v", "vn"} and word not in words.ROLES:
        cut = 2
    else:
        return []
    halves = [*rjieba.tag(word[:cut], False), *rjieba.tag(word[cut:], False)]
    if len(halves) != 2 or words.NEGATING.search(word):
        return []
    return halves if cut == 2 or halves[1][1].startswith("n") else []


def _without_classifiers(segments: list[Segment], counted: bool) -> Iterator[Segment]:
    """After a number, 個人 is a classifier and "people", not "individual"."""
    for word, tag in segments:
        if counted and word not in words.MEASURES and (noun := _COUNTED_NOUN.fullmatch(word)):
            yield noun[1], "q"
            yield from _cut(noun[2])
        elif counted and (more := _MORE.fullmatch(word)):
            yield from ((part, "q") for part in more.groups() if part)
        else:
            yield word, tag
        counted = tag == NUMBER or word in {"这", "那", "几"}


def _cut(text: str) -> Iterator[Segment]:
    for word, tag in rjieba.tag(text, len(text) <= _MAX_RUN) if text else ():
        yield from _corrected(word, tag)


@lru_cache(maxsize=16384)
def _corrected(word: str, tag: str) -> tuple[Segment, ...]:
    """The segmenter guesses new words. That finds names, but also swallows negators."""
    listed = rjieba.tag(word, False) if len(word) > 1 else [(word, tag)]
    if len(listed) > 1 and tag[:2] in {"nr", "ns"} and not _GRAMMATICAL.search(word):
        return ((word, f"{tag[:2]}?"),)
    return tuple(part for whole in listed for part in _split(*whole))


def _split(word: str, tag: str) -> Iterator[Segment]:
    if word in words.ROLES or word in words.NEGATORS or word in words.NUMERAL_IDIOMS:
        yield word, tag
    elif quantity := _QUANTITY.fullmatch(word):
        yield quantity[1], NUMBER
        yield from ((part, "q") for part in quantity.groups()[1:] if part)
    elif len(word) > 1 and (phrase := _phrase(word)):
        for part in phrase.groups():
            for listed in rjieba.tag(part, False):
                yield from _split(*listed)
    else:
        yield word, tag


def _phrase(word: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(word) for pattern in words.PHRASES)), None)
