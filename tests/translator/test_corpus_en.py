"""The built-in English pairs are distinct, our own, true to their text, and in ASL's order."""

import re
from collections import Counter
from importlib.resources import files

import pytest

from tests.shared_data import shared
from translator.numbers.english import ENGLISH, read_english

LINES = (files("translator") / "built_in" / "en.tsv").read_text("utf-8").splitlines()
PAIRS = [(text, glosses.split()) for text, glosses in (line.split("\t") for line in LINES)]

# Counted without the tagger, so that a fault in it cannot hide one in the pairs.
NEGATION = re.compile(
    r"\b(?:not|never|no|nobody|none/nothing|none|nothing|neither|nor|without|cannot)\b|n't"
)
MODAL = re.compile(r"(?:can|cannot|must|should)$")
WH_SIGN = re.compile(r"(?:what|who|whose|where|when|why|which|how)\b")
ORDINALS = {"first", "second", "third", "fourth", "fifth", "sixth", "tenth", "fifteenth"}
NUMBER_WORDS = {*ENGLISH, *ORDINALS, "half", "once", "twice"}


def words(text):
    return tuple(re.findall(r"[a-z\d]+", re.sub("['’]", "", text.casefold())))


def numbers(text):
    # Persons, handshapes, the ONE of "someone" and the unit of time count nothing.
    text = re.sub(r"-[123]p|\(\d+\)|[/+]one|second\(time\)", "", text.casefold())
    found = re.findall(r"\d+(?:[:.]\d+)?|[a-z]+", re.sub(r"(thousand|[mb]illion)s", r"\1", text))
    values, at = [], 0
    while at < len(found):
        part, end = found[at], at + 1
        if part in ENGLISH:
            part, end = read_english(found, at)
        if found[at] in NUMBER_WORDS or found[at][0].isdigit():
            values.append(str(part))
        at = end
    return values


def share_last(pattern, pairs):
    """Of the sentences that have such a sign, the share that end in one."""
    matches = [[bool(pattern.match(g.casefold())) for g in glosses] for _, glosses in pairs]
    ends = [row[-1] for row in matches if any(row)]
    assert len(ends) > 100
    return sum(ends) / len(ends)


def test_no_sentence_is_there_twice():
    counts = Counter(words(text) for text, _ in PAIRS)
    assert len(counts) > 2000
    assert [" ".join(sentence) for sentence, count in counts.items() if count > 1] == []


def test_no_sentence_is_in_the_public_corpus():
    folder = shared("text/asl-ncslgr")
    tables = [(folder / f"{name}.tsv").read_text("utf-8") for name in ("train", "dev", "annotated")]
    public = {words(cell) for table in tables for cell in re.split(r"[\t\n]", table)}
    # Only our own sentences reach the assertion, so a failure shows no other held-out text.
    copied = [text for text, _ in PAIRS if len(words(text)) > 3 and words(text) in public]
    assert copied == []


@pytest.mark.parametrize(
    "read", [lambda text: len(NEGATION.findall(text.casefold())), numbers], ids=["not", "numbers"]
)
def test_both_sides_have_the_same_negations_and_numbers(read):
    assert sum(bool(read(text)) for text, _ in PAIRS) > 200
    assert [text for text, glosses in PAIRS if read(text) != read(" ".join(glosses))] == []


def test_negation_and_modals_are_seldom_last():
    # In NCSLGR, 8% and 7% are.
    assert share_last(NEGATION, PAIRS) <= 0.08
    assert share_last(MODAL, PAIRS) <= 0.07


def test_the_wh_sign_is_mostly_last():
    # In NCSLGR, 54% are. The pairs keep to that habit except for a subject WHO and "how many".
    questions = [(text, glosses) for text, glosses in PAIRS if text.endswith("?")]
    assert share_last(WH_SIGN, questions) >= 0.54
