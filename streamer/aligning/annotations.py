"""An ELAN tier as sentences. Where each annotation is one gloss, the sentences are found first."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from statistics import median

from renderer.errors import RendererError
from renderer.glosses import exact_key
from renderer.packs.elan import Annotation, Tier, read_elan
from renderer.packs.tiers import (
    annotated,
    gloss_tiers,
    holds_sentences,
    is_named_for_glosses,
    is_side_note,
    listed,
    signs_of,
)
from streamer.aligning.texts import Sentence, Text
from streamer.aligning.tidying import plain
from streamer.errors import StreamerError

MAX_SENTENCE_SIGNS = 30
_BRIEFEST_SENTENCE_MS = 1500  # a tier whose typical annotation lasts longer holds no single signs
_OVERHANG_MS = 100
_FRAMED_SHARE = 0.95


@dataclass(frozen=True, slots=True)
class TierChoice:
    side: str  # "source" or "target"
    wanted: Sequence[str]
    pause_ms: float  # that ends a sentence which nothing else marks

    @property
    def option(self) -> str:
        return f"--{self.side}-tier"


def read_annotations(path: Path, choice: TierChoice) -> Text:
    tiers = read_elan(path).tiers
    chosen = _chosen(path, annotated(path, tiers), choice)
    names = tuple(plain(tier.name) for tier in chosen)
    notes = [] if choice.wanted else [f"the {choice.side} is {listed(chosen)}"]
    marked = _in_order([each for tier in chosen for each in tier.annotations])
    numbers = {each.name: number for number, each in enumerate(marked)}
    filled = [each for each in marked if plain(each.text)]
    if any(map(_has_sentences, chosen)):
        sentences = [Sentence((numbers[each.name],), (plain(each.text),)) for each in filled]
        return Text(path, "annotation", sentences, notes, names)
    if len(chosen) > 1 and all(each.is_timed for each in filled):
        filled, _ = signs_of(chosen)
    groups, by = _grouped(filled, _framing_tiers(chosen[0], tiers), choice.pause_ms)
    notes.append(f"{len(filled):,} annotations are taken as {len(groups):,} sentences, by {by}")
    # An annotation is one gloss, also if it is spelled as two words.
    space = "-" if choice.side == "target" else " "
    sentences = [
        Sentence(
            tuple(numbers[each.name] for each in group),
            tuple(plain(each.text).replace(" ", space) for each in group),
        )
        for group in groups
    ]
    return Text(path, "annotation", sentences, notes, names)


def _chosen(path: Path, filled: list[Tier], choice: TierChoice) -> list[Tier]:
    named: dict[str, Tier] = {}
    for name in choice.wanted:
        alike = [tier for tier in filled if exact_key(tier.name) == exact_key(name)]
        if not alike:
            raise StreamerError(f'{path}: no annotated tier "{name}"; it has {listed(filled)}')
        tier = max(alike, key=lambda tier: tier.name == name)
        named[tier.name] = tier
    if named or len(filled) == 1:
        return list(named.values()) or filled
    wants_glosses = choice.side == "target"
    if wants_glosses:
        with suppress(RendererError):
            return gloss_tiers(path, filled, ())
    likely = [
        tier
        for tier in filled
        if is_named_for_glosses(tier) == wants_glosses
        and (wants_glosses or _has_sentences(tier))
        and not is_side_note(tier)
    ]
    if len(likely) != 1:
        raise StreamerError(f"{path}: choose a tier with {choice.option} among {listed(filled)}")
    return likely


def _has_sentences(tier: Tier) -> bool:
    filled = [each for each in tier.annotations if each.text]
    lengths = [each.end - each.start if each.is_timed else 0 for each in filled] or [0]
    is_slashed = 2 * sum("/" in each.text or "／" in each.text for each in filled) > len(filled)
    return holds_sentences(tier) or is_slashed or median(lengths) > _BRIEFEST_SENTENCE_MS


def _in_order(annotations: Sequence[Annotation]) -> list[Annotation]:
    return sorted(annotations, key=attrgetter("start"))


def _framing_tiers(tier: Tier, tiers: Sequence[Tier]) -> Iterator[Tier]:
    """Those that may mark its sentences: its ancestors, then the same person's translations."""
    unvisited = {each.name: each for each in tiers}
    ancestor = tier
    while parent := unvisited.pop(ancestor.parent, None):
        yield (ancestor := parent)
    for other in unvisited.values():
        if other.participant in {tier.participant, ""} and not is_side_note(other):
            yield from [other] * _has_sentences(other)


def _grouped(
    signs: Sequence[Annotation], framing: Iterator[Tier], pause_ms: float
) -> tuple[list[list[Annotation]], str]:
    """The sentences, and what they were found by."""
    frames: list[object]
    for tier in framing:
        frames = list(_frames_of(signs, _in_order(tier.annotations)))
        is_coarser = 3 * len(set(frames) - {None}) <= 2 * len(signs)
        if is_coarser and frames.count(None) <= (1 - _FRAMED_SHARE) * len(signs):
            by = f'the tier "{tier.name}"'
            break
    else:
        # The pieces of one annotation all have its time.
        frames = [None if sign.is_timed else (sign.start, sign.end) for sign in signs]
        by = f"pauses of {pause_ms / 1000:g} s" if None in frames else "their parent annotations"
    groups: list[list[Annotation]] = []
    ended = 0
    for at, (sign, frame) in enumerate(zip(signs, frames, strict=True)):
        if not at or frame != frames[at - 1] or (frame is None and sign.start - ended >= pause_ms):
            groups.append([])
        groups[-1].append(sign)
        ended = max(ended, sign.end)
        if frame is None and len(groups[-1]) > MAX_SENTENCE_SIGNS:
            groups += _cut_at_longest_pause(groups.pop())
    return groups, by


def _frames_of(signs: Sequence[Annotation], frames: Sequence[Annotation]) -> Iterator[int | None]:
    """For each sign, the number of the annotation that it lies within."""
    starts = [frame.start for frame in frames]
    for sign in signs:
        at = bisect_right(starts, (sign.start + sign.end) / 2) - 1
        overhang = max(starts[at] - sign.start, sign.end - frames[at].end) if at >= 0 else None
        yield at if overhang is not None and overhang <= _OVERHANG_MS else None


def _cut_at_longest_pause(signs: list[Annotation]) -> list[list[Annotation]]:
    cut = max(range(len(signs) - 1, 1, -1), key=lambda at: signs[at].start - signs[at - 1].end)
    return [signs[:cut], signs[cut:]]
