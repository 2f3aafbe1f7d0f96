"""The forms of an English question. `rest` is the clause after the word, in lower case."""

from collections.abc import Sequence

from translator.languages import english_words as words
from translator.tokens import Role

_ARTICLES = frozenset({"the", "a", "an"})
_FINITE = words.AUXILIARIES - {"be", "been", "being"}
_HAD_OR_CAUSED = words.POSSESSIVES | {"a", "an", "some", "been", "me", "him", "us", "them"}
_ASKING_ON = frozenset({"about", "come", "else", "if", "not", "exactly", "so", "for", "next"})


def is_inverted(word: str, rest: Sequence[str], has_more: bool) -> bool:
    """Whether the auxiliary that opens a sentence stands before its subject.

    `has_more` says that a comma and another clause follow.
    """
    denied = rest[0] == "not"
    subject, *later = [*rest[denied:], ""]
    if word in {"had", "were", "should"} and has_more and _supposes(word, subject, later):
        return False
    if subject in words.SUBJECTS:
        # "Do it", "Don't you dare" and "May you prosper" are orders and wishes.
        order = word in {"do", "have"} and subject == "it"
        return not (order or later[0] == "dare" or (word, subject) == ("may", "you"))
    if word in words.HAVE:  # "Have a seat", "Have your ticket checked"
        caused = word != "has" and subject in _HAD_OR_CAUSED
        return not caused and not is_participle(subject) and any(map(is_participle, later))
    if word == "do":  # "Do your homework", but "Do your parents know"
        pairs = zip([subject, *later], later, strict=False)
        return not (denied and _is_verb(subject)) and any(
            _is_plural(noun) and _is_verb(verb) for noun, verb in pairs
        )
    if word in words.BE:
        # "Was going to call" has lost its subject.
        return bool(subject) and not (later[0] == "to" and "verb" in words.lemmas(subject))
    if words.ROLES.get(subject) in {Role.PERSON, Role.DETERMINER, Role.NOUN}:
        return True
    # "Can do" and "Did not know that" have lost their subjects, but "Did mother call" has one.
    is_noun = "noun" in words.lemmas(subject) and _is_verb(later[0]) and not denied
    return bool(subject) and (is_noun or not (_is_verb(subject) or subject in {"be", "do", "have"}))


def opens_question(word: str, rest: Sequence[str]) -> bool:
    """Whether the wh-word that opens a clause asks: not in "What I need" or "How nice"."""
    if list(rest) in ([], ["to"], ["from"]) or _is_finite(rest[0]) or rest[0] in _ASKING_ON:
        return not (word == "which" and rest[:2] in (["is", "why"], ["is", "how"]))
    helper = next((at for at, later in enumerate(rest) if _is_finite(later)), len(rest))
    between = rest[:helper]
    if word == "what" and rest[0] in {"happens", "happened"} and helper == len(rest):
        return True  # "What happens if we wait"
    if word in {"when", "where"}:  # "When class is over", but "Where in town is it"
        return words.ROLES.get(rest[0]) is Role.PREPOSITION and helper < len(rest)
    if rest[0] in {*_ARTICLES, "to", *words.POSSESSIVES} or words.SUBJECTS.intersection(between):
        return word in {"who", "which"} and rest[0] not in {*words.SUBJECTS, *_ARTICLES, "to"}
    # "How plants grow is our topic" and "What scientists found was odd" begin with their subject.
    if helper < len(rest) and rest[helper] in words.BE and len(between) > 1:
        subject, verb = between[-2:]
        if (subject == "this" or _is_plural(subject)) and "verb" in words.lemmas(verb):
            return False
    if word == "how":
        return helper < len(rest) - 1 or rest[0] in {"far", "often", "soon"}
    acts = rest[0] in {"matters", "counts", "happens", "happened", "follows", "remains", "makes"}
    return not (word == "what" and acts and helper < len(rest) and rest[helper] in words.BE)


def is_participle(word: str) -> bool:
    inflected = word not in words.lemmas(word).get("verb", [word])
    unchanged = word in {"read", "come", "put", "cut", "hit", "run", "hurt", "become"}
    return word == "been" or unchanged or (inflected and not word.endswith(("ing", "s")))


def _supposes(word: str, subject: str, later: Sequence[str]) -> bool:
    """ "Had I known, …" and "Should you need help, …"."""
    if word == "should":
        return later[0] in {"need", "have", "require", "wish", "want", "find", "fail"}
    return word == "had" or subject in {"i", "it", "he", "she"}


def _is_finite(word: str) -> bool:
    return word in _FINITE or words.ROLES.get(word) is Role.MODAL


def _is_verb(word: str) -> bool:
    return word in words.lemmas(word).get("verb", ()) and word not in words.ROLES


def _is_plural(word: str) -> bool:
    return word == "people" or word not in words.lemmas(word).get("noun", [word])
