"""Mandarin, in either script: segmented as Simplified and glossed as Traditional."""

import re
from collections.abc import Iterator

from translator.languages import chinese_script as script
from translator.languages import chinese_words as words
from translator.languages.chinese_context import OPEN, PREDICATES, read
from translator.languages.chinese_figures import plain_numerals, spans
from translator.languages.chinese_names import NAME, PLACE, Segment, is_given_name, title_of
from translator.languages.chinese_quantities import read_quantities
from translator.languages.chinese_segments import CHOICE, NUMBER, halves_of, segment
from translator.languages.chinese_senses import SENSES
from translator.languages.english_words import NEGATIVE_GLOSS
from translator.languages.plain import Known, Language
from translator.languages.scanning import Span, literal
from translator.numbers.han import HAN_DIGITS, NUMERAL, han_values
from translator.tokens import Role, Token

_PLACE_VALUES = re.compile(".十|.")
_BELOW_MYRIADS = re.compile("[一二三四五六七八九十]萬|[零一二三四五六七八九十百千]+|.")
_TERM = "term"
_MAX_TERM_WORDS = 6


class Chinese(Language):
    separator = ""
    tagged = True

    def tag(self, text: str, known: Known) -> list[Token]:
        tokens: list[Token] = []
        for span in spans(plain_numerals(text)):
            counted = bool(tokens) and tokens[-1].role is Role.NUMBER
            for token in self._tokens(span, known, counted):
                tokens.append(token)
                while len(tokens) > 1 and (compound := _compound(tokens[-2], tokens[-1], known)):
                    tokens[-2:] = [compound]
        return read_quantities(SENSES.read(read(tokens)))

    def fold(self, gloss: str) -> str:
        return script.key_of(gloss)

    def _negations(self, gloss: str) -> int:
        plain = words.A_NOT_A.sub("", script.key_of(gloss))
        plain = words.NOT_NEGATIONS.sub("", plain)
        return len(words.NEGATING.findall(plain) + NEGATIVE_GLOSS.findall(plain))

    def simplify(self, gloss: str) -> str:
        return script.simplified(gloss)

    def _tokens(self, span: Span, known: Known, counted: bool) -> Iterator[Token]:
        if span.kind != "han":
            token = literal(span)
            if span.kind == "figure" and not span.text.isascii():  # 1万2千
                token.key, token.copy = self.fold(span.text), (script.traditional(span.text),)
            yield token
            return
        written = script.traditional(span.text)
        position = 0
        for word, tag in _fitted(segment(script.simplified(span.text), counted), written, known):
            place = slice(position, position + len(word))
            form, start = written[place], span.start + position
            position += len(word)
            if tag == NAME and len(word) == 1:  # 我姓高
                surname = span.text[place] if script.in_big5(span.text[place]) else form
                yield Token(
                    word, (surname,), Role.NAME, start, verbatim=True, as_name=f"{surname}(姓)"
                )
            elif tag == PLACE:
                yield Token(script.key_of(form), (form,), Role.NAME, start)
            elif tag == NAME:
                # Converting would turn the surname 范 into 範.
                typed = span.text[place]
                surname = typed[0] if script.in_big5(typed[0]) else form[0]
                name = typed if script.in_big5(span.text) else surname + form[1:]
                token = Token(word, (name,), Role.NAME, start, verbatim=not known(form))
                if cut := len(title_of(word)):
                    token.copy, token.as_name = (name[:-cut], name[-cut:]), f"{name[:-cut]}(姓)"
                yield token
            elif tag == _TERM:
                token = self._word(word, form, "n", start)
                token.asks |= bool(words.ASKING_TERM.match(word))
                yield token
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
            token = Token(word, (gloss,), Role.NEGATION, start, True, rewordings=((form,),))
            token.anchored = word in {"无", "非"}
            return token
        if word in words.PRONOUNS:  # TSL points, whatever the gender or the rank
            form = form.replace("妳", "你").replace("您", "你")
        token = Token(script.key_of(form), (form,), _role(word, tag), start)
        token.asks = token.role is Role.WH or word in words.ASKING
        token.asks |= bool(words.WHICH_ONE.fullmatch(word))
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


def _fitted(segments: list[Segment], written: str, known: Known) -> Iterator[Segment]:
    """The segmenter's words, joined or split to meet the glosses that exist."""
    at = start = 0
    while at < len(segments):
        word, tag = segments[at]
        count = 1
        for length in range(2, min(_MAX_TERM_WORDS, len(segments) - at) + 1):
            term = "".join(part for part, _ in segments[at : at + length])
            if words.NOT_IN_TERM.search(term):
                break
            # `_compound` joins the short pairs, whose class it can tell.
            is_term = length > 2 or len(term) > 4 or words.ASKING_TERM.match(term)
            if is_term and known(written[start : start + len(term)]):
                named = any(part in {NAME, PLACE} for _, part in segments[at : at + length])
                word, tag, count = term, PLACE if named else _TERM, length
        form = written[start : start + len(word)]
        halves = [] if known(form) else halves_of(word, tag)
        if halves and (known(form[: len(halves[0][0])]) or known(form[-2:])):
            yield from halves
        else:
            yield word, tag
        at, start = at + count, start + len(word)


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
    token = Token(word, (form,), Role.NUMBER, start)
    # One by one, the signs of 一百五 would not say 150, nor those of 十幾 or 十五十六 what they do.
    abbreviated = len(word) > 2 and word[-1] in HAN_DIGITS and word[-2] in "百千万亿"
    if (
        not abbreviated
        and "几" not in word
        and all(map(han_values, re.findall(f"{NUMERAL}+", word)))
    ):
        cuts = (cut.findall(form.replace("兩", "二")) for cut in (_BELOW_MYRIADS, _PLACE_VALUES))
        token.rewordings = tuple(dict.fromkeys(map(tuple, cuts)))
    return token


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
        if second.role is Role.MODAL or (second.role in PREDICATES and known(form)):
            copy = (form,) if known(form) else parts
            return Token(key, copy, second.role, first.start, True, rewordings=((form,), parts))
    if len(first.key) == 1 and first.key in words.SURNAMES and second.key in words.TITLES:
        surname = f"{parts[0]}(姓)"
        return Token(key, parts, Role.NAME, first.start, verbatim=True, as_name=surname)
    if first.key == "个" and key in words.MEASURES:  # 三個月 is not 三月
        copy = (form,) if second.key == "月" else second.copy
        return Token(script.key_of(copy[0]), copy, Role.MEASURE, first.start)
    given_name = second.role in {Role.NOUN, Role.THING} and not known(second.copy[0])
    given_name &= is_given_name(second.key)
    is_place = first.role is Role.NAME and not first.verbatim
    if is_place and second.role in OPEN and not second.negative and known(form):
        return Token(key, (form,), Role.NAME, first.start, rewordings=(parts,))  # 台灣手語
    if first.role is Role.NAME and first.key[0] in words.SURNAMES and len(key) == 3 and given_name:
        return Token(key, (form,), Role.NAME, first.start, verbatim=True)
    is_span = second.key in words.MEASURES - words.CLOCK_AND_CALENDAR - {"分", "块"}
    if first.key == "一" and is_span and known(form):  # 一個月 has a sign of its own
        return Token(key, (form,), Role.NUMBER, first.start, verbatim=True, rewordings=(parts,))
    if {first.role, second.role} <= OPEN and not first.negative and not second.negative:
        closed = key in words.ROLES or first.key in words.PRONOUNS or second.key in words.PRONOUNS
        closed |= first.key == "个"  # 十個人 has no 個人
        if not closed and not first.asks and known(form):
            role = Role.VERB if first.role is Role.VERB else second.role
            return Token(key, (form,), role, first.start, rewordings=(parts,))
    return None
