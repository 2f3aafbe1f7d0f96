"""A number as it is written, and what reading one aloud needs in any language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, product

MAX_READINGS = 16
MAX_DIGITS = 15  # of a number that is read as a quantity

QUANTITY = re.compile(r"(?P<whole>\d{1,3}(?:,\d{3})+|\d*)(?:\.(?P<decimals>\d+))?")
CLOCK = re.compile(r"(?P<hour>[01]?\d|2[0-4]):(?P<minute>[0-5]\d)")
DATE = re.compile(
    r"(?:(?P<year>[12]\d{3})[-/.]|(?=\d+/))"
    r"(?P<month>0?[1-9]|1[0-2])[-/.](?P<day>0?[1-9]|[12]\d|3[01])(?:/(?P<late_year>[12]\d{3}))?"
)
FRACTION = re.compile(r"(?P<above>\d{1,3})/(?P<below>[1-9]\d{0,2})")
MIXED = re.compile(rf"(?P<whole>\d+)_{FRACTION.pattern}")  # 1½
RANGE = re.compile(r"(?P<low>[\d.,:]+)[-~](?P<high>[\d.,:]+)")


@dataclass(frozen=True, slots=True)
class Figure:
    digits: str  # with the marks between them: 3:05, 1,000.5, 555-0100
    negative: bool = False
    currency: str = ""  # the sign before it
    unit: str = ""  # the sign or abbreviation after it, in lower case
    before: str = ""  # the neighbouring characters, spaces aside
    after: str = ""


def joined(*parts: Sequence[str]) -> list[str]:
    """The first few ways to say the parts in turn. Every part's best way comes early."""
    ways = islice(product(*(enumerate(part) for part in parts)), MAX_READINGS**2)
    ranked = sorted(ways, key=lambda way: sum(rank for rank, _ in way))
    return [" ".join(words for _, words in way) for way in ranked[:MAX_READINGS]]


def digit_by_digit(text: str, names: Sequence[Sequence[str]]) -> list[str]:
    """With each digit's usual name, then with its other one, then with a mixture."""
    each = [names[int(digit)] for digit in text if digit.isdigit()]
    steady = [" ".join(name[choice] for name in each) for choice in (0, -1)]
    mixed = joined(*each) if len(each) <= MAX_DIGITS else []
    return list(dict.fromkeys(steady + mixed))


def is_code(whole: str) -> bool:
    """Whether the digits can only be read one by one."""
    return (len(whole) > 1 and whole[0] == "0") or len(whole) > (19 if "," in whole else 9)
