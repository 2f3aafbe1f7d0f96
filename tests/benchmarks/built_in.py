"""The built-in signs: what they rest on, how much they cover, and how fast they are.

python -m tests.benchmarks.built_in
"""

import csv
import random
import time
from collections import Counter
from pathlib import Path

import numpy as np

from renderer.canvas import FPS
from renderer.lexicon import Lexicon
from renderer.live import LiveVideo
from renderer.posing import pose_all
from renderer.timeline import plan
from streamer.signs.notation import synthesiser_for
from tests.renderer.notation.anatomy import faults
from tests.shared_data import ROOT
from tests.streamer.serving import Served
from translator.labels import label
from translator.utterance import Marker, Sign, Utterance

CORPORA = {"zh": "tsl-ministry", "en": "asl-ncslgr"}


def built_in(language):
    return Lexicon((), None, synthesiser_for(language))


def words_of(lexicon):
    entries = lexicon.synthesiser.vocabulary.entries
    return [entry for entry in entries if entry.path.stem not in ("numbers", "alphabet")]


def question(glosses):
    signs = tuple(Sign(gloss, label=label(gloss)) for gloss in glosses)
    return Utterance("", signs, (Marker("question", 0, len(signs) - 1), Marker("negation", 1, 2)))


def measure_coverage(language):
    lexicon, shown = built_in(language), Counter()
    for line in (ROOT / "text" / CORPORA[language] / "dev.tsv").read_text("utf-8").splitlines():
        text, glosses = line.split("\t")
        shown.update(lexicon.source_of(gloss, label(gloss, text)) for gloss in glosses.split())
    shares = ", ".join(f"{source} {count / shown.total():.1%}" for source, count in shown.items())
    print(f"  {CORPORA[language]} dev, {shown.total()} gloss tokens: {shares}")


def measure_speed(language, sentences=30):
    start = time.process_time()
    lexicon = built_in(language)
    print(f"  reading the files: {1000 * (time.process_time() - start):.0f} ms")
    names = [entry.names[0] for entry in words_of(lexicon)]
    choose, video, size = random.Random(1), LiveVideo(lexicon), 0
    start = time.process_time()
    for _ in range(sentences):
        for fragment in video.sign(question([*choose.sample(names, 8), "Alexandra", "2048"])):
            size += len(fragment.data)
    cost = 1000 * (time.process_time() - start) / fragment.end / FPS
    print(f"  compile to encode: {cost:.2f} ms a frame, {size / 125 / fragment.end:.0f} kbit/s")

    delays = []
    with Served("--language", language) as served:
        served.ready()
        with served.watch() as viewer, served.speak() as speaker:
            for name in choose.sample([name for name in names if name.isalpha()], 20):
                start = time.monotonic()
                speaker.send("text", text=name)
                while isinstance(message := viewer.next(), bytes) or message["type"] not in (
                    "sign",
                    "idle",
                ):
                    pass
                if message["type"] == "sign":
                    viewer.next()
                    delays.append(1000 * (time.monotonic() - start))
                    viewer.until("idle")
    print(f"  typing to first frame: median {np.median(delays):.0f} ms, worst {max(delays):.0f} ms")


def measure_joins(language, sentences=300):
    lexicon, choose = built_in(language), random.Random(2)
    names = [entry.names[0] for entry in lexicon.synthesiser.vocabulary.entries]
    utterances = [
        Utterance("", tuple(map(Sign, choose.sample(names, 6)))) for _ in range(sentences)
    ]
    timelines = [plan([utterance], lexicon) for utterance in utterances]
    found = [
        (u.glosses, wrong)
        for u, t in zip(utterances, timelines, strict=True)
        if (wrong := faults(pose_all(t.shots)))
    ]
    pace = sum(timeline.frames for timeline in timelines) / FPS / sentences / 6
    print(f"  {sentences} sentences, {pace:.2f} s a sign; impossible: {found or 'none'}")


def main():
    for language in CORPORA:
        evidence = Counter(entry.evidence for entry in words_of(built_in(language)))
        print(f"{language}: {evidence.total()} words, by evidence {dict(evidence)}")
        measure_coverage(language)
        measure_speed(language)
        measure_joins(language)
    for path in sorted(Path(__file__).with_name("blind").glob("*/*.tsv")):
        with path.open(encoding="utf-8") as file:
            verdicts = Counter(row["verdict"] for row in csv.DictReader(file, delimiter="\t"))
        print(f"blind trial, {path.parent.name} {path.stem}: {dict(verdicts)}")


if __name__ == "__main__":
    main()
