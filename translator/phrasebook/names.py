"""What may fill a name slot. In doubt the answer is no, and the sentence goes to the model."""

import re
from collections.abc import Sequence
from functools import lru_cache

from translator.languages import chinese_words as chinese
from translator.languages import english_words as english
from translator.languages import language_for
from translator.languages.english_names import opens_with_name
from translator.numbers.reading import numerals
from translator.tokens import Role

MAX_NAME_WORDS = 6  # or Han characters

# Pronouns, question words and answers that neither the dictionary nor the tagger lists.
_NO_ENGLISH_NAME = re.compile(
    r"\w+sel(?:f|ves)|wh\w+ever|however|(?:any|no|some|every)(?:where|how|way|time|place)|"
    r"ours|hers|theirs|either|others?|y'?all|ya|u|nope|nah|yeah|yep|huh|oh|hey|as|"
    r"gonna|wanna|gotta|dunno|ain't|unknown"
)
_INFLECTED = re.compile(r"\w{4,}(?:ed|ing|ally|ness|tion|able|ible|less|ous|ful|ic)")
_NO_CHINESE_NAME = re.compile("[我你妳您他她它牠咱谁啥哪几吗呢这那的了是]|什么|怎|多少|自己|大家")


def is_english_name(words: Sequence[str], tagged: Sequence[bool]) -> bool:
    """`tagged` tells which of the words the tagger took for names."""
    # Speech may come without capitals, and then a surname looks like any noun.
    is_uncased = not any(map(str.istitle, words)) and tagged[0]
    return all(
        _is_name_word(word, is_tagged, at > 0, at > 0 and is_uncased)
        for at, (word, is_tagged) in enumerate(zip(words, tagged, strict=True))
    )


def _is_name_word(word: str, is_tagged: bool, is_surname: bool, may_be_noun: bool) -> bool:
    key = word.casefold()
    listed = key in english.ROLES or key in english.AUXILIARIES or _NO_ENGLISH_NAME.fullmatch(key)
    if listed or language_for("en").negations(key):
        return is_tagged and key in {"will", "may"}
    if key in english.TITLES:
        return True
    if kinds := english.lemmas(key).keys():
        if (is_tagged or word.istitle()) and opens_with_name(key, "is", is_called=True):
            return True  # Peter, Brown
        # A capital does not make "I am Deaf" an introduction.
        return (is_tagged and (is_surname or "adj" not in kinds)) or (
            may_be_noun and "noun" in kinds
        )
    if "adj" in english.lemmas(key.title()):  # American
        return False
    return is_tagged or not (numerals(key) or (word.islower() and _INFLECTED.fullmatch(key)))


@lru_cache(maxsize=4096)
def is_chinese_name(name: str, is_tagged: bool, following: str) -> bool:
    """Of Simplified characters. `following` holds the next two, which may be a title."""
    if _NO_CHINESE_NAME.search(name) or chinese.NEGATING.search(name) or name in chinese.ROLES:
        return False
    if len(name) == 1:
        return name in chinese.SURNAMES and (is_tagged or following in chinese.TITLES)
    # In its sentence, the segmenter may have joined the name to a neighbour.
    tokens = [] if is_tagged else language_for("zh").tag(name, lambda _: False)
    return all(token.role is Role.NAME for token in tokens)


def is_other_name(words: Sequence[str], opens_clause: bool, code: str) -> bool:
    """With no tagger, only a capital that the sentence does not call for marks a name."""
    language = language_for(code)
    return not opens_clause and all(w.istitle() and not language.negations(w) for w in words)
