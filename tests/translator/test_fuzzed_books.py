"""A spoilt phrasebook or model is refused by name, or else it translates."""

import re
from itertools import chain, product
from pathlib import Path

import pytest

from streamer.pairs import read_phrasebook
from tests.fuzzing import check_each, mutants, mutated_text
from translator.errors import TranslatorError
from translator.model import word_for_word
from translator.model_file import dump_model, parse_model
from translator.phrasebook.approving import ApprovedFirst
from translator.phrasebook.book import Phrasebook
from translator.phrasebook.entries import PairRow
from translator.translation import Translator

HERE = Path(__file__).parent
ROWS = {
    "zh": (
        "{name}請到{number}號，好嗎？\t[topic:{name}] // {number} 號 [question:去 好]",
        "十二樓不要去\t12 樓 [negation:去 不要]",
    ),
    "en": (
        "{name}'s room is No. {number1}, isn't it?\tfs-{name} ROOM {number1} // [question:RIGHT]",
        "I can't give you twenty-one.\t21 GIVE CAN'T",
    ),
}
VALUES = {"zh": ("王小明", "三百零五"), "en": ("Mary", "twenty one")}


@pytest.mark.parametrize("code", ROWS)
def test_a_row_that_is_read_signs_its_own_text(tmp_path, code):
    translator = Translator(word_for_word(code))

    def translate(row):
        (tmp_path / "mine.tsv").write_text(f"text\tglosses\n{row}", "utf-8")
        approving = ApprovedFirst(translator, read_phrasebook([tmp_path / "mine.tsv"], code))
        name, number = VALUES[code]
        text = re.sub(r"\{number\d?\}", number, row.split("\t")[0].replace("{name}", name))
        for utterance in approving.translate(text[:200]):
            assert all(sign.gloss.strip() for sign in utterance.signs)
            assert all(0 <= m.first <= m.last < len(utterance.signs) for m in utterance.markers)

    check_each(mutants(mutated_text, ROWS[code], 100), translate, r"mine\.tsv")


@pytest.mark.parametrize("folder", ["model-v1-conventions", "model-v2"])
def test_a_changed_model_is_refused_or_is_the_same_model(folder):
    text = (HERE / folder / "model.json").read_text("utf-8")
    whole = dump_model(parse_model(text.encode(), "mine"))

    def spoil(random, text):
        at = random.choice([0, len(text) - 20, random.randrange(len(text))])
        return text[:at] + mutated_text(random, text[at : at + 50]) + text[at + 50 :]

    def read(text):
        assert dump_model(parse_model(text.encode(), "mine")) == whole

    check_each(chain([text], mutants(spoil, [text], 60)), read, "^mine: ")


def test_rows_that_differ_only_in_their_marks_are_limited():
    marks = product(".?", repeat=6)
    rows = [
        PairRow(f"mine:{n}", " ".join(f"go{m}" for m in each), ("A",))
        for n, each in enumerate(marks)
    ]
    with pytest.raises(TranslatorError, match=r"mine:32: over the limit of 32 rows .* of mine:0"):
        Phrasebook([rows], "en")
