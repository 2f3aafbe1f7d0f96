"""Sentence pairs in, either baseline out, as a `Model` that the one search reads."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import pairwise

from translator.alignment import Expected, Progress, align
from translator.baselines import ibm2
from translator.baselines.published import components
from translator.counts import ALL, EDGE, LINKED, UNSIGNED, Counts, Table
from translator.errors import TranslatorError
from translator.languages import language_for
from translator.meaning import keeps_meaning
from translator.model import Method, Model, Weights
from translator.pairs import Corpus, Pair, prepare
from translator.stretches import Stretch, whole
from translator.tokens import Glosses

_UNWEIGHTED = Weights(lexical=1.0, language=1.0, position=1.0)
_MAX_GLOSSES = 12  # stored for each word
_MIN_SHARE = 0.01  # of a word's uses
_MAX_INSERTIONS = 8


def train_published(pairs: Sequence[Pair], code: str, progress: Progress) -> Model:
    corpus, stretches = _read(pairs, code, progress)
    sentences = [
        (units, glosses)
        for stretch, glosses in stretches
        if (units := [tuple(token.key for token in unit) for unit in components(stretch)])
    ]
    if not sentences:
        raise TranslatorError("no pair has both glosses and words other than function words")
    alignment = align(sentences, progress)
    model = _model(Method.PUBLISHED, code, corpus, alignment.expected)
    later = (
        (gloss, other)
        for _, glosses in corpus.tagged
        for at, gloss in enumerate(glosses, 1)
        for other in dict.fromkeys(glosses[at:])
    )
    counts = replace(model.counts, distant=_table(later, least=2))
    return replace(model, counts=counts, positions=[alignment.primary, alignment.secondary])


def train_ibm2(pairs: Sequence[Pair], code: str, progress: Progress) -> Model:
    """With no long-distance information counted, equation 13 is the plain bigram."""
    corpus, stretches = _read(pairs, code, progress)
    flat = [(tuple(stretch.keys), glosses) for stretch, glosses in stretches]
    expected, distortions, lengths = ibm2.estimate(flat, progress)
    uses = Counter(gloss for _, glosses in flat for gloss in glosses)
    common = (gloss for gloss, _ in uses.most_common(_MAX_INSERTIONS))
    return replace(
        _model(Method.IBM2, code, corpus, expected),
        insertions=[gloss for gloss in common if keeps_meaning([], (gloss,), language_for(code))],
        distortions=distortions,
        lengths=lengths,
    )


def _read(
    pairs: Sequence[Pair], code: str, progress: Progress
) -> tuple[Corpus, list[tuple[Stretch, Glosses]]]:
    for _ in progress(range(1), "Tagging"):
        corpus = prepare(pairs, code)
    found = [(stretch, own) for tokens, own in corpus.tagged if (stretch := whole(tokens))]
    if not found:
        raise TranslatorError("no pair has both words and glosses")
    return corpus, found


def _model(method: Method, code: str, corpus: Corpus, expected: Expected) -> Model:
    """P(word | gloss) is `phrases[word][gloss]` over `signs[gloss][LINKED]`."""
    steps = [step for _, glosses in corpus.tagged for step in pairwise([EDGE, *glosses, EDGE])]
    adjacent = _table([*steps, *((earlier, ALL) for earlier, _ in steps)])
    rows: defaultdict[str, dict[str, float]] = defaultdict(dict)
    linked: defaultdict[str, float] = defaultdict(float)
    for (word, gloss), count in expected.items():
        rows[word][gloss] = count
        linked[gloss] += count
    signs = {gloss: {LINKED: total} for gloss, total in linked.items()}
    signs[EDGE] = {ALL: len(steps)}
    phrases = {word: _pruned(row) for word, row in rows.items()}
    counts = Counts(phrases=phrases, signs=signs, adjacent=adjacent)
    # As in a free model, a word's other glosses are no aliases for one that has no recording.
    return Model(code, corpus.spellings, corpus.simplified, counts, _UNWEIGHTED, method, free=True)


def _pruned(row: dict[str, float]) -> dict[str, float]:
    uses = sum(row.values())
    best = nlargest(_MAX_GLOSSES, row, key=row.__getitem__)
    kept = [UNSIGNED, *(gloss for gloss in best if row[gloss] >= _MIN_SHARE * uses)]
    return {gloss: float(f"{row[gloss]:.4g}") for gloss in kept} | {ALL: round(uses)}


def _table(cells: Iterable[tuple[str, str]], least: int = 1) -> Table:
    table: Table = {}
    for (row, column), count in Counter(cells).items():
        if count >= least:
            table.setdefault(row, {})[column] = count
    return table
