"""A lesson's terms: ACDP spots them, and Whisper's decoder says whether they belong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from recognizer.errors import RecognizerError
from recognizer.first_pass import Templates
from recognizer.lanes import aligned
from recognizer.models.whisper import Floats, Whisper
from recognizer.pronunciation import Pronunciations
from recognizer.search import STEP
from recognizer.spotting import START_BITS, START_MASK, Spotter
from recognizer.typed_ear import FRAME_SECONDS, Symbols, TypedEar, hear_something
from recognizer.voice import RATE, Take
from recognizer.writing import traditional

MAX_TERMS = 1_000
_MAX_SIGHTINGS = 12  # an utterance

# A glossary is made anew for each take that it gains, and must not encode all the others again.
_transcribed = WeakKeyDictionary[TypedEar, dict[tuple[bytes, int, int], Symbols]]()


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    takes: tuple[Take, ...] = ()  # recordings, for a term that is not said as it is written


class Sighting(NamedTuple):
    term: str
    start: float  # seconds
    end: float


class Glossary:
    def __init__(
        self, terms: Sequence[Term], language: str, ear: TypedEar, whisper: Whisper
    ) -> None:
        if not 0 < len(terms) <= MAX_TERMS:
            raise RecognizerError(f"a glossary has from 1 to {MAX_TERMS:,} terms")
        if language == "zh":
            terms = [replace(term, text=traditional(term.text)) for term in terms]
        self.language = language
        self.ear, self.ways = ear, dict[str, list[Symbols]]()
        self.recorded = {term.text for term in terms if term.takes}
        typed = Pronunciations((term.text for term in terms), language)
        for term in terms:
            ways = list(typed.spell(term.text, ear))
            ways += filter(None, (_transcribe(take, ear, whisper) for take in term.takes))
            if not ways:
                raise RecognizerError(
                    f"the term {term.text!r} cannot be read aloud in {language!r}; "
                    "give a recording of it"
                )
            self.ways.setdefault(term.text, []).extend(ways)
        self._terms = list(self.ways)
        self._templates = Templates(ear, list(self.ways.values()))
        self.spot(hear_something(ear, whisper), 0.0)

    def spot(self, costs: Floats, offset: float) -> list[Sighting]:
        """The closest matches, best first. A term may come again at another time."""
        distances, edges = self.ear.condense(costs)
        edges, found = edges + offset, list[Sighting]()
        for _, term, start, end in sorted(self._matches(distances), reverse=True):
            sighting = Sighting(self._terms[term], edges.item(start), edges.item(end))
            if not any(_is_same(sighting, other) for other in found):
                found.append(sighting)
            if len(found) == _MAX_SIGHTINGS:
                break
        return found

    def _matches(self, distances: NDArray[np.uint8]) -> Iterator[tuple[float, int, int, int]]:
        layout = self._templates.layout
        spotter, ring = Spotter(layout, 1, STEP), aligned((STEP, layout.cells), np.uint8)
        for first in range(0, len(distances), STEP):
            stop = min(first + STEP, len(distances))
            self._templates.measure(distances, first, stop, ring)
            paths = spotter.advance(ring, first, stop)[:, 0]
            # Chance matches a short term easily, so a long one counts for more.
            margins = self.ear.settings.keyword_distance * layout.lengths - (paths >> START_BITS)
            for template in np.flatnonzero(margins.max(axis=0) > 0).tolist():
                frame = int(margins[:, template].argmax())
                evidence = margins.item(frame, template) / layout.lengths.item(template) ** 0.5
                start, unit = paths.item(frame, template) & START_MASK, layout.units.item(template)
                yield evidence, unit, start, first + frame + 1


def _is_same(one: Sighting, other: Sighting) -> bool:
    return one.term == other.term and one.start < other.end and other.start < one.end


def _transcribe(take: Take, ear: TypedEar, whisper: Whisper) -> Symbols:
    known = _transcribed.setdefault(ear, {})
    sound = sha256(take.pcm.tobytes()).digest(), take.start, take.stop
    if sound not in known:
        known[sound] = _listen_to(take, ear, whisper)
    return known[sound]


def _listen_to(take: Take, ear: TypedEar, whisper: Whisper) -> Symbols:
    samples = np.divide(take.pcm, 32_768, dtype=np.float32)
    first, stop = (round(sample / RATE / FRAME_SECONDS) for sample in (take.start, take.stop))
    return ear.transcribe(ear.listen(samples)(whisper.encode(samples))[first : stop + 2])
