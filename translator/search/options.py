"""What each word or phrase may be signed as. Only options that keep its meaning are offered."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntFlag, auto

from translator.counts import ALL, EDGE, NO_ROW, UNSIGNED
from translator.languages.plain import Language
from translator.meaning import keeps_meaning, must_be_signed
from translator.model import Model
from translator.number_styles import number_spellings
from translator.search.insertions import insertions
from translator.search.resegmenting import by_alias, in_parts
from translator.stretches import Stretch
from translator.strict_order import Case, strict_odds
from translator.tokens import LIGHT, SILENT, Glosses, Role, Token, Unit

MAX_PHRASE = 3  # words, and glosses
UNKNOWN = "\n"  # stands for any gloss that is not on offer
# Chosen on parts of the training sets named in docs/methods/translation-model.md.
_MAX_LEARNED = 6
_MIN_SHARE = 0.25
_MIN_FREE_SHARE = 0.012
_MIN_SHARE_OF_TWO = 0.1
_STEM = 4  # letters
_FAMILIAR = 20  # uses, after which a word is signed only as it has been
_MAX_NEW_COMPOUND = 4  # characters
_CLASSIFIER = re.compile("(?:[bdilps]|bp)cl")  # names a kind of depiction, and no one sign


class Origin(IntFlag):
    LEARNED = auto()
    COPIED = auto()
    REWORDED = auto()
    JOINED = auto()
    SPLIT = auto()
    FIGURES = auto()
    NUMBER_WORD = auto()
    NUMBER_WORDS = auto()
    INSERTED = auto()
    STAND_IN = auto()  # never shown: it takes the probability of signs that are not on offer
    END = auto()


@dataclass(slots=True)
class Option:
    first: int  # it signs tokens[first:end]; an insertion lies past the last token
    end: int
    glosses: Glosses  # folded
    written: Glosses  # where the corpus has no spelling of its own
    origin: int


def name_key(word: str) -> str:
    """Bill never gets the sign for a bill."""
    return f"{word} ({Role.NAME})"


def options(
    stretch: Stretch, model: Model, language: Language, associated: Mapping[str, float]
) -> list[Option]:
    """Those of the words, then the insertions, and last of all the end of the stretch."""
    found: dict[tuple[int, int, Glosses], Option] = {}
    size = len(stretch.tokens)

    def offer(first: int, end: int, written: Glosses, origin: int) -> None:
        glosses = tuple(map(language.fold, written))
        if known := found.get((first, end, glosses)):
            known.origin |= origin
            if origin == Origin.COPIED.value and not written[0].isascii():
                known.written = written
        else:
            found[first, end, glosses] = Option(first, end, glosses, written, origin)

    for first, token in enumerate(stretch.tokens):
        for written, origin in _of_word(token, stretch.keys[first], model, language):
            offer(first, first + 1, written, origin)
        for end in range(first + 2, min(size, first + MAX_PHRASE) + 1):
            if not _may_join(stretch, first, end, model.free):
                break
            for written, origin in _of_phrase(stretch, first, end, model, language):
                offer(first, end, written, origin)
        if token.role not in SILENT:
            offer(first, first + 1, (UNKNOWN,), Origin.STAND_IN.value)
    spoken = [gloss for _, _, glosses in found for gloss in glosses]
    for gloss in insertions(spoken, associated, model):
        if _is_safe([], (gloss,), language):
            offer(size, size, (model.spellings[gloss],), Origin.INSERTED.value)
    offer(size, size, (UNKNOWN,), Origin.STAND_IN.value)
    return [*found.values(), Option(size, size, (EDGE,), (), Origin.END.value)]


def _of_word(
    token: Token, key: str, model: Model, language: Language
) -> Iterator[tuple[Glosses, int]]:
    if own := _own_sign(token, model, language):
        yield (model.spellings[own],), Origin.LEARNED.value
        return
    row = model.counts.phrases.get(key, NO_ROW)
    is_literal = _is_literal(token, model.free) or (token.role in SILENT and not model.free)
    learned = [] if is_literal else list(_learned([token], key, model, language))
    for written in learned:
        yield written, Origin.LEARNED.value
    if not token.copy or (token.role in SILENT and not model.free):
        return
    copy = _copied(token.copy, token, model, language)
    if not model.free or is_literal:
        if not learned:
            yield _part_by_part(token, model, language) or copy, Origin.COPIED.value
        elif copy in learned:
            yield copy, Origin.COPIED.value
        return
    is_rare = row.get(ALL, 0) < _FAMILIAR
    if is_rare or not learned or all(_is_sign(gloss, model, language) for gloss in copy):
        yield copy, Origin.COPIED.value
    for style, spelled in number_spellings(token).items():
        written = _copied(spelled, token, model, language)
        origin = Origin.NUMBER_WORDS if len(written) > 1 else Origin.NUMBER_WORD
        # Han numerals spell a number that has no sign as plainly as figures do.
        if all(not gloss.isascii() or _is_sign(gloss, model, language) for gloss in written):
            yield written, (Origin.FIGURES if style == "figures" else origin).value
    others = [(_copied(w, token, model, language), Origin.REWORDED) for w in token.rewordings]
    if is_rare and len(copy) == 1:
        others += ((alias, Origin.REWORDED) for alias in by_alias(token, model))
        others += ((parts, Origin.SPLIT) for parts in in_parts(copy[0], model, language))
    for written, origin in others:
        if keeps_meaning([token], tuple(map(language.fold, written)), language):
            yield written, origin.value


def _of_phrase(
    stretch: Stretch, first: int, end: int, model: Model, language: Language
) -> Iterator[tuple[Glosses, int]]:
    tokens = stretch.tokens[first:end]
    if any(_is_literal(token, model.free) and not must_be_signed(token) for token in tokens):
        return
    for written in _learned(tokens, " ".join(stretch.keys[first:end]), model, language):
        yield written, Origin.LEARNED.value
    if not model.free or not all(token.copy for token in tokens):
        return
    parts = [part for token in tokens for part in _copied(token.copy, token, model, language)]
    for joint in ("", "-") if language.separator else ("",):
        joined = joint.join(parts)
        if _is_sign(joined, model, language):
            written = (model.spellings[language.fold(joined)],)
        elif not language.separator and _may_be_compound(tokens, joined):
            written = (joined,)
        else:
            continue
        if keeps_meaning(tokens, (language.fold(joined),), language):
            yield written, Origin.JOINED.value


def _is_literal(token: Token, free: bool) -> bool:
    """Not even signers' habits may turn "was told" into TELL, or "need not" into NOT MUST."""
    return token.verbatim and (not free or (token.role is Role.VERB and bool(token.said)))


def _may_be_compound(tokens: list[Token], joined: str) -> bool:
    """Corpora write 三點 and 聽障奧運 as one gloss, which says just what its characters do."""
    if all(map(must_be_signed, tokens)):
        return all(token.glued for token in tokens[1:])
    plain = all(token.role not in LIGHT for token in tokens)
    return plain and len(tokens) == 2 and len(joined) <= _MAX_NEW_COMPOUND and not joined.isascii()


def _may_join(stretch: Stretch, first: int, end: int, free: bool) -> bool:
    borders = stretch.clause_of if free else stretch.predicate_of
    return borders[stretch.unit_of[first]] == borders[stretch.unit_of[end - 1]]


def _learned(tokens: list[Token], key: str, model: Model, language: Language) -> Iterator[Glosses]:
    row = model.counts.phrases.get(key, NO_ROW)
    if len(row) < 2:
        return
    signed = row[ALL] - row.get(UNSIGNED, 0) * (not model.free and tokens[0].optional)
    least = (_MIN_FREE_SHARE if model.free else _MIN_SHARE) * signed
    ranked = sorted(
        (-count, phrase) for phrase, count in row.items() if count >= least and phrase.strip()
    )
    for count, phrase in ranked[:_MAX_LEARNED]:
        glosses = tuple(phrase.split())
        if _is_attested(key, glosses, -count, model) and _is_safe(tokens, glosses, language):
            yield tuple(model.spellings[gloss] for gloss in glosses)


def _is_attested(words: str, glosses: Glosses, count: float, model: Model) -> bool:
    """One pair may have linked them by chance, and a near-synonym is never guessed."""
    said, signed = words.replace(" ", ""), "".join(glosses)
    if not model.free or said == signed:
        return count > 1 or said == signed
    if said.isascii() or signed.isascii():
        if len(said) > _STEM and signed[:_STEM] == said[:_STEM]:
            return True
    elif set(signed) <= set(said):
        return True
    elif said in signed and len(signed) > len(said) + 1:
        return count > 2  # 撞 meets 車撞人 twice, which says more than it does
    if words in model.counts.adjacent:  # it has a sign of its own
        return count > 2
    return count > 2 or count >= max(2, _MIN_SHARE_OF_TWO * model.counts.phrases[words][ALL])


def _is_safe(tokens: list[Token], glosses: Glosses, language: Language) -> bool:
    return not any(map(_CLASSIFIER.fullmatch, glosses)) and keeps_meaning(tokens, glosses, language)


def _own_sign(token: Token, model: Model, language: Language) -> str | None:
    """A corpus may call its sign for Maria, 不 or 三 anything that says nothing else."""
    if not model.own_signs or not must_be_signed(token):
        return None
    own = model.own_signs.get(name_key(token.key) if token.role is Role.NAME else token.key)
    return own if own and keeps_meaning([], (own,), language) else None


def _part_by_part(token: Token, model: Model, language: Language) -> Glosses:
    """不想 or a digit string, if the corpus is sure of a gloss for each part."""
    if len(token.copy) < 2 or token.role is Role.NAME:
        return ()
    keys = list(map(language.fold, token.copy))
    if token.negative and len(keys) == 2:
        case = Case(Unit([], Role.NEGATION, keys[0]), Unit([], Role.VERB, keys[1]), True, False)
        if (strict_odds(model.rules, case) or 0.0) > 0:
            keys.reverse()
    rows = [model.counts.phrases.get(key, NO_ROW) for key in keys]
    parts = [phrase for row in rows for phrase in row if len(row) == 2 and phrase.strip()]
    glosses = tuple(" ".join(parts).split())
    is_own = any(key in model.own_signs for key in keys)
    if len(parts) == len(keys) and (is_own or _is_safe([token], glosses, language)):
        return tuple(model.spellings[gloss] for gloss in glosses)
    return ()


def _is_sign(gloss: str, model: Model, language: Language) -> bool:
    return language.fold(gloss) in model.counts.adjacent


def _copied(written: Glosses, token: Token, model: Model, language: Language) -> Glosses:
    if model.simplified:
        return tuple(map(language.simplify, written))
    if token.role is Role.NAME:
        return written
    # Only letter case follows the corpus: 折 and 摺 fold alike, but are other words.
    return tuple(model.spellings.get(g.casefold(), g) if g.isascii() else g for g in written)
