"""Gloss errors in noise, from the lattice and from its best path, and the time of a lattice.

An error is an edit away from the same model's glosses of the true text. The first, third, ...
sentences of each set were used for tuning, and the others are scored here. Give `speed` for the
times alone.
"""

import random
import re
import statistics
import sys
import time
from collections import Counter
from functools import cache, partial

import rjieba
from rapidfuzz.distance import Levenshtein
from scipy.stats import binomtest

from tests.benchmarks import noisy_lattices as noisy
from tests.benchmarks.text import milliseconds
from tests.translator.fixtures import RecordedSigns, sausage
from translator.built_in import built_in_model, built_in_pairs
from translator.training import train
from translator.translation import Translator

# A name, a language, the lattices at a noise level, and those levels.
SETTINGS = [
    ("enrolled, joined words", "zh", noisy.enrolled_mandarin, (15, 5)),
    ("enrolled, espeak-ng", "en", noisy.enrolled_english, (20, 10)),
    ("typed, joined words", "zh", noisy.typed_mandarin, (10,)),
    ("dictation, joined words", "zh", partial(noisy.dictated, "zh", joined=True), (10,)),
    ("dictation, Common Voice", "zh", partial(noisy.dictated, "zh"), (20, 10)),
    ("dictation, Common Voice", "en", partial(noisy.dictated, "en"), (20, 10)),
    ("enrolled, shuffled words", "zh", partial(noisy.enrolled_mandarin, shuffled=True), (5,)),
]


@cache
def translator_for(code):
    """The built-in model; in English, trained again without the sentences that are spoken."""
    if code == "en":
        return Translator(train(noisy.english_split()[2], code, cautious=True))
    return Translator(built_in_model(code))


def gloss_errors(label, translator, results):
    scored = set(list(dict.fromkeys(text for text, _ in results))[1::2])
    results = [(text, lattices) for text, lattices in results if text in scored]
    counts, gains = Counter(), Counter()
    for text, lattices in (result for result in results if result[1]):
        truth = translator.translate(text)[0].glosses
        paths = (translator.join([arc.word for arc in each.best_path()]) for each in lattices)
        path, whole = (
            Levenshtein.distance(truth, [gloss for found in way for gloss in found[0].glosses])
            for way in (
                map(translator.translate, paths),
                map(translator.translate_lattice, lattices),
            )
        )
        counts.update(heard=1, glosses=len(truth), path=path, whole=whole)
        gains[text] += path - whole  # a sentence counts once, however often it is said
    better, worse = (sum(sign * gain > 0 for gain in gains.values()) for sign in (1, -1))
    chance = binomtest(better, better + worse).pvalue if better + worse else 1
    path, whole = (f"{counts[n]} ({counts[n] / counts['glosses']:.1%})" for n in ("path", "whole"))
    print(
        f"{label}: {counts['heard']} of {len(results)} heard, {counts['glosses']} glosses; "
        f"errors of the best path {path}, of the lattice {whole}; of {len(gains)} sentences "
        f"{better} better and {worse} worse, sign test p = {chance:.2g}",
        flush=True,
    )


def speed(code):
    """Run-ons with no punctuation, where every word has two close rivals and a sign three takes."""
    model, chance = built_in_model(code), random.Random(0)
    translator = Translator(model)
    takes = RecordedSigns(
        dict.fromkeys(model.spellings.values(), 3), lambda a, b: hash(a + b) % 9 / 9
    )
    texts = [text for text, _ in built_in_pairs(code)]
    if code == "zh":
        words = [w for text in texts for w in rjieba.cut(text) if w.isalpha()]
    else:
        words = re.findall(r"[A-Za-z']+", " ".join(texts))
    translator.translate_lattice(sausage(*words[:200]), takes)  # the tagger loads on first use
    for length, runs in (15, 60), (100, 15), (500, 5):
        times, changed = [], 0
        for start in chance.sample(range(len(words) - length), runs):
            said = words[start : start + length]
            slots = [
                dict(zip([*chance.sample(words, 2), w], (0.25, 0.35, 0.4), strict=True))
                for w in said
            ]
            # A third of the true words come second, so that the best path has something to mend.
            slots = [
                dict(zip(slot, [*slot.values()][::-1], strict=True))
                if chance.random() < 1 / 3
                else slot
                for slot in slots
            ]
            lattice = sausage(*slots)
            times.append(milliseconds(translator.translate_lattice, lattice, takes))
            chosen = translator.translate_lattice(lattice, takes)[0].words
            changed += sum(map(str.__ne__, chosen, (arc.word for arc in lattice.best_path())))
        print(
            f"{code}, {length} words: median {statistics.median(times):.1f} ms, longest "
            f"{max(times):.1f} ms; context changed {changed / length / runs:.0%} of the words"
        )


if __name__ == "__main__":
    speed("zh")
    speed("en")
    for name, code, recognise, levels in SETTINGS if sys.argv[1:] != ["speed"] else ():
        for decibels in levels:
            gloss_errors(f"{code} {name}, {decibels} dB", translator_for(code), recognise(decibels))
    print(f"{time.process_time():.0f} CPU-seconds in all")
