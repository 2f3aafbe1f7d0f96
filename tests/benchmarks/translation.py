"""Quality on real corpora, and speed: `python -m tests.benchmarks.translation [quality|speed]`."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import sacrebleu

from streamer.commands.translation import load_translator
from tests.shared_data import ROOT
from tests.translator.fixtures import RecordedSigns, sausage
from translator.built_in import built_in_pairs
from translator.languages import language_for
from translator.languages.scanning import normalise

CORPORA = {
    "tsl-ministry": ("zh", ["tsl-ministry", "tsl-dictionary"]),
    "asl-ncslgr": ("en", ["asl-ncslgr"]),
    "csl-daily": ("zh", ["csl-daily"]),
    "dgs-phoenix": ("de", ["dgs-phoenix"]),
}


def rows(name):
    lines = (ROOT / "text" / name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines]


def handcast(*arguments):
    """The command's JSON lines, and its CPU seconds."""
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "streamer", *map(str, arguments), "--json"]
    output = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return [json.loads(line) for line in output.splitlines()], sum(os.times()[2:4]) - before


def figures(outputs, pairs):
    wanted = [glosses for _, glosses in pairs]
    bleu = sacrebleu.corpus_bleu(outputs, [wanted], tokenize="none", force=True).score
    exact = 100 * sum(a == b for a, b in zip(outputs, wanted, strict=True)) / len(pairs)
    return f"{bleu:.1f} / {exact:.1f}"


def copied(text, code):
    if code != "zh":
        return " ".join(word.strip('.,!?"').upper() for word in text.split())
    tokens = language_for(code).tag(normalise(text), lambda _: False)
    starts = [token.start for token in tokens]
    words = (text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return " ".join(word for word in words if word.isalnum())


def translated(pairs, code, model=None):
    translator = load_translator(code, model)
    return figures([" ".join(translator.translate(text)[0].glosses) for text, _ in pairs], pairs)


def quality():
    """Weights are chosen on the first half of each development set, and scored on the second."""
    print("corpus | copied | untuned | tuned | training s | with --dev s   (BLEU / exact %)")
    for name, (code, sources) in CORPORA.items():
        dev = rows(f"{name}/dev.tsv")
        tuning, unseen = dev[: len(dev) // 2], dev[len(dev) // 2 :]
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            (folder / "dev.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in tuning), "utf-8")
            tables = [ROOT / "text" / source / "train.tsv" for source in sources]
            train = ["train", *tables, "--language", code, "--output", folder]
            _, seconds = handcast(*train)
            untuned = translated(unseen, code, folder)
            _, tuned_seconds = handcast(*train, "--dev", folder / "dev.tsv")
            tuned = translated(unseen, code, folder)
        baseline = figures([copied(text, code) for text, _ in unseen], unseen)
        print(name, baseline, untuned, tuned, f"{seconds:.0f}", f"{tuned_seconds:.0f}", sep=" | ")
    for name, code in (("tsl-dictionary/train.tsv", "zh"), ("asl-ncslgr/dev.tsv", "en")):
        pairs = rows(name)
        baseline = figures([copied(text, code) for text, _ in pairs], pairs)
        print(f"built-in on {name}", baseline, translated(pairs, code), sep=" | ")


def median_ms(call, inputs, takes):
    times = []
    for item in inputs:
        start = time.process_time()
        call(item, takes)
        times.append(1000 * (time.process_time() - start))
    return f"{statistics.median(times):.1f} ms"


def speed():
    choose = random.Random(1)
    for code, name in (("zh", "tsl-ministry/dev.tsv"), ("en", "asl-ncslgr/dev.tsv")):
        seconds = min(handcast("translate", "5", "--language", code)[1] for _ in range(3))
        print(f"{code}: the whole command, with the built-in model: {seconds:.2f} s")
        translator = load_translator(code, None)
        words = [word for text, _ in rows(name) for word in copied(text, code).lower().split()]
        familiar = [word for text, _ in built_in_pairs(code) for word in copied(text, code).split()]
        takes = RecordedSigns({g: 3 for _, glosses in built_in_pairs(code) for g in glosses})
        for length in (15, 100, 500):
            starts = [choose.randrange(len(words) - length) for _ in range(30)]
            runs = [words[start : start + length] for start in starts]
            texts = [translator.join(run) for run in runs]
            lattices = [
                sausage(*({w: 0.5, **dict.fromkeys(rivals, 0.25)} for w, rivals in slots))
                for run in runs
                for slots in [[(w, map(str.lower, choose.sample(familiar, 2))) for w in run]]
            ]
            print(
                f"{code}, {length} words: text {median_ms(translator.translate, texts, takes)},",
                f"lattice {median_ms(translator.translate_lattice, lattices, takes)}",
            )


if __name__ == "__main__":
    for part in sys.argv[1:] or ["quality", "speed"]:
        {"quality": quality, "speed": speed}[part]()
