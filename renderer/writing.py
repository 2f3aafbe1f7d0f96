"""How long written words are shown in haste, and what the hands do meanwhile."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from renderer.canvas import frames_in
from renderer.cards import Page, listed
from renderer.choosing import offered
from renderer.haste import Pace
from renderer.lexicon import Lexicon
from renderer.phrasing import markers_over, pause_after
from renderer.recording import Recording
from renderer.shots import BRIEFEST_TURN, Shot
from translator.utterance import Utterance

# Words in a row are noticed once, and read a little more slowly than the fastest subtitles.
_SECONDS_TO_NOTICE, _SECONDS_PER_CHARACTER, _SECONDS_PER_LETTER = 0.3, 1 / 7, 1 / 17
_BRIEFEST_CARD = frames_in(0.8)


def written_in_a_row(
    utterance: Utterance, first: int, lexicon: Lexicon, pace: Pace
) -> Iterator[str]:
    """From `first` on. A pause or a marker's edge ends the row, so that it is seen."""
    signs, markers = utterance.signs, markers_over(utterance, first, first)
    yield signs[first].label or signs[first].gloss
    for position, (before, sign) in enumerate(pairwise(signs[first:]), first + 1):
        is_parted = pause_after(before, sign, False, pace) or offered(sign, lexicon, pace)
        spans = (markers_over(utterance, start, position) for start in (first, position))
        if is_parted or any(kinds != markers for kinds in spans):
            return
        yield sign.label or sign.gloss


def shared_card(words: Iterable[str], is_beside: bool) -> list[Shot]:
    """A shot for each of the first words, as many as one card holds. Empty if the first is long."""
    page, taken = None, list[str]()
    for word in words:
        if not (fuller := listed([*taken, word], is_beside)):
            break
        page = fuller
        taken.append(word)
    if page is None:
        return []
    each = max(-(-_frames_to_read(page) // len(taken)), BRIEFEST_TURN)
    return [Shot(each, page=page, continues=number > 0) for number in range(len(taken))]


def _frames_to_read(page: Page) -> int:
    reading = page.seconds_at(_SECONDS_PER_CHARACTER, _SECONDS_PER_LETTER)
    return max(frames_in(_SECONDS_TO_NOTICE + reading), _BRIEFEST_CARD)


def aloft(recording: Recording, is_falling: bool) -> int | None:
    """The frame half way down its fall or up its rise, if it has one that reaches a rest."""
    if not recording.curves:
        return None
    curve = recording.curves[is_falling]
    frame, rest = curve.frames[max(curve.aloft - 1, 0)], curve.frames[-1]
    return None if frame == rest or recording.is_raised(rest) else frame


def over_a_fall(card: Shot, fall: Shot) -> Shot:
    """The hands go down while the card is read."""
    return replace(fall, length=max(card.length, fall.length), page=card.page, continues=True)


def over_a_rise(card: Shot, rise: Shot, bridge: int) -> list[Shot]:
    """The hands come up while the card is read."""
    length = max(card.length - bridge - rise.length, len(card.frames), 1)
    return [replace(card, length=length), replace(rise, page=card.page)]
