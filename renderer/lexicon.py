"""The signs of one language by gloss: from any number of packs, and beneath them, notated."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from renderer.epenthesis import Cut, fluent_cut, paper_cut
from renderer.glosses import exact_key, loose_key, spellings, without_place_label
from renderer.haste import Pace
from renderer.packs.pack import Pack
from renderer.preferences import USUAL, Join, Preferences
from renderer.recording import Imported, Recording
from renderer.synthesis import Synthesiser
from renderer.tempo import Positions, positions
from renderer.verdicts import Subject, Verdicts
from translator.utterance import Sign

_REMEMBERED_GLOSSES = 8192
_REMEMBERED_JOINS = 32_768
# Takes whose looks are this far apart are of different set-ups, which is as bad as the worst cut.
_ANOTHER_SET_UP = 8.0
# For a notated sign, which joins any other equally well and is not compiled until it is shown.
_USUAL_DISTANCE = 0.5

log = logging.getLogger(__name__)


class Lexicon:
    """Shared by all rooms and safe to use from any thread. Earlier packs come first."""

    def __init__(
        self,
        packs: Sequence[Pack] = (),
        preferences: Preferences | None = None,
        synthesiser: Synthesiser | None = None,
        verdicts: Verdicts | None = None,
    ) -> None:
        self.packs, self.synthesiser = list(packs), synthesiser
        self.verdicts = verdicts or Verdicts()
        self.preferences = preferences or USUAL
        self.recordings = [
            Imported(
                take, track, self.preferences.hand, take.names + take.aliases, take.source, pack
            )
            for pack in packs
            for take, track in zip(pack.manifest.takes, pack.tracks, strict=True)
        ]
        takes = list(enumerate(recording.take for recording in self.recordings))
        names = [(name, number) for number, take in takes for name in take.names]
        aliases = [(name, number) for number, take in takes for name in take.aliases]
        self._indexes: list[tuple[Callable[[str], str], dict[str, list[int]]]] = [
            (key, self._index((key(name), number) for name, number in entries))
            for key in (exact_key, loose_key)
            for entries in (names, aliases)
        ]
        places = (
            (loose_key(place), number)
            for name, number in names + aliases
            if (place := without_place_label(name))
        )
        self._indexes.append((loose_key, self._index(places)))
        # The translator's search asks the same questions over and over.
        self._takes = lru_cache(_REMEMBERED_GLOSSES)(self._look_up)
        self._imported_cut = lru_cache(_REMEMBERED_JOINS)(self._cut)
        self._imported_frames = lru_cache(_REMEMBERED_GLOSSES)(self._frames_of)
        self.rest_for = lru_cache(_REMEMBERED_GLOSSES)(self._rest_for)

    @property
    def credits(self) -> list[str]:
        """A line for each pack that names its makers, licence or source."""
        return credits_of(self.packs)

    def judged(self, verdicts: Verdicts) -> "Lexicon":
        return Lexicon(self.packs, self.preferences, self.synthesiser, verdicts)

    def of_poses(self) -> "Lexicon":
        """Without the filmed takes, which would hide a pose of the same sign. Flagged ones stay,
        unshown, so that nothing takes their place."""
        if all(recording.is_pose for recording in self.recordings):
            return self
        packs = []
        for pack in self.packs:
            kept = [
                number
                for number, take in enumerate(pack.manifest.takes)
                if take.source == "pose" or self.verdicts.hides(take)
            ]
            takes = tuple(pack.manifest.takes[number] for number in kept)
            manifest = pack.manifest.model_copy(update={"takes": takes})
            packs.append(Pack(pack.folder, manifest, [pack.tracks[number] for number in kept]))
        return Lexicon(packs, self.preferences, self.synthesiser, self.verdicts)

    def takes(self, gloss: str, label: str = "") -> Sequence[int]:
        """What may show `gloss` as its label reads it: places in `recordings`, or else ~number
        of a notated sign.

        Nothing takes the place of a flagged sign: what lies beneath may have been copied from it.
        """
        return self._takes(gloss, label)

    def subjects(self, take: int) -> Sequence[Subject]:
        """What a verdict on that take is about. A number may be made of several notated signs."""
        if take < 0 and self.synthesiser:
            return self.synthesiser.entries_of(~take)
        return [self.recordings[take].take]

    def join_distance(self, first: int, second: int) -> float:
        """How badly one take runs into the next at their best cut: 0 is seamless, 1 the worst."""
        if min(first, second) < 0:
            return _USUAL_DISTANCE
        return self._imported_cut(self.recordings[first], self.recordings[second]).distance

    def offered(self, sign: Sign) -> list[Recording]:
        """The best way to show a sign: recorded, notated or spelled. Empty if it must be written.

        Of several takes, it is the translator's if it chose one. A deleted pack offers none.
        """
        found = self.takes(sign.gloss, sign.label)
        takes = [take for take in found if take >= 0 and self._is_at_hand(take, sign.gloss)]
        if takes or not self.synthesiser:
            chosen = [take for take in takes if take == sign.take] or takes
            return [self.recordings[take] for take in chosen]
        number = self._notated(sign.gloss, sign.label) if found else None
        made = None if number is None else self.synthesiser.sign(number, sign.persons)
        if not (made and self._may_show(made.entries)):
            text = sign.label or sign.gloss
            made = self.synthesiser.spelled(text) if self._can_spell(text) else None
        return [made] if made else []

    def source_of(self, gloss: str, label: str = "") -> str:
        """How a gloss would be shown, as `ShownSign` puts it. Nothing is compiled to find out."""
        for take in self.takes(gloss, label):
            return self.recordings[take].source if take >= 0 else "notation"
        return "spelled" if self._can_spell(label or gloss) else "written"

    def cut(self, before: Recording, after: Recording) -> Cut:
        # Remembering a synthesised sign's joins would keep its frames alive.
        are_imported = isinstance(before, Imported) and isinstance(after, Imported)
        return (self._imported_cut if are_imported else self._cut)(before, after)

    def frames_of(self, recording: Recording, first: int, last: int, pace: Pace) -> Positions:
        is_imported = isinstance(recording, Imported)
        return (self._imported_frames if is_imported else self._frames_of)(
            recording, first, last, pace
        )

    def _may_show(self, subjects: Sequence[Subject]) -> bool:
        return not any(map(self.verdicts.hides, subjects))

    def _can_spell(self, text: str) -> bool:
        letters = self.synthesiser.letters(text) if self.synthesiser else ()
        return bool(letters) and self._may_show(letters)

    def _is_at_hand(self, take: int, gloss: str) -> bool:
        path = self.recordings[take].path
        if not (is_there := path.is_file()):
            log.warning("%s: the clip of %s is gone", path, gloss)
        return is_there

    def _cut(self, before: Recording, after: Recording) -> Cut:
        if not (before.curves and after.curves):
            return Cut(before.rest_to_rest[1], after.rest_to_rest[0], 1.0)
        if self.preferences.join is not Join.FLUENT:
            return paper_cut(before.curves[1], after.curves[0], self.preferences.join)
        cut = fluent_cut(before.curves[1], after.curves[0])
        set_up = min(before.unlikeness(after) / _ANOTHER_SET_UP, 1.0)
        return Cut(cut.leave, cut.enter, (cut.distance + set_up) / 2)

    def _frames_of(self, recording: Recording, first: int, last: int, pace: Pace) -> Positions:
        tempo = pace.spelling_tempo if recording.source == "spelled" else pace.tempo
        return positions(recording.track["change"], first, last, tempo, pace.trims)

    def _rest_for(self, recording: Imported) -> tuple[Recording, int] | None:
        """For a take that starts or ends with a hand up: a rest of its own, or of its set-up."""
        fellows = (other for other in self.recordings if other.pack is recording.pack)
        for other in sorted(fellows, key=recording.unlikeness):
            if recording.unlikeness(other) > _ANOTHER_SET_UP:
                break
            for frame in other.rest_to_rest if other.take.phases else ():
                if not other.is_raised(frame):
                    return other, frame
        return None

    def _look_up(self, gloss: str, label: str) -> tuple[int, ...]:
        found = self._unjudged(gloss, label)
        return tuple(take for take in found if self._may_show(self.subjects(take)))

    def _unjudged(self, gloss: str, label: str) -> tuple[int, ...]:
        if found := self._recorded(spellings(gloss, label), gloss):
            return found
        number = self._notated(gloss, label)
        if number is None or not self.synthesiser:
            return ()
        # Other aliases may be other signs in a pack, but "three" is always 3.
        return self._recorded(self.synthesiser.number_words(number), gloss) or (~number,)

    def _recorded(self, names: Sequence[str], gloss: str) -> tuple[int, ...]:
        for name in names if self.recordings else ():
            if name == "i" != gloss and self._recorded(["J"], "J"):
                continue  # among an alphabet, that clip is the letter and not the pronoun
            for key, index in self._indexes:
                if found := index.get(key(name)):
                    return self._preferred(found)
        return ()

    def _notated(self, gloss: str, label: str) -> int | None:
        # SOMETHING/ONE is neither half's own sign, unless the label says which was meant.
        names = spellings(gloss, "" if " / " in label else label)
        return self.synthesiser.find(*names) if self.synthesiser else None

    def _preferred(self, takes: list[int]) -> tuple[int, ...]:
        """Those of the viewers' region or of none, if there are any; then the best ranked."""

        def merit(number: int) -> tuple[bool, int]:
            take = self.recordings[number].take
            return take.region not in {"", self.preferences.region}, take.rank

        best = min(map(merit, takes))
        return tuple(number for number in takes if merit(number) == best)

    def _index(self, entries: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
        """The takes under each key, from the first pack that has any."""
        index: dict[str, list[int]] = {}
        for key, number in sorted(set(entries)):
            found = index.setdefault(key, [])
            if not found or self.recordings[found[0]].pack is self.recordings[number].pack:
                found.append(number)
        return index


def credits_of(packs: Iterable[Pack]) -> list[str]:
    manifests = (pack.manifest for pack in packs)
    lines = (" · ".join(filter(None, (m.credit, m.licence, m.source))) for m in manifests)
    return list(dict.fromkeys(filter(None, lines)))
