"""How English says figures, symbols and abbreviations. A saying is words with spaces between."""

import re

from recognizer import figures
from recognizer.figures import Figure, digit_by_digit, is_code, joined


def _table(text: str) -> dict[str, list[str]]:
    entries = (entry.strip().split(" ", 1) for entry in text.split(";"))
    return {written: said.split("|") for written, said in entries}


SYMBOLS = _table(
    "& and; + plus; = equals|is; @ at; % percent; × times|by; ÷ divided by; ° degrees|degree;"
    "± plus or minus; < less than; > greater than; ² squared; ³ cubed; π pi; # number"
)
# Each singular and plural. Those of one letter are units only after a figure.
UNITS = _table(
    "oz ounce|ounces; lb pound|pounds; lbs pound|pounds; kg kilogram|kilograms|kilo|kilos;"
    "mg milligram|milligrams; km kilometer|kilometers; cm centimeter|centimeters;"
    "mm millimeter|millimeters; ml milliliter|milliliters; ft foot|feet; hr hour|hours;"
    "hrs hour|hours; min minute|minutes; mins minute|minutes; sec second|seconds;"
    "mph mile per hour|miles per hour|miles an hour; km/h kilometer per hour|kilometers per hour;"
    "gb gigabyte|gigabytes; mb megabyte|megabytes; g gram|grams; m meter|meters; l liter|liters;"
    "% percent|percent; ° degree|degrees; °c degree celsius|degrees celsius|degrees|degrees c;"
    "°f degree fahrenheit|degrees fahrenheit|degrees|degrees f; ¢ cent|cents"
)
WORDS = {unit: ways for unit, ways in UNITS.items() if len(unit) > 1} | _table(
    "dr doctor|drive; mr mister; mrs missus|misses; ms miz|miss; prof professor|prof;"
    "st street|saint; ave avenue; rd road; blvd boulevard; mt mount; jr junior; sr senior;"
    "etc et cetera|etcetera; vs versus; dept department; apt apt|apartment; approx approximately;"
    "ok okay|o k; alright alright|all right; eg for example|e g; ie that is|i e; pm p m|pm;"
    "°c degrees celsius|degrees|degree celsius; °f degrees fahrenheit|degrees|degree fahrenheit;"
    "ii two|the second; iii three|the third; iv four|the fourth; vii seven; viii eight;"
    "feb february; aug august; sept september; oct october; nov november; dec december"
)
_CURRENCIES = {"€": ("euro", "cent"), "£": ("pound", "penny"), "¥": ("yen", "sen")}
_PLURALS = {"penny": "pence", "yen": "yen", "half": "halves", "six": "sixes"}
_SMALL: list[str] = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
)
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SCALES = {10**12: "trillion", 10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
_DIGITS = [["zero", "oh"], *([name] for name in _SMALL[1:10])]
_ORDINALS = _table("one first; two second; three third; five fifth; eight eighth; nine ninth")
_MONTHS = re.findall(
    r"\w+", "january february march april may june july august september october november december"
)


def say(figure: Figure) -> list[str]:
    digits, unit = figure.digits, figure.unit
    if figure.currency:
        ways = _money(digits, *_CURRENCIES.get(figure.currency, ("dollar", "cent")))
    elif unit in {"st", "nd", "rd", "th"}:
        ways = [_ordinal(way) for way in _number(digits, counts=True)]
    elif unit in {"s", "'s"}:
        ways = [_plural(way) for way in _number(digits)]
    else:
        ways = _number(digits, counts=bool(unit) and unit in UNITS)
    if unit in {"am", "pm"}:
        ways = joined(ways, [" ".join(unit), unit])
    elif unit in UNITS:
        one, many, *others = UNITS[unit]
        names = [one] if digits == "1" else [many, one, *others]
        ways = joined(ways, [*names, unit] if unit.isalpha() and len(unit) == 1 else names)
    return joined(["minus", "negative"], ways) if figure.negative else ways


def _number(digits: str, counts: bool = False) -> list[str]:
    if quantity := figures.QUANTITY.fullmatch(digits):
        whole, decimals = quantity.groups()
        if not decimals:
            return _whole(whole, counts)
        wholes = _whole(whole, True) if whole.strip("0") else ["zero", "", "oh"]
        ways = joined(wholes, ["point"], digit_by_digit(decimals, _DIGITS))
        if decimals == "5" and whole.strip("0"):
            ways += joined(wholes, ["and a half"])
        return ways + (joined(wholes, ["point", ""], _pair(decimals)) if len(decimals) == 2 else [])
    if mixed := figures.MIXED.fullmatch(digits):
        parts = _fraction(int(mixed["above"]), int(mixed["below"]))[:2]
        return joined(_whole(mixed["whole"], True), ["and"], sorted(parts, key=len))
    if clock := figures.CLOCK.fullmatch(digits):
        return _time(int(clock["hour"]), clock["minute"])
    ways = []
    if fraction := figures.FRACTION.fullmatch(digits):
        ways += _fraction(int(fraction["above"]), int(fraction["below"]))
    if date := figures.DATE.fullmatch(digits):
        month, day = _MONTHS[int(date["month"]) - 1], _ordinal(_cardinal(int(date["day"])))
        year = date["year"] or date["late_year"]
        days = [f"{month} {day}", f"{month} the {day}", f"the {day} of {month}"]
        ways += joined(days, _whole(year, False)[:2] if year else [""])
    if (span := figures.RANGE.fullmatch(digits)) and not re.fullmatch(r"\d{3}-\d{4}", digits):
        ways += joined(_number(span["low"])[:2], ["to", "", "minus"], _number(span["high"])[:2])
    groups = re.findall(r"\d+", digits)
    if len(digits) <= 2 * figures.MAX_DIGITS and not ways:
        mark = {".": " point ", ":": " to "}.get(digits[len(groups[0]) :][:1], " ")
        grouped = [mark.join(_whole(group, False)[0] for group in groups)]
        spelled = digit_by_digit(digits, _DIGITS)
        return spelled[:2] + grouped + spelled[2:] if mark == " " else grouped + spelled
    return ways + digit_by_digit(digits, _DIGITS)


def _whole(digits: str, counts: bool) -> list[str]:
    spelled = digit_by_digit(digits, _DIGITS)
    if is_code(digits):
        return spelled
    value = int(digits.replace(",", ""))
    ways = [_cardinal(value), _cardinal(value, "and ")]
    ways += [f"a {way[4:]}" for way in ways if way.startswith("one ")]
    high, low = divmod(value, 100)
    if 10 < high < 100 and high % 10:
        ways += joined([f"{_cardinal(high)} hundred"], [_cardinal(low) if low else ""])
    if counts or "," in digits:
        return list(dict.fromkeys(ways))
    paired = joined([_cardinal(high)], _pair(digits[-2:])) if 0 < high < 100 and low else []
    if len(digits) > 4 and low:
        return list(dict.fromkeys(spelled[:2] + ways + spelled))
    is_year = 1100 < value < 2000 or 2010 <= value < 2100
    return list(dict.fromkeys((paired + ways if is_year else ways + paired) + spelled))


def _cardinal(value: int, link: str = "") -> str:
    if value < 20:
        return _SMALL[value]
    if value < 100:
        return _TENS[value // 10 - 2] + (f" {_SMALL[value % 10]}" if value % 10 else "")
    scale = next(scale for scale in _SCALES if scale <= value)
    count, rest = divmod(value, scale)
    tail = f" {link if rest < 100 else ''}{_cardinal(rest, link)}" if rest else ""
    return f"{_cardinal(count, link)} {_SCALES[scale]}{tail}"


def _pair(digits: str) -> list[str]:
    """The last two digits of a year, a time or a price."""
    return [("oh " if digits[0] == "0" else "") + _cardinal(int(digits))]


def _ordinal(cardinal: str) -> str:
    head, space, last = cardinal.rpartition(" ")
    regular = re.sub("ve$", "f", re.sub("y$", "ie", last)) + "th"
    return head + space + _ORDINALS.get(last, [regular])[0]


def _plural(words: str) -> str:
    return _PLURALS.get(words, re.sub("y$", "ie", words) + "s")


def _time(hour: int, minute: str) -> list[str]:
    hours = list(dict.fromkeys([_cardinal(hour), _cardinal(hour % 12 or 12)]))
    if minute == "00":
        return joined(hours, ["o'clock", "", "hundred"])
    past = {"15": ["quarter", "a quarter"], "30": ["half"]}.get(minute, [_cardinal(int(minute))])
    ways = joined(hours, _pair(minute)) + joined(past, ["past"], hours[-1:])
    if minute == "45":
        ways += joined(["quarter to", "a quarter to"], [_cardinal(hour % 12 + 1)])
    return ways + joined(hours[:1], digit_by_digit(minute, _DIGITS))


def _fraction(above: int, below: int) -> list[str]:
    top, bottom = _cardinal(above), _cardinal(below)
    parts = {2: ["half"], 4: ["quarter", "fourth"]}.get(below, [_ordinal(bottom)])
    if above >= below:
        return joined([top], ["", "over"], [bottom])
    named = joined([top, "a", ""], parts) if above == 1 else joined([top], [*map(_plural, parts)])
    return named + joined([top], ["over", "out of"], [bottom])


def _money(digits: str, major: str, minor: str) -> list[str]:
    price = re.fullmatch(r"([\d,]*)\.(\d\d)", digits)
    whole, cents = (price[1] or "0", price[2]) if price else (digits, "00")
    amounts = _number(whole, counts=True)
    majors = joined([*amounts, "a"], [major]) if whole == "1" else joined(amounts, [_plural(major)])
    if cents == "00":
        return majors + joined(amounts, [major, ""])
    minors = [f"{_cardinal(int(cents))} {minor if cents == '01' else _plural(minor)}"]
    if whole == "0":
        return minors
    return [
        *joined(majors[:2], ["and"], minors),
        *joined(amounts[:2] + majors[:2], _pair(cents)),
        *joined(majors[:2], minors),
        *joined(_number(digits)[:2], [_plural(major)]),
    ]
