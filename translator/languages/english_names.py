"""English names that no capital gives away: at the start of a sentence, or in lower case."""

from translator.languages import english_words as words
from translator.tokens import Role

# Everyday words too, so only their place in the sentence can make them names.
_ALSO_WORDS = frozenset(
    """
    amber angel april art baker bill bob brook brown carol chase chuck clay cliff crystal daisy dale
    dawn dean don drew earl faith frank gene glen grace grant guy harry hazel heather holly hope
    hunter iris ivy jack jade jay jean jimmy joy june ken lily mark martin mason matt max may mike
    miles nick olive pat pearl penny peter ray rich rob robin rose ruby sally sandy smith sue
    summer ted tom victor violet wade will
    """.split()  # noqa: SIM905
)
_OPENERS = frozenset(
    """
    oh ah aha hey wow yeah yep nope hmm huh oops ouch bye goodbye alright anyway anyways besides
    aw eh gee geez gosh ha hah nah ugh whoa yay deaf
    however whatever whenever wherever whoever whichever whereas else either such several despite
    unlike within among against along beside beyond above below toward towards upon throughout
    inside outside ought hers ours theirs itself ourselves themselves yourselves ones lots etc
    """.split()  # noqa: SIM905
)
_PAST = frozenset(
    "came went said told left saw gave took got made ran sat ate paid bought wrote knew".split()  # noqa: SIM905
)
_FINITE = frozenset({"is", "was", "has", "had", "does", "did", "and", "'s", *_PAST})


def is_finite(word: str) -> bool:
    inflected = word.endswith(("s", "ed")) and word not in words.ROLES
    return word in _FINITE or (inflected and "verb" in words.lemmas(word))


def opens_with_name(word: str, after: str, is_called: bool) -> bool:
    """Whether a sentence's first word is a name. `is_called`: a comma or a name comes next."""
    if word not in _ALSO_WORDS:
        return is_proper(word) or is_unlisted(word)
    if word in {"will", "may"}:
        return after in _FINITE - {"had", "did"}
    has_verb = is_finite(after) or words.ROLES.get(after) is Role.MODAL or after == "cannot"
    return is_called or has_verb or not words.lemmas(word)


def is_proper(word: str) -> bool:
    """The dictionary has it only with a capital: john, boston."""
    return not words.lemmas(word) and bool(words.lemmas(word.title())) and word not in _OPENERS


def is_unlisted(word: str) -> bool:
    parts = word.split("-")
    return word not in _OPENERS and not any(
        words.lemmas(part) or part in words.ROLES or part.endswith(("ly", "ing")) for part in parts
    )
