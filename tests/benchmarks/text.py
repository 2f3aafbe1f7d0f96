"""Script conversion, question marks, phrase lists and dictation lattices, on real sentences."""

import random
import re
import statistics
import time
from dataclasses import replace

from opencc import OpenCC

from recognizer.grammar import Grammar
from recognizer.lattice import Lattice
from recognizer.pinyin import syllables
from recognizer.questions import punctuate
from recognizer.readings import readings
from recognizer.writing import traditional
from streamer.translators import BUILT_IN, load_translator
from tests.shared_data import shared
from tests.translator.fixtures import lattice, sausage
from translator.questions import asker

CORPORA = {"tsl-ministry": "zh", "csl-daily": "zh", "asl-ncslgr": "en"}
# Simplified script has one character for each of these pairs, and no context tells them apart.
_ALIKE = str.maketrans("臺妳牠", "台你它")


def texts(corpus, part):
    rows = (shared(f"text/{corpus}") / f"{part}.tsv").read_text(encoding="utf-8").splitlines()
    return [row.split("\t")[0].strip() for row in rows]


def milliseconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - start)


def script(part):
    written, simplify = texts("tsl-ministry", part), OpenCC("tw2s").convert
    inputs = {
        "Traditional": written,
        "Simplified": [simplify(text) for text in written],
        "half of each": [t[: len(t) // 2] + simplify(t[len(t) // 2 :]) for t in written],
    }
    for name, given in inputs.items():
        alike = {} if given is written else _ALIKE
        truth = "".join(written).translate(alike)
        outputs = ("".join(map(f, given)) for f in (traditional, OpenCC("s2tw").convert))
        ours, theirs = (sum(map(str.__ne__, truth, out.translate(alike))) for out in outputs)
        print(f"{part}, {name}: {ours} wrong of {len(truth):,}; OpenCC s2tw {theirs}")


def questions(corpus, part):
    code, outcomes = CORPORA[corpus], []
    for text in texts(corpus, part):
        if ended := re.fullmatch(r"(.*\w)([。.?？!！]+)", text):
            found = punctuate(ended[1], code, asker(code)).endswith(("?", "？"))
            outcomes.append((found, bool(re.search("[?？]", ended[2]))))
    found, asked = map(sum, zip(*outcomes, strict=True))
    right = outcomes.count((True, True))
    print(
        f"{corpus} {part}: {asked} questions in {len(outcomes)}, "
        f"precision {right / found:.1%}, recall {right / asked:.1%}"
    )


def load_phrases(phrases, code):
    for word in Grammar.from_text("\n".join(phrases)).lines:
        for reading in readings(word, code):
            if code == "zh":
                syllables(reading)


def eight_paths(words, generator):
    """Each differs from the first in one word, and all are close enough to compete."""
    arcs, final = [], 8 * len(words)
    for path in range(8):
        said = list(words)
        if path:
            said[generator.randrange(len(said))] = generator.choice(words)
        nodes = [0, *range(8 + path, final, 8), final]
        for at, word in enumerate(said):
            arcs.append((nodes[at], nodes[at + 1], word, 1.0 if at else 0.135 - 0.003 * path))
    timed = (replace(a, start=a.source // 8, end=a.target // 8) for a in lattice(*arcs).arcs)
    return Lattice(tuple(timed))


def speed(corpus):
    code, generator = CORPORA[corpus], random.Random(0)
    plain = [text for text in texts(corpus, "train") if not re.search(r'["\[]|[,;]\S|^\d', text)]
    loading = milliseconds(load_phrases, plain[:1000], code)
    print(f"{code}: 1,000 phrases and their sounds, {loading:.0f} ms")
    translate = load_translator(code, BUILT_IN).translate_lattice
    words = " ".join(plain).split() if code == "en" else re.findall(r"\w\W*", "".join(plain))
    for length in (15, 60):
        clips = [words[at : at + length] for at in range(0, 30 * length, length)]
        one = statistics.median(milliseconds(translate, sausage(*clip)) for clip in clips)
        many = statistics.median(milliseconds(translate, eight_paths(c, generator)) for c in clips)
        print(f"{code}: {length} arcs, one path {one:.1f} ms, eight close paths {many:.1f} ms")


if __name__ == "__main__":
    for part in ("train", "dev"):
        script(part)
        for corpus in CORPORA:
            questions(corpus, part)
    speed("csl-daily")
    speed("asl-ncslgr")
