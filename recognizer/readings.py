"""The ways in which written text may be said.

A reading's items are lower-case words of a-z and apostrophes and, in Mandarin, single Han
characters. Those that were typed keep their script; those that say a figure are Traditional.
"""

import heapq
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from recognizer import chinese_readings, english_readings
from recognizer.errors import RecognizerError
from recognizer.figures import MAX_READINGS, Figure, joined
from recognizer.spelling import HAN

Reading = tuple[str, ...]


class _Language(NamedTuple):
    say: Callable[[Figure], list[str]]
    words: Mapping[str, list[str]]
    symbols: Mapping[str, list[str]]


_LANGUAGES = {
    "en": _Language(english_readings.say, english_readings.WORDS, english_readings.SYMBOLS),
    "zh": _Language(chinese_readings.say, chinese_readings.WORDS, chinese_readings.SYMBOLS),
}
_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "th", "þ": "th"}
_PLAIN_FORMS = str.maketrans(
    {
        **_LETTERS,
        **{letter.upper(): plain for letter, plain in _LETTERS.items() if letter != "ß"},
        **dict.fromkeys("’‘ʼ`´", "'"),
        **dict.fromkeys("−–‐‑", "-"),
        **dict.fromkeys("\u00ad\u200b\u2060\ufeff", ""),
        "ı": "i",
        "〜": "~",
        "º": "°",
        "，": "、",  # never a thousands separator
    }
)
_UNITS = "|".join(sorted({*english_readings.UNITS, *chinese_readings.UNITS}, key=len, reverse=True))
_TOKEN = re.compile(
    rf"""(?P<han>[{HAN}]+)
    |(?P<minus>(?<![a-z0-9%-])-)?(?P<currency>(?:nt|us)?\$|[€£¥])?
        (?P<digits>(?:(?<![\w.])\.)?[0-9]+(?:(?:[-.:/~_]|,(?=[0-9]{{3}}(?![0-9])))[0-9]+)*)
        (?:(?:(?P<ending>st|nd|rd|th|'?s)|[ -]?(?P<unit>{_UNITS}|[ap]\.?m))(?![a-z]))?
        (?:(?(currency)[ ](?P<scale>thousand|[mb]illion)\b|(?!)))?
    |(?P<initials>[a-z](?:\.[a-z])+(?![a-z]))
    |(?P<number>no\.(?=[ ]?[0-9])|\#(?=[ ]?[0-9]))
    |(?P<word>°[cf](?![a-z])|[a-z]+(?:['-][a-z]+)*)
    |(?P<other>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_ITEM = re.compile(rf"[{HAN}]|[a-z']+")
_SYLLABLES = re.compile(
    r"(?:s?[cpt]?[hlr]?|[bfg][lr]?|[dw][rh]?|s?[kmnqw]|[jvyz])[aeiouy]+"
    r"(?:[lmnr]?(?:[b-z]|[cst]h|ck|ll|ss|ff|[cfps]t)s?|.*[aeiouy].*)?"
)
_LONGEST_INITIALISM = 5


def readings(text: str, language: str) -> list[Reading]:
    """The likeliest few, best first: [()] for punctuation, and [] if the text cannot be said."""
    stretches = pieces(text, language)
    # A candidate is the sum of its ranks, and the stretches at which it is not the likeliest.
    best: list[tuple[int, dict[int, int]]] = [(0, {})]
    for place, ways in enumerate(stretches):
        candidates = (
            (total + rank, {**ranks, place: rank} if rank else ranks)
            for total, ranks in best
            for rank in range(len(ways))
        )
        best = heapq.nsmallest(MAX_READINGS, candidates, key=lambda candidate: candidate[0])
    whole = (
        tuple(item for place, ways in enumerate(stretches) for item in ways[ranks.get(place, 0)])
        for _, ranks in best
    )
    return list(dict.fromkeys(whole))


def pieces(text: str, language: str) -> list[list[Reading]]:
    """Consecutive stretches, each with its own readings, best first.

    Punctuation has no stretch. Text that cannot be said has one, with no reading: [[]].
    """
    if language not in _LANGUAGES:
        raise RecognizerError(f"typed words can be heard in en and zh, not in {language!r}")
    stretches: list[list[list[str]]] = []
    for sayings in _sayings(_plain(text), language):
        distinct = dict.fromkeys(tuple(_ITEM.findall(saying)) for saying in sayings)
        ways = [list(way) for way in distinct][:MAX_READINGS]
        if not ways:
            return [[]]
        if len(ways) == 1 and stretches and len(stretches[-1]) == 1:
            stretches[-1][0] += ways[0]
        else:
            stretches.append(ways)
    if not stretches and any(unicodedata.category(character) == "So" for character in text):
        return [[]]
    return [[tuple(way) for way in ways] for ways in stretches]


def _plain(text: str) -> str:
    """Without accents and full-width forms. Powers are kept, or 10² would become 102."""
    text = re.sub(r"(?<=\d) ?(?=[¼-¾⅓-⅞])", "_", text.translate(_PLAIN_FORMS))
    parts = re.split("([²³])", text)
    plain = "".join(p if p in "²³" else unicodedata.normalize("NFKD", p) for p in parts)
    return re.sub("[\u0300-\u036f]", "", plain).replace("⁄", "/")


def _sayings(text: str, language: str) -> Iterator[list[str]]:
    rules = _LANGUAGES[language]
    for token in _TOKEN.finditer(text):
        typed = token[0]
        if token["han"]:
            yield [typed] if language == "zh" else []
        elif token["digits"]:
            yield _figure(token, rules)
        elif token["initials"]:
            letters = typed.lower().split(".")
            yield [*rules.words.get("".join(letters), []), " ".join(letters), "".join(letters)]
        elif token["number"]:
            yield ["number", "no" if typed != "#" else ""] if language == "en" else ["", "number"]
        elif token["word"]:
            yield _word(typed, rules, alone=len(typed) + 1 >= len(text))
        elif typed in rules.symbols and typed != "#":
            yield rules.symbols[typed]
        elif typed.isalnum():
            yield []


def _figure(token: re.Match[str], rules: _Language) -> list[str]:
    text, start, end = token.string, token.start(), token.end()
    figure = Figure(
        token["digits"],
        negative=bool(token["minus"]),
        currency=(token["currency"] or "").lower(),
        unit=(token["ending"] or token["unit"] or "").lower().replace(".", ""),
        before=text[max(0, start - 2) : start].strip()[-1:],
        after=text[end : end + 2].strip()[:1],
    )
    if scale := token["scale"]:  # $5 million
        amounts = rules.say(Figure(figure.digits, figure.negative))
        money = rules.say(Figure("3", currency=figure.currency))[0].split()[-1]
        return joined(amounts, [scale.lower()], [money, ""])
    if token["unit"] in {"G", "M"}:  # 5G is a name more often than a weight
        return joined(rules.say(replace(figure, unit="")), [figure.unit]) + rules.say(figure)
    return rules.say(figure)


def _word(typed: str, rules: _Language, alone: bool) -> list[str]:
    word = typed.lower()
    if "-" in word:
        parts = [_word(part, rules, False) for part in typed.split("-")]
        return [*joined(*parts), word.replace("-", "")]
    letters = " ".join(word.replace("'", ""))
    if word in rules.words:
        return rules.words[word] + ([letters] if typed.isupper() and word.isalpha() else [])
    if word == "am" and alone:  # the grammar's word before it may be a figure
        return [word, letters]
    if "'" in word or len(word) > _LONGEST_INITIALISM:
        return [word]
    if typed.isupper():
        return [word, letters] if _SYLLABLES.fullmatch(word) else [letters, word]
    return [word] if re.search("[aeiouy]", word) else [word, letters]
