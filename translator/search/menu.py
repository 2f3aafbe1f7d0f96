"""One stretch's options, with all that the counts say about them, as numbers."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from translator.counts import ALL, EDGE, INSERTED, LINKED, NO_ROW, UNSIGNED, Counts, Row
from translator.language_model import Floats, SignPairs
from translator.languages.plain import Language
from translator.model import Method, Model
from translator.search.constraints import Flags, Order, order
from translator.search.insertions import associates
from translator.search.omission import required
from translator.search.options import Option, Origin, options
from translator.stretches import Stretch
from translator.tokens import LIGHT

_ORIGINS = np.arange(len(Origin))
_NEVER_SIGNED = 1e-3


@dataclass(frozen=True, slots=True)
class Menu:
    stretch: Stretch
    options: list[Option]
    required: Flags  # of each token
    signed: Floats  # the probability that each token is signed at all
    order: Order
    glosses: list[str]  # all that are on offer, EDGE first
    pairs: SignPairs  # among `glosses`
    lexical: Floats  # of each option: log P(glosses | words), against the best or against no sign
    token_features: Floats  # empty unless a network will read them
    option_features: Floats


def menu(stretch: Stretch, model: Model, language: Language, described: bool) -> Menu:
    if model.method is not Method.DEFAULT:
        from translator.baselines.menus import baseline_menu  # which imports this module

        return baseline_menu(stretch, model, language)
    associated = associates(stretch, model)
    offered = options(stretch, model, language, associated)
    needed = np.array(required(stretch, model))
    rows = [model.counts.phrases.get(key, NO_ROW) for key in stretch.keys]
    signed = np.array([_signed_share(row) for row in rows], np.float32)
    # A sentence must not come out empty.
    if not needed.any():
        signable = {option.first for option in offered if option.end == option.first + 1}
        content = [j for j in signable if stretch.tokens[j].role not in LIGHT]
        needed[sorted(content, key=signed.__getitem__)[-1:]] = True
    glosses = list(dict.fromkeys([EDGE, *(g for option in offered for g in option.glosses)]))
    nothing = np.empty((0, 0), np.float32)
    return Menu(
        stretch,
        offered,
        needed,
        signed,
        order(stretch, model),
        glosses,
        SignPairs.among(glosses, model.counts),
        _lexical(stretch, offered, needed, model.counts),
        _token_features(stretch, needed, model.counts) if described else nothing,
        _option_features(stretch, offered, model.counts, associated) if described else nothing,
    )


def _signed_share(row: Row) -> float:
    return (row.get(ALL, 0) - row.get(UNSIGNED, 0) + 0.7) / (row.get(ALL, 0) + 1)


def _lexical(stretch: Stretch, offered: list[Option], needed: Flags, counts: Counts) -> Floats:
    scores = []
    for option in offered:
        row = counts.phrases.get(" ".join(stretch.keys[option.first : option.end]), NO_ROW)
        count = row.get(" ".join(option.glosses), 0)
        if option.end == option.first or needed[option.first : option.end].any():
            scores.append(math.log(count / row[ALL]) if count else 0.0)
        else:
            scores.append(math.log((count + _NEVER_SIGNED) / (row.get(UNSIGNED, 0) + 0.5)))
    return np.array(scores, np.float32)


def _token_features(stretch: Stretch, needed: Flags, counts: Counts) -> Floats:
    keys, size = [EDGE, *stretch.keys, EDGE], len(stretch.tokens)
    units = [-1, *stretch.unit_of, -1]
    clauses = [-1, *(stretch.clause_of[unit] for unit in stretch.unit_of), -1]
    asks = any(unit.asks for unit in stretch.units)
    features = []
    for at, token in enumerate(stretch.tokens, 1):
        key, unit = keys[at], stretch.units[units[at]]
        row = counts.phrases.get(key, NO_ROW)
        uses, unsigned = row.get(ALL, 0), 1 - _signed_share(row)
        after = counts.after_word.get(f"{keys[at - 1]}\t{key}", NO_ROW)
        before = counts.before_word.get(f"{key}\t{keys[at + 1]}", NO_ROW)
        features.append(
            (
                1.0,
                math.log1p(uses) / 3,
                unsigned,
                (after.get(UNSIGNED, 0) + unsigned) / (after.get(ALL, 0) + 1),
                (before.get(UNSIGNED, 0) + unsigned) / (before.get(ALL, 0) + 1),
                not uses,
                key in counts.adjacent,
                needed[at - 1],
                min(len(key), 8) / 4,
                at / size,
                math.log(size) / 2,
                at == 1,
                at == size,
                clauses[at - 1] != clauses[at],
                clauses[at + 1] != clauses[at],
                units[at - 1] == units[at],
                unit.opens and units[at - 1] != units[at],
                unit.anchored,
                token.negative,
                token.asks,
                token.glued,
                token.optional,
                asks,
                key in keys[:at],
                key in keys[at + 1 :],
            )
        )
    return np.array(features, np.float32)


def _option_features(
    stretch: Stretch, offered: list[Option], counts: Counts, associated: Mapping[str, float]
) -> Floats:
    keys = [EDGE, *stretch.keys, EDGE]
    raw = []
    expected: defaultdict[str, float] = defaultdict(float)  # how many of each the words should give
    for option in offered:
        first, end, glosses = option.first, option.end, option.glosses
        words, phrase = " ".join(stretch.keys[first:end]), " ".join(glosses)
        row = counts.phrases.get(words, NO_ROW)
        # A phrase is counted only if it has had a sign, so its bare total would tell that it has.
        uses = row.get(ALL, 0) if len(row) > 1 else 0
        count = row.get(phrase, 0)
        after = before = met = NO_ROW
        if uses:
            after = counts.after_word.get(f"{keys[first]}\t{words}", NO_ROW)
            before = counts.before_word.get(f"{words}\t{keys[end + 1]}", NO_ROW)
            expected[glosses[0]] += count / (uses + 0.5)
        if first < end:
            met = counts.together.get(keys[end], NO_ROW)
        opening, closing = (counts.signs.get(g, NO_ROW) for g in (glosses[0], glosses[-1]))
        spelled = [
            counts.spelled.get(gloss, NO_ROW) if signs or len(gloss) == 1 else NO_ROW
            for gloss, signs in ((glosses[0], opening), (glosses[-1], closing))
        ]
        said, signed = "".join(stretch.keys[first:end]), "".join(glosses)
        shared = len(set(said) & set(signed))
        raw.append(
            (
                uses,
                count,
                after.get(ALL, 0),
                before.get(ALL, 0),
                min(opening.get(ALL, 0), closing.get(ALL, 0)),
                opening.get(INSERTED, 0),
                spelled[0].get(ALL, 0),
                counts.adjacent.get(glosses[0], NO_ROW).get(glosses[1], 0) if glosses[1:] else 0,
                after.get(phrase, 0),
                before.get(phrase, 0),
                count / (counts.signs.get(phrase, NO_ROW).get(LINKED, 0) + 0.5),
                row.get(UNSIGNED, 0) / (uses + 0.5),
                (n if (n := met.get(glosses[-1], 0)) > 1 else 0) / (met.get(ALL, 0) + 0.5),
                opening.get(INSERTED, 0) / (opening.get(ALL, 0) + 2),
                *((kept.get("gloss", 0) + 0.3) / (kept.get(ALL, 0) + 1) for kept in spelled),
                _characters_kept(said, counts),
                associated.get(glosses[0], 0),
                shared / max(1, len(set(said))),
                shared / len(set(signed)),
                said == signed,
                min(len(said), 8) / 4,
                min(len(signed), 8) / 4,
                end - first == 2,
                end - first > 2,
                len(glosses) == 2,
                len(glosses) > 2,
            )
        )
    table = np.array(raw, np.float32).T
    uses, count, frequency = table[[0, 1, 4]]
    share = count / (uses + 0.5)
    in_context = (table[8:10] + 2 * share + 0.003) / (table[2:4] + 2)
    origins = np.array([option.origin for option in offered]) >> _ORIGINS[:, None] & 1
    columns = [
        origins,
        np.log1p(table[:8]) / 3,
        table[10:],
        table[8:10] / (table[2:4] + 1),
        np.log(in_context / (share + 0.0015)),
        np.log(np.stack([share, table[12]]) + 0.003) / 3,
        [share, uses == 0, frequency == 0, np.ones_like(share)],
        [np.array([expected[option.glosses[0]] for option in offered]) - share],
    ]
    return np.concatenate(columns, dtype=np.float32).T


def _characters_kept(said: str, counts: Counts) -> float:
    """How often this word's Han characters turn up in some gloss."""
    if said.isascii():
        return 0.0
    rows = [counts.spelled.get(character, NO_ROW) for character in said]
    return sum((row.get("part", 0) + 0.6) / (row.get(ALL, 0) + 1) for row in rows) / len(rows)
