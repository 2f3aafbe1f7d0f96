"""What a sentence shows at each frame, worked out without decoding or drawing anything.

Planning is causal: a sign is laid out once the next is known, and nothing later changes it.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from renderer.bridging import transition_frames
from renderer.canvas import FPS, frames_in
from renderer.cards import beside, footnote, paginate
from renderer.choosing import first_take, take_after
from renderer.epenthesis import Cut
from renderer.haste import Haste, Pace
from renderer.lexicon import Lexicon
from renderer.phrasing import BRIEF_PAUSE, CLAUSE_PAUSE, markers_over, pause_after, would_merge
from renderer.preferences import Join
from renderer.recording import Imported, Recording, Synthesised
from renderer.shots import BRIEFEST_TURN, CLOSING, OPENING, Shot, ShownSign, Timeline
from renderer.tempo import stretched
from renderer.writing import aloft, over_a_fall, over_a_rise, shared_card, written_in_a_row
from translator.utterance import Utterance

_DISSOLVE_FRAMES = 3
# A change of signer or light is spread out until it is no brisker than a moving hand.
_UNLIKENESS_PER_FRAME = 1.6
_LONGEST_FADE_SECONDS = 0.5

Step = tuple[ShownSign | None, list[Shot]]  # a sign and what follows it, or only a pause
Urging = Callable[[], Haste]


def unhurried() -> Haste:
    return Haste.NONE


def plan(utterances: Iterable[Utterance], lexicon: Lexicon) -> Timeline:
    """Lay out sentence after sentence, with a pause between them."""
    planner = Planner(lexicon)
    shots: list[Shot] = []
    sentences = []
    for utterance in utterances:
        steps = list(planner.sentence(utterance, bool(shots and utterance.signs)))
        shots += (shot for _, own in steps for shot in own)
        sentences.append(tuple(sign for sign, _ in steps if sign))
    return Timeline(tuple(shots), tuple(sentences))


class Planner:
    """Lays out sentences one after another, each from rest to rest."""

    def __init__(self, lexicon: Lexicon, first_frame: int = 0) -> None:
        self._lexicon, self._preferences = lexicon, lexicon.preferences
        self._clock = first_frame
        self._last: Shot | None = None
        self._filmed: Shot | None = None  # the last shot that had a recording
        self._pace = Pace.of(self._preferences.tempo)
        self._fall: Shot | None = None  # the end of a sign, left for the card that follows it
        self._shared: list[Shot] = []  # for the next words, which are on the card already

    def sentence(
        self, utterance: Utterance, after_pause: bool = False, haste: Urging = unhurried
    ) -> Iterator[Step]:
        """`haste` is asked before each sign. It may grow within a sentence, but must not shrink."""
        self._pace = Pace.of(self._preferences.tempo, haste())
        if after_pause:
            yield None, self._add([self._pause_between_sentences()], ())
        signs, lexicon = utterance.signs, self._lexicon
        take, entry = first_take(signs, lexicon, self._pace), None
        for position, (sign, following) in enumerate(zip_longest(signs, signs[1:])):
            self._pace = Pace.of(self._preferences.tempo, haste())
            next_take = take_after(take, following, lexicon, self._pace) if following else None
            pause = pause_after(sign, following, would_merge(take, next_take), self._pace)
            label, cut = sign.label or sign.gloss, None
            runs_on = following is not None and not pause
            after: list[Shot] = []
            if take is None:
                source, own = "written", self._written(utterance, position, next_take)
                if runs_on and next_take:
                    own, cut = self._rising(own, next_take)
            else:
                if runs_on:
                    cut = lexicon.cut(take, next_take) if next_take else self._falling(take)
                source, (own, after) = take.source, self._played(take, entry, cut)
                if source == "spelled":
                    own = [replace(shot, caption=footnote(label)) for shot in own]
            markers = markers_over(utterance, position, position)
            # The last picture stays on screen until the next sentence, so it has no writing.
            if pause or (following is None and (markers or take is None or _leaves_a_trace(take))):
                after.append(Shot(pause or 1))
            start = self._clock / FPS
            own = self._add(own, markers)
            shown = ShownSign(sign.gloss, label, source, start, self._clock / FPS)
            yield shown, own + self._add(after, markers_over(utterance, position, position + 1))
            take, entry = next_take, cut

    def _pause_between_sentences(self) -> Shot:
        if not (self._pace.trims and self._last):
            return Shot(CLAUSE_PAUSE)
        has_begun = not (self._last.recording or self._last.page or self._last.markers)
        return Shot(BRIEF_PAUSE, continues=has_begun)

    def _played(
        self, recording: Recording, entry: Cut | None, cut: Cut | None
    ) -> tuple[list[Shot], list[Shot]]:
        """The clip between its cuts, and the ways from and to rest if it lacks its own."""
        first, last = recording.rest_to_rest
        first, last = entry.enter if entry else first, cut.leave if cut else last
        shot = self._part(recording, first, last)
        if self._pace.trims:
            has_risen = bool(entry and self._last and self._last.page)
            least = BRIEFEST_TURN - (0 if has_risen else self._bridge_into(shot)[0])
            shot = replace(self._part(recording, first, last, least), continues=has_risen)
        # After a pause the signer is already on show at rest, and a bridge leads from there.
        is_on_show = self._filmed and self._last and not self._last.page
        before = [] if entry or is_on_show else self._rest_beside(recording, first)
        after = [] if cut else self._rest_beside(recording, last)
        return [*before, shot], after

    def _part(self, recording: Recording, first: int, last: int, least: int = 0) -> Shot:
        frames = stretched(self._lexicon.frames_of(recording, first, last, self._pace), least)
        if self._pace.trims and self._pace.tempo >= 1 and isinstance(recording, Synthesised):
            frames = np.rint(frames)  # a blend of two possible postures may be an impossible one
        return Shot(len(frames), recording, frames)

    def _falling(self, take: Recording) -> Cut | None:
        """In haste, a card comes up while the hands are still going down."""
        if not self._pace.trims or (leave := aloft(take, is_falling=True)) is None:
            return None
        self._fall = self._part(take, leave + 1, take.rest_to_rest[1])
        return Cut(leave, 0, 0.0)

    def _rising(self, cards: list[Shot], take: Recording) -> tuple[list[Shot], Cut | None]:
        """And they are on their way up again when it goes."""
        if not self._pace.trims or (enter := aloft(take, is_falling=False)) is None:
            return cards, None
        rise = self._part(take, take.rest_to_rest[0], enter - 1)
        bridge = _fade(self._filmed.recording if self._filmed else None, take)
        return [*cards[:-1], *over_a_rise(cards[-1], rise, bridge)], Cut(0, enter, 0.0)

    def _rest_beside(self, recording: Recording, frame: int) -> list[Shot]:
        if not (isinstance(recording, Imported) and recording.is_raised(frame)):
            return []
        rest = self._lexicon.rest_for(recording)
        return [_still(*rest)] if rest else []

    def _written(self, utterance: Utterance, position: int, coming: Recording | None) -> list[Shot]:
        opening = [] if self._filmed else self._opening(coming)
        is_beside = bool(self._filmed or opening)
        if self._pace.shares_cards and not self._shared:
            words = written_in_a_row(utterance, position, self._lexicon, self._pace)
            self._shared = shared_card(words, is_beside)
        if self._shared:
            shots = [self._shared.pop(0)]
        else:
            label = utterance.signs[position].label or utterance.signs[position].gloss
            pages = (is_beside and beside(label)) or paginate(label)
            shots = [Shot(page.frames, page=page) for page in pages]
        for still in opening:
            shots[0] = replace(still, length=shots[0].length, page=shots[0].page)
        if self._fall:
            shots[0], self._fall = over_a_fall(shots[0], self._fall), None
        return shots

    def _opening(self, coming: Recording | None) -> list[Shot]:
        """An opening word is written before the signer who is about to appear, if at rest."""
        synthesiser = self._lexicon.synthesiser
        if not coming and synthesiser and not self._lexicon.recordings:
            coming = synthesiser.resting
        if not coming:
            return []
        first = coming.rest_to_rest[0]
        if coming.is_raised(first):
            return self._rest_beside(coming, first)
        return [_still(coming, first)]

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
        """Its frames, and whether the hands glide through them."""
        last, filmed, join = self._last, self._filmed, self._preferences.join
        if shot.continues:
            return 0, False
        if last is None or filmed is None or not (filmed.recording and shot.recording):
            return _DISSOLVE_FRAMES, False
        if join is not Join.FLUENT:
            is_butted = join is Join.DIRECT and last is filmed and not last.page
            return 0 if is_butted else _DISSOLVE_FRAMES, False
        frames = _fade(filmed.recording, shot.recording)
        before, after = filmed.arms(CLOSING)[-1], shot.arms(OPENING)[0]
        if last.page or np.isnan(before + after).any():
            return frames, False
        # Viewers like brisk signs with unhurried transitions, so these gain less from a tempo.
        speed = math.sqrt(self._pace.tempo)
        return max(frames, transition_frames(before, after, speed)), True


def _fade(before: Recording | None, after: Recording) -> int:
    fading = round(before.unlikeness(after) / _UNLIKENESS_PER_FRAME) if before else 0
    return max(_DISSOLVE_FRAMES, min(fading, frames_in(_LONGEST_FADE_SECONDS)))


def _leaves_a_trace(take: Recording) -> bool:
    """Whether its last frame has a caption, or a face that has yet to relax."""
    return isinstance(take, Synthesised) and (take.source == "spelled" or bool(take.face))


def _still(recording: Recording, frame: int) -> Shot:
    return Shot(1, recording, np.array([float(frame)]))
