"""The persons of an English verb, from the few patterns that leave no doubt. 0 is "not known"."""

from collections.abc import Sequence

from translator.languages import english_words as words
from translator.tokens import MODIFIERS, NOMINAL, Role, Token, word_set

# Their object is the person: "help me".
_ADDRESSING = word_set(
    "help ask answer invite remind inform warn visit call email text tell teach pay"
)
# The person comes before the thing, or after it with "to".
_HANDING = word_set("give show send lend hand offer bring pass sell mail tell teach pay")
_MOVING = word_set("send bring pass hand sell")  # "send him home" sends nothing to him
_OBLIQUE = {"look": "at", "explain": "to", "say": "to", "talk": "to", "speak": "to"}
_IRREGULAR = {
    **{"give": "gave given", "show": "showed shown", "send": "sent", "lend": "lent"},
    **{"bring": "brought", "sell": "sold", "tell": "told", "teach": "taught", "pay": "paid"},
    **{"say": "said", "speak": "spoke spoken"},
}


def _forms(verb: str) -> list[str]:
    stem, present = verb.removesuffix("e"), verb + ("es" if verb.endswith(("ch", "ss")) else "s")
    return [verb, present, f"{stem}ing", *_IRREGULAR.get(verb, f"{stem}ed").split()]


VERBS = {form: verb for verb in (*_ADDRESSING, *_HANDING, *_OBLIQUE) for form in _forms(verb)}
VERBS["let know"] = "inform"  # one token, which its person follows

_SUBJECTS = {"i": 1, "we": 1, "you": 2, "he": 3, "she": 3, "they": 3}
_OBJECTS = {"me": 1, "us": 1, "you": 2, "him": 3, "her": 3, "them": 3}
_PEOPLE = word_set(
    "mother father mom dad parent parents brother sister son daughter wife husband child children "
    "friend friends teacher student students doctor nurse boss manager driver clerk interpreter "
    "officer police man woman boy girl neighbor grandmother grandfather family customer patient"
)
_MODALS = frozenset(word for word, role in words.ROLES.items() if role is Role.MODAL)
_HELPERS = words.AUXILIARIES | _MODALS
_URGING = word_set("please do not never just always now first also kindly")
_BEFORE_VERB = _HELPERS | _URGING | word_set("already still really often only ever usually maybe")
# Their subject is also that of the verb after "to".
_INTENDING = word_set(
    "want wants wanted need needs needed like love try tries tried trying going have has had "
    "forgot able happy glad came here"
)
_PROMPTING = word_set("want wants wanted need needs like ask asks asked tell tells told")
_REPORTING = word_set("think thought hope know knew said says sure wish")
_JOINING = word_set("and or nor")
_ARTICLES = word_set("a an the")
_NO_GIFTS = word_set("attention birth way rise up in")
_COURTESIES = word_set("please thank thanks thank-you")
_CALLED = _PEOPLE | word_set("someone somebody anyone anybody")
_REACH = 12  # words on either side, which keeps a run-on linear in time


def persons_of(clause: Sequence[Token], at: int, may_order: bool) -> tuple[int, int]:
    later = [token for token in clause[at + 1 : at + _REACH] if token.role is not Role.STOP]
    receiver = _receiver(VERBS[clause[at].said], later) if clause[at].said else 0
    earlier = list(clause[max(0, at - _REACH) : at])
    verb = "inform" if clause[at].said == "let know" else clause[at].said
    actor = receiver and _actor(verb, list(earlier), may_order and at < _REACH)
    if receiver == 1 and not actor:  # whoever acts, the sign must come toward the signer
        actor = 2 if _is_request_or_thanks(verb, earlier) else 3
    return actor, receiver


def _is_request_or_thanks(verb: str, earlier: list[Token]) -> bool:
    said = {token.said for token in earlier}
    is_called = _said(earlier, -1) in _CALLED or all(t.role not in NOMINAL for t in earlier)
    return bool(said & _COURTESIES) or (verb == VERBS[verb] and is_called and not said & words.DO)


def _said(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].said or tokens[at].key if -len(tokens) <= at < len(tokens) else ""


def _actor(verb: str, earlier: list[Token], may_order: bool) -> int:
    """`earlier` is used up from its end."""
    passed: set[str] = set()
    while _said(earlier, -1) in _BEFORE_VERB:
        passed.add(earlier.pop().said)
    is_bare, word, before = verb == VERBS.get(verb), _said(earlier, -1), _said(earlier, -2)
    is_passive = not verb.endswith("ing") and verb not in {"able", "happy", "glad", "here"}
    if is_passive and (passed & words.BE or before in words.BE):
        return 0
    if word == "to":
        if before in _INTENDING:
            return _actor(before, earlier[:-2], may_order=False)
        return _OBJECTS.get(before, 0) if _said(earlier, -3) in _PROMPTING else 0
    if word in _OBJECTS and before == "let":
        return _OBJECTS[word]
    if word in _SUBJECTS:
        return _SUBJECTS[word] if _begins(earlier[:-1], may_be_object=word == "you") else 0
    if all(token.role in {Role.ADVERB, Role.TIME} for token in earlier):
        return 2 if is_bare and passed <= _URGING and (may_order or "please" in passed) else 0
    if word not in _PEOPLE and earlier[-1].role is not Role.NAME:
        return 0
    earlier.pop()
    while earlier and (_describes(earlier[-1]) or earlier[-1].role is Role.NAME):
        earlier.pop()
    is_called = is_bare and passed <= _URGING and _said(earlier, -1) not in _HELPERS  # "Mom help"
    return 3 if not is_called and "please" not in passed and _begins(earlier, True) else 0


def _describes(token: Token) -> bool:
    return token.role in MODIFIERS or token.said in _ARTICLES


def _begins(earlier: list[Token], may_be_object: bool) -> bool:
    """Whether what follows `earlier` is a whole subject: not in "you and I" or "behind you"."""
    word = _said(earlier, -1)
    if word in _JOINING:
        return len(earlier) == 1 or not (earlier[-2].role in NOMINAL or earlier[-2].said == "her")
    if not earlier or not may_be_object or word in _REPORTING | _MODALS | words.DO:
        return True
    if word == "not" or word in _HELPERS:
        return _begins(earlier[:-1], may_be_object)
    is_opener = earlier[-1].role in {Role.CONJUNCTION, Role.WH, Role.TIME, Role.ADVERB}
    return is_opener and word != "except"


def _receiver(verb: str, later: list[Token]) -> int:
    if verb in _OBLIQUE and _said(later, 0) == _OBLIQUE[verb]:
        return 0 if (verb, _said(later, 1)) == ("look", "them") else _person(later[1:])[0]
    person, rest = _person(later)
    after = _said(rest, 0)
    has_thing = bool(rest) and (_describes(rest[0]) or rest[0].role is Role.NOUN)
    has_thing &= after not in {"here", "there", "home", "next", "last", "every"}
    if verb in _ADDRESSING and person:
        names = verb == "call" and bool(rest) and (has_thing or rest[0].role is Role.NAME)
        discerns = verb == "tell" and after in _HELPERS  # "I can tell you are tired"
        is_thing = _said(later, 0) == "them" and after == "to" and _person(rest[1:])[0]
        return 0 if names or discerns or is_thing else person
    if verb not in _HANDING and verb != "explain":
        return 0
    if person and has_thing:
        return person if _said(rest, -1) != "to" else 0
    for at, token in enumerate(later):
        if token.said == "to":
            return _person(later[at + 1 :])[0] if at else 0
        is_thing = token.role in NOMINAL or _describes(token) or token.said in {"back", "'s"}
        if not is_thing or token.said in _NO_GIFTS or (at and token.said in _SUBJECTS):
            break
    is_shown = verb == "show" and _said(later, 0) != "them"
    return person if is_shown or (verb not in _MOVING and _said(later, 0) in {"me", "us"}) else 0


def _person(later: list[Token]) -> tuple[int, list[Token]]:
    """The person that `later` begins with, and the words after it."""
    head = next((at for at, token in enumerate(later) if not _describes(token)), len(later))
    word, after = _said(later, 0), _said(later, 1)
    if _said(later, head) in _PEOPLE:
        person, rest = 3, later[head + 1 :]
        if rest and rest[0].role in {Role.NOUN, Role.NAME}:  # "the student card"
            return 0, later
    elif word == "her" and after and after not in words.ROLES:  # "her passport"
        return 0, later
    else:
        person, rest = _OBJECTS.get(word, 0), later[1:]
    return (0, later) if _said(rest, 0) in {"'s", *_JOINING} else (person, rest)
