"""Sentence pairs in, a model out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import combinations
from typing import NamedTuple

from translator import evidence
from translator.alignment import Links, Progress, align
from translator.chunking import chunk
from translator.errors import TranslatorError
from translator.language_model import SignCounts
from translator.languages import language_for
from translator.languages.scanning import normalise, scan
from translator.model import Model, Weights
from translator.ordering import Swaps, count_swap, may_precede
from translator.tokens import Glosses, Unit

BUILT_IN_LANGUAGES = ("zh", "en")
# Aligning a pair costs its words times its glosses.
MAX_PAIR_CHARACTERS = 1000
MAX_PAIR_GLOSSES = 200
_PUNCTUATION = '.,;:!?"。，、；：！？…「」“”'


class Pair(NamedTuple):
    text: str
    glosses: Glosses


def parse_pair(text: str, glosses: str, place: str) -> Pair:
    pair = Pair(text, tuple(glosses.split()))
    if len(text) > MAX_PAIR_CHARACTERS or len(pair.glosses) > MAX_PAIR_GLOSSES:
        raise TranslatorError(
            f"{place}: longer than the limit of {MAX_PAIR_CHARACTERS} characters and "
            f"{MAX_PAIR_GLOSSES} glosses; split it into sentences"
        )
    return pair


def quietly(rounds: range, _description: str) -> Iterable[int]:
    return rounds


def train(pairs: Sequence[Pair], code: str, progress: Progress = quietly) -> Model:
    language = language_for(code)
    cleaned = [Pair(text, _without_punctuation(glosses)) for text, glosses in pairs]
    written = Counter(gloss for pair in cleaned for gloss in pair.glosses)
    spellings = {language.fold(gloss): gloss for gloss, _ in reversed(written.most_common())}
    sentences = []
    for text, glosses in cleaned:
        units = chunk(language.tag(normalise(text), lambda w: language.fold(w) in spellings))
        if units and glosses:
            sentences.append((units, tuple(map(language.fold, glosses))))
    if not sentences:
        raise TranslatorError("no pair has both words and glosses")

    alignment = align(sentences, progress)
    aligned = []
    primary: Swaps = {}
    secondary: Swaps = {}
    for (units, glosses), links in zip(sentences, alignment.links, strict=True):
        tokens = [token for unit in units for token in unit.tokens]
        aligned.append(evidence.Sentence(tokens, glosses, links))
        _count_swaps(units, links, primary, secondary)
    return Model(
        language=code,
        spellings=spellings,
        simplified=_is_simplified("".join(written), code),
        translations=evidence.translations(aligned, language),
        primary_positions=alignment.primary,
        secondary_positions=alignment.secondary,
        primary_swaps=primary,
        secondary_swaps=secondary,
        signs=SignCounts.of(glosses for _, glosses in sentences),
        weights=Weights(),
    )


def built_in_pairs(code: str) -> list[Pair]:
    if code not in BUILT_IN_LANGUAGES:
        raise TranslatorError(
            f"no built-in translator for the language {code!r}, only for "
            f"{' and '.join(BUILT_IN_LANGUAGES)}; make one with `handcast train` and pass --model"
        )
    lines = (files("translator") / "corpora" / f"{code}.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return [Pair(text, tuple(glosses.split())) for text, glosses in rows]


def _without_punctuation(glosses: Glosses) -> Glosses:
    stripped = (gloss.rstrip(_PUNCTUATION).lstrip('"「“') for gloss in glosses)
    return tuple(gloss for gloss in stripped if any(span.kind != "stop" for span in scan(gloss)))


def _is_simplified(glosses: str, code: str) -> bool:
    if code != "zh":
        return False
    from translator.languages.chinese_script import in_big5, simplified

    characters = set(glosses)
    return sum(not in_big5(c) for c in characters) > sum(simplified(c) != c for c in characters)


def _count_swaps(units: list[Unit], links: Links, primary: Swaps, secondary: Swaps) -> None:
    predicate: list[tuple[Unit, int]] = []
    first = 0
    for unit in units:
        linked = [(t, links[j]) for j, t in enumerate(unit.tokens, first) if j in links]
        first += len(unit.tokens)
        for (one, i), (other, k) in combinations(linked, 2):
            if may_precede(Unit.of(other), Unit.of(one), in_fragment=True):
                count_swap(secondary, Unit.of(other), Unit.of(one), k < i)
        if unit.opens:
            predicate = []
        if linked:
            place = linked[-1][1]
            for earlier, earlier_place in predicate:
                if may_precede(unit, earlier, in_fragment=False):
                    count_swap(primary, unit, earlier, place < earlier_place)
            predicate.append((unit, place))
        if unit.settles:
            predicate = []
