"""English: closed classes by list, open ones by dictionary and the words on either side."""

from itertools import takewhile

from translator.languages import english_names as names
from translator.languages import english_words as words
from translator.languages.english_quantities import number_at, read_quantities
from translator.languages.english_questions import is_inverted, is_participle, opens_question
from translator.languages.english_senses import SENSES
from translator.languages.english_spans import spans_of
from translator.languages.english_text import Text
from translator.languages.plain import Known, Language
from translator.languages.scanning import literal
from translator.numbers.english import ENGLISH
from translator.tokens import MODIFIERS, NO_WORD, NOMINAL, Role, Token

_BEFORE_VERB = frozenset({Role.MODAL, Role.NEGATION, Role.PERSON, Role.STOP})
_NUMBERED = frozenset({"room", "chapter", "table", "bus", "building", "class", "week", "day"})
_WHICH = frozenset({"what", "which", "whose", "how-many", "how-much"})


class English(Language):
    tagged = True

    def tag(self, text: str, known: Known) -> list[Token]:
        return read_quantities(SENSES.read(_Tagger(Text(spans_of(text, known)), known).tag()))

    def _negations(self, gloss: str) -> int:
        return len(words.NEGATIVE_GLOSS.findall(gloss.casefold()))


class _Tagger:
    def __init__(self, text: Text, known: Known) -> None:
        self._text, self._known = text, known
        self._spans, self._words, self._word = text.spans, text.words, text.word
        self._tokens: list[Token] = []
        self._has_verb = self._opening = False

    def tag(self) -> list[Token]:
        at = 0
        while at < len(self._spans):
            before = self._tokens[-1] if self._tokens else NO_WORD
            self._opening = before.role in {Role.STOP, Role.CONJUNCTION} or (
                self._opening and before.role in {Role.ADVERB, Role.TIME, Role.PREPOSITION}
            )
            self._has_verb &= not self._opening
            said = self._words[at]
            token, at = self._token(at, before)
            token.said = said
            links = token.key in {"and", "that"} and token.role is Role.CONJUNCTION
            token.optional = token.role is Role.FUNCTION or (links and before.role != Role.NUMBER)
            token.glued |= before.role is Role.NUMBER or before.role is token.role is Role.NAME
            token.exact |= said in words.NEARLY_NEGATIVE
            self._has_verb |= token.role is Role.VERB or token.key == "be"
            self._tokens.append(token)
        return self._tokens

    def _token(self, at: int, before: Token) -> tuple[Token, int]:
        span, word = self._spans[at], self._words[at]
        if span.kind != "word":
            return literal(span._replace(text=span.text.upper())), at + 1
        token = Token(word, (span.text.upper(),), Role.NOUN, span.start)
        if number := number_at(self._words, at, before, span.start):
            return number
        if word == "oh" and (before.role is Role.NUMBER or self._word(at + 1) in {*ENGLISH, "oh"}):
            token.key, token.copy, token.role = "zero", ("ZERO",), Role.NUMBER
        elif self._text.is_name(at):
            token.role, token.verbatim = Role.NAME, True
            is_sure = word in {"will", "who"} or (
                self._text.is_introduced(at) and words.lemmas(word)
            )
            is_numbered = self._word(at + 1)[:1].isdigit() and word in _NUMBERED
            if is_sure or (names.is_common(word) and not is_numbered):
                token.as_name = f"fs-{token.copy[0]}"  # Mr Brown is no colour
                token.keeps_clip = not is_sure
        elif word == "'s":
            token.role = Role.PARTICLE
        elif word in words.AUXILIARIES:
            self._auxiliary(token, at, before)
        elif word in words.ROLES:
            self._closed(token, at, before)
        else:
            self._open(token, at, before)
        return token, at + 1

    def _inverted(self, at: int) -> bool:
        """Whether this auxiliary opens a question by standing before its subject."""
        word = self._words[at]
        subject = self._word(at + 1 + (self._word(at + 1) == "not"))
        if not self._opening or word in {"be", "been", "being"} or not subject:
            return False
        if at and (self._word(at - 1) or self._spans[at - 1].text.startswith(",")):
            # "He came and is happy" and "so do I" ask nothing.
            echoes = self._word(at - 1) == "so" and not self._word(at + 2)
            starts = not self._word(at - 1) or not self._word(at - 2)  # "And is it true"
            pointed = starts and subject in {"it", "there", "this", "that"}
            return not echoes and (
                subject in words.SUBJECTS - {"it"} or (pointed and word not in {"do", "have"})
            )
        if at and self._spans[at - 1].text.startswith((")", "..", "…")):
            return subject in words.SUBJECTS  # its own subject came before the interruption
        rest = self._text.rest(at)
        stop = at + len(rest) + 1
        has_more = bool(self._word(stop + 1)) and self._spans[stop].text.startswith(",")
        return is_inverted(word, rest, has_more)

    def _auxiliary(self, token: Token, at: int, before: Token) -> None:
        word, after = self._words[at], self._word(at + 1)
        token.asks = self._inverted(at)
        token.key = "be" if word in words.BE else "do" if word in words.DO else "have"
        token.copy = (token.key.upper(),)
        if token.key == "be":
            token.role = Role.FUNCTION
            if word == "am" and before.role is Role.NUMBER:
                token.key, token.copy, token.role = "a.m.", ("AM",), Role.MEASURE
        elif token.key == "do":
            helps = token.asks or after == "not" or after in words.SUBJECTS - {"it"}
            helps |= before.role is Role.WH
            # "what time does it open"
            helps |= bool(after) and any(t.asks and t.said in _WHICH for t in self._tokens[-2:-1])
            token.role = Role.PARTICLE if helps else Role.VERB
        elif after == "to":
            token.key, token.copy, token.role = "have (to)", ("NEED",), Role.VERB
            token.serial, token.verbatim = True, before.negative  # NOT MUST would forbid
        else:
            skipped = after in {"not", "never", "already", "just", *words.SUBJECTS}
            perfect = is_participle(self._word(at + 1 + skipped))
            token.role = Role.FUNCTION if perfect else Role.VERB
            token.key = "have (auxiliary)" if perfect else "have"

    def _closed(self, token: Token, at: int, before: Token) -> None:
        word, after = self._words[at], self._word(at + 1)
        token.role, token.negative = words.ROLES[word], word in words.NEGATIVES
        if word in words.SET_PHRASES or word == "cannot":
            token.rewordings = (tuple(word.upper().replace("CANNOT", "CAN-NOT").split("-")),)
        if token.role is Role.MODAL:
            token.asks = self._inverted(at)
            token.verbatim = word == "may" and not token.asks  # "perhaps", not "can"
            if before.key in {"a", "the", *words.POSSESSIVES}:
                token.role, token.verbatim = Role.NOUN, True
        elif token.role is Role.WH:
            self._wh(token, at)
        elif word in {"to", "of", "at"}:
            ranged = "from" in self._words[max(0, at - 5) : at] or before.role is Role.NUMBER
            ranged |= before.key == "quarter"
            # Bare, "the mother of John" would read as the mother's John, and "give the dog to
            # the boy" as giving the dog a boy.
            relates = word != "at" and before.role in NOMINAL and self._text.is_definite(at + 1)
            if (word == "to" and ranged) or relates or after in {"least", "most", "all"}:
                token.key, token.role, token.verbatim = f"{word} (kept)", Role.PREPOSITION, True
        elif (word == "there" and after in words.BE) or (
            word in {"in", "on"} and words.ROLES.get(after) is Role.TIME
        ):
            token.key, token.role = f"{word} (empty)", Role.FUNCTION
        elif word == "just":  # "just left" tells a time, and "just a moment" does not
            verbs = words.lemmas(after).get("verb", [after])
            token.verbatim = after in verbs or after.endswith(("ing", "s"))
        elif word == "no" and after in words.SUBJECTS:  # an answer, with its comma unspoken
            token.role = Role.CONJUNCTION
        elif word == "her" and (not after or after in words.ROLES or before.key in words.GIVING):
            token.key, token.role = "she", Role.PERSON
        elif word in {"this", "that"} and (after in words.SUBJECTS or after == "the"):
            token.role = Role.CONJUNCTION
        elif token.role is Role.TIME and (after == "'s" or before.key == "good"):
            token.role = Role.NOUN
        if token.role is Role.TIME and before.role is Role.DETERMINER:
            before.role = Role.TIME

    def _wh(self, token: Token, at: int) -> None:
        word, after = self._words[at], self._word(at + 1)
        relative = after in words.SUBJECTS or after in {"the", "a", "to", *words.POSSESSIVES}
        # "Maria, who is deaf, came." asks nothing.
        follows_comma = at > 0 and self._spans[at - 1].text.startswith(",")
        if follows_comma and word in {"who", "whom", "whose", "which"}:
            named = len(self._tokens) > 1 and self._tokens[-2].role in NOMINAL
            points = self._word(at + 2) in {"this", "that", "there", *words.SUBJECTS}
            points |= after in words.DO and self._word(at + 2) != "not"
            ending = self._spans[-1].text.strip()
            relative |= named and not points and "?" not in ending
        opens = self._opening and opens_question(word, self._text.rest(at))
        token.asks = not relative and (opens or (not after and not self._has_verb))
        helped = after in words.AUXILIARIES or words.ROLES.get(after) is Role.MODAL
        if not token.asks:
            token.role = Role.CONJUNCTION
        elif word == "who" and after not in words.DO | words.BE:
            token.role = Role.PERSON  # the subject, which stays first
        elif not helped and word not in {"how", "why", "where", "when"}:
            following = self._words[at + 2 : at + 4]
            if not words.AUXILIARIES.intersection(following):
                token.role = Role.DETERMINER  # "which dog bit him", "what happened"

    def _open(self, token: Token, at: int, before: Token) -> None:
        word = self._words[at]
        lemmas = words.lemmas(word)
        if word in words.PERIODS and before.key in {"next", "last", "this", "every"}:
            token.role = before.role = Role.TIME
            return
        if word == "o'clock" or word in words.TIMES_OF_DAY:
            token.role = Role.TIME
            return
        kind = self._kind(lemmas, at, before)
        token.role = {"verb": Role.VERB, "adj": Role.ADJECTIVE, "adv": Role.ADVERB}.get(
            kind, Role.NOUN
        )
        recent = takewhile(lambda earlier: earlier.role is not Role.STOP, self._tokens[:-4:-1])
        passive = before.key == "get" or any(earlier.key == "be" for earlier in recent)
        if kind == "verb" and passive and is_participle(word) and word not in words.STATES:
            token.verbatim = True  # TELL for "was told" would swap who does it
        elif kind in {"verb", "noun"} and (lemma := lemmas[kind][0]) != word:
            token.rewordings = (token.copy, (lemma.upper(),))
            # HEARING and GLASSES are signs of their own.
            inflected = kind == "noun" or word.endswith(("ing", "ed", "s"))
            distinct = inflected and self._known(token.copy[0])
            regular = kind == "verb" or (word.endswith("s") and word not in lemmas[kind])
            if not distinct and (regular or self._known(lemma.upper())):
                token.key, token.copy = lemma, (lemma.upper(),)
        token.serial = token.key in words.SERIAL_VERBS
        token.verbatim |= token.key == "need" and before.negative

    def _kind(self, lemmas: dict[str, list[str]], at: int, before: Token) -> str:
        previous = self._word(at - 1)
        linked = before.key == "be" or (
            before.role is Role.NEGATION and any(t.key == "be" for t in self._tokens[-2:])
        )
        if before.role in MODIFIERS or previous in {"a", "an", "the", "'s", "no"}:
            after = self._word(at + 1)
            attributive = after and after not in words.ROLES and after not in words.AUXILIARIES
            order = "adj noun adv" if attributive or before.role is Role.DEGREE else "noun adj adv"
        elif self._words[at].endswith(("ing", "ed")):
            order = "verb adj noun"
        elif linked or (before.role is Role.PERSON and self._word(at - 2) in words.BE):
            order = "verb" if previous != "not" and self._word(at + 1) == "by" else "adj noun"
        elif previous == "to":
            order = "noun" if self._word(at - 2) in words.MOTIONS else "verb"
        elif before.role in _BEFORE_VERB or not self._has_verb:
            after = self._word(at + 1)
            # An order does not begin with an inflected verb, so in "Rose likes him" it is a noun.
            inflected = self._words[at] not in lemmas.get("verb", ())
            finite = after.endswith(("s", "ed")) and "verb" in words.lemmas(after)
            named = self._opening and inflected and (finite or self._words[at].endswith("s"))
            subject = named or (after in words.AUXILIARIES and before.role not in NOMINAL)
            order = "noun" if subject or before.role is Role.PREPOSITION else "verb"
        else:
            order = "adj noun adv"
        kinds = [*order.split(), "verb", "noun", "adj", "adv"]
        return next((kind for kind in kinds if kind in lemmas), "")
