"""Quality on real corpora, what each part adds to it, and speed.

`python -m tests.benchmarks.translation [CORPUS...] [built-in] [speed]`; with no name, all.
"""

import gc
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import rjieba
import sacrebleu

from streamer.pairs import read_pairs
from streamer.translators import BUILT_IN, load_model
from tests.shared_data import ROOT
from tests.translator.fixtures import RecordedSigns
from translator.learning.tuning import tune
from translator.model import COUNT_WEIGHTS, Weights
from translator.search import constraints
from translator.tokens import SILENT
from translator.training import quietly, train
from translator.translation import Translator

CORPORA = {
    "tsl-ministry": ("zh", ["tsl-ministry", "tsl-dictionary"]),
    "asl-ncslgr": ("en", ["asl-ncslgr"]),
    "csl-daily": ("zh", ["csl-daily"]),
    "dgs-phoenix": ("de", ["dgs-phoenix"]),
}
SEARCH = "translator.search."


def handcast(*arguments):
    """The command's JSON lines, and its CPU seconds."""
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "streamer", *map(str, arguments), "--json"]
    output = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return [json.loads(line) for line in output.splitlines()], sum(os.times()[2:4]) - before


def bleu(outputs, pairs):
    outputs, wanted = map(" ".join, outputs), [" ".join(pair.glosses) for pair in pairs]
    return sacrebleu.corpus_bleu(list(outputs), [wanted], tokenize="none", force=True).score


def words(text, code):
    found = rjieba.cut(text) if code == "zh" else (w.strip('.,!?"') for w in text.split())
    return [word for word in found if any(map(str.isalnum, word))]


def copied(pairs, code):
    return bleu([map(str.upper, words(pair.text, code)) for pair in pairs], pairs)


def translated(model, pairs):
    return [best.glosses for (best,) in Translator(model).translate_each([p.text for p in pairs])]


def in_spoken_order(stretch, model):
    found = constraints.order(stretch, model)
    return found._replace(fixed=np.triu(np.ones_like(found.fixed), 1))


def everything(stretch, model):
    return [bool(token.copy) and token.role not in SILENT for token in stretch.tokens]


def ablations(model):
    """Each is the trained model with one part switched off: a model, and what to patch."""
    nothing = lambda *_: ()  # noqa: E731
    return {
        "the network": (
            replace(model, network=None, weights=COUNT_WEIGHTS._replace(insertion=-99)),
            {},
        ),
        "the length reward": (replace(model, weights=Weights()), {}),
        "deletion": (model, {"menu.required": everything}),
        "insertion": (model, {"options._insertions": nothing}),
        "phrases": (model, {"options._of_phrase": nothing}),
        "reordering": (model, {"menu.order": in_spoken_order}),
        "re-segmenting": (model, {"options.in_parts": nothing, "options.by_alias": nothing}),
        "the guards on meaning": (
            model,
            {
                "menu.required": lambda stretch, _: [False] * len(stretch.tokens),
                "options.keeps_meaning": lambda *_: True,
                "constraints._kept_in_order": lambda _: False,
            },
        ),
    }


def quality(name):
    """Trained and scored through the commands, on the development set."""
    code, sources = CORPORA[name]
    tables = [ROOT / "text" / source / "train.tsv" for source in sources]
    dev = ROOT / "text" / name / "dev.tsv"
    pairs = read_pairs(dev)
    print(f"{name}, {len(pairs)} sentences: copying the words {copied(pairs, code):.1f}")
    with tempfile.TemporaryDirectory() as folder:
        for method in ("ibm2", "published", "default"):
            chosen = ("--language", code, "--method", method)
            _, seconds = handcast("train", *tables, *chosen, "--output", folder)
            (found,), _ = handcast("evaluate", dev, *chosen, "--model", folder)
            figures = (
                f"BLEU {found['bleu']:.1f}, Top-1 {found['top1']:.1f}, Top-5 {found['top5']:.1f}"
            )
            print(f"  {method}: {figures}; trained in {seconds:.0f} s", flush=True)
        print(f"  perplexity: {found['perplexity']}")
        speed(code, Path(folder), pairs)
        model = load_model(code, Path(folder)).model
    halves = pairs[::2], pairs[1::2]
    tuned = [translated(tune(model, one, quietly), other) for one, other in (halves[::-1], halves)]
    both = bleu(tuned[0] + tuned[1], halves[0] + halves[1])
    print(f"  each half with weights tuned on the other: {both:.1f}")
    for part, (changed, patches) in ablations(model).items():
        with ExitStack() as stack:
            for target, value in patches.items():
                stack.enter_context(patch(SEARCH + target, value))
            print(f"  without {part}: {bleu(translated(changed, pairs), pairs):.1f}", flush=True)
    if model.classes:
        with patch("translator.training.induce_classes", lambda _: {}):
            model = train([pair for table in tables for pair in read_pairs(table)], code)
        print(f"  trained without word classes: {bleu(translated(model, pairs), pairs):.1f}")


def built_in():
    """The pairs' conventions were counted on the sentences that are not scored here."""
    for code, name, first in (
        ("zh", "tsl-dictionary/train.tsv", 222),
        ("en", "asl-ncslgr/dev.tsv", 0),
    ):
        pairs = read_pairs(ROOT / "text" / name)[first:]
        found = bleu(translated(load_model(code, BUILT_IN).model, pairs), pairs)
        print(f"built-in {code}, {len(pairs)} pairs: {found:.1f}; copied {copied(pairs, code):.1f}")


def speed(code, folder, pairs):
    """Medians. The texts are real words with no punctuation, and each sign has three takes."""
    chosen = ("--language", code, *(("--model", folder) if folder else ()))
    command = min(handcast("translate", "5", *chosen)[1] for _ in range(3))
    start = time.process_time()
    translator = load_model(code, folder)
    times = [f"loading {time.process_time() - start:.2f} s", f"the whole command {command:.2f} s"]
    takes = RecordedSigns(
        dict.fromkeys(translator.model.spellings.values(), 3), lambda a, b: hash(a + b) % 9 / 9
    )
    said = [word for pair in pairs for word in words(pair.text, code)]
    translator.translate(translator.join(said[:50]), takes)  # the tagger loads on first use
    for length, runs in (15, 60), (100, 15), (500, 5):
        seconds = []
        for first in random.Random(1).sample(range(len(said) - length), runs):
            text, start = translator.join(said[first : first + length]), time.process_time()
            translator.translate(text, takes)
            seconds.append(time.process_time() - start)
        times.append(f"{length} words {1000 * statistics.median(seconds):.1f} ms")
    print(f"  {'trained' if folder else 'built-in'} {code}:", ", ".join(times), flush=True)


if __name__ == "__main__":
    gc.set_threshold(100_000)  # as the command does
    for name in sys.argv[1:] or [*CORPORA, "built-in", "speed"]:
        if name == "built-in":
            built_in()
        elif name == "speed":
            speed("zh", None, read_pairs(ROOT / "text/tsl-ministry/dev.tsv"))
            speed("en", None, read_pairs(ROOT / "text/asl-ncslgr/dev.tsv"))
        else:
            quality(name)
