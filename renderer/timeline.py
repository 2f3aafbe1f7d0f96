"""What a sentence shows at each frame, worked out without decoding or drawing anything.

Planning is causal: a sign is laid out once the next is known, and nothing later changes it.
"""

import logging
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from renderer.bridging import CONTEXT_FRAMES, transition_frames
from renderer.canvas import FPS, frames_in
from renderer.cards import MARKER_COLOURS, Page, paginate
from renderer.lexicon import Lexicon
from renderer.preferences import Join
from renderer.recording import Recording
from renderer.space import Arms
from renderer.tempo import Positions, positions
from translator.utterance import Sign, Utterance

DISSOLVE_FRAMES = 3
_CLAUSE_PAUSE_SECONDS = 0.4
_REPEAT_PAUSE_SECONDS = 0.1
# A change of signer or light is spread out until it is no brisker than a moving hand.
_UNLIKENESS_PER_FRAME = 1.6
_LONGEST_BRIDGE_SECONDS = 0.5

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ShownSign:
    gloss: str  # as it was asked for, whatever the clip is filed under
    label: str  # what viewers read: plain words, or else the gloss
    source: str  # "video", "pose" or "written"
    start: float  # seconds
    end: float


@dataclass(frozen=True, slots=True, eq=False)
class Shot:
    """A bridge from the shot before, then `frames` of a clip, the last held to fill `length`.

    A bridge is added between two shots, never laid over one, so no frame of a stroke is blurred.
    """

    length: int  # frames after the bridge
    recording: Recording | None = None  # None keeps the signer as last seen
    frames: Positions = field(default_factory=lambda: np.empty(0))
    page: Page | None = None
    markers: tuple[str, ...] = ()
    bridge: int = DISSOLVE_FRAMES
    glides: bool = False  # the hands travel through the bridge; otherwise it is a dissolve

    def arms(self, which: slice = slice(None)) -> Arms:
        assert self.recording
        return self.recording.arms[np.rint(self.frames[which]).astype(int)]


OPENING, CLOSING = slice(CONTEXT_FRAMES), slice(-CONTEXT_FRAMES, None)


@dataclass(frozen=True, slots=True)
class Step:
    """A sign with its shots, and with any pause before or after it."""

    sign: ShownSign | None
    shots: list[Shot]


@dataclass(frozen=True, slots=True)
class Timeline:
    shots: tuple[Shot, ...]
    sentences: tuple[tuple[ShownSign, ...], ...]  # a sign for each gloss

    @property
    def signs(self) -> list[ShownSign]:
        return [sign for sentence in self.sentences for sign in sentence]

    @property
    def frames(self) -> int:
        return sum(shot.bridge + shot.length for shot in self.shots)


def plan_all(utterances: Iterable[Utterance], lexicon: Lexicon) -> Timeline:
    """Lay out sentence after sentence, with a pause between them."""
    planner = Planner(lexicon)
    shots: list[Shot] = []
    sentences = []
    for utterance in utterances:
        steps = list(planner.sentence(utterance, bool(shots and utterance.signs)))
        shots += (shot for step in steps for shot in step.shots)
        sentences.append(tuple(step.sign for step in steps if step.sign))
    return Timeline(tuple(shots), tuple(sentences))


class Planner:
    """Lays out sentences one after another, each from rest to rest."""

    def __init__(self, lexicon: Lexicon, first_frame: int = 0) -> None:
        self._lexicon, self._preferences = lexicon, lexicon.preferences
        self._clock = first_frame
        self._last: Shot | None = None
        self._filmed: Shot | None = None  # the last shot that had a recording

    def sentence(self, utterance: Utterance, after_pause: bool = False) -> Iterator[Step]:
        signs, lexicon = utterance.signs, self._lexicon
        if after_pause:
            yield Step(None, self._add([Shot(frames_in(_CLAUSE_PAUSE_SECONDS))], ()))
        take, enter = self._first_take(signs), None
        for position, sign in enumerate(signs):
            following = signs[position + 1] if position + 1 < len(signs) else None
            next_take = following and self._take_after(take, following)
            repeats = following is not None and (
                sign.gloss.casefold() == following.gloss.casefold() or take == next_take is not None
            )
            # Cut together, a sign and its repetition would read as one sign with two movements.
            runs_on = not (take is None or next_take is None or sign.ends_clause or repeats)
            label, after = sign.label or sign.gloss, []
            if take is None:
                source, own = "written", self._written(label, next_take)
                enter = None
            else:
                recording = lexicon.recordings[take]
                first, last = recording.rest_to_rest
                first = first if enter is None else enter
                enter = None
                if runs_on and next_take is not None:
                    cut = lexicon.cut(take, next_take)
                    last, enter = cut.leave, cut.enter
                elif recording.is_raised(last) and (rest := lexicon.rest_for(recording)):
                    after.append(_still(*rest))
                frames = positions(recording.track["change"], first, last, self._preferences.tempo)
                source, own = recording.take.source, [Shot(len(frames), recording, frames)]
            markers = _markers(utterance, position, position)
            if following is None:
                # The last picture stays on screen until the next sentence, so it has no writing.
                after += [Shot(1)] if markers or take is None else []
            elif sign.ends_clause or repeats:
                seconds = _CLAUSE_PAUSE_SECONDS if sign.ends_clause else _REPEAT_PAUSE_SECONDS
                after.append(Shot(frames_in(seconds)))
            start = self._clock / FPS
            shots = self._add(own, markers)
            shown = ShownSign(sign.gloss, label, source, start, self._clock / FPS)
            yield Step(shown, shots + self._add(after, _markers(utterance, position, position + 1)))
            take = next_take

    def _written(self, label: str, next_take: int | None) -> list[Shot]:
        shots = [Shot(page.frames, page=page) for page in paginate(label)]
        if self._filmed is None and next_take is not None:
            # An opening word is written before the signer who is about to appear.
            coming = self._lexicon.recordings[next_take]
            still = _still(coming, coming.rest_to_rest[0])
            shots[0] = replace(shots[0], recording=coming, frames=still.frames)
        return shots

    def _add(self, shots: list[Shot], markers: tuple[str, ...]) -> list[Shot]:
        added = []
        for shot in shots:
            bridge, glides = self._bridge_into(shot)
            self._last = replace(shot, markers=markers, bridge=bridge, glides=glides)
            self._filmed = self._last if shot.recording else self._filmed
            self._clock += bridge + shot.length
            added.append(self._last)
        return added

    def _bridge_into(self, shot: Shot) -> tuple[int, bool]:
        last, filmed, join = self._last, self._filmed, self._preferences.join
        if last is None or filmed is None or not (filmed.recording and shot.recording):
            return DISSOLVE_FRAMES, False
        if join is not Join.FLUENT:
            is_butted = join is Join.DIRECT and last is filmed and not last.page
            return 0 if is_butted else DISSOLVE_FRAMES, False
        fading = filmed.recording.unlikeness(shot.recording) / _UNLIKENESS_PER_FRAME
        frames = max(DISSOLVE_FRAMES, min(round(fading), frames_in(_LONGEST_BRIDGE_SECONDS)))
        before, after = filmed.arms(CLOSING)[-1], shot.arms(OPENING)[0]
        if last.page or np.isnan(before + after).any():
            return frames, False
        # Viewers like brisk signs with unhurried transitions, so these gain less from a tempo.
        return max(
            frames, transition_frames(before, after, math.sqrt(self._preferences.tempo))
        ), True

    def _first_take(self, signs: Sequence[Sign]) -> int | None:
        """The take that best follows the last sentence's, and leads into the next sign."""
        offered = [self._offered(sign) for sign in signs[:2]]
        if not offered or not offered[0]:
            return None
        if len(offered) == 1 or not offered[1]:
            return offered[0][0]
        return min(product(*offered), key=lambda pair: self._lexicon.join_distance(*pair))[0]

    def _take_after(self, before: int | None, sign: Sign) -> int | None:
        offered = self._offered(sign)
        if before is None or not offered:
            return next(iter(offered), None)
        return min(offered, key=lambda take: self._lexicon.join_distance(before, take))

    def _offered(self, sign: Sign) -> list[int]:
        """The translator's take if it chose one. A pack that is deleted in use offers none."""
        takes = []
        for take in self._lexicon.takes(sign.gloss, sign.label):
            path = self._lexicon.recordings[take].path
            if path.is_file():
                takes.append(take)
            else:
                log.warning("%s: the clip of %s is gone", path, sign.gloss)
        return [sign.take] if sign.take is not None and sign.take in takes else takes


def _still(recording: Recording, frame: int) -> Shot:
    return Shot(1, recording, np.array([float(frame)]))


def _markers(utterance: Utterance, first: int, last: int) -> tuple[str, ...]:
    """The kinds of marker that span all the signs from `first` to `last`."""
    kinds = {m.kind for m in utterance.markers if m.first <= first and last <= m.last}
    return tuple(kind for kind in MARKER_COLOURS if kind in kinds)
