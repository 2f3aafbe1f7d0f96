"""A publisher's sentence and its glosses, cleaned into a training pair."""

import re
from collections.abc import Iterable

from streamer.pairs import split_glosses
from streamer.publishers.download import field, one_line
from streamer.publishers.site import ReplyError
from translator.errors import TranslatorError
from translator.pairs import Pair, parse_pair

# But not within a note in brackets, or a number: 中心(處,場館), 1,000.
_CLAUSE_MARK = re.compile(r"(?:[，、。；;]|,(?!\d{3}))(?![^()（）]{0,20}[)）])")
_STRAY = ".,;:!?'\"。，、；：！？…「」『』“”‘’~～*"
_VARIANT = re.compile(r"_[A-Z](?![A-Za-z])")
_BARE_VARIANT = re.compile(r"(?<=[\u3400-\u9fff])[A-F]$")
_MAX_CHARACTERS = 5_000


def read_sentences(
    records: Iterable[object], text_field: str, gloss_field: str
) -> tuple[list[Pair], list[str]]:
    """The pairs, and why any record was of no use. One that is merely empty is passed over."""
    pairs, faults = [], []
    for number, record in enumerate(records, 1):
        try:
            pair = clean_pair(field(record, text_field), field(record, gloss_field))
        except (ReplyError, TranslatorError) as error:
            faults.append(f"sentence {number}: {error}")
        else:
            pairs += [pair] if pair.text and pair.glosses else []
    return pairs, faults


def clean_pair(sentence: object, signed: object) -> Pair:
    """`signed` is a list of glosses, or one string of them."""
    text = one_line(sentence)
    written = " ".join(map(one_line, signed if isinstance(signed, list) else [signed]))
    if len(text) + len(written) > _MAX_CHARACTERS:
        raise ReplyError("too long for a sentence")
    glosses = []
    for part in split_glosses(_CLAUSE_MARK.sub(" ", written), text):
        gloss = _VARIANT.sub("", part).strip(_STRAY).replace("＋", "+")
        if gloss[-1:] not in text.upper():  # 緊張B is a variant, and 維他命B is not
            gloss = _BARE_VARIANT.sub("", gloss)
        glosses += [gloss] if any(map(str.isalnum, gloss)) else []
    return parse_pair(text, " ".join(glosses), "the pair")
