"""Numbers in figures and in words, and the values that a translation must keep."""

from translator.numbers.english import ENGLISH, read_english
from translator.numbers.han import HAN_DIGITS, HAN_SCALES
from translator.numbers.reading import numerals

__all__ = ["ENGLISH", "HAN_DIGITS", "HAN_SCALES", "numerals", "read_english"]
