"""Mandarin, in either script: segmented as Simplified and glossed as Traditional."""

import re
from collections.abc import Iterator

from translator.languages import chinese_script as script
from translator.languages import chinese_words as words
from translator.languages.chinese_segments import CHOICE, NAME, NUMBER, segment
from translator.languages.plain import Known, Language
from translator.languages.scanning import Span, literal, scan
from translator.numbers import HAN_DIGITS
from translator.tokens import NOMINAL, Role, Token

_PLACE_VALUES = re.compile(".十|.")
_PREDICATES = frozenset({Role.VERB, Role.MODAL, Role.ADJECTIVE})
_COUNTED = frozenset({Role.NUMBER, Role.DETERMINER})
_OPEN = frozenset({Role.VERB, Role.ADJECTIVE, Role.NOUN, Role.THING, Role.PERSON})
_EDGE = Token("", (), Role.STOP, 0)


class Chinese(Language):
    separator = ""
    tagged = True

    def tag(self, text: str, known: Known) -> list[Token]:
        tokens: list[Token] = []
        for span in scan(text):
            for token in self._tokens(span, known) if span.kind == "han" else [literal(span)]:
                tokens.append(token)
                while len(tokens) > 1 and (compound := _compound(tokens[-2], tokens[-1], known)):
                    tokens[-2:] = [compound]
        padded = [_EDGE, *tokens, _EDGE]
        for before, token, after in zip(padded, tokens, padded[2:], strict=False):
            _read_in_context(before, token, after)
        _read_clauses(tokens)
        for token, after in zip(tokens, padded[2:], strict=True):
            joins = token.key in words.LINKS and after.role is not Role.NUMBER
            token.optional = token.role is Role.FUNCTION or joins
        return tokens

    def fold(self, gloss: str) -> str:
        return script.key_of(gloss)

    def negations(self, gloss: str) -> int:
        plain = words.A_NOT_A.sub("", script.key_of(gloss))
        return len(words.NEGATING.findall(words.NOT_NEGATIONS.sub("", plain)))

    def simplify(self, gloss: str) -> str:
        return script.simplified(gloss)

    def _tokens(self, span: Span, known: Known) -> Iterator[Token]:
        written = script.traditional(span.text)
        position = 0
        for word, tag in segment(script.simplified(span.text)):
            place = slice(position, position + len(word))
            form, start = written[place], span.start + position
            position += len(word)
            if tag == NAME and not known(form):
                # Converting would turn the surname 范 into 範.
                typed = span.text[place]
                surname = typed[0] if script.in_big5(typed[0]) else form[0]
                name = typed if script.in_big5(span.text) else surname + form[1:]
                yield Token(word, (name,), Role.NAME, start, verbatim=True)
            elif tag == NUMBER:
                yield _number(word, form, start)
            elif tag == CHOICE:
                yield _choice(word, form, start, known)
            elif word == "面" and not script.in_big5(span.text):  # alone, it is noodles
                yield self._word(word, "麵", "n", start)
            elif words.VERB_AND_OBJECT.fullmatch(word) and not known(form):
                yield self._word(word[0], form[0], "v", start)
                yield self._word(word[1:], form[1:].replace("面", "麵"), "n", start + 1)
            else:
                yield self._word(word, form, tag, start)

    def _word(self, word: str, form: str, tag: str, start: int) -> Token:
        if word == "吗":
            return Token(word, (), Role.STOP, start, asks=True)
        if word in words.NEGATORS:
            gloss = words.NEGATORS[word]
            return Token(word, (gloss,), Role.NEGATION, start, True, rewordings=((form,),))
        token = Token(script.key_of(form), (form,), _role(word, tag), start)
        token.asks = token.role is Role.WH or word in words.ASKING
        token.serial = word in words.SERIAL_VERBS
        if words.NEGATING.search(word) and self.negations(word):
            token.negative = True
            token.role = Role.MODAL if word in words.NEGATIVE_MODALS else Role.VERB
            if (word[0] == "不" and token.role is Role.MODAL) or word[1:] == "不懂":
                token.rewordings = ((form[0], form[1:]),)
        elif words.VERB_AND_OBJECT.fullmatch(word):
            token.rewordings = ((form[0], form[1:]),)
        elif word == "多少钱":
            token.rewordings = ((form[2], form[:2]),)
        return token


def _role(word: str, tag: str) -> Role:
    if word in words.ROLES:
        return words.ROLES[word]
    if words.DATE.fullmatch(word):
        return Role.TIME
    role = words.ROLE_BY_TAG.get(tag, Role.NOUN)
    return Role.PERSON if role is Role.THING and word.endswith(words.PERSON_ENDINGS) else role


def _number(word: str, form: str, start: int) -> Token:
    if len(word) > 1 and all(character in HAN_DIGITS for character in word):
        digits = tuple(word.translate(str.maketrans("幺〇两", "一零二")))
        return Token(word, digits, Role.NUMBER, start, verbatim=True)
    form = "一" if word == "幺" else form
    places = tuple(_PLACE_VALUES.findall(form.replace("兩", "二")))
    # 一百五 is 150, which its signs one by one would not say.
    abbreviated = len(word) > 2 and word[-1] in HAN_DIGITS and word[-2] in "百千万亿"
    return Token(word, (form,), Role.NUMBER, start, rewordings=() if abbreviated else (places,))


def _choice(word: str, form: str, start: int, known: Known) -> Token:
    """要不要 asks and negates nothing. With no sign of its own it is 要, under a question."""
    verb = form[:-1] if word[-1] == "否" else re.split("[不沒没]", form)[-1]
    key = script.key_of(verb)
    role = Role.MODAL if key in "有是" or words.ROLES.get(key) is Role.MODAL else Role.VERB
    if known(form):
        return Token(word, (form,), role, start, asks=True, verbatim=True, rewordings=((verb,),))
    return Token(word, (verb,), role, start, asks=True, verbatim=True, rewordings=((form,),))


def _compound(first: Token, second: Token, known: Known) -> Token | None:
    """Two words that are signed, or must move, as one."""
    if not first.copy or not second.copy or second.asks:
        return None
    key, parts = first.key + second.key, first.copy + second.copy
    form = "".join(parts)
    if first.key == "不" and not second.negative and not words.NOT_NEGATIONS.fullmatch(key):
        if key == "不是":
            return Token(key, (form,), Role.NEGATION, first.start, True, rewordings=(parts,))
        if second.role is Role.MODAL or (second.role in _PREDICATES and known(form)):
            copy = (form,) if known(form) else parts
            return Token(key, copy, second.role, first.start, True, rewordings=((form,), parts))
    if len(first.key) == 1 and first.key in words.SURNAMES and second.key in words.TITLES:
        return Token(key, parts, Role.NAME, first.start, verbatim=True)
    if first.key == "个" and key in words.MEASURES:  # 三個月 is not 三月
        copy = (form,) if second.key == "月" else second.copy
        return Token(script.key_of(copy[0]), copy, Role.MEASURE, first.start)
    given_name = second.role in {Role.NOUN, Role.THING} and not known(second.copy[0])
    if first.role is Role.NAME and first.key[0] in words.SURNAMES and len(key) == 3 and given_name:
        return Token(key, (form,), Role.NAME, first.start, verbatim=True)
    is_span = second.key in words.MEASURES - words.CLOCK_AND_CALENDAR - {"分", "块"}
    if first.key == "一" and is_span and known(form):  # 一個月 has a sign of its own
        return Token(key, (form,), Role.NUMBER, first.start, verbatim=True, rewordings=(parts,))
    if {first.role, second.role} <= _OPEN and not first.negative and not second.negative:
        closed = key in words.ROLES or first.key in words.PRONOUNS or second.key in words.PRONOUNS
        if not closed and not first.asks and known(form):
            role = Role.VERB if first.role is Role.VERB else second.role
            return Token(key, (form,), role, first.start, rewordings=(parts,))
    return None


def _read_in_context(before: Token, token: Token, after: Token) -> None:
    key = token.key
    counted = before.role in _COUNTED
    if counted and key in words.CLASSIFIERS and (key != "只" or after.role is not Role.VERB):
        # Between two numbers it is all that keeps them apart: 三個五.
        token.role = Role.MEASURE if after.role is Role.NUMBER else Role.PARTICLE
    elif (counted and key in words.MEASURES) or (key in {"半", "多"} and before.glued):
        token.role, token.glued, token.verbatim = Role.MEASURE, True, key in {"点", "分"}
    elif before.role is Role.NUMBER or token.role is Role.MEASURE:
        token.glued = True
    elif key == "得" and before.role not in {Role.VERB, Role.ADJECTIVE}:
        token.role = Role.VERB  # "must", or "to get"
    elif key == "地" and after.role is not Role.VERB:
        token.role = Role.NOUN
    elif key == "都" and (before.negative or after.negative):
        token.role = Role.ADVERB  # 不都 and 都不 differ only by it
    elif key in {"很", "在"} and before.negative:
        token.role = Role.ADVERB if key == "很" else Role.VERB
    elif key in {"在", "是"} and (after.role is Role.STOP or after.key in {"的", "啊"}):
        token.role = Role.VERB
    elif key == "叫" and (after.role is Role.NAME or after.key == "什么"):
        token.key, token.role = "叫 (is named)", Role.FUNCTION
    elif key == "还是":
        token.asks = before.role not in {Role.STOP, Role.CONJUNCTION, Role.TIME} and (
            before.key not in words.PRONOUNS
        )
        if not token.asks:  # "still", not "or"
            token.role, token.verbatim = Role.ADVERB, True
    elif key == "怎么" and (after.negative or after.role is Role.MODAL):
        token.verbatim = True  # "why", not "how"
    elif key in {"以前", "之前", "以后"} and before.key not in {"", *words.PRONOUNS}:
        token.role = Role.PREPOSITION  # 吃飯以後
    elif key in {"没", "没有"} and before.key == "了" and after.role is Role.STOP:
        token.copy, token.rewordings, token.role = ("有沒有",), (), Role.MODAL
        token.negative, token.asks, token.verbatim = False, True, True
    elif token.role is Role.TIME and after.key == "的":
        token.role = Role.NOUN
    elif token.role is Role.MODAL and after.role in NOMINAL - {Role.THING, Role.NOUN}:
        token.role = Role.VERB  # 我想你
    if key in words.CLOCK_AND_CALENDAR and before.role is Role.NUMBER:
        token.role, token.glued = Role.TIME, True
    if token.asks and token.role is not Role.STOP:
        indefinite = key in {"什么", "几", "多少", "怎么"} and before.role is Role.NEGATION
        some = key == "几" and (before.key in {"好", "这", "那", "前"} or counted)
        if indefinite or some or after.key in {"都", "也"}:
            _unask(token)


def _read_clauses(tokens: list[Token]) -> None:
    embedded = predicate = denied = False
    for position, token in enumerate(tokens):
        if token.role is Role.STOP:
            embedded = predicate = denied = False
        elif token.key == "是" and denied:  # 不是今天是明天
            token.role, token.verbatim = Role.VERB, True
        elif token.key == "呢" and not predicate:  # 你呢
            token.role, token.asks = Role.STOP, True
        elif token.asks and embedded:  # 我不知道他去哪裡
            _unask(token)
        elif not token.asks and words.EMBEDDING.search(token.key):
            asked = token.key == "告诉" or any(
                earlier.key in {"你", "您"} for earlier in tokens[max(0, position - 1) : position]
            )
            embedded = not asked
        elif token.key == "在" and _is_only_verb(tokens, position):
            token.role, token.verbatim = Role.VERB, True
        denied |= token.key == "不是"
        predicate |= token.role in _PREDICATES


def _is_only_verb(tokens: list[Token], position: int) -> bool:
    """Without its 在, 我在家 would read as "my home"."""
    place, *rest = tokens[position + 1 : position + 3] or [_EDGE]
    after_pronoun = position > 0 and tokens[position - 1].key in words.PRONOUNS
    return after_pronoun and place.role in NOMINAL and all(t.role is Role.STOP for t in rest)


def _unask(token: Token) -> None:
    token.asks = False
    if token.verbatim and token.rewordings:  # with no question marker, 去不去 must stay whole
        token.copy = max(token.copy, *token.rewordings, key=lambda form: len(form[0]))
        token.rewordings = ()
    if token.role in {Role.WH, Role.MODAL}:
        token.role = Role.ADVERB
