"""Pairs of texts whose right links are known, ways to damage them, and how links are scored."""

import json
import random
from typing import NamedTuple

from tests.shared_data import shared

UDHR_LANGUAGES = "fra", "spa", "deu_1996", "rus", "cmn_hans", "cmn_hant"


class Known(NamedTuple):
    source: list
    target: list
    gold: list  # pairs of tuples of line numbers

    def matches(self):
        return [link for link in self.gold if all(link)]

    def keeping(self, rows, columns):
        """With only these lines. A link that loses a whole side is no longer a match."""
        places = [{old: new for new, old in enumerate(kept)} for kept in (rows, columns)]
        gold = [
            tuple(
                tuple(new[n] for n in side if n in new)
                for side, new in zip(link, places, strict=True)
            )
            for link in self.gold
        ]
        source, target = [self.source[n] for n in rows], [self.target[n] for n in columns]
        return Known(source, target, [link for link in gold if any(link)])

    def excerpt(self, first, end):
        """The lines from one match up to another."""
        chosen = self.matches()[first:end]
        rows, columns = ([n for link in chosen for n in link[side]] for side in (0, 1))
        return self.keeping(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))

    def excerpts(self, size):
        firsts = range(0, len(self.matches()) - size + 1, size)
        return [self.excerpt(first, first + size) for first in firsts]

    def without_a_third(self, side, which):
        kept = [range(len(self.source)), range(len(self.target))]
        kept[side] = [n for n in kept[side] if 3 * n // len(kept[side]) != which]
        return self.keeping(*kept)


def _lines(path):
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def document(corpus, number):
    folder = shared(f"bitext/{corpus}")
    gold = json.loads((folder / f"{number}.gold.json").read_text())
    source, target = (_lines(folder / f"{number}.{side}.txt") for side in ("source", "target"))
    return Known(source, target, [tuple(map(tuple, link)) for link in gold])


def declaration(language, seed, removed=0.1):
    """Each paragraph's article and text, in English and the other, with some left out of each."""
    rng = random.Random(f"{language} {seed}")
    texts = (_lines(shared(f"bitext/udhr/{name}.tsv")) for name in ("eng", language))
    return [[row.split("\t") for row in rows if rng.random() >= removed] for rows in texts]


def glossed(corpus):
    rows = (line.split("\t") for line in _lines(shared(f"text/{corpus}/train.tsv")))
    return in_step(*zip(*rows, strict=True))


def in_step(source, target):
    return Known(list(source), list(target), [((n,), (n,)) for n in range(len(source))])


def end_to_end(knowns):
    source, target, gold = [], [], []
    for known in knowns:
        for rows, columns in known.gold:
            gold.append(
                (tuple(len(source) + n for n in rows), tuple(len(target) + n for n in columns))
            )
        source += known.source
        target += known.target
    return Known(source, target, gold)


def damaged(known, share=0.05, seed=0):
    """Of each text in step, `share` of the lines are removed or merged with the line before."""
    rng = random.Random(seed)
    texts, places = ([], []), ([], [])
    for lines, text, place in zip(known[:2], texts, places, strict=True):
        for line in lines:
            draw = rng.random()
            if draw < share / 2:
                place.append(None)
                continue
            if draw < share and place and place[-1] is not None:
                text[-1] += " " * (" " in text[-1] + line) + line
            else:
                text.append(line)
            place.append(len(text) - 1)
    gold = []
    for lines in zip(*places, strict=True):
        if not gold or not any(line in side for line, side in zip(lines, gold[-1], strict=True)):
            gold.append((set(), set()))
        for line, side in zip(lines, gold[-1], strict=True):
            side |= {line} - {None}
    return Known(
        *texts, [tuple(tuple(sorted(side)) for side in link) for link in gold if any(link)]
    )


def strict_scores(knowns, founds, with_gaps=False):
    """Precision, recall and F1 of the links that are exactly right, over all the documents."""
    right = given = wanted = 0
    for known, found in zip(knowns, founds, strict=True):
        gold, links = (_counted(some, with_gaps) for some in (known.gold, found))
        right, given, wanted = right + len(gold & links), given + len(links), wanted + len(gold)
    return right / max(given, 1), right / wanted, 2 * right / (given + wanted)


def _counted(links, with_gaps):
    sides = {(tuple(source), tuple(target)) for source, target, *_ in links}
    return {link for link in sides if with_gaps or all(link)}
