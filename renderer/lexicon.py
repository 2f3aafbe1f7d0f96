"""The signs of one language, from any number of packs, by gloss."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from renderer.epenthesis import Curve, Cut, best_cut, transition_curves
from renderer.glosses import exact_key, loose_key, spellings, without_place_label
from renderer.preferences import Join
from renderer.packs.pack import Pack, Take, Wrists

_REMEMBERED_GLOSSES = 8192
_REMEMBERED_JOINS = 32_768


@dataclass(frozen=True)
class Recording:
    """A take, and the pack in which it lies."""

    pack: Pack
    take: Take
    wrists: Wrists

    @property
    def path(self) -> Path:
        return self.pack.folder / self.take.clip

    @property
    def rest_to_rest(self) -> tuple[int, int]:
        """The first and last frame worth showing: all of them if the clip was not tracked."""
        phases = self.take.phases
        return (phases.rise, phases.rest) if phases else (0, self.take.frames - 1)

    @cached_property
    def curves(self) -> tuple[Curve, Curve] | None:
        return transition_curves(self.wrists, self.take.phases) if self.take.phases else None


class Lexicon:
    """Shared by all rooms and safe to use from any thread. Earlier packs come first."""

    def __init__(self, packs: Sequence[Pack] = ()) -> None:
        self.packs = list(packs)
        self.recordings = [
            Recording(pack, take, wrists)
            for pack in packs
            for take, wrists in zip(pack.manifest.takes, pack.wrists, strict=True)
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
        self._distance = lru_cache(_REMEMBERED_JOINS)(lambda a, b: self.cut(a, b).distance)

    @property
    def credits(self) -> list[str]:
        """A line for each pack that names its makers, licence or source."""
        manifests = (pack.manifest for pack in self.packs)
        lines = (" · ".join(filter(None, (m.credit, m.licence, m.source))) for m in manifests)
        return list(dict.fromkeys(filter(None, lines)))

    def takes(self, gloss: str, label: str = "") -> Sequence[int]:
        """The recordings that may show `gloss` as its label reads it, by place in `recordings`."""
        return self._takes(gloss, label)

    def join_distance(self, first: int, second: int) -> float:
        """D at the best cut from one take into the next: 0 is seamless, 1 the worst."""
        return self._distance(first, second)

    def cut(self, first: int, second: int, join: Join = Join.BOTH) -> Cut:
        before, after = self.recordings[first], self.recordings[second]
        if before.curves and after.curves:
            return best_cut(before.curves[1], after.curves[0], join)
        return Cut(before.rest_to_rest[1], after.rest_to_rest[0], 1.0)

    def _look_up(self, gloss: str, label: str) -> tuple[int, ...]:
        if self.recordings:
            for spelling in spellings(gloss, label):
                if spelling == "i" != gloss and self.takes("J"):
                    continue  # among an alphabet, that clip is the letter and not the pronoun
                for key, index in self._indexes:
                    if found := index.get(key(spelling)):
                        return tuple(found)
        return ()

    def _index(self, entries: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
        """The takes under each key, from the first pack that has any."""
        index: dict[str, list[int]] = {}
        for key, number in sorted(set(entries)):
            found = index.setdefault(key, [])
            if not found or self.recordings[found[0]].pack is self.recordings[number].pack:
                found.append(number)
        return index
