"""The translator that is trained on the built-in pairs, the publishers' and the studio's."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from streamer.errors import StreamerError
from streamer.output import lasting_progress, remark
from streamer.publishers.terms import CORPUS, DICTIONARY, LANGUAGE
from streamer.storage import staged
from streamer.studio.corrections import training_pairs
from streamer.studio.records import read_records
from streamer.translators import MODEL_FILE
from translator import training
from translator.built_in import built_in_model, built_in_pairs
from translator.counts import ALL, NO_ROW, UNSIGNED
from translator.learning.conventions import is_doubtful
from translator.model import Model
from translator.model_file import dump_model
from translator.pairs import Pair, prepare
from translator.tokens import DENIABLE, NOMINAL

VERSION = 1
MAX_PAIRS = 50_000
_RECORD = "fetched.json"
_CONTENT = NOMINAL | DENIABLE

Origin = tuple[str, int]  # the digest of a model's pairs, and their number


def check_ours(folder: Path) -> None:
    if (folder / MODEL_FILE).exists() and not _installed(folder):
        raise StreamerError(
            f"{folder / MODEL_FILE}: not as `handcast signs fetch` made it; "
            "move it away, or pass --no-translator"
        )


def retrain(published: Sequence[Pair], folder: Path, is_partial: bool) -> bool:
    """Whether there was reason to. Some of the pairs never displace a model of more."""
    check_ours(folder)
    taught = training_pairs(read_records(LANGUAGE), LANGUAGE)
    pairs = list(dict.fromkeys([*built_in_pairs(LANGUAGE), *published[:MAX_PAIRS], *taught]))
    origin = _digest(json.dumps(pairs).encode()), len(pairs)
    installed = _installed(folder)
    if any(old == origin or (is_partial and old[1] > len(pairs)) for old in installed.values()):
        return False
    remark(f"training the translator on {len(pairs):,} pairs")
    stored = dump_model(train_guarded(pairs)).encode()
    # The record goes first and names both models, so that it is true wherever the work stops.
    record = {
        "version": VERSION,
        "models": installed | {_digest(stored): origin},
        "terms": {publisher.credit: publisher.terms for publisher in (DICTIONARY, CORPUS)},
    }
    for name, content in (_RECORD, json.dumps(record, indent=1).encode()), (MODEL_FILE, stored):
        with staged(folder / name) as draft:
            draft.write_bytes(content)
    return True


def train_guarded(pairs: Sequence[Pair]) -> Model:
    """It will meet any text, so it takes the signers' order but not their liberties."""
    progress = lasting_progress()
    # With few of the signers' pairs the corpus is still word for word, like the built-in one.
    is_free = training.count(pairs, LANGUAGE, progress, cautious=False)[0].free
    model = training.train(pairs, LANGUAGE, progress, cautious=not is_free)
    return _guarded(model, pairs) if is_free else model


def _guarded(model: Model, pairs: Sequence[Pair]) -> Model:
    """In a story, signers may leave out 用 or sign 給 for 交. In a notice, that misleads."""
    usual = built_in_model(LANGUAGE).counts.phrases
    tokens = (token for tagged, _ in prepare(pairs, LANGUAGE).tagged for token in tagged)
    content = {token.key for token in tokens if token.role in _CONTENT and not token.optional}
    phrases = {}
    for words, row in model.counts.phrases.items():
        known = usual.get(words, NO_ROW)
        phrases[words] = {
            signs: count
            for signs, count in row.items()
            if signs in known or not is_doubtful(words, signs, row)
        }
        if words in content and 2 * known.get(UNSIGNED, 0) <= known.get(ALL, 0):
            phrases[words].pop(UNSIGNED, None)
    # The reward for a sign made up for the words left out; now it would only invite additions.
    weights = model.weights._replace(sign=0.0)
    counts = replace(model.counts, phrases=phrases)
    return replace(model, counts=counts, weights=weights, insertions=[])


def _installed(folder: Path) -> dict[str, Origin]:
    """The model's digest and origin, if it is one of ours."""
    try:
        record = json.loads((folder / _RECORD).read_bytes())
        if record["version"] > VERSION:
            raise StreamerError(f"{folder}: made by a newer Handcast; upgrade to train it again")
        digest = _digest((folder / MODEL_FILE).read_bytes())
        pairs, count = record["models"][digest]
        return {digest: (str(pairs), int(count))}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
