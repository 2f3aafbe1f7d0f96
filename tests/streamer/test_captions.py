from itertools import pairwise

import pytest

from renderer.shots import ShownSign
from streamer.exports.captions import captions_of
from translator.utterance import Sign, Utterance

FIRST, SECOND = (
    "Please open your books at the second chapter,",
    "and do not read the answers at the end.",
)


def captions(text, glosses):
    signs = tuple(Sign(gloss, ends_clause=gloss.endswith(",")) for gloss in glosses.split())
    shown = [ShownSign(sign.gloss, "", "video", n, n + 1) for n, sign in enumerate(signs)]
    return [(c.text, c.start, c.end) for c in captions_of(Utterance(text, signs), shown)]


def test_a_short_text_is_one_caption_on_one_line():
    assert captions("Sit.\n\0Read.", "SIT, READ") == [("Sit. Read.", 0, 2)]


def test_each_clause_of_a_long_text_shows_while_it_is_signed():
    found = captions(f"{FIRST} {SECOND}", "BOOK, ANSWER READ NOT")
    assert found == [(FIRST, 0, 1), (SECOND, 1, 4)]


@pytest.mark.parametrize(
    "text", ["我不想去學校" * 30, "好，" * 40, "word " * 100, "x" * 300, "!" * 90]
)
def test_all_of_any_text_is_shown_in_pieces_that_fit(text):
    found = captions(text, "A B, C")
    assert "".join(part for part, *_ in found).replace(" ", "") == text.replace(" ", "")
    assert max(len(part.encode()) for part, *_ in found) <= 84
    assert (found[0][1], found[-1][2]) == (0, pytest.approx(3))
    assert all(before[2] == pytest.approx(after[1]) for before, after in pairwise(found))
