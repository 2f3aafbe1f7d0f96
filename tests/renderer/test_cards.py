import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderer.canvas import HEIGHT, plain
from renderer.cards import Page, draw_page, paginate


def lines_of(text):
    return [line for page in paginate(text) for line in page.lines]


@given(st.text("Wi 龜ア7é-", min_size=1, max_size=120))
def test_every_character_is_shown_and_stays_on_the_panel(text):
    assert "".join(lines_of(text)).replace(" ", "") == text.replace(" ", "")
    rows, columns = np.nonzero(draw_page(paginate(text)[0], plain((60, 128, 128)))[:HEIGHT] > 200)
    assert np.all((rows > 232) & (rows < 460) & (columns > 24) & (columns < 616))


def test_time_grows_with_length():
    frames = [sum(page.frames for page in paginate("字" * count)) for count in (1, 3, 20, 200)]
    assert frames == sorted(set(frames))
    assert frames[0] >= 20
    assert frames[-1] >= 200 * 30 / 9


def test_a_short_word_is_large_and_words_stay_whole():
    assert paginate("不")[0].size >= 120
    assert lines_of("international conference") == ["international", "conference"]


@pytest.mark.parametrize("text", ["José", "Łódź", "Nguyễn", "Dvořák", "臺灣ㄅ𨑨迌", "Привет", "👍"])
def test_no_character_is_drawn_as_a_box(text):
    def drawn(character):
        return draw_page(Page((character,), 56), plain((60, 128, 128)))

    shown = "".join(lines_of(text))
    assert len(shown) >= len(text)
    assert not any(np.array_equal(drawn(character), drawn("\U0010ffff")) for character in shown)
