"""What a sentence shows at each frame, worked out without decoding or drawing anything."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from renderer.canvas import FPS, frames_in
from renderer.cards import MARKER_COLOURS, Page, paginate
from renderer.preferences import Join
from renderer.lexicon import Lexicon, Recording
from translator.utterance import Sign, Utterance

# Added between two shots, never laid over one, so that no frame of a stroke is blurred.
DISSOLVE_FRAMES = 3
_CLAUSE_PAUSE_SECONDS = 0.4
_REPEAT_PAUSE_SECONDS = 0.1

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ShownSign:
    gloss: str  # as it was asked for, whatever the clip is filed under
    label: str  # what viewers read: plain words, or else the gloss
    source: str  # "video" or "written"
    start: float  # seconds
    end: float


@dataclass(frozen=True, slots=True)
class Shot:
    """A dissolve from the shot before, then `frames` of a clip, the last held to fill `length`."""

    length: int  # frames after the dissolve
    recording: Recording | None = None  # None keeps the signer as last seen
    frames: range = range(0)
    page: Page | None = None
    markers: tuple[str, ...] = ()
    dissolve: int = DISSOLVE_FRAMES


@dataclass(frozen=True, slots=True)
class Timeline:
    shots: tuple[Shot, ...]
    signs: tuple[ShownSign, ...]  # one for each gloss

    @property
    def frames(self) -> int:
        return _length(self.shots)


def plan(
    utterance: Utterance,
    lexicon: Lexicon,
    join: Join = Join.BOTH,
    first_frame: int = 0,
    after_pause: bool = False,
) -> Timeline:
    """Lay out a sentence from rest to rest. Times count from `first_frame`."""
    signs = utterance.signs
    takes = _choose_takes(signs, lexicon)
    spans = _spans(signs, takes, lexicon, join)
    shots = [Shot(frames_in(_CLAUSE_PAUSE_SECONDS))] if after_pause else []
    shown = []
    clock = first_frame + _length(shots)
    for position, (sign, take) in enumerate(zip(signs, takes, strict=True)):
        label = sign.label or sign.gloss
        if take is not None:
            own = [Shot(len(spans[position]), lexicon.recordings[take], spans[position])]
        else:
            own = [Shot(page.frames, page=page) for page in paginate(label)]
            if position == 0 and spans:
                # Opening words are written before the signer who is about to appear.
                coming = min(spans)
                recording = lexicon.recordings[takes[coming] or 0]
                own[0] = replace(own[0], recording=recording, frames=spans[coming][:1])
        markers = _markers(utterance, position, position)
        own = [replace(shot, markers=markers) for shot in own]
        if join is Join.DIRECT and take is not None and position - 1 in spans:
            own[0] = replace(own[0], dissolve=0)
        end = clock + _length(own)
        source = "written" if take is None else "video"
        shown.append(ShownSign(sign.gloss, label, source, clock / FPS, end / FPS))
        between: list[Shot] = []
        if take is not None and not _runs_on(signs, takes, position):
            between += _return_to_rest(lexicon.recordings[take])
        between += _pause(signs, takes, position, bool(markers))
        lasting = _markers(utterance, position, position + 1)
        own += [replace(shot, markers=lasting) for shot in between]
        clock += _length(own)
        shots += own
    return Timeline(tuple(shots), tuple(shown))


def plan_all(utterances: Sequence[Utterance], lexicon: Lexicon, join: Join) -> Timeline:
    """Lay out sentence after sentence, with a pause between them."""
    shots: list[Shot] = []
    signs: list[ShownSign] = []
    clock = 0
    for utterance in utterances:
        sentence = plan(utterance, lexicon, join, clock, bool(shots and utterance.signs))
        shots += sentence.shots
        signs += sentence.signs
        clock += sentence.frames
    return Timeline(tuple(shots), tuple(signs))


def _markers(utterance: Utterance, first: int, last: int) -> tuple[str, ...]:
    """The kinds of marker that span all the signs from `first` to `last`."""
    kinds = {m.kind for m in utterance.markers if m.first <= first and last <= m.last}
    return tuple(kind for kind in MARKER_COLOURS if kind in kinds)


def _length(shots: Sequence[Shot]) -> int:
    return sum(shot.dissolve + shot.length for shot in shots)


def _choose_takes(signs: Sequence[Sign], lexicon: Lexicon) -> list[int | None]:
    """The translator's takes and, where it chose none, those of least D in all (Viterbi)."""
    steps: list[dict[int | None, tuple[float, int | None]]] = [{None: (0.0, None)}]
    for sign in signs:
        offered: Sequence[int | None] = _playable(sign, lexicon) or [None]
        step = {}
        for take in [sign.take] if sign.take is not None and sign.take in offered else offered:
            costs = {
                last: cost
                + (0 if last is None or take is None else lexicon.join_distance(last, take))
                for last, (cost, _) in steps[-1].items()
            }
            best = min(costs, key=costs.__getitem__)
            step[take] = (costs[best], best)
        steps.append(step)
    take = min(steps[-1], key=lambda take: steps[-1][take][0])
    chosen = []
    for step in reversed(steps[1:]):
        chosen.append(take)
        take = step[take][1]
    return chosen[::-1]


def _playable(sign: Sign, lexicon: Lexicon) -> list[int]:
    """A pack may be deleted or unplugged while it is in use. Its words are then written."""
    takes = []
    for take in lexicon.takes(sign.gloss, sign.label):
        path = lexicon.recordings[take].path
        if path.is_file():
            takes.append(take)
        else:
            log.warning("%s: the clip of %s is gone", path, sign.gloss)
    return takes


def _spans(
    signs: Sequence[Sign], takes: Sequence[int | None], lexicon: Lexicon, join: Join
) -> dict[int, range]:
    """The frames to play of each clip, by position in the sentence."""
    bounds = {
        position: list(lexicon.recordings[take].rest_to_rest)
        for position, take in enumerate(takes)
        if take is not None
    }
    for position, (first, second) in enumerate(pairwise(takes)):
        if first is not None and second is not None and _runs_on(signs, takes, position):
            cut = lexicon.cut(first, second, join)
            bounds[position][1], bounds[position + 1][0] = cut.leave, cut.enter
    return {position: range(first, last + 1) for position, (first, last) in bounds.items()}


def _runs_on(signs: Sequence[Sign], takes: Sequence[int | None], position: int) -> bool:
    """Whether the sign at `position` is cut straight into a next clip, with no rest between."""
    if position == len(signs) - 1 or takes[position + 1] is None or signs[position].ends_clause:
        return False
    # Cut together, a sign and its repetition would read as one sign with two movements.
    return not _repeats(signs, takes, position)


def _return_to_rest(recording: Recording) -> Iterator[Shot]:
    """A clip that stops before the hands are down borrows the rest from which it began."""
    phases = recording.take.phases
    if phases and phases.rest == recording.take.frames - 1:
        yield Shot(1, recording, range(phases.rise, phases.rise + 1))


def _repeats(signs: Sequence[Sign], takes: Sequence[int | None], position: int) -> bool:
    """Whether the next sign is the same as the one at `position`."""
    same_take = takes[position] is not None and takes[position] == takes[position + 1]
    return same_take or signs[position].gloss.casefold() == signs[position + 1].gloss.casefold()


def _pause(
    signs: Sequence[Sign], takes: Sequence[int | None], position: int, marked: bool
) -> Iterator[Shot]:
    """The rest that follows the sign at `position`, if any."""
    if position == len(signs) - 1:
        # The last picture stays on screen until the next sentence, so it carries no writing.
        if marked or takes[position] is None:
            yield Shot(1)
    elif signs[position].ends_clause:
        yield Shot(frames_in(_CLAUSE_PAUSE_SECONDS))
    elif _repeats(signs, takes, position):
        yield Shot(frames_in(_REPEAT_PAUSE_SECONDS))
