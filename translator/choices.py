"""The ways in which one word may be signed."""

import math
from typing import NamedTuple

from translator.evidence import class_key
from translator.languages.plain import Language
from translator.model import Model
from translator.particles import restore
from translator.phrases import with_recorded_phrases
from translator.strict_order import Case, strict_odds
from translator.takes import Takes
from translator.tokens import Glosses, Role, Token, Unit


class Choice(NamedTuple):
    score: float
    glosses: Glosses  # folded, as the language model knows them
    shown: Glosses  # as they go to the renderer


class Chooser:
    def __init__(self, model: Model, language: Language, takes: Takes | None) -> None:
        self._model = model
        self._language = language
        self._takes = takes

    def tag(self, text: str) -> list[Token]:
        """The words of `text`, cut to meet the glosses that exist."""
        tokens = self._language.tag(text, self._is_gloss)
        if self._takes is not None and any(token.said for token in tokens):
            tokens = with_recorded_phrases(tokens, lambda gloss: self._is_recorded((gloss,)))
        return restore(tokens, self._model.particles)

    def _is_gloss(self, word: str) -> bool:
        return self._language.fold(word) in self._model.spellings or self._is_recorded((word,))

    def is_new(self, token: Token) -> bool:
        return token.key not in self._model.translations and token.key not in self._model.spellings

    def choices(self, token: Token) -> list[Choice]:
        """The translations that the corpus attests, or else the word itself."""
        table = self._model.translations
        learned = {} if token.verbatim else table.get(token.key, {})
        options = table.get(class_key(token.key, token.role)) or {
            phrase: p for phrase, p in learned.items() if phrase or token.optional
        }
        if not options and token.role is Role.FUNCTION and self.is_new(token):
            return [Choice(0.0, (), ())]
        if not options and len(token.copy) > 1 and token.role is not Role.NAME:
            options = self._part_by_part(token)
        if not options:
            folded = tuple(map(self._language.fold, token.copy))
            return [Choice(0.0, folded, self._signable(self._copied(token), token))]
        best = max(options.values())
        choices = []
        for phrase, probability in options.items():
            glosses = tuple(phrase.split())
            shown = tuple(self._model.spellings[gloss] for gloss in glosses)
            score = math.log(probability / best) + self._model.weights.sign * (len(glosses) - 1)
            choices.append(Choice(score, glosses, shown and self._signable(shown, token)))
        return choices

    def _part_by_part(self, token: Token) -> dict[str, float]:
        """不想 or a digit string, if the corpus is sure of a translation for each part."""
        parts = [self._model.translations.get(self._language.fold(p), {}) for p in token.copy]
        if token.negative and len(parts) == 2 and self._denies_afterwards(token):
            parts.reverse()
        if all(len(part) == 1 and "" not in part for part in parts):
            return {" ".join(phrase for part in parts for phrase in part): 1.0}
        return {}

    def _denies_afterwards(self, token: Token) -> bool:
        negator, denied = map(self._language.fold, token.copy)
        case = Case(Unit([], Role.NEGATION, negator), Unit([], Role.VERB, denied), True, False)
        return (strict_odds(self._model.rules, case) or 0.0) > 0

    def _copied(self, token: Token) -> Glosses:
        if self._model.simplified:
            return tuple(map(self._language.simplify, token.copy))
        if token.role is Role.NAME:
            return token.copy
        # Only letter case follows the corpus: 折 and 摺 fold alike, but are other words.
        spellings = self._model.spellings
        return tuple(spellings.get(g.casefold(), g) if g.isascii() else g for g in token.copy)

    def _signable(self, glosses: Glosses, token: Token) -> Glosses:
        """`glosses`, unless they have no recording and the same meaning in other words has."""
        named = token.as_name and glosses == token.copy
        if named and (self._is_recorded(glosses[:1]) or self._is_recorded((token.as_name,))):
            return (token.as_name, *glosses[1:])
        return next(filter(self._is_recorded, (glosses, token.copy, *token.rewordings)), glosses)

    def _is_recorded(self, glosses: Glosses) -> bool:
        takes = self._takes
        return takes is not None and all(len(takes.takes(gloss)) for gloss in glosses)
