import pytest

from recognizer.glossary import MAX_TERMS
from streamer.errors import StreamerError
from streamer.glossary import read_glossary
from tests.recognizer.tunes import say, write_wav

TERMS = ["光合作用", "Horace Enea", "葉綠體"]


def read(tmp_path, content):
    (tmp_path / "t").write_bytes(content.encode())
    return read_glossary(tmp_path / "t")


@pytest.mark.parametrize(
    "content",
    [
        "光合作用\nHorace Enea\n葉綠體",
        "\ufeffTerm\r\n 光合作用 \r\n\r\nHorace\u00a0 Enea\r\n葉綠體\r\nhorace enea\r\n",
        "光合作用、Horace Enea，葉綠體\n",
        "生詞：光合作用；Horace Enea; 葉綠體\n",
        "光合作用, Horace Enea,\n葉綠體\n",
        "光合作用\tHorace Enea\t葉綠體\n",
        '"光合作用",,\n,,\n"Horace Enea",,\n葉綠體,,\n',
        "# Lesson 3\nTerms:\n1. 光合作用\n2) Horace Enea\n---\n• 葉綠體\n",
        "1,光合作用\n2,Horace Enea\n3,葉綠體\n",
        "第三課\n\n詞彙\n光合作用\nHorace Enea\n葉綠體\n",
        '第三課,,\nNo.,Term,Meaning\n1,光合作用,"light, to sugar"\n2,Horace Enea\n3,葉綠體,\n',
        "１．光合作用\n（2）Horace Enea\n三、葉綠體\n",
        "```\n①光合\u200b作用\n②Horace Enea\n（三）葉綠體\n```\n",
        '詞彙\t解釋\n光合作用\t"用光\n製糖"\nHorace Enea\n葉綠體\n',
        "Name;Term\nAna;光合作用\nAna;Horace Enea\nBo;葉綠體\n",
    ],
)
def test_terms_as_teachers_save_them(tmp_path, content):
    assert [term.text for term in read(tmp_path, content)] == TERMS


def test_pasted_terms_are_read_as_a_file_is():
    terms = read_glossary(None, "光合\u200b作用\r\nHorace Enea\r葉綠體、一、二")
    assert [term.text for term in terms] == [*TERMS, "一", "二"]


def test_terms_that_look_like_layout_are_kept(tmp_path):
    terms = ["動詞", "名詞", "20,000 Leagues", "3.14", "C#", "John 3:16", "Node.js", "word"]
    terms.append("Alien: Romulus")
    assert [term.text for term in read(tmp_path, "\n".join(terms))] == terms


@pytest.mark.parametrize(
    "content",
    [
        "Enea, Horace\tsound/a.wav\n葉綠體\nenea horace\tsound\\b.WAV\nEnea Horace\tsound/a.wav\n",
        '錄音,詞彙\nsound/a.wav,"Enea, Horace"\n,葉綠體\nsound/b.WAV,Enea Horace\n',
    ],
)
def test_recordings_lie_beside_the_table_and_gather_by_term(tmp_path, content):
    (tmp_path / "sound").mkdir()
    write_wav(tmp_path / "sound" / "a.wav", say("rise"))
    write_wav(tmp_path / "sound" / "b.WAV", say("fall"))
    found = [(term.text, len(term.takes)) for term in read(tmp_path, content)]
    assert found == [("Enea, Horace", 2), ("葉綠體", 0)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n,\n", "t: no terms"),
        ("term,recording\n", "t: no terms"),
        ("葉綠體\nEnea,gone.wav\n", "t:2: .*gone.wav: No such file"),
        ("term,file\n,a.wav\n", "t:2: a recording without its term"),
        ("光合作用\tphotosynthesis\n葉綠體\tchloroplast\n", "t:2: several columns; add a header"),
        ('one\n"two\nthree\n', "t:2: an unclosed quote"),
        ("光合作用：用光製糖\n葉綠體：胞器\n", "t:1: terms with their meanings"),
        ("1. stoma - a pore\n2. root - below\n", "t:1: terms with their meanings"),
        ("word " * 30, "t:1: a term is limited"),
        ("\n".join(f"term{n}" for n in range(MAX_TERMS + 1)), "more than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_glossary_is_refused_by_place_and_cause(tmp_path, content, message):
    with pytest.raises(StreamerError, match=message):
        read(tmp_path, content)
