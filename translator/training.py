"""Sentence pairs in, a model out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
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
from translator.particles import restore, signed_particles
from translator.strict_order import Case, learn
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


def train(
    pairs: Sequence[Pair], code: str, progress: Progress = quietly, cautious: bool = False
) -> Model:
    language = language_for(code)
    cleaned = [Pair(text, _without_punctuation(glosses)) for text, glosses in pairs]
    written = Counter(gloss for pair in cleaned for gloss in pair.glosses)
    spellings = {language.fold(gloss): gloss for gloss, _ in reversed(written.most_common())}
    tagged = [
        (language.tag(normalise(text), lambda word: language.fold(word) in spellings), glosses)
        for text, glosses in cleaned
    ]
    particles = signed_particles(tagged)
    sentences = []
    for tokens, glosses in tagged:
        units = chunk(restore(tokens, particles))
        if units and glosses:
            sentences.append((units, tuple(map(language.fold, glosses))))
    if not sentences:
        raise TranslatorError("no pair has both words and glosses")

    alignment = align(sentences, progress)
    aligned, cases = [], []
    primary: Swaps = {}
    secondary: Swaps = {}
    for (units, glosses), links in zip(sentences, alignment.links, strict=True):
        tokens = [token for unit in units for token in unit.tokens]
        aligned.append(evidence.Sentence(tokens, glosses, links))
        # Of two equal glosses, either may be the word's, so they show no order.
        single = {j: i for j, i in links.items() if glosses.count(glosses[i]) == 1}
        for case, swapped, in_fragment in _cases(units, single):
            cases.append((case, swapped))
            if may_precede(case.later, case.earlier, in_fragment):
                count_swap(secondary if in_fragment else primary, case.later, case.earlier, swapped)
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
        particles=particles,
        rules={} if cautious else learn(cases),
    )


def built_in_model(code: str) -> Model:
    """It meets any text at all, so it keeps to the cautious order however regular its pairs are."""
    return train(built_in_pairs(code), code, cautious=True)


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


def _cases(units: list[Unit], links: Links) -> Iterator[tuple[Case, bool, bool]]:
    """Each two units that could change places, whether they do, and whether in a fragment."""
    predicate: list[tuple[Unit, int]] = []
    first = 0
    for unit in units:
        linked = [(Unit.of(t), links[j]) for j, t in enumerate(unit.tokens, first) if j in links]
        first += len(unit.tokens)
        yield from _pairs(linked, in_fragment=True)
        if unit.opens:
            yield from _pairs(predicate, in_fragment=False)
            predicate = []
        if linked:
            predicate.append((unit, linked[-1][1]))
        if unit.settles:
            yield from _pairs(predicate, in_fragment=False)
            predicate = []


def _pairs(run: list[tuple[Unit, int]], in_fragment: bool) -> Iterator[tuple[Case, bool, bool]]:
    for (j, (earlier, i)), (k, (later, place)) in combinations(enumerate(run), 2):
        yield Case(earlier, later, k == j + 1, j == 0), place < i, in_fragment
