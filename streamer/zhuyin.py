"""Zhuyin for captions, for readers who do not yet know every character."""

from pypinyin import Style, lazy_pinyin


def zhuyin(text: str) -> list[str]:
    """A reading for each character of `text`, empty where there is none."""
    return lazy_pinyin(text, Style.BOPOMOFO, errors=lambda others: [""] * len(others))
