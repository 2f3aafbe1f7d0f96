"""What the source's words say about the target's in each bead, as a log likelihood ratio.

This is IBM model 1 with a preference for the diagonal, against the words' plain frequencies.
Each target word learns its partners from the likely beads, but no sentence is judged by what
it taught: its own counts are left out, so that a wrong link cannot confirm itself.
"""

from typing import NamedTuple

import numpy as np

from translator.aligner.band import SWAPPED, spread
from translator.aligner.bitext import Bitext
from translator.aligner.cognates import WordPairs
from translator.aligner.compiled import Floats, Integers, inlined, kernel
from translator.aligner.units import Units

# Tuned on the first half of de-fr, zh-en's even chapters and a quarter of tsl-ministry.
_WEIGHT = 0.26
_PASSES = 2
_ANY_WORD = 2.0  # prior counts: spread over words that are about as frequent,
_NO_WORD = 1.0  # for having no partner,
_COGNATE = 1.0  # and for a cognate
_PRIOR_USES = _NO_WORD + 0.3 * _ANY_WORD  # what the first two come to
_LEAST_LIFT = 4.0  # a partner makes a word at least this many times likelier
_LEAST_SHARE = 0.004  # and accounts for this share of its uses
_WIDTH = 0.25  # of the diagonal, as a share of the bead
_ANYWHERE = 0.1  # the share of partners that ignore the diagonal
_NEARBY = 0.01  # the credit for a partner just outside the bead, since words come in clumps
_MAX_HITS = 96  # a word with more partners than this in reach says nothing


class _Lessons(NamedTuple):
    """The likely beads, listed under each of their target sentences."""

    starts: Integers
    spans: Integers  # beads, counted in tokens
    chances: Floats


class _Words(NamedTuple):
    """The target's words: where each is used, and its cognates."""

    starts: Integers
    places: Integers
    sentences: Integers  # of each of the places
    cognate_starts: Integers
    cognates: Integers
    cognate_counts: Floats


class _Reach(NamedTuple):
    """For each target sentence, the source tokens that it may share a bead with."""

    firsts: Integers
    ends: Integers
    credit: float  # for a partner anywhere among them


class _Work(NamedTuple):
    """For one target word at a time. Source word `size` stands for no word."""

    counts: Floats  # by source word, as are the next three
    own: Floats
    priors: Floats
    lifts: Floats
    partners: Integers
    starts: Integers  # each use's first candidate
    words: Integers  # by candidate, as are the rest
    weights: Floats
    shares: Floats


class _Hits(NamedTuple):
    """For each target token, the source tokens in reach that make it likelier."""

    firsts: Integers
    ends: Integers
    unexplained: Floats  # its likelihood ratio if none of them is in the bead
    places: np.typing.NDArray[np.int32]
    lifts: np.typing.NDArray[np.float32]


def evidence(texts: Bitext, likely: Integers, chances: Floats, beads: Integers) -> Floats:
    """For each of `beads`, in both directions, having learnt from the `likely` beads."""
    source, target, cognates = texts.source.units, texts.target.units, texts.cognates
    back = WordPairs(cognates.target, cognates.source, cognates.scores)
    return _WEIGHT * (
        _one_way(source, target, cognates, (likely, chances), beads)
        + _one_way(target, source, back, (likely[:, SWAPPED], chances), beads[:, SWAPPED])
    )


def _one_way(
    source: Units,
    target: Units,
    cognates: WordPairs,
    likely: tuple[Integers, Floats],
    beads: Integers,
) -> Floats:
    """For each of `beads`, having learnt from the `likely` beads and their chances."""
    tokens = len(target.tokens)
    if not (len(source.tokens) and tokens and len(beads)):
        return np.zeros(len(beads))
    frequencies = np.bincount(source.tokens, minlength=source.size + 1) / len(source.tokens)
    words, lessons = _words(target, cognates, frequencies), _lessons(source, target, *likely)
    reach, work = _reach(source, target, beads), _work(source, target, lessons)
    hits, scores = _no_hits(tokens), np.empty(len(beads))
    _find_hits(source.tokens, frequencies, words, lessons, reach, work, hits)
    _score(_in_tokens(source, target, beads), hits, scores)
    return scores


def _lessons(source: Units, target: Units, beads: Integers, chances: Floats) -> _Lessons:
    owners, sentences = spread(beads[:, 1], beads[:, 3])
    order = np.argsort(sentences, kind="stable")
    starts = np.searchsorted(sentences[order], np.arange(len(target.starts)))
    listed = owners[order]
    return _Lessons(starts, _in_tokens(source, target, beads)[listed], chances[listed])


def _reach(source: Units, target: Units, beads: Integers) -> _Reach:
    firsts = np.full(len(target.starts), len(source.tokens))
    ends = np.zeros(len(target.starts), np.int64)
    np.minimum.at(firsts, beads[:, 3] - 1, source.starts[beads[:, 0]])
    np.maximum.at(ends, beads[:, 1], source.starts[beads[:, 2]])
    credit = _NEARBY * (len(source.starts) - 1) / len(source.tokens)
    firsts = np.minimum.accumulate(firsts[::-1])[::-1].copy()
    return _Reach(firsts, np.maximum.accumulate(ends), credit)


def _work(source: Units, target: Units, lessons: _Lessons) -> _Work:
    """With room for the word that has most candidates."""
    sizes = lessons.spans[:, 2] - lessons.spans[:, 0]
    by_sentence = np.diff(np.append(0, np.cumsum(sizes))[lessons.starts])
    most = int(np.bincount(target.tokens, by_sentence[target.sentences()] + 1).max())
    size = source.size + 1
    return _Work(
        counts=np.zeros(size),
        own=np.zeros(size),
        priors=np.zeros(size),
        lifts=np.zeros(size),
        partners=np.empty(size, np.int64),
        starts=np.empty(len(target.tokens) + 1, np.int64),
        words=np.empty(most, np.int64),
        weights=np.empty(most),
        shares=np.empty(most),
    )


def _no_hits(tokens: int) -> _Hits:
    firsts, ends = np.zeros((2, tokens), np.int64)
    room = tokens * _MAX_HITS + 1
    places, lifts = np.empty(room, np.int32), np.empty(room, np.float32)
    return _Hits(firsts, ends, np.ones(tokens), places, lifts)


def _in_tokens(source: Units, target: Units, beads: Integers) -> Integers:
    return np.column_stack([(source, target)[n % 2].starts[beads[:, n]] for n in range(4)])


def _words(target: Units, cognates: WordPairs, frequencies: Floats) -> _Words:
    places, numbers = np.argsort(target.tokens, kind="stable"), np.arange(target.size + 1)
    order = np.flatnonzero(frequencies[cognates.source])
    order = order[np.argsort(cognates.target[order], kind="stable")]
    words, scores = cognates.target[order], cognates.scores[order]
    return _Words(
        np.searchsorted(target.tokens[places], numbers),
        places,
        target.sentences()[places],
        np.searchsorted(words, numbers),
        cognates.source[order],
        _COGNATE * scores / np.maximum(np.bincount(words, scores)[words], 1),
    )


@inlined
def _diagonal(token: int, span: Integers) -> tuple[float, float, float, float]:
    """Where a target token's partner is expected, and the curve's width, height and floor."""
    size = span[2] - span[0]
    along = (token - span[1] + 0.5) / (span[3] - span[1])
    inside = along * (1 - along)
    height = _WIDTH * (_WIDTH * _WIDTH + _WIDTH + inside) / (_WIDTH + 2 * inside) * size
    return span[0] + along * size - 0.5, _WIDTH * size, (1 - _ANYWHERE) * height, _ANYWHERE / size


@inlined
def _closeness(place: int, curve: tuple[float, float, float, float]) -> float:
    """The chance that the partner is at `place`. Over the bead, it sums to about 1."""
    expected, width, height, floor = curve
    return floor + height / (width + abs(place - expected)) ** 2


@inlined
def _gather(
    source: Integers, frequencies: Floats, words: _Words, word: int, lessons: _Lessons, work: _Work
) -> float:
    """Lists each use's candidates, the last of them no word. Returns the uses' total chance."""
    n, total = 0, 0.0
    for use in range(words.starts[word], words.starts[word + 1]):
        work.starts[use], sentence, chance = n, words.sentences[use], 0.0
        for lesson in range(lessons.starts[sentence], lessons.starts[sentence + 1]):
            span = lessons.spans[lesson]
            curve = _diagonal(words.places[use], span)
            chance += lessons.chances[lesson]
            for place in range(span[0], span[2]):
                other = source[place]
                weight = lessons.chances[lesson] * _closeness(place, curve)
                work.words[n], work.shares[n] = other, 0.0
                work.weights[n] = weight / frequencies[other]
                n += 1
        work.words[n], work.weights[n], work.shares[n] = len(frequencies) - 1, chance, 0.0
        n += 1
        total += chance
    work.starts[words.starts[word + 1]] = n
    return total


@inlined
def _leave_out(words: _Words, use: int, end: int, work: _Work) -> int:
    """Sums in `own` what the uses in one sentence taught. Returns the next sentence's first."""
    after = use + 1
    while after < end and words.sentences[after] == words.sentences[use]:
        after += 1
    for n in range(work.starts[use], work.starts[after]):
        work.own[work.words[n]] += work.shares[n]
    return after


@inlined
def _clear(values: Floats, work: _Work, first: int, end: int) -> None:
    for n in range(work.starts[first], work.starts[end]):
        values[work.words[n]] = 0.0


@inlined
def _share_out(
    frequencies: Floats, frequency: float, words: _Words, first: int, end: int, work: _Work
) -> None:
    """One pass of EM: each use is shared among its candidates by what the other sentences say."""
    use = first
    while use < end:
        after = _leave_out(words, use, end, work)
        for one in range(use, after):
            total = 1e-12
            for n in range(work.starts[one], work.starts[one + 1]):
                other = work.words[n]
                alike = min(frequency, frequencies[other] ** 2 / frequency)
                count = max(work.counts[other] - work.own[other], 0.0) + work.priors[other]
                work.shares[n] = work.weights[n] * (count + _ANY_WORD * alike)
                total += work.shares[n]
            scale = work.weights[work.starts[one + 1] - 1] / total
            for n in range(work.starts[one], work.starts[one + 1]):
                work.shares[n] *= scale
        _clear(work.own, work, use, after)
        use = after
    _clear(work.counts, work, first, end)
    for n in range(work.starts[end]):
        work.counts[work.words[n]] += work.shares[n]


@inlined
def _add_cognates(words: _Words, word: int, work: _Work) -> tuple[int, float]:
    """They are the word's first partners. Returns their number, and their prior counts' sum."""
    first, end, total = words.cognate_starts[word], words.cognate_starts[word + 1], 0.0
    for n in range(first, end):
        work.partners[n - first] = words.cognates[n]
        work.priors[words.cognates[n]] = words.cognate_counts[n]
        total += words.cognate_counts[n]
    return end - first, total


@inlined
def _add_learnt(least_count: float, candidates: int, partners: int, work: _Work) -> int:
    """Returns the new number of partners. A lift or a prior marks those that are listed."""
    for n in range(candidates):
        other = work.words[n]
        if work.counts[other] > least_count and not work.lifts[other] + work.priors[other]:
            work.partners[partners], work.lifts[other] = other, 1.0
            partners += 1
    return partners


@inlined
def _set_lifts(frequencies: Floats, partners: int, total: float, work: _Work) -> float:
    """How much likelier each partner makes the word. Returns the share that none explains."""
    unexplained = 1.0
    for n in range(partners):
        other = work.partners[n]
        share = (work.counts[other] - work.own[other] + work.priors[other]) / total
        strong = share > _LEAST_LIFT * frequencies[other]
        work.lifts[other] = strong * share / frequencies[other]
        unexplained -= strong * share
    return unexplained


@inlined
def _list_hits(
    source: Integers, reach: _Reach, sentence: int, start: int, work: _Work, hits: _Hits
) -> tuple[int, float]:
    """The partners in a sentence's reach. Returns where their list ends, and their credit."""
    found, around = start, 0.0
    for place in range(reach.firsts[sentence], reach.ends[sentence]):
        lift = work.lifts[source[place]]
        if lift and found - start < _MAX_HITS:
            hits.places[found], hits.lifts[found] = place, lift
            around += reach.credit * lift
            found += 1
    for n in range(start, found):
        hits.lifts[n] /= 1 + around
    return found, around


@kernel
def _find_hits(
    source: Integers,
    frequencies: Floats,
    words: _Words,
    lessons: _Lessons,
    reach: _Reach,
    work: _Work,
    hits: _Hits,
) -> None:
    """Word by word: learn its partners, then find them near each sentence that uses it."""
    found = 0
    work.priors[len(frequencies) - 1] = _NO_WORD
    for word in range(len(words.starts) - 1):
        first, end = words.starts[word], words.starts[word + 1]
        cognates = words.cognate_starts[word + 1] - words.cognate_starts[word]
        if end == first or end - first + cognates < 2:
            continue
        partners, total = _add_cognates(words, word, work)
        total += _gather(source, frequencies, words, word, lessons, work) + _PRIOR_USES
        for _ in range(min(_PASSES, end - first - 1)):
            _share_out(frequencies, (end - first) / len(source), words, first, end, work)
        partners = _add_learnt(_LEAST_SHARE * total, work.starts[end], partners, work)
        use = first
        while use < end:
            after, elsewhere = _leave_out(words, use, end, work), total
            for one in range(use, after):
                elsewhere -= work.weights[work.starts[one + 1] - 1]
            unexplained, start = _set_lifts(frequencies, partners, elsewhere, work), found
            found, around = _list_hits(source, reach, words.sentences[use], start, work, hits)
            if found - start < _MAX_HITS:
                for one in range(use, after):
                    place = words.places[one]
                    hits.firsts[place], hits.ends[place] = start, found
                    hits.unexplained[place] = (unexplained + around) / (1 + around)
            _clear(work.own, work, use, after)
            use = after
        _clear(work.counts, work, first, end)
        for n in range(partners):
            work.priors[work.partners[n]] = work.lifts[work.partners[n]] = 0.0


@kernel
def _score(spans: Integers, hits: _Hits, scores: Floats) -> None:
    for n in range(len(spans)):
        span, score, product = spans[n], 0.0, 1.0
        for token in range(span[1], span[3]):
            ratio, hit, end = hits.unexplained[token], hits.firsts[token], hits.ends[token]
            while hit < end and hits.places[hit] < span[0]:
                hit += 1
            if hit < end and hits.places[hit] < span[2]:
                curve = _diagonal(token, span)
                while hit < end and hits.places[hit] < span[2]:
                    ratio += hits.lifts[hit] * _closeness(hits.places[hit], curve)
                    hit += 1
            product *= ratio
            if not 1e-100 < product < 1e100:
                score, product = score + np.log(product), 1.0
        scores[n] = score + np.log(product)
