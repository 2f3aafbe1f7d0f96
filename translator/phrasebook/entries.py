"""One approved translation: its row checked, and its glosses as signs with their markers."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from translator.errors import TranslatorError
from translator.labels import label
from translator.languages.scanning import normalise
from translator.persons import Persons, directed_verbs, spells
from translator.phrasebook.wording import NAME, NUMBER, SLOT, Wording
from translator.question_kinds import is_wh_word, wh_clauses
from translator.tokens import Glosses, Role
from translator.utterance import Marker, Sign

VERSION = 1
PAUSE = "//"
MAX_SLOTS = 8
MARKER_KINDS = ("question", "negation", "topic", "condition")

_BRACES = re.compile(r"[{｛]([^{}｛｝]*)[}｝]|[{}｛｝]")
_OPENING = re.compile(r"[\[［]([^\W\d]+)[:：]")
_HAN = re.compile("[\u3400-\u9fff]")
_CLOSING = "]］"
_PUNCTUATION = ".,;:!?。，、；：！？…"


class PairRow(NamedTuple):
    place: str  # "file:line"
    text: str
    glosses: Glosses  # with PAUSE where the signer rests


class Entry:
    def __init__(self, row: PairRow, code: str) -> None:
        self.row = row
        self.wording = Wording(normalise(self._with_plain_slots(row.text)), code, has_slots=True)
        self.slots = [slot[0] for slot in SLOT.finditer(self.wording.text)]
        self.glosses: list[str] = []
        self.pauses: set[int] = set()  # each follows the gloss at this position
        self.markers: list[Marker] = []
        self._read_glosses()
        self._check()

    @property
    def loses_a_negation(self) -> bool:
        """Whether the text denies more often than its glosses do, by a sign or a stated marker."""
        language = self.wording.language
        said = sum(token.negative for clause in self.wording.tokens for token in clause)
        signed = sum(map(language.negations, self.glosses))
        if not language.tagged:  # so Han characters are not cut into words: 我毋去 is one token
            said = max(said, sum(map(language.negations, _HAN.findall(self.wording.text))))
            signed = max(signed, sum(map(language.negations, _HAN.findall("".join(self.glosses)))))
        return said > max(signed, sum(marker.kind == "negation" for marker in self.markers))

    def signs_alike(self, other: "Entry") -> bool:
        return self._signing() == other._signing()

    def signed(self, values: Sequence[Glosses]) -> tuple[list[Sign], list[Marker]]:
        """The approved signs, with the glosses in `values` for the slots in the text's order."""
        filling = {slot: " ".join(value) for slot, value in zip(self.slots, values, strict=True)}
        signs: list[Sign] = []
        starts, persons = [0], self._persons()
        for at, written in enumerate(self.glosses):
            filled = SLOT.sub(lambda slot: filling[slot[0]], written)
            for gloss in filled.replace("fs-fs-", "fs-").split():
                shown = label(gloss, self.wording.text)
                signs.append(Sign(gloss, label=shown, persons=persons.get(at)))
            if at in self.pauses:
                signs[-1] = replace(signs[-1], ends_clause=True)
            starts.append(len(signs))
        stated = {marker.kind for marker in self.markers}
        found = (m for m in (*self._questions(), *self._negations()) if m.kind not in stated)
        markers = self._with_kinds([*self.markers, *found])
        return signs, [
            replace(m, first=starts[m.first], last=starts[m.last + 1] - 1) for m in markers
        ]

    def _refusal(self, cause: str) -> TranslatorError:
        return TranslatorError(f"{self.row.place}: {cause}")

    def _with_plain_slots(self, text: str) -> str:
        def plain(braces: re.Match[str]) -> str:
            slot = "".join(unicodedata.normalize("NFKC", braces[0]).casefold().split())
            if not SLOT.fullmatch(slot):
                raise self._refusal(
                    f"unknown slot {braces[0]}; the slots are {NUMBER} and {NAME}, "
                    "or {number1}, {number2} and so on"
                )
            return slot

        return _BRACES.sub(plain, text)

    def _read_glosses(self) -> None:
        opened: list[tuple[str, int]] = []
        for written in self._with_plain_slots(" ".join(self.row.glosses)).split():
            while opening := _OPENING.match(written):
                if (kind := opening[1].casefold()) not in MARKER_KINDS:
                    known = ", ".join(MARKER_KINDS)
                    raise self._refusal(f"unknown marker {opening[1]}; the markers are {known}")
                opened.append((kind, len(self.glosses)))
                written = written[opening.end() :]
            gloss = written.rstrip(_CLOSING) if opened else written
            if gloss != PAUSE and gloss.strip(_PUNCTUATION):
                self.glosses.append(gloss)
            elif gloss and self.glosses:
                self.pauses.add(len(self.glosses) - 1)
            for _ in range(len(written) - len(gloss)):
                if not opened or opened[-1][1] == len(self.glosses):
                    raise self._refusal("a ] that closes no gloss")
                self.markers.append(Marker(*opened.pop(), len(self.glosses) - 1))
        if opened:
            raise self._refusal(f"[{opened[-1][0]}: is never closed by ]")
        self.pauses.add(len(self.glosses) - 1)

    def _check(self) -> None:
        if not self.wording.words or not self.glosses:
            raise self._refusal("only punctuation, where words and glosses are expected")
        signed = {slot[0] for slot in SLOT.finditer(" ".join(self.glosses))}
        for slot in sorted(signed.symmetric_difference(self.slots)):
            has, lacks = ("glosses", "text") if slot in signed else ("text", "glosses")
            raise self._refusal(f"{slot} is in the {has} but not in the {lacks}")
        if len(signed) < len(self.slots):
            raise self._refusal("a slot is twice in the text; write {number1} and {number2}")
        if len(signed) > MAX_SLOTS:
            raise self._refusal(f"more than the limit of {MAX_SLOTS} slots")
        for before, after in pairwise(self.wording.words if signed else ()):
            between = self.wording.text[before.end : after.start]
            if before.key == after.key and before.key in {NUMBER, NAME} and not between.strip():
                raise self._refusal("two slots side by side; put a word or a comma between them")

    def _signing(self) -> object:
        """What is signed, however the slots are numbered."""
        text = SLOT.sub(lambda slot: f"{{{self.slots.index(slot[0])}}}", " ".join(self.glosses))
        return text, self.pauses, self.markers

    def _questions(self) -> Iterator[Marker]:
        """Pauses tell which glosses ask, if they part them as the text is parted."""
        clauses = range(len(self.wording.clauses))
        ends = sorted(self.pauses)
        for asking in ([*map(self.wording.asks, clauses)], self.wording.questions(clauses)):
            if len(asking) == len(ends):
                spans = zip(pairwise([-1, *ends]), asking, strict=True)
                yield from (Marker("question", a + 1, b) for (a, b), asks in spans if asks)
                return
        if any(asking):
            yield Marker("question", 0, ends[-1])

    def _with_kinds(self, markers: list[Marker]) -> Iterator[Marker]:
        """The text tells which questions are wh; where it cannot, the glosses under them do."""
        wording = self.wording
        kinds = [wh for at, wh in enumerate(wh_clauses(wording.tokens)) if wording.asks(at)]
        questions = sorted((m for m in markers if m.kind == "question"), key=lambda m: m.first)
        for marker in markers:
            if marker.kind != "question":
                is_wh = False
            elif len(kinds) == len(questions):
                is_wh = kinds[questions.index(marker)]
            elif len(set(kinds)) == 1:
                is_wh = kinds[0]
            else:
                glosses = self.glosses[marker.first : marker.last + 1]
                is_wh = any(is_wh_word(wording.language.fold(gloss)) for gloss in glosses)
            yield replace(marker, wh=is_wh)

    def _persons(self) -> dict[int, Persons]:
        """By position, for a verb that is once in the text and once among the glosses."""
        tokens = [token for clause in self.wording.tokens for token in clause]
        found = {}
        for verb, persons in directed_verbs(self.wording.tokens):
            places = [at for at, gloss in enumerate(self.glosses) if spells(gloss, verb)]
            if len(places) == 1 and sum(spells(self.glosses[places[0]], t) for t in tokens) == 1:
                found[places[0]] = persons
        return found

    def _negations(self) -> Iterator[Marker]:
        """Only the negative signs themselves: a guess at their reach could deny the wrong word."""
        language = self.wording.language
        tokens = [token for clause in self.wording.tokens for token in clause]
        if any(token.asks for token in tokens) and not any(token.negative for token in tokens):
            return  # the 不 of 要 不 要
        places = [at for at, gloss in enumerate(self.glosses) if language.negations(gloss)]
        if not places:  # signed with the head alone, as "I don't understand" may be
            said = [t for t in tokens if t.role not in {Role.PARTICLE, Role.FUNCTION}]
            denied = {after.key for before, after in pairwise(said) if before.negative}
            denied |= {token.key[1:] for token in said if token.negative}  # 不想
            denied |= {"can" for token in said if token.key == "cannot"}
            places = [at for at, gloss in enumerate(self.glosses) if language.fold(gloss) in denied]
        yield from (Marker("negation", at, at) for at in places)
