import pytest

from streamer.errors import StreamerError
from streamer.pairs import read_pairs
from tests.shared_data import shared
from translator.languages import language_for


def read(tmp_path, content):
    (tmp_path / "p").write_bytes(content.encode())
    return [(text, " ".join(glosses)) for text, glosses in read_pairs(tmp_path / "p")]


@pytest.mark.parametrize(
    "content",
    [
        "我去，你來\t我 去 你 來\n好\t好\n",
        "\ufeff我去，你來,我　去　你　來\r\n好,好\r\n",
        "我去，你來\t我/去//你/來\n好\t好/\n",
        "我去，你來\t我／去／／你／來\n好\t好\n",
        "我去，你來\t我 / 去 // 你 / 來\n好\t好\n",
        "我去，你來\t我/ 去//你/ 來\n好\t好\n",
        "我去，你來\t我 去 // 你 來\n好\t好\n",
        "我去，你來\t我、去，你、來\n好\t好\n",
        "中文句子,手語詞序\n我去，你來,我 去 你 來\n好,好\n",
        "第一課\n手語;中文\n我/去//你/來;我去，你來\n好;好\n",
        "第一課\n\n我去，你來\t我 去 你 來\n好\t好\n",
        '# 第一課\n"我去，你來"\t"我 去 你 來"\n"好"\t"好"\n',
    ],
)
def test_pairs_as_people_save_them(tmp_path, content):
    assert read(tmp_path, content) == [("我去，你來", "我 去 你 來"), ("好", "好")]


def test_a_word_and_its_gloss_are_no_header(tmp_path):
    rows = [("I go", "IX-1p GO"), ("Translation", "TRANSLATION"), ("Yes", "YES")]
    assert read(tmp_path, "\n".join(map("\t".join, rows))) == rows


def test_a_comma_in_brackets_is_part_of_a_gloss(tmp_path):
    assert read(tmp_path, "我花\t我/花(動詞、錢)") == [("我花", "我 花(動詞、錢)")]


def test_a_word_processors_apostrophe_loses_no_negation(tmp_path):
    (tmp_path / "p").write_text("No idea\tIX–1p DON’T-KNOW", "utf-8")
    (row,) = read_pairs(tmp_path / "p")
    assert row.glosses == ("IX-1p", "DON'T-KNOW")
    assert language_for("en").negations(row.glosses[1])


def test_a_slash_is_part_of_a_gloss_where_spaces_part_them(tmp_path):
    rows = [("Thanks", "GOOD/THANK-YOU"), ("Found", "FIND/FIND-OUT"), ("I go", "IX-1p GO")]
    assert read(tmp_path, "\n".join(map("\t".join, rows))) == rows


@pytest.mark.parametrize(
    ("text", "written", "glosses"),
    [
        ("3/4見", "3/4/見", "3/4 見"),
        ("２０２７／１／２去", "去/2027/1/2", "去 2027/1/2"),
        ("吃二分之一", "吃/1/2", "吃 1/2"),
        ("305號", "3/0/5/號", "3 0 5 號"),
    ],
)
def test_a_date_or_fraction_stays_one_gloss(tmp_path, text, written, glosses):
    assert read(tmp_path, f"{text}\t{written}") == [(text, glosses)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("我去\n好\t好\n", "p:1: no glosses"),
        ("我去\n\n好\t好\n\n來\t來\n", "p:1: no glosses"),
        ("你 好 嗎\t你好嗎\n好\t好\n", "p: the sentences seem to be in the second column"),
        ("IX-1p GO\tI go\n", "p: the sentences seem to be in the second column"),
        ("Yes, go\tYES GO\tnote\nGo\tGO\tnote\n", "p:1: 3 columns"),
        ("好\t好\n我去\t//\n", "p:2: no glosses"),
        ("我去\t我/去\n他來\t他/來\n你也來\t你/來 也\n", "p:3: a space between glosses"),
    ],
)
def test_a_bad_row_is_named(tmp_path, content, cause):
    with pytest.raises(StreamerError, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize("corpus", ["asl-ncslgr", "tsl-ministry", "csl-daily", "dgs-phoenix"])
def test_a_real_corpus_reads_to_exactly_its_rows(corpus):
    path = shared(f"text/{corpus}/train.tsv")
    rows = (line.split("\t") for line in path.read_text("utf-8").removesuffix("\n").split("\n"))
    assert read_pairs(path) == [(text, tuple(glosses.split())) for text, glosses in rows]
