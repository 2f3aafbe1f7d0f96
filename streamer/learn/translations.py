"""A text's translations as a room would sign them, described for the page."""

import hashlib
import json
from dataclasses import asdict, dataclass

from renderer.lexicon import Lexicon
from renderer.recording import Recording
from streamer.learn import limits
from streamer.stages import Stages
from translator.tracing import Traced
from translator.utterance import Sign, Utterance


@dataclass(frozen=True, slots=True)
class Translation:
    utterance: Utterance
    key: str  # changes with anything that the page shows of it
    description: dict[str, object]


def translations(text: str, stages: Stages) -> list[Translation]:
    """The room's own comes first. A search for several is wider, and may prefer another."""
    found: dict[tuple[str, ...], Traced] = {}
    for top in (1, limits.TRANSLATIONS):
        for each in stages.translator.trace(text, stages.lexicon, top):
            found.setdefault(tuple(each.utterance.glosses), each)
    best = list(found.values())[: limits.TRANSLATIONS]
    return [_described(each, stages.lexicon) for each in best if each.utterance.signs]


def is_reviewed(take: int, lexicon: Lexicon) -> bool:
    """Whether it is a notated sign, of which a signer has reviewed every part."""
    if take >= 0 or not lexicon.synthesiser:
        return False
    return all(entry.is_reviewed for entry in lexicon.synthesiser.entries_of(~take))


def _described(traced: Traced, lexicon: Lexicon) -> Translation:
    utterance = traced.utterance
    description: dict[str, object] = {
        "words": list(map(asdict, traced.words)),
        "signs": [_sign(sign, lexicon) for sign in utterance.signs],
        "markers": list(map(asdict, utterance.markers)),
    }
    key = hashlib.sha256(json.dumps(description).encode()).hexdigest()[:16]
    return Translation(utterance, key, {"key": key} | description)


def _sign(sign: Sign, lexicon: Lexicon) -> dict[str, object]:
    # As the planner asks: a notated verb that would move the wrong way is not shown.
    shown = next(iter(lexicon.offered(sign)), None)
    return {
        "gloss": sign.gloss,
        "label": sign.label or sign.gloss,
        "source": shown.source if shown else "written",
        "reviewed": bool(shown and _is_shown_reviewed(sign, shown, lexicon)),
    }


def _is_shown_reviewed(sign: Sign, shown: Recording, lexicon: Lexicon) -> bool:
    """A verb that is done to the signer may be shown by another entry than its own."""
    if shown.source != "notation" or not lexicon.synthesiser:
        return False
    entry = lexicon.synthesiser.vocabulary.find(shown.names[0])
    takes = lexicon.takes(sign.gloss, sign.label)
    return bool(entry and entry.is_reviewed) and all(is_reviewed(take, lexicon) for take in takes)
