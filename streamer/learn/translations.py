"""A text's translations as a room would sign them, described for the page."""

import hashlib
import json
from dataclasses import asdict, dataclass

from renderer.lexicon import Lexicon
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
    return all(map(lexicon.verdicts.approves, lexicon.synthesiser.entries_of(~take)))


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
    source, reviewed = _provenance(sign, lexicon)
    label = sign.label or sign.gloss
    return {"gloss": sign.gloss, "label": label, "source": source, "reviewed": reviewed}


def _provenance(sign: Sign, lexicon: Lexicon) -> tuple[str, bool]:
    """Compiling a sign takes longer than translating a sentence, so it is done only in doubt:
    a clip may be gone, a user's notation impossible, and a verb may move the wrong way.
    """
    takes, synthesiser = lexicon.takes(sign.gloss, sign.label), lexicon.synthesiser
    reviewed = bool(takes) and is_reviewed(takes[0], lexicon)
    is_recorded = any(take >= 0 for take in takes)
    if synthesiser and not (is_recorded or sign.persons or synthesiser.vocabulary.own):
        return lexicon.source_of(sign.gloss, sign.label), reviewed
    if not (offered := lexicon.offered(sign)):
        return "written", False
    if not (synthesiser and offered[0].source == "notation"):
        return offered[0].source, False
    entry = synthesiser.vocabulary.find(offered[0].names[0])  # "help me" may have its own
    return "notation", reviewed and bool(entry and lexicon.verdicts.approves(entry))
