"""English names that no capital gives away, and capitals that make no other word of a word."""

from translator.languages import english_words as words
from translator.tokens import Role, word_set

# Everyday words too, so only their place in the sentence can make them names.
_ALSO_WORDS = word_set(
    """
    amber angel april art baker bill bob brook brown carol chase chuck clay cliff crystal daisy dale
    dawn dean don drew earl faith frank gene glen grace grant guy harry hazel heather holly hope
    hunter iris ivy jack jade jay jean jimmy joy june ken lily mark martin mason matt max may mike
    miles nick olive pat pearl penny peter ray rich rob robin rose ruby sally sandy smith sue
    summer ted tom victor violet wade will
    """
)
# With a capital they mean what they do without one, or their sign is the proper noun's anyway.
_SAME_WITH_CAPITAL = word_set(
    """
    mom mommy mother dad daddy father grandma grandmother grandpa grandfather aunt uncle cousin
    doctor nurse teacher coach professor officer god earth internet birthday christmas
    north south east west english french german spanish chinese japanese american china japan tv
    """
)
_PLACE_ENDINGS = word_set(
    "county city street road avenue lane square park lake river island bay hill valley"
)
_GREETINGS = word_set("hello hi hey bye goodbye thanks thank-you sorry morning night")
# After one of these, "I" may be a letter or a Roman numeral.
_LETTERED = word_set(
    """
    letter capital an with war part chapter volume act type class grade level phase stage title
    section row gate
    """
)
_OPENERS = word_set(
    """
    oh ah aha hey wow yeah yep nope hmm huh oops ouch bye goodbye alright anyway anyways besides
    aw eh gee geez gosh ha hah nah ugh whoa yay deaf
    however whatever whenever wherever whoever whichever whereas else either such several despite
    unlike within among against along beside beyond above below toward towards upon throughout
    inside outside ought hers ours theirs itself ourselves themselves yourselves ones lots etc
    """
)
_PAST = word_set(
    "came went said told left saw gave took got made ran sat ate paid bought wrote knew"
)
_FINITE = frozenset({"is", "was", "has", "had", "does", "did", "and", "'s", *_PAST})


def is_finite(word: str) -> bool:
    inflected = word.endswith(("s", "ed")) and word not in words.ROLES
    return word in _FINITE or (inflected and "verb" in words.lemmas(word))


def opens_with_name(word: str, after: str, is_called: bool) -> bool:
    """Whether a sentence's first word is a name. `is_called`: a comma or a name comes next."""
    if word not in _ALSO_WORDS:
        return is_proper(word) or is_unlisted(word)
    if is_called or words.ROLES.get(after) is Role.MODAL:
        return True
    if word in {"will", "may"}:
        return after in _FINITE - {"had", "did"}
    return is_finite(after) or not words.lemmas(word)


def opens_longer_name(word: str, after: str) -> bool:
    """Of a first word before a capital: "Orange County" and "Burger King", but not "Call Mary"."""
    is_noun = words.lemmas(word).keys() == {"noun"}
    return is_common(word) and (is_noun or after in _PLACE_ENDINGS)


def is_name_after_comma(word: str, before: str, after: str) -> bool:
    """Of a word with a capital, which there may also open a quotation."""
    is_greeted = before in _GREETINGS and not after
    return is_greeted or (word in _ALSO_WORDS and not (after and word in {"will", "may"}))


def is_letter_i(before: str, after: str) -> bool:
    """As in "the letter I" and "type I diabetes", but not "the letter I wrote"."""
    is_noun = words.lemmas(after).keys() == {"noun"} and after not in words.ROLES
    return before in _LETTERED and (
        not after or is_noun or after in {"is", "of", "in", "and", "or"}
    )


def is_heading(written: list[str]) -> bool:
    """Everyday words that each have a capital: "I Need Help", but not "Call Bill Brown"."""
    main = [word for word in written if word not in {"a", "an", "the"}]
    return len(main) > 2 and all(
        word.istitle() and word.lower() not in _ALSO_WORDS and _is_word(word.lower())
        for word in main
    )


def _is_word(word: str) -> bool:
    return word in words.ROLES or bool(words.lemmas(word))


def is_common(word: str) -> bool:
    """Whether a sign of this name would show an everyday word, and not the name."""
    return word not in _SAME_WITH_CAPITAL and _is_word(word)


def is_proper(word: str) -> bool:
    """The dictionary has it only with a capital: john, boston."""
    return not words.lemmas(word) and bool(words.lemmas(word.title())) and word not in _OPENERS


def is_unlisted(word: str) -> bool:
    parts = word.split("-")
    return word not in _OPENERS and not any(
        words.lemmas(part) or part in words.ROLES or part.endswith(("ly", "ing")) for part in parts
    )
