"""How Mandarin says figures and symbols, in Traditional characters."""

import re

from recognizer import figures
from recognizer.figures import Figure, digit_by_digit, is_code, joined

SYMBOLS = {
    "&": ["和", "and"],
    "+": ["加", "plus"],
    "=": ["等於"],
    "@": ["at", "小老鼠"],
    "%": ["趴", "百分比"],
    "×": ["乘", "乘以"],
    "÷": ["除以"],
    "°": ["度"],
    "±": ["正負"],
    "<": ["小於"],
    ">": ["大於"],
    "²": ["平方", "的平方"],
    "³": ["立方", "的三次方"],
    "π": ["派"],
}
# Each has a place for the number.
UNITS = {
    "%": ["百分之{}", "{}趴"],
    "°": ["{}度"],
    "°c": ["{}度", "攝氏{}度", "{}度c", "{}攝氏度"],
    "°f": ["華氏{}度", "{}度", "{}度f"],
    "kg": ["{}公斤", "{}千克"],
    "g": ["{}克", "{}公克", "{}g"],
    "mg": ["{}毫克"],
    "km": ["{}公里"],
    "km/h": ["每小時{}公里", "{}公里每小時", "時速{}公里"],
    "m": ["{}公尺", "{}米", "{}m"],
    "cm": ["{}公分", "{}厘米"],
    "mm": ["{}毫米", "{}公釐"],
    "l": ["{}公升", "{}升", "{}l"],
    "ml": ["{}毫升", "{}m l"],
    "oz": ["{}盎司"],
}
WORDS = {"ok": ["ok", "o k", "okay"]} | {
    unit: [form[2:] for form in forms if form.startswith("{}")]
    for unit, forms in UNITS.items()
    if len(unit) > 1
}
_CURRENCIES = {"€": ["歐元"], "£": ["英鎊"], "¥": ["元", "日圓", "塊"], "us$": ["美元", "美金"]}
_DIGITS = [["零"], ["一", "幺"], *([digit] for digit in "二三四五六七八九")]
_LABELLED = frozenset("號号室房線线路")  # after digits that may be a name, not an amount
_ORDERED = frozenset("月日樓楼班級级") | _LABELLED


def say(figure: Figure) -> list[str]:
    counts = bool(figure.currency or figure.unit in UNITS)
    ways = _number(figure.digits, figure, counts)
    if figure.negative:
        cold = "°" in figure.unit or figure.after == "度"
        ways = joined(["零下", "負"] if cold else ["負", "零下", "減"], ways)
    if figure.currency:
        return joined(ways, _CURRENCIES.get(figure.currency, ["元", "塊", "塊錢", "美元", ""]))
    if figure.unit not in UNITS:
        return joined(ways, [figure.unit, " ".join(figure.unit)])
    said = [form.format(way) for form in UNITS[figure.unit] for way in ways]
    return [way.replace("百分之負", "負百分之") for way in said] + (
        ["百分之百"] if (figure.digits, figure.unit) == ("100", "%") else []
    )


def _number(digits: str, figure: Figure, counts: bool) -> list[str]:
    if quantity := figures.QUANTITY.fullmatch(digits):
        whole, decimals = quantity.groups()
        if not decimals:
            return _whole(whole, figure, counts)
        wholes = _whole(whole or "0", Figure(whole), True)
        return joined(wholes, ["點"], digit_by_digit(decimals, _DIGITS)[:1])
    if mixed := figures.MIXED.fullmatch(digits):
        whole, part = (_number(text, Figure(text), True)[0] for text in digits.split("_"))
        return [f"{whole}又{part}", *[f"{whole}點五"] * (mixed["below"] == "2")]
    if clock := figures.CLOCK.fullmatch(digits):
        return _time(int(clock["hour"]), int(clock["minute"]))
    ways = []
    if fraction := figures.FRACTION.fullmatch(digits):
        ways += [f"{_cardinal(int(fraction['below']))}分之{_cardinal(int(fraction['above']))}"]
    if date := figures.DATE.fullmatch(digits):
        year = date["year"] or date["late_year"]
        years = joined(digit_by_digit(year, _DIGITS)[:1], ["年"]) if year else [""]
        day = f"{_cardinal(int(date['month']))}月{_cardinal(int(date['day']))}"
        ways += joined(years, [day], ["日", "號", ""])
    span = figures.RANGE.fullmatch(digits)
    if span and not re.fullmatch(r"0\d+-\d+|\d{3,4}-\d{4}(?<!-[12]\d{3})", digits):
        low, high = (_number(end, figure, counts)[:2] for end in span.groups())
        ways += joined(low, ["到", "至", "", "之", "減"], high)
    groups = re.findall(r"\d+", digits)
    mark = {".": "點", ":": "比"}.get(digits[len(groups[0]) :][:1])
    if mark and not ways:
        ways.append(mark.join(_whole(group, Figure(group), False)[0] for group in groups))
    return ways + digit_by_digit(digits, _DIGITS)


def _whole(digits: str, figure: Figure, counts: bool) -> list[str]:
    spelled = digit_by_digit(digits, _DIGITS)
    if len(digits) == 2 and digits[0] == "0" and figure.after in _ORDERED:  # 01月05日
        return [_cardinal(int(digits)), *spelled]
    if is_code(digits):
        return spelled
    value = int(digits.replace(",", ""))
    if value == 2:
        ordered = figure.before == "第" or figure.after in _ORDERED or figure.unit == "%"
        counted = figure.after.isalpha() or figure.unit or figure.currency
        return ["兩", "二"] if counted and not ordered else ["二", "兩"]
    plain = _cardinal(value)
    spoken = re.sub("(?<![十零])二(?=[萬億])|二(?=[百千])", "兩", plain)
    ways = [spoken, plain, spoken.replace("兩百", "二百")]
    if re.search("(?:百.十|千.百|萬.千)$", plain):  # 一百五
        ways += [way[:-2] + plain[-2] for way in ways]
    if counts or "," in digits or (value < 10 and figure.after.isalpha()):
        return list(dict.fromkeys(ways))
    named = (len(digits) == 4 and figure.after in {"年", *_LABELLED}) or (
        len(digits) > 4 and value % 100 and not figure.after.isalpha()
    )
    return list(dict.fromkeys(spelled[:2] + ways + spelled if named else ways + spelled))


def _cardinal(value: int) -> str:
    from cn2an import an2cn  # a tenth of a second, which text with no figure need not pay

    return str(an2cn(value)).replace("万", "萬").replace("亿", "億")


def _time(hour: int, minute: int) -> list[str]:
    hours = dict.fromkeys("兩" if h == 2 else _cardinal(h) for h in (hour, hour % 12 or 12))
    count = _cardinal(minute)
    if minute < 10:
        minutes = [f"零{count}分", f"{count}分", f"零{count}"] if minute else ["", "整", "鐘"]
    else:
        minutes = ["半"] * (minute == 30) + [f"{count}分", count]
    return joined([*hours, *["二"] * (hour == 2)], ["點"], minutes)
