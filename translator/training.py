"""Sentence pairs in, the default model out."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from translator.alignment import Progress
from translator.counts import ALL, Counts, Table
from translator.errors import TranslatorError
from translator.languages import language_for
from translator.learning import conventions
from translator.learning.counting import Tally, cases
from translator.learning.derivation import derive
from translator.learning.fitting import Derived, fit
from translator.learning.linking import Example, link
from translator.learning.tuning import fit_length
from translator.learning.word_classes import induce_classes
from translator.model import COUNT_WEIGHTS, Model, Weights
from translator.pairs import Corpus, Pair, prepare
from translator.particles import Particles, restore, signed_particles
from translator.search.menu import menu
from translator.search.resegmenting import aliases_of
from translator.spoken_model import count_spoken
from translator.stretches import MAX_STRETCH_TOKENS, whole
from translator.strict_order import learn

_MIN_NETWORK_PAIRS = 20
MAX_NETWORK_PAIRS = 5_000  # evenly spread; more gain nothing, since the counts are of all pairs
_LEFT_OUT = 30  # neighbours share a story and its words, so they are left out together


def quietly(rounds: range, _description: str) -> Iterable[int]:
    return rounds


def train(
    pairs: Sequence[Pair], code: str, progress: Progress = quietly, cautious: bool = False
) -> Model:
    """A `cautious` model meets any text at all, so it adds no sign and takes no strict order."""
    model, examples, tally = count(pairs, code, progress, cautious)
    derived = _derivations(examples, tally, model, progress)
    if len(derived) >= _MIN_NETWORK_PAIRS:
        model = replace(model, network=fit(derived, model.classes, progress), weights=Weights())
        if model.free:
            model = fit_length(model, derived, progress)
    else:
        model = replace(model, insertions=[])
    spoken = count_spoken((pair.text for pair in pairs), language_for(code))
    return replace(model, counts=replace(stored_counts(model, examples, cautious), spoken=spoken))


def count(
    pairs: Sequence[Pair], code: str, progress: Progress, cautious: bool
) -> tuple[Model, list[Example], Tally]:
    """All of the model that is counted and not fitted."""
    for _ in progress(range(1), "Aligning words"):
        corpus = prepare(pairs, code)
        signed = signed_particles(corpus.tagged)
        particles = {word: corpus.spellings[gloss] for word, gloss in signed.items()}
        examples = _examples(corpus, particles)
        if free := not cautious and conventions.is_free(examples):
            particles = {}
            examples = _examples(prepare(pairs, code, as_unseen=True), particles)
        else:
            examples = [conventions.with_particles(example, signed) for example in examples]
            examples = conventions.with_leftovers(examples)
            examples = examples if cautious else conventions.with_idioms(examples)
    for _ in progress(range(1), "Counting"):
        classes = induce_classes([example.stretch for example in examples])
        tally = Tally(examples, classes, free, inserts=not cautious)
    model = Model(code, corpus.spellings, corpus.simplified, tally.counts, COUNT_WEIGHTS)
    model = replace(model, free=free, classes=classes, particles=particles)
    if free:
        model = replace(model, aliases=aliases_of(corpus.spellings))
    else:
        model = replace(model, own_signs=conventions.own_signs(examples, tally.counts))
    if not cautious:
        model = replace(model, insertions=conventions.insertions(tally.counts, free))
    if not cautious and not free:
        shown = [(case, swapped) for e in examples for case, swapped, _ in cases(e, free)]
        model = replace(model, rules=learn(shown))
    return model, examples, tally


def stored_counts(model: Model, examples: Sequence[Example], cautious: bool) -> Counts:
    """With a word that one pair settles counted twice, and without what is never read."""
    counts = model.counts
    phrases = dict(counts.phrases)
    for word, row in phrases.items() if cautious else ():
        phrases[word] = {p: n for p, n in row.items() if not conventions.is_doubtful(word, p, row)}
    for word, phrase in (
        () if model.free or cautious else conventions.settled_by_one_pair(examples, counts)
    ):
        phrases[word] = {ALL: 2, phrase: 2}
    return replace(
        counts,
        phrases=phrases,
        distant=_repeated(counts.distant),
        together=_repeated(counts.together),
    )


def _examples(corpus: Corpus, particles: Particles) -> list[Example]:
    pairs = [
        (stretch, glosses)
        for tokens, glosses in corpus.tagged
        if (stretch := whole(restore(tokens, particles)))
    ]
    if not pairs:
        raise TranslatorError("no pair has both words and glosses")
    return link(pairs)


def _derivations(
    examples: Sequence[Example], tally: Tally, model: Model, progress: Progress
) -> list[Derived]:
    """Each pair's menu is made from the other pairs' counts, as a new sentence's will be."""
    language = language_for(model.language)
    size = min(_LEFT_OUT, math.ceil(len(examples) / 50)) if model.free else 1
    stride = size * max(1, len(examples) / MAX_NETWORK_PAIRS)
    derived = []
    for block in progress(range(math.ceil(len(examples) / stride)), "Finding the options"):
        numbers = range(len(examples))[int(block * stride) :][:size]
        with tally.without(numbers):
            for example in (examples[number] for number in numbers):
                if max(len(example.stretch.keys), len(example.glosses)) <= MAX_STRETCH_TOKENS:
                    offered = menu(example.stretch, model, language, described=True)
                    derived.append((offered, derive(example, offered)))
    return derived


def _repeated(table: Table) -> Table:
    rows = ((key, {k: n for k, n in row.items() if n > 1}) for key, row in table.items())
    return {key: row for key, row in rows if row}
