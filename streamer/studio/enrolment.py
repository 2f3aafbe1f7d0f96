"""A studio's spoken takes, added to a voice or to a glossary."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from recognizer.audio import Audio, Resampler, read_blocks
from recognizer.errors import RecognizerError
from recognizer.spelling import differ_only_in_script, simplified, spelling
from recognizer.trimming import trimmed
from recognizer.voice import MAX_VOICE_SECONDS, RATE, Take, Voice
from streamer.studio.takes import MAX_TAKES, Enrolled, OnUnusable, Takes

if TYPE_CHECKING:
    from recognizer.glossary import Term


@lru_cache(MAX_TAKES)
def read_take(each: Enrolled) -> Take:
    # A grammar cannot have punctuation for a word.
    text = " ".join(filter(spelling, each.text.split())) or each.text
    resampler = Resampler(RATE)
    whole = np.concatenate([*map(resampler.feed, read_blocks(each.path)), resampler.flush()])
    return Take.record(text, "", [trimmed(Audio(whole, RATE))])


def as_voice(own: Sequence[Take], takes: Takes, on_unusable: OnUnusable) -> Voice:
    """A word that `own` has keeps its script there, or a grammar would match only one of them."""
    texts = {simplified(spelling(take.text)): take.text for take in own}
    room = MAX_VOICE_SECONDS * RATE - sum(take.stop - take.start for take in own)
    added = []
    for each, take in _readable(takes, on_unusable):
        if take.stop - take.start > room:
            on_unusable(each, f"a voice is limited to {MAX_VOICE_SECONDS // 60} minutes of speech")
            continue
        room -= take.stop - take.start
        known = texts.get(simplified(spelling(take.text)), take.text)
        is_same = differ_only_in_script(spelling(known), spelling(take.text))
        added.append(replace(take, text=known) if is_same else take)
    return Voice.of(own, added)


def as_terms(
    own: "Sequence[Term]", takes: Takes, on_unusable: OnUnusable, is_audible: Callable[[Take], bool]
) -> "list[Term]":
    """A term that `own` has keeps its spelling, and gains the recordings."""
    from recognizer.glossary import MAX_TERMS, Term  # a voice has no need of its models

    terms = {spelling(term.text): term for term in own}
    for each, take in _readable(takes, on_unusable):
        key = spelling(take.text)
        if key not in terms and len(terms) >= MAX_TERMS:
            on_unusable(each, f"a glossary is limited to {MAX_TERMS:,} terms")
        elif not is_audible(take):
            on_unusable(each, "the speech model makes out no sound in it; say it again, clearly")
        else:
            term = terms.get(key, Term(take.text))
            terms[key] = replace(term, takes=(*term.takes, take))
    return list(terms.values())


def _readable(takes: Takes, on_unusable: OnUnusable) -> Iterator[tuple[Enrolled, Take]]:
    for each in takes:
        try:
            take = read_take(each)
        except (RecognizerError, OSError) as error:
            on_unusable(each, str(error))
        else:
            yield each, take
