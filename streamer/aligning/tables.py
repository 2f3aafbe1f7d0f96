"""The pairs and the word list, as tables that `handcast train` and spreadsheets read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from recognizer.writing import join_words
from streamer.aligning.texts import Text
from streamer.pairs import glosses_in
from streamer.textfiles import write_rows
from translator.aligner.links import Link, WordLink
from translator.errors import TranslatorError
from translator.pairs import parse_pair

PAIRS_HEADER = "text", "glosses"


def pairs_of(
    links: Sequence[Link], source: Text, target: Text, min_confidence: float
) -> tuple[list[tuple[str, str]], Counter[str]]:
    """The rows to train on, and how many links were left out for each cause."""
    by_slashes = target.is_slashed()
    rows = []
    left_out: Counter[str] = Counter()
    for link in links:
        text = join_words(source.joined(link.source).parts)
        glosses = " ".join(glosses_in(target.joined(link.target).text, text, by_slashes))
        if not link.source or not link.target:
            left_out["with no counterpart"] += 1
        elif link.confidence < min_confidence:
            left_out[f"of a confidence below {min_confidence:g}"] += 1
        elif not any(map(str.isalnum, glosses)) or (text, glosses) == PAIRS_HEADER:
            left_out["without glosses"] += 1
        elif _is_too_long(text, glosses):
            left_out["too long to train on"] += 1
        else:
            rows.append((text, glosses))
    return rows, left_out


def write_pairs(path: Path, rows: Iterable[tuple[str, str]]) -> None:
    # The header keeps the first row from passing for a header or a title. Training drops the
    # space that disarms a formula, as it would not an apostrophe.
    _write_table(path, [PAIRS_HEADER, *rows], " ")


def write_words(path: Path, words: Iterable[WordLink]) -> None:
    rows = ((w.source, w.target, f"{w.score:.3f}", str(w.count), w.found_by) for w in words)
    _write_table(path, [("source", "target", "score", "links", "found_by"), *rows], "'")


def _is_too_long(text: str, glosses: str) -> bool:
    try:
        parse_pair(text, glosses, "")
    except TranslatorError:
        return True
    return False


def _write_table(path: Path, rows: Iterable[Sequence[str]], before_formula: str) -> None:
    is_csv = path.suffix.lower() == ".csv"
    # Excel takes a CSV file for UTF-8 only if it begins with the byte order mark.
    with path.open("w", encoding="utf-8-sig" if is_csv else "utf-8", newline="") as file:
        write_rows(file, rows, "," if is_csv else "\t", before_formula)
