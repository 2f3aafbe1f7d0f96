"""The stroke of each gloss in a track of the arms, from all the ways of dividing it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from renderer.canvas import FPS, frames_in
from renderer.errors import RendererError
from renderer.packs.pack import MIN_SECONDS
from renderer.poses.series import resampled
from renderer.space import Arms
from renderer.splitting.evidence import Evidence, Scores

MIN_SPAN_SECONDS = MIN_SECONDS  # so that a stroke makes a take even without margins
_SHORTEST = frames_in(MIN_SPAN_SECONDS)

Spans = tuple[tuple[float, float], ...]  # the start and end of each stroke, in seconds


def find_strokes(arms: Arms, rate: float, glosses: Sequence[str]) -> Spans:
    """Strokes in order, with transitions between them, in a track of `rate` frames a second.

    Each boundary is the median of its probability over all divisions, which has the least expected
    error. Medians keep the order and the least length that every division has.
    Raises RendererError if there are too few frames.
    """
    arms = resampled(arms, rate)
    check_room(len(arms), len(glosses))
    evidence = Evidence(arms, len(glosses), _SHORTEST)
    forwards = accumulate(_stretches(evidence, glosses), _extended, initial=evidence.before)
    reverse = (scores.T for scores in _stretches(evidence, glosses[::-1]))
    backwards = accumulate(reverse, _extended, initial=evidence.after)
    chances = softmax(np.add(list(forwards), list(backwards)[::-1]), axis=1)
    return _spans((chances.cumsum(axis=1) < 0.5).sum(axis=1))


def equal_strokes(frames: int, signs: int) -> Spans:
    check_room(frames, signs)
    return _spans((np.arange(signs + 1) * frames // signs).repeat(2)[1:-1])


def check_room(frames: int, signs: int) -> None:
    if not signs:
        raise RendererError("a sentence needs at least one gloss")
    if frames < signs * _SHORTEST:
        raise RendererError(
            f"the recording lasts {frames / FPS:.2f} s, too short for {signs} "
            f"sign{'s' * (signs > 1)}; a sign takes at least {MIN_SPAN_SECONDS} s"
        )


def _stretches(evidence: Evidence, glosses: Iterable[str]) -> Iterator[Scores]:
    for position, gloss in enumerate(glosses):
        if position:
            yield evidence.transition
        yield evidence.stroke(gloss)


def _extended(reached: Scores, stretch: Scores) -> Scores:
    """The score of all ways to each edge, after one more stretch."""
    return np.asarray(np.logaddexp.reduce(reached[:, None] + stretch))


def _spans(edges: ArrayLike) -> Spans:
    return tuple((start / FPS, end / FPS) for start, end in np.reshape(edges, (-1, 2)).tolist())
