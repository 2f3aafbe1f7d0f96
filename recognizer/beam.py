"""Beam search through Whisper's decoder, steered by a guide."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from recognizer.models.token_tree import TokenTree
from recognizer.models.whisper import Floats

State = TypeVar("State", bound=Hashable)
END = -1  # where a prediction holds the end of the transcript
_SAME_PLACE = 2  # frames
_LIKELIEST = 16  # tokens tried after each path, besides those that the guide proposes
_REDRAFTED_PATHS, _REDRAFTED_TOKENS = 2, 8  # eight tokens take about as long as one more step


class Guide(Protocol[State]):
    """Says which transcripts are allowed, and what they cost beyond Whisper's own opinion.

    Paths that reach equal states in the same step are one path from then on.
    """

    @property
    def start(self) -> State: ...

    def propose(self, state: State) -> Iterable[int]:
        """Tokens to try even if Whisper finds them unlikely."""

    def step(self, state: State, token: int) -> tuple[State, float] | None: ...

    def finish(self, state: State) -> float | None:
        """The cost of ending here, if a transcript may."""


@dataclass(frozen=True, slots=True)
class Path(Generic[State]):
    score: float  # log probability, less the guide's costs
    tokens: tuple[int, ...]
    node: int
    state: State


class Bounds(NamedTuple):
    width: int  # paths kept a step
    beam: float  # how far below the best one they may be
    longest: int  # tokens
    floor: float = -np.inf  # no path may score less


def search(
    tree: TokenTree, guide: Guide[State], bounds: Bounds, draft: Sequence[int] = ()
) -> tuple[list[Path[State]], Path[State]]:
    """The finished paths, best first, and the best unfinished one of the last step.

    A `draft` of the transcript changes nothing but the number of steps that the decoder takes.
    """
    tree.follow(draft[: tree.room - 1])
    live = [Path(0.0, (), tree.root, guide.start)]
    finished: list[Path[State]] = []
    floor, furthest = bounds.floor, live[0]
    for _ in range(min(bounds.longest, tree.room - 1) + 1):
        furthest = live[0]
        for path in live:
            if (cost := guide.finish(path.state)) is not None:
                score = path.score + tree.predict(path.node).item(END) - cost
                finished.append(Path(score, path.tokens, path.node, path.state))
                floor = max(floor, score - bounds.beam)
        live = _extend(tree, guide, live, bounds, floor)
        if not live:
            break
        waiting = [path.tokens for path in live if not tree.has_run(path.node)]
        for tokens in waiting if len(waiting) <= _REDRAFTED_PATHS else ():
            tree.follow(_redrafted(tokens, draft)[: tree.room - 1])
    kept = (path for path in finished if path.score >= floor)
    return sorted(kept, key=lambda path: -path.score), furthest


def _redrafted(tokens: tuple[int, ...], draft: Sequence[int]) -> tuple[int, ...]:
    """A transcript that strayed from the draft and has met it again will likely keep to it."""
    places = (place for place, token in enumerate(draft, 1) if token == tokens[-1])
    met = min(places, key=lambda place: abs(place - len(tokens)), default=len(draft))
    return (*tokens, *draft[met : met + _REDRAFTED_TOKENS])


def _extend(
    tree: TokenTree, guide: Guide[State], live: list[Path[State]], bounds: Bounds, floor: float
) -> list[Path[State]]:
    best: dict[State, tuple[float, Path[State], int]] = {}
    totals: dict[State, float] = {}
    for path in live:
        odds = tree.predict(path.node)[:END]
        tried = {
            *_likeliest(odds, _LIKELIEST),
            *_likeliest(odds, _LIKELIEST, guide.propose(path.state)),
        }
        for token in sorted(tried):
            if odds.item(token) == -np.inf or not (taken := guide.step(path.state, token)):
                continue
            state, score = taken[0], path.score + odds.item(token) - taken[1]
            totals[state] = float(np.logaddexp(totals.get(state, -np.inf), score))
            if state not in best or score > best[state][0]:
                best[state] = score, path, token
    ranked = sorted(totals, key=lambda state: -totals[state])[: bounds.width]
    extended = []
    for state in ranked:
        if totals[state] >= max(floor, totals[ranked[0]] - bounds.beam):
            _, path, token = best[state]
            node = tree.child(path.node, token)
            extended.append(Path(totals[state], (*path.tokens, token), node, state))
    return extended


def _likeliest(odds: Floats, count: int, among: Iterable[int] | None = None) -> list[int]:
    tokens = np.flatnonzero(odds > odds.max() - 12) if among is None else np.fromiter(among, int)
    return list(tokens[np.argsort(-odds[tokens], kind="stable")[:count]].tolist())


class Unguided:
    """Any transcript that does not go round in a loop.

    People repeat words too, so a repeat is refused only if it is heard in the same place again.
    """

    start: tuple[int, ...] = ()

    def __init__(self, tree: TokenTree, reward: float = 0.0, may_be_empty: bool = False) -> None:
        """A `reward` for each token offsets a beam's liking for short transcripts."""
        self._tree, self._reward, self._may_be_empty = tree, reward, may_be_empty

    def propose(self, state: tuple[int, ...]) -> Iterable[int]:
        return ()

    def step(self, state: tuple[int, ...], token: int) -> tuple[tuple[int, ...], float] | None:
        tokens = (*state, token)
        for earlier in range(1, len(state)) if token in state else ():
            if tokens[earlier - 1 : earlier + 1] == tokens[-2:]:
                nodes = self._tree.follow(state)
                twins = zip(nodes[earlier - 1 : earlier + 1], nodes[-2:], strict=True)
                focus = self._tree.focus
                if all(abs(focus(one) - focus(other)) <= _SAME_PLACE for one, other in twins):
                    return None
        return tokens, -self._reward

    def finish(self, state: tuple[int, ...]) -> float | None:
        return 0.0 if state or self._may_be_empty else None


def most_tokens(seconds: float) -> int:
    """More than anybody says in that time. A rare Chinese character takes three."""
    return 8 + round(seconds * 14)
