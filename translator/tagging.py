"""A text as one model reads it: cut to meet the glosses and the recordings that exist."""

from translator.labels import label
from translator.languages.plain import Language
from translator.model import Model
from translator.particles import restore
from translator.phrases import with_recorded_names, with_recorded_phrases
from translator.takes import Takes
from translator.tokens import Token


def tag(text: str, model: Model, language: Language, takes: Takes | None) -> list[Token]:
    """`text` has been through `scanning.normalise`."""

    def is_recorded(gloss: str) -> bool:
        return takes is not None and len(takes.takes(gloss, label(gloss))) > 0

    tokens = language.tag(text, lambda w: language.fold(w) in model.spellings or is_recorded(w))
    if takes is not None and any(token.said for token in tokens):
        tokens = with_recorded_phrases(tokens, is_recorded)
    elif takes is not None and not model.spellings:
        tokens = with_recorded_names(tokens, is_recorded)
    return restore(tokens, model.particles)
