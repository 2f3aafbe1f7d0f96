"""A language's notated signs, numbers and fingerspelling, as recordings that are made on demand."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import numpy as np

from renderer.glosses import loose_key
from renderer.notation.agreement import Persons, form_for
from renderer.notation.compiling import Compiled, compiled
from renderer.notation.entries import Entry
from renderer.notation.joining import possible_between
from renderer.notation.numbers import Numbers
from renderer.notation.spelling import letters_of, spelled
from renderer.notation.vocabulary import Vocabulary
from renderer.notation.words import NotationError
from renderer.packs.pack import Footage
from renderer.packs.regions import region_name
from renderer.poses.rest import REST
from renderer.poses.rising import from_rest_to_rest
from renderer.preferences import USUAL, Hand, Preferences
from renderer.recording import Synthesised
from renderer.tempo import BRISK_CHANGE

_REMEMBERED = 256  # about 25 MB
_REGION_ENDINGS = {"north": "_N", "south": "_S"}

log = logging.getLogger(__name__)


class Synthesiser:
    """Signs are known by number: the entries in order, and after them the numbers from 0."""

    def __init__(
        self, vocabulary: Vocabulary, language: str, preferences: Preferences = USUAL
    ) -> None:
        self.vocabulary, self._hand = vocabulary, preferences.hand
        self._region = _REGION_ENDINGS.get(region_name(preferences.region))
        self._notice = "合成手語" if language == "zh" else "synthesised"
        self._numbers = Numbers(vocabulary.entries)
        self._places = {entry: place for place, entry in enumerate(vocabulary.entries)}
        self._loosely = {loose_key(key): entry for key, entry in vocabulary.named.items()}
        self._sign = lru_cache(_REMEMBERED)(self._compile)
        self.spelled = lru_cache(_REMEMBERED // 4)(self._spell)
        still = Compiled(REST[None], {}, (), ())
        self.resting = self._recording(still, (), "notation")

    def find(self, *spellings: str) -> int | None:
        """The first that has a sign, but the user's own before any built-in one."""
        entries = [entry for name in spellings if (entry := self._named(name))]
        if entries:
            return self._places[min(entries, key=lambda entry: entry not in self.vocabulary.own)]
        values = (self._numbers.value_of(name) for name in spellings)
        return next((len(self._places) + value for value in values if value is not None), None)

    def entries_of(self, number: int) -> list[Entry]:
        if number < len(self._places):
            return [self.vocabulary.entries[number]]
        return list(map(self._local, self._numbers.entries_for(number - len(self._places))))

    def number_words(self, number: int) -> tuple[str, ...]:
        """All the names of a sign, if it is a number's."""
        entry, *more = self.entries_of(number)
        return entry.names if entry.names[0].isdigit() and not more else ()

    def sign(self, number: int, persons: Persons | None = None) -> Synthesised | None:
        """None if it would move the wrong way or, with a warning, if no body could make it."""
        entries = self.entries_of(number)
        if persons and persons[1] == 1 != persons[0]:
            if own := self.vocabulary.find(f"{entries[0].names[0]} (to me)"):
                return self._sign((own,), form_for(own.agrees, (1, persons[0])))
            if entries[0].agrees == "object":
                return None
        return self._sign(tuple(entries), form_for(entries[0].agrees, persons))

    def letters(self, text: str) -> tuple[Entry, ...]:
        """Empty if it cannot be spelled."""
        return tuple(chain.from_iterable(letters_of(text, self.vocabulary)))

    def _named(self, name: str) -> Entry | None:
        entry = self.vocabulary.find(name)
        # Without its spaces, one English word may be another: A PART, GREEN HOUSE.
        if entry is None and not name.isascii():
            entry = self._loosely.get(loose_key(name))
        return self._local(entry) if entry else self._regional(name)

    def _local(self, entry: Entry) -> Entry:
        return self._regional(entry.names[0]) or entry

    def _regional(self, name: str) -> Entry | None:
        return self.vocabulary.find(name + self._region) if self._region else None

    def _compile(self, entries: Sequence[Entry], persons: Persons | None) -> Synthesised | None:
        try:
            sign = compiled(*entries, persons=persons)
        except NotationError as error:
            log.warning("%s", error)
            return None
        made = replace(self._recording(sign, entries[0].names, "notation"), entries=tuple(entries))
        return replace(made, hand=Hand.RIGHT) if any(e.keeps_side for e in entries) else made

    def _spell(self, text: str) -> Synthesised | None:
        words = letters_of(text, self.vocabulary)
        try:
            return self._recording(spelled(words), (), "spelled") if words else None
        except NotationError as error:
            log.warning("%s", error)
            return None

    def _recording(self, sign: Compiled, names: tuple[str, ...], source: str) -> Synthesised:
        landmarks, track, phases = from_rest_to_rest(sign.bare, possible_between)
        # It has a sentence's pace already, and is not hurried like a dictionary's demonstration.
        track["change"] = BRISK_CHANGE
        margins = phases.stroke_first, phases.rest - phases.stroke_last
        face = {name: np.pad(weights, margins) for name, weights in sign.face.items()}
        take = Footage(source="pose", frames=len(landmarks), phases=phases)
        return Synthesised(take, track, self._hand, names, source, landmarks, face, self._notice)
