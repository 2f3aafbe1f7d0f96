"""Loading and look-up times of phrasebooks: `python -m tests.benchmarks.phrasebook`."""

import random
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

from streamer.pairs import read_phrasebook
from streamer.translators import BUILT_IN, load_translator
from translator.built_in import built_in_pairs
from translator.phrasebook.approving import ApprovedFirst

SAMPLES = 200
FILLINGS = {"zh": ("兩百零五", "王小明"), "en": ("two hundred and five", "Maria")}


def rows_of(code, count):
    """Each is two built-in sentences in a row, and one in four has a slot between them."""
    rng, rows = random.Random(0), {}
    pairs = [
        (text.rstrip(".?!。？！"), " ".join(glosses)) for text, glosses in built_in_pairs(code)
    ]
    while len(rows) < count:
        (first, signs), (second, more) = rng.sample(pairs, 2)
        slot = rng.choice(["{number}", "{name}", *[""] * 6])
        rows[f"{first} {slot} {second} {len(rows)}"] = f"{signs} {slot} {more}"
    return rows


def milliseconds(call, texts):
    times = []
    for text in texts:
        start = process_time()
        call(text)
        times.append(1000 * (process_time() - start))
    return f"{median(times):.2f} ms"


def main():
    print(
        "| Language | Entries | Load | No match | Exact | With a slot | Translated, with a slot |"
    )
    for code, (number, name) in FILLINGS.items():
        model = load_translator(code, BUILT_IN)
        for count in (100, 10_000):
            rows = rows_of(code, count)
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / "book.tsv"
                path.write_text("\n".join(map("\t".join, rows.items())), "utf-8")
                start = process_time()
                translator = ApprovedFirst(model, read_phrasebook([path], code))
                loading = process_time() - start
            exact = [text for text in rows if "{" not in text][:SAMPLES]
            filled = (text.format(number=number, name=name) for text in rows if "{" in text)
            slotted = [text for text, _ in zip(filled, range(SAMPLES), strict=False)]
            times = [
                milliseconds(translator.parts, texts)
                for texts in ([f"{text} x" for text in exact], exact, slotted)
            ]
            times.append(milliseconds(translator.translate, slotted))
            print("|", " | ".join([code, f"{count:,}", f"{loading:.2f} s", *times]), "|")


if __name__ == "__main__":
    main()
