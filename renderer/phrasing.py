"""Where a sentence pauses, and which markers span its signs."""

from renderer.canvas import frames_in
from renderer.haste import Pace
from renderer.recording import Recording, Synthesised
from renderer.symbols import MARKERS
from translator.utterance import Sign, Utterance

CLAUSE_PAUSE = frames_in(0.4)
BRIEF_PAUSE = frames_in(0.1)  # with the bridges on both sides, the hands rest for 0.3 s


def would_merge(take: Recording | None, following: Recording | None) -> bool:
    """Whether the two would read as one: a take and itself, or 20 and 3 as 23."""
    if isinstance(take, Synthesised) and isinstance(following, Synthesised):
        first, second = (next(iter(each.names), "") for each in (take, following))
        if first.isdigit() and second.isdigit() and len(first) > 1:
            return True
    return take is not None and take is following


def pause_after(sign: Sign, following: Sign | None, merges: bool, pace: Pace) -> int:
    """The frames of rest between two signs."""
    if following is None:
        return 0
    if sign.ends_clause:
        return BRIEF_PAUSE if pace.trims else CLAUSE_PAUSE
    # Cut together, a sign and its repetition would read as one sign with two movements.
    repeats = merges or sign.gloss.casefold() == following.gloss.casefold()
    return BRIEF_PAUSE if repeats else 0


def markers_over(utterance: Utterance, first: int, last: int) -> tuple[str, ...]:
    """The kinds of marker that span all the signs from `first` to `last`."""
    spanning = (m for m in utterance.markers if m.first <= first and last <= m.last)
    kinds = {"wh" if marker.wh else marker.kind for marker in spanning}
    return tuple(kind for kind in MARKERS if kind in kinds)
