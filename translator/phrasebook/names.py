"""What may fill a name slot. In doubt the answer is no, and the sentence goes to the model."""

import re
from collections.abc import Sequence
from functools import lru_cache

from translator.languages import chinese_words as chinese
from translator.languages import english_words as english
from translator.languages import language_for
from translator.numbers import numerals

MAX_NAME_WORDS = 6  # or Han characters

_HELPERS = english.BE | english.DO | english.HAVE
# Pronouns, question words and answers that neither the dictionary nor the tagger lists.
_NO_ENGLISH_NAME = re.compile(
    r"\w+sel(?:f|ves)|wh\w+ever|however|(?:any|no|some|every)(?:where|how|way|time|place)|"
    r"ours|hers|theirs|either|others?|y'?all|ya|u|nope|nah|yeah|yep|huh|oh|hey|as|"
    r"gonna|wanna|gotta|dunno|ain't|unknown"
)
_INFLECTED = re.compile(r"\w{4,}(?:ed|ing|ally|ness|tion|able|ible|less|ous|ful|ic)")
_NO_CHINESE_NAME = re.compile("[我你妳您他她它牠咱谁啥哪几吗呢这那的了是]|什么|怎|多少|自己|大家")
_FAMILIAR = re.compile(f"[小阿][^孩姐姨偷狗猫弟妹子]|老[{chinese.SURNAMES}]")
_TITLED = re.compile(f"(.+?)(?:{'|'.join(sorted(chinese.TITLES))}|女士)?")
_DOUBLE_SURNAMES = ("欧阳", "司马", "诸葛", "上官", "司徒", "张简", "范姜")
_FOREIGN = frozenset("玛丽莉娜妮莎琳汤姆杰彼迪斯尔蒂薇琪婷卫")


def is_english_name(word: str, is_tagged: bool, continues: bool) -> bool:
    """`is_tagged` if the tagger took it for a name, and `continues` if it follows one."""
    key = word.casefold()
    listed = key in english.ROLES or key in _HELPERS or _NO_ENGLISH_NAME.fullmatch(key)
    if listed or language_for("en").negations(key) or not key[0].isalpha():
        return is_tagged and key in {"will", "may"}
    if is_tagged or key in english.TITLES:
        return True
    kinds = english.lemmas(key).keys()
    if numerals(key) or (kinds and not continues):
        return False
    return "noun" in kinds if kinds else word.istitle() or not _INFLECTED.fullmatch(key)


@lru_cache(maxsize=4096)
def is_chinese_name(text: str, is_tagged: bool, following: str) -> bool:
    """Of Simplified characters. `following` holds the next two, which may be a title."""
    import rjieba

    if _NO_CHINESE_NAME.search(text) or chinese.NEGATING.search(text) or text in chinese.ROLES:
        return False
    name = titled[1] if (titled := _TITLED.fullmatch(text)) else text
    surname = 2 if name.startswith(_DOUBLE_SURNAMES) else int(name[0] in chinese.SURNAMES)
    if len(name) == surname:
        return is_tagged or name != text or following in {*chinese.TITLES, "女士"}
    if surname and len(name) > surname + 2 and not _FOREIGN.intersection(name):
        return False
    (head, head_class), *_ = rjieba.tag(name[:2], False)
    if _FAMILIAR.fullmatch(name):
        return len(head) == 1 or head_class[:2] in {"nr", "ns"}
    if surname == 1 and len(head) == 2 and not head_class.startswith("nr"):  # 高中生, 黃色
        return False
    classes = [kind for _, kind in rjieba.tag(name)]
    if is_tagged or surname == 2 or classes == ["nrt"]:
        return True
    # The segmenter's dictionary files many common words as names; its guesses are better.
    is_guessed = len(name) == 3 and len(rjieba.tag(name, False)) > 1
    is_likely = surname or is_guessed or _FOREIGN.intersection(name)
    return bool(is_likely) and len(classes) == 1 and classes[0].startswith("nr")


def is_other_name(words: Sequence[str], opens_clause: bool, code: str) -> bool:
    """With no tagger, only a capital that the sentence does not call for marks a name."""
    language = language_for(code)
    return not opens_clause and all(w.istitle() and not language.negations(w) for w in words)
