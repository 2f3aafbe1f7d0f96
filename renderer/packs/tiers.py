"""Which tiers of an ELAN file hold glosses, and the signs that they mark."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from renderer.errors import RendererError
from renderer.glosses import exact_key
from renderer.packs.elan import Annotation, Tier

if TYPE_CHECKING:
    from renderer.packs.pack import Part

MARGIN_MS = 600
_GLOSSES = re.compile(
    r"glos|lexem|\bsigns?\b|gebärde|手[語语]|[詞词][彙匯汇]|[轉转][寫写]|[左右]手"
)
_SENTENCES = re.compile(r"transl|sentence|utterance|clause|bersetz|tradu|翻[譯译]|[譯译]文|句")
_OTHER_THAN_SIGNS = re.compile(
    r"mouth|mund|comment|\bnotes?\b|non ?manual|口[型形]|表情|[備备][註注]"
)
_HAND = re.compile(
    r"\b(r|l|rh|lh|dh|ndh|right|left|(non ?)?(dom(inant)?|dh)|strong|weak|hand)\b|[左右]手?"
)
_A_SENTENCE = re.compile(r"\S+ \S+ \S|\S \S+[.?!]$|[。，！]|[\u3400-\u9fff]{8}")
_MOST_AT_ONCE = 32  # signs that are looked at, of those that begin during another
_LONGEST_SIGN_MS = 6000


def annotated(path: Path, tiers: Sequence[Tier]) -> list[Tier]:
    if not (filled := [tier for tier in tiers if any(each.text for each in tier.annotations)]):
        raise RendererError(f"{path}: it has no annotations")
    return filled


def listed(tiers: Sequence[Tier]) -> str:
    return ", ".join(f'"{tier.name}"' for tier in tiers)


def gloss_tiers(path: Path, tiers: Sequence[Tier], wanted: Sequence[str]) -> list[Tier]:
    """The tiers that are asked for or, if none is, the one or two that plainly hold glosses."""
    filled = annotated(path, tiers)
    listing = listed(filled)
    if wanted:
        keys = set(map(exact_key, wanted))
        chosen = [tier for tier in filled if exact_key(tier.name) in keys]
        if not chosen:
            raise RendererError(f'{path}: no annotated tier "{wanted[0]}"; it has {listing}')
        for tier in filter(holds_sentences, chosen):
            raise RendererError(f'{path}: the tier "{tier.name}" holds sentences, not signs')
        return chosen
    possible = [tier for tier in filled if not holds_sentences(tier) and not is_side_note(tier)]
    if not possible:
        raise RendererError(f"{path}: no tier has one sign an annotation; it has {listing}")
    chosen = [tier for tier in possible if is_named_for_glosses(tier)]
    chosen = chosen or [tier for tier in possible if not _without_hand(tier)]
    if not chosen and len(possible) == len(filled):
        chosen = possible
    signers = {tier.participant for tier in chosen} - {""}
    if len(set(map(_without_hand, chosen))) != 1 or len(signers) > 1:
        raise RendererError(f"{path}: choose the tier of glosses with --tier among {listing}")
    return chosen


def signs_of(tiers: Sequence[Tier]) -> tuple[list[Annotation], list[tuple[Annotation, str]]]:
    """The signs in order of time, one for both hands; and what gives no sign, with the cause."""
    marked = [(each, tier.name) for tier in tiers for each in tier.annotations if each.text]
    left_out = [(each, "it has no time of its own") for each, _ in marked if not each.is_timed]
    timed = sorted((pair for pair in marked if pair[0].is_timed), key=lambda pair: pair[0].start)
    starts = [each.start for each, _ in timed]
    signs: list[Annotation] = []
    latest: dict[str, tuple[int, set[str]]] = {}  # by gloss: its last sign, and that one's tiers
    for each, tier in timed:
        gloss = exact_key(each.text)
        during = range(bisect_left(starts, each.start), bisect_left(starts, each.end))
        if any(_is_held_through(each, timed[other][0]) for other in during[:_MOST_AT_ONCE]):
            left_out.append((each, "it is held while the other hand makes another sign"))
            continue
        number, hands = latest.get(gloss, (0, {tier}))
        if tier not in hands and each.start < signs[number].end:
            signs[number] = replace(signs[number], end=max(each.end, signs[number].end))
            hands.add(tier)
        else:
            latest[gloss] = len(signs), {tier}
            signs.append(each)
    return signs, left_out


def parts_of(
    signs: Sequence[Annotation], tiers: Sequence[Tier], origin: int
) -> list["Part | None"]:
    """Each sign with the margins that no annotation reaches into; None if before the recording."""
    from renderer.packs.pack import Part  # which loads the video libraries

    spans = [(each.start, each.end) for tier in tiers for each in tier.annotations]
    starts, ends = sorted(spans), sorted(spans, key=lambda span: span[1])
    latest_end = [*accumulate((end for _, end in starts), max, initial=-origin)]
    earliest_start = [*accumulate((start for start, _ in reversed(ends)), min)][::-1]

    def part(sign: Annotation) -> Part | None:
        before = bisect_left(starts, sign.start, key=lambda span: span[0])
        after = bisect_right(ends, sign.end, key=lambda span: span[1])
        start = max(sign.start - MARGIN_MS, min(latest_end[before], sign.start))
        end = sign.end + MARGIN_MS
        if after < len(ends):
            end = min(end, max(earliest_start[after], sign.end))
        start_s, first, last, end_s = (
            (time + origin) / 1000 for time in (start, sign.start, sign.end, end)
        )
        return Part(start=start_s, end=end_s, stroke=(first, last)) if first >= 0 else None

    return [part(sign) for sign in signs]


def with_other_hand(chosen: Sequence[Tier], tiers: Sequence[Tier]) -> list[Tier]:
    """A sign of the hand that was not chosen is no margin either."""
    stems = {(tier.participant, _without_hand(tier)) for tier in chosen}
    return [tier for tier in tiers if (tier.participant, _without_hand(tier)) in stems]


def _is_held_through(held: Annotation, other: Annotation) -> bool:
    is_within = other.end <= held.end and 2 * (other.end - other.start) < held.end - held.start
    return is_within and exact_key(other.text) != exact_key(held.text)


def is_named_for_glosses(tier: Tier) -> bool:
    return bool(_GLOSSES.search(_words(tier)))


def is_side_note(tier: Tier) -> bool:
    """Mouthings, facial expressions or comments."""
    return bool(_OTHER_THAN_SIGNS.search(_words(tier)))


def holds_sentences(tier: Tier) -> bool:
    filled = [each for each in tier.annotations if each.text]
    sentences = sum(
        bool(_A_SENTENCE.search(each.text[:200]))
        or (each.is_timed and each.end - each.start > _LONGEST_SIGN_MS)
        for each in filled
    )
    return bool(_SENTENCES.search(_words(tier))) or 2 * sentences > len(filled)


def _without_hand(tier: Tier) -> str:
    return "".join(_HAND.sub("", _words(tier)).split())


def _words(tier: Tier) -> str:
    """`GlossR_S1` is "gloss r s1"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[\W_]+", " ", tier.name)
    return exact_key(spaced)
