"""The values and units in a row of words or glosses, the same however they are spelled."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from translator.numbers import units
from translator.numbers.english import CARDINAL_OF, ENGLISH
from translator.numbers.foreign import ONES_FIRST, foreign_numeral
from translator.numbers.han import NUMERAL, SCALES, han_values
from translator.numbers.units import HALF, MINUS, ORDINAL, POINT, WEEK

VALUE, UNIT, OTHER = "value", "unit", "other"
MAX_DIGITS = 12  # a longer figure is compared as it is written


class Piece(NamedTuple):
    """One word of a quantity. `text` is a value in figures, a unit's name, or any other word."""

    kind: str
    text: str
    form: str = ""  # how a whole number joins its neighbours: figure, word, han or scale
    ordinal: bool = False


Pieces = tuple[Piece, ...]

_HAN_UNIT = "|".join(sorted(units.HAN_UNITS, key=lambda word: -len(word)))
_COUNTS = re.compile(
    f"{_HAN_UNIT}|[{units.HAN_COUNTERS}到至多几半]|$|(?<!一)[餐口步轮期集章册房线区巷弄科晚夜季寸尺]"
)
_NOT_NUMBERS = re.compile(
    f"(?<!{NUMERAL})(?<![第期拜周])(?:[唯统万专单逐划不]一$|(?<!分)之一$|(?<=[同下上每])一(?=[个位项])|再三|一部分|一(?P<twice>[^二三四五六七八九零一])(?P=twice)|"
    "^千万$|^十分$|^一一$|^[四两]周围?$|"
    "一点[点儿]|^有?一点$|一[路度级成片排打回头门家道]|十[三八]?字|百分[比点百]|半[导岛径夜]|九层塔|"
    "[一二三四五八]角|八家将|千万(?=[不别要])|[零百]件|零[头售]|百叶|一(?=半))"
)
_PARTS = re.compile(
    rf"(?P<han>(?!零下|百分之)(?:\d+(?=[十百千万亿]))?{NUMERAL}(?:{NUMERAL}|\d)*)"
    r"|(?P<minus>(?<![^\s$])-(?=[$.]?\d))"
    r"|(?P<figure>(?:(?<![\w.])\.)?\d+(?:[-.,:/~]\d+)*)(?P<th>(?:st|nd|rd|th)\b)?"
    r"|(?P<word>[ap]\.m\.|second\(time\)|[^\W\d_\u3400-\u9fff]+(?:'[a-z]+)?|[^\w\s+^#'.,/()-])"
    rf"|(?P<unit>{_HAN_UNIT})|(?P<other>[\u3400-\u9fff])"
)
# IX-1p names a person, (25)WHY a handshape, and HABEN2 and 爱-1 a variant.
NOTATION = re.compile(
    r"-[123]p\b.*|(?<!second)\([^()]*\)|(?<=[a-z]{3})\d$|(?<=[\u3400-\u9fff])-\d$|\b(?:fs|ns)-"
)
# SOMETHING/ONE is one sign, which its first name tells.
_NO_NUMBER = re.compile(r"(?<=[a-z])/[a-z].*|(?:(?<=\bno)|(?<=any)|(?<=some)|(?<=every))[-+]one")
_SIMPLIFIED = str.maketrans("兩萬億點負個時", "两万亿点负个时")
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_MINUS_WORDS = frozenset({"minus", "moins", "menos", "meno", "min", "минус", "мінус", "eksi"})
_CALENDAR = units.MONTHS | units.WEEKDAYS | units.AMOUNTS


@lru_cache(maxsize=65536)
def pieces(word: str, code: str = "") -> Pieces:
    """Of one folded word or gloss. `code` names a language that has no tagger."""
    parts = re.split(r"\++(?=.)", _NO_NUMBER.sub("", NOTATION.sub("", word)).translate(_SIMPLIFIED))
    return tuple(piece for part in parts for piece in _pieces(part, code))


def numerals(text: str) -> tuple[str, ...]:
    """The numbers in a word or gloss, spelled so that 十二, 12 and TWELVE compare equal."""
    found = quantities(pieces(text.casefold()))
    return tuple(piece.text for piece in found if piece.kind == VALUE)


def _pieces(word: str, code: str) -> Iterator[Piece]:
    if code and (numeral := foreign_numeral(word, code)):  # quatre-vingt-dix
        yield _whole(numeral.value, numeral.ordinal)
        return
    idioms = {at for match in _NOT_NUMBERS.finditer(word) for at in range(*match.span())}
    counted = -1  # where the last number ended
    for match in _PARTS.finditer(word):
        text, (start, end) = match[0], match.span()
        if match["figure"]:
            yield from _figure(match["figure"], bool(match["th"]), code)
            counted = end
        elif match["minus"]:
            yield Piece(UNIT, MINUS)
        elif match["word"]:
            yield from _word(text, code)
        elif start in idioms:
            yield from (Piece(OTHER, character) for character in text)
        elif (match["han"] or text == "半") and (_COUNTS.match(word, end) or len(text) > 2):
            yield from _han(text)
            counted = end
        elif match["unit"] and (start == counted or text == word or _leads(text, word[end:])):
            yield Piece(UNIT, units.HAN_UNITS[text])
            counted = end if units.HAN_UNITS[text] == WEEK else counted
        else:
            yield from (Piece(OTHER, character) for character in text)
            counted = end if start == counted and text in "多几个" else counted


def _leads(unit: str, rest: str) -> bool:
    """Whether it stands before its number: 第三, 負五, 星期二."""
    leading = units.HAN_UNITS[unit] in {MINUS, ORDINAL, WEEK, "percent"}
    return leading and bool(re.match(rf"{NUMERAL}|\d|[日天]$", rest))


def _han(run: str) -> Iterator[Piece]:
    if run == "半":
        yield Piece(VALUE, HALF)
    elif run in SCALES:
        yield Piece(VALUE, str(SCALES[run]), "scale")
    elif len(run) <= 2 * MAX_DIGITS and (values := han_values(run)):
        yield from (Piece(VALUE, str(value), "han") for value in values)
    else:
        yield Piece(VALUE, run.replace("两", "二"))


def _figure(figure: str, ordinal: bool, code: str) -> Iterator[Piece]:
    if not code and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", figure):
        figure = figure.replace(",", "")  # elsewhere, a comma may be the decimal point
    whole, point, decimals = figure.partition(".")
    is_whole = re.fullmatch(rf"0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}}", whole or "0")
    if not is_whole or (point and (code or not decimals.isdigit())):
        yield Piece(VALUE, figure, ordinal=ordinal)
        return
    yield Piece(VALUE, whole or "0", "figure", ordinal)
    if point:
        yield Piece(UNIT, POINT)
        yield from (Piece(VALUE, digit, "figure") for digit in decimals)


def _word(word: str, code: str) -> Iterator[Piece]:
    if code and (numeral := foreign_numeral(word, code)):
        yield _whole(numeral.value, numeral.ordinal)
    elif code and word in _MINUS_WORDS:
        yield Piece(UNIT, MINUS)
    elif (cardinal := CARDINAL_OF.get(word, word)) in ENGLISH:
        yield _whole(ENGLISH[cardinal], cardinal != word)
    elif code and word.isalpha():
        yield Piece(OTHER, word)
    elif word == "dozen":
        yield Piece(VALUE, "12", "scale")
    elif word in _TIMES:
        yield from (_whole(_TIMES[word], False), Piece(UNIT, "time"))
    elif word in _CALENDAR:
        yield Piece(VALUE, _CALENDAR[word])
    elif word in units.ENGLISH_UNITS:
        yield Piece(UNIT, units.ENGLISH_UNITS[word])
    else:
        yield Piece(OTHER, word)


def _whole(value: int, ordinal: bool) -> Piece:
    is_scale = value in {100, 1000, 10**6, 10**9}
    return Piece(VALUE, str(value), "scale" if is_scale else "word", ordinal)


@lru_cache(maxsize=65536)
def quantities(row: Pieces, code: str = "") -> Pieces:
    """The row's values and units, with the words of each number added up: 二十 五 is 25."""
    found: list[Piece] = []
    at = 0
    while at < len(row):
        piece = row[at]
        value, end = _number(row, at, code) if piece.form else (0, at + 1)
        if row[end - 1].ordinal:
            found.append(Piece(UNIT, ORDINAL))
        if piece.text in {"day", "号"} and [p.text for p in found[-2:]] == [WEEK]:
            found.append(Piece(VALUE, "7"))  # 星期天
        elif piece.kind != OTHER:
            found.append(Piece(piece.kind, str(value) if piece.form else piece.text))
        at = end
    return tuple(found)


def _number(row: Pieces, at: int, code: str) -> tuple[int, int]:
    """The value and the end of the longest number that begins at `at`."""
    terms = [int(row[at].text)]  # to be added, each below the last place of the one before
    end = at + 1
    while end < len(row) and row[end].form and not row[end - 1].ordinal:
        last, piece = row[end - 1], row[end]
        value = int(piece.text)
        if piece.form == "scale" and (smaller := [t for t in terms if t < value or len(terms) < 2]):
            rest = terms[: -len(smaller)]
            product = sum(smaller) * value
            if not 0 < sum(smaller) < max(value, 13) or (rest and product >= _place(rest[-1])):
                break
            terms = [*rest, product]
        elif code in ONES_FIRST and 0 < terms[-1] < 10 and value in range(20, 100, 10):
            if "figure" in {last.form, piece.form}:
                break
            terms[-1] += value
        elif _is_remainder(terms[-1], row[end - 1 : end + 2]):
            terms += [value] if value else []
        else:
            break
        end += 1
    return sum(terms), end


def _place(value: int) -> int:
    """Of the last digit that is not 0."""
    return int(10 ** (len(str(value)) - len(str(value).rstrip("0")))) if value else 0


def _is_remainder(term: int, near: Pieces) -> bool:
    last, piece, *after = near
    value, place = int(piece.text), _place(term)
    if last.form == "figure" and last.text != "0":
        return False  # 20 5
    if not value:  # the 零 of 一百 零 五
        follows = bool(after and after[0].form) and 0 < int(after[0].text) < place // 10
        return follows and piece.form != "word"
    scaled = bool(after) and after[0].form == "scale"
    # 一百 五 may be 105 or 150, so it is neither.
    unclear = piece.form != "word" and value < 10 < place and last.text != "0" and not scaled
    return value < place and not unclear and not (term == 10 and last.form == "word")
