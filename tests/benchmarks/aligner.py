"""The aligner's quality, confidence and speed.

`python -m tests.benchmarks.aligner [PART...]`; with no name, all but `training`, which is slow.
Texts are saved as files and read as `handcast align` reads them, with its default options.
"""

import io
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import galechurch
import numpy as np

from streamer.commands.align import align
from tests.shared_data import ROOT
from tests.translator.aligner.bitexts import (
    UDHR_LANGUAGES,
    damaged,
    declaration,
    document,
    end_to_end,
    glossed,
    in_step,
    strict_scores,
)
from translator.aligner.links import Method

GLOSSED = "tsl-ministry", "tsl-dictionary", "asl-ncslgr", "csl-daily", "dgs-phoenix"
DRAWS = 20  # of the paragraphs that udhr loses
HANDCAST = [sys.executable, "-m", "streamer"]


class Found(NamedTuple):
    source: tuple
    target: tuple
    confidence: float = 1.0
    reciprocal: bool = True


def saved(folder, source, target):
    paths = Path(folder, "a.txt"), Path(folder, "b.txt")
    for path, lines in zip(paths, (source, target), strict=True):
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return paths


def parsed(output):
    links = [Found(**json.loads(line)) for line in output.splitlines()]
    return [link._replace(source=tuple(link.source), target=tuple(link.target)) for link in links]


def by_handcast(source, target, method=Method.DEFAULT):
    with tempfile.TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):
        with redirect_stdout(io.StringIO()) as output:
            align(*saved(folder, source, target), method=method, as_json=True)
        return parsed(output.getvalue())


def by_galechurch(source, target):
    """The source's lengths are scaled to the target's, without which Chinese fails."""
    ratio = sum(map(len, target)) / sum(map(len, source))
    beads = galechurch.align(["x" * round(ratio * len(line)) for line in source], target).beads
    spans = (
        (range(b.source_start, b.source_end), range(b.target_start, b.target_end)) for b in beads
    )
    return [Found(*map(tuple, span)) for span in spans]


METHODS = {
    "default": by_handcast,
    "published": lambda *texts: by_handcast(*texts, Method.PUBLISHED),
    "length": lambda *texts: by_handcast(*texts, Method.LENGTH),
    "galechurch": by_galechurch,
}


def row(*cells):
    shown = (f"{cell:.3f}" if isinstance(cell, float) else cell for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)


def aligned(knowns, method="default"):
    return [METHODS[method](known.source, known.target) for known in knowns]


def german(half):
    """Half 0 is what constants were tuned on; it is aligned as a text by itself."""
    whole = document("de-fr", 0)
    middle = len(whole.matches()) // 2
    return [whole.excerpt(middle, None) if half else whole.excerpt(0, middle)]


def chinese(half):
    return [document("zh-en", number) for number in range(half, 12, 2)]


def lessons(corpus, size, seed=0):
    """Without tsl-ministry's first quarter, which constants were tuned on."""
    whole = glossed(corpus)
    parts = whole.excerpt(len(whole.gold) // 4, None).excerpts(size)[:20]
    return [damaged(part, seed=seed + number) for number, part in enumerate(parts)]


def excerpts(knowns, size):
    return [part for known in knowns for part in known.excerpts(size)]


def bitext():
    row("Strict F1", *METHODS, "default, gaps counted")
    for name, knowns in {
        "de-fr, whole": [document("de-fr", 0)],
        "de-fr, tuned half": german(0),
        "de-fr, held-out half": german(1),
        "de-fr, held out, 30 links at a time": excerpts(german(1), 30),
        "zh-en, tuned chapters": chinese(0),
        "zh-en, held-out chapters": chinese(1),
        "zh-en, held out, 30 links at a time": excerpts(chinese(1), 30),
    }.items():
        founds = [aligned(knowns, method) for method in METHODS]
        scores = (strict_scores(knowns, found)[2] for found in founds)
        row(name, *scores, strict_scores(knowns, founds[0], with_gaps=True)[2])


def within_articles(language, seed, method):
    """For each link with two sides, whether all its paragraphs are of one article."""
    english, other = declaration(language, seed)
    links = METHODS[method]([text for _, text in english], [text for _, text in other])
    return [
        len({english[n][0] for n in link.source} | {other[n][0] for n in link.target}) == 1
        for link in links
        if link.source and link.target
    ]


def udhr():
    row("Links within an article", *METHODS, "default, worst draw", "draws at 95%")
    for language in UDHR_LANGUAGES:
        draws = [[within_articles(language, n, method) for n in range(DRAWS)] for method in METHODS]
        shares = np.array([np.mean(draw) for draw in draws[0]])
        means = (np.concatenate(some).mean() for some in draws)
        row(language, *means, shares.min(), f"{(shares >= 0.95).sum()} of {DRAWS}")


def glosses():
    row("Pairs recovered", *METHODS, "default, precision")
    cases = {corpus: [damaged(glossed(corpus))] for corpus in GLOSSED}
    cases["tsl-ministry, held out"] = lessons("tsl-ministry", 3000)
    cases["tsl-ministry, held out, 100 lines at a time"] = lessons("tsl-ministry", 100)
    for name, knowns in cases.items():
        scores = [strict_scores(knowns, aligned(knowns, method)) for method in METHODS]
        row(name, *(recall for _, recall, _ in scores), scores[0][0])


def held_out():
    return {"de-fr": german(1), "zh-en": chinese(1), "tsl-ministry": lessons("tsl-ministry", 300)}


def hard():
    row("Strict F1", "whole", "no first third", "no middle", "no last third", "5 links at a time")
    for name, knowns in held_out().items():
        cut = (
            [known.without_a_third(side, which) for known in knowns for side in (0, 1)]
            for which in range(3)
        )
        cases = knowns, *cut, excerpts(knowns, 5)[:200]
        row(name, *(strict_scores(case, aligned(case))[2] for case in cases))
    sizes = 5, 20, 100
    row("Lines that become pairs: related / unrelated", *(f"{size} links" for size in sizes))
    for name, knowns in (held_out() | {"de-fr": [document("de-fr", 0)]}).items():
        row(name, *(paired_shares(excerpts(knowns, size)[:40]) for size in sizes))


def paired_shares(knowns):
    """With each source's own target, and with that of a part far from it."""
    shares, middle = [], len(knowns) // 2
    for others in knowns, knowns[middle:] + knowns[:middle]:
        founds = (by_handcast(a.source, b.target) for a, b in zip(knowns, others, strict=True))
        links = [link for found in founds for link in found if link.confidence >= 0.5]
        paired = sum(len(link.source) for link in links if link.target)
        shares.append(f"{paired / sum(len(known.source) for known in knowns):.0%}")
    return " / ".join(shares)


def confidence():
    edges = 0, 0.5, 0.7, 0.9, 0.99
    row("Links that are right", *(f"from {edge}" for edge in edges), "reciprocal", "one-way")
    for name, knowns in held_out().items():
        links = [
            (link.confidence, link.reciprocal, link[:2] in known.gold)
            for known, found in zip(knowns, aligned(knowns), strict=True)
            for link in found
            if link.source and link.target
        ]
        confidences, reciprocal, right = map(np.array, zip(*links, strict=True))
        bins = np.digitize(confidences, edges) - 1
        groups = *(bins == number for number in range(len(edges))), reciprocal, ~reciprocal
        row(name, *(f"{right[group].sum()} of {group.sum()}" for group in groups))


def long_texts(size):
    """Shuffled copies of dgs-phoenix, each with its own spelling of the longer words."""
    rng, whole, rows = random.Random(0), glossed("dgs-phoenix"), []
    for copy in range(size // len(whole.gold) + 1):
        mark = chr(ord("a") + copy)
        for pair in rng.sample([*zip(whole.source, whole.target, strict=True)], len(whole.gold)):
            rows.append([re.sub(r"\b(?=\w{7})", mark, text) for text in pair])
    return damaged(in_step(*zip(*rows[:size], strict=True)))


def timed(name, known, **environment):
    with tempfile.TemporaryDirectory() as folder:
        command = [*HANDCAST, "align", *saved(folder, known.source, known.target), "--json"]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as run:
            output = run.stdout.read()
            usage = os.wait4(run.pid, 0)[2]
    seconds = f"{time.perf_counter() - start:.1f} s", f"{usage.ru_utime + usage.ru_stime:.1f} s"
    recall = strict_scores([known], [parsed(output)])[1]
    row(name, *seconds, f"{usage.ru_maxrss / 1024:.0f} MB", recall)


def speed():
    row("Sentences", "time", "CPU time", "memory", "recovered")
    with tempfile.TemporaryDirectory() as cache:
        for name in "100, first run", "100":
            timed(name, long_texts(100), NUMBA_CACHE_DIR=cache)
        for size in 10_000, 100_000:
            timed(f"{size:,}", long_texts(size), NUMBA_CACHE_DIR=cache)
        for name, knowns in {
            "de-fr 21 times": [document("de-fr", 0)] * 21,
            "zh-en 4 times": (chinese(0) + chinese(1)) * 4,
        }.items():
            prose = end_to_end(knowns)
            timed(f"{len(prose.source):,}, {name}", prose, NUMBA_CACHE_DIR=cache)


def handcast(*arguments):
    return subprocess.run([*HANDCAST, *arguments], stdout=subprocess.PIPE, check=True).stdout


def training():
    corpus, known = ROOT / "text" / "tsl-ministry", damaged(glossed("tsl-ministry"))
    row("Trained on", "BLEU on the development set")
    with tempfile.TemporaryDirectory() as folder:
        pairs, model = Path(folder, "pairs.tsv"), Path(folder, "model")
        handcast("align", *saved(folder, known.source, known.target), "--pairs", pairs)
        for name, table in ("the clean pairs", corpus / "train.tsv"), ("align's pairs", pairs):
            handcast("train", table, "--language", "zh", "--output", model)
            scoring = corpus / "dev.tsv", "--language", "zh", "--model", model, "--json"
            row(name, f"{json.loads(handcast('evaluate', *scoring))['bleu']:.1f}")


QUICK = speed, bitext, udhr, glosses, hard, confidence
PARTS = {part.__name__: part for part in (*QUICK, training)}

if __name__ == "__main__":
    for part in [PARTS[name] for name in sys.argv[1:]] or QUICK:
        part()
        print()
