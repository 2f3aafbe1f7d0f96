import pytest

from streamer.errors import StreamerError
from streamer.textfiles import read_table

LAYOUTS = ("file", "text"), ("file", "speaker", "text")


def read(tmp_path, content):
    (tmp_path / "t").write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(row.cells["file"], row.cells["text"]) for row in read_table(tmp_path / "t", *LAYOUTS)]


@pytest.mark.parametrize(
    "content",
    [
        "a.wav\t是\nb.wav\tno, thanks\n",
        "a.wav\t-\t是\nb.wav\t\tno, thanks",
        '\ufeffa.wav,是\r\n\r\n,\r\nb.wav,"no, thanks"\r\n',
        "a.wav;是\rb.wav;no, thanks\r",
        ' a.wav \t 是 \t\t\n"b.wav"\t"no, thanks"\n',
        "My words, 2027\n\nText\tNote\tFILE\n是\t\ta.wav\nno, thanks\tloud\tb.wav\n",
        'Transcript,File name\n是,a.wav\n"no, thanks",b.wav\n',
        'file, text\na.wav, 是\nfile, text\nb.wav, "no, thanks"\n',
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    assert read(tmp_path, content) == [("a.wav", "是"), ("b.wav", "no, thanks")]


def test_a_comma_in_the_text_is_not_taken_for_the_separator(tmp_path):
    assert read(tmp_path, "a.wav;yes, please\n") == [("a.wav", "yes, please")]


def test_a_leading_quote_in_a_tab_separated_row_is_text(tmp_path):
    assert read(tmp_path, 'a\t"Go\nb\tnow", she said\n') == [("a", '"Go'), ("b", 'now", she said')]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "t: no rows"),
        ("a.wav,hello, world\nb.wav,no, thanks\n", "t:1: a comma may be part of the text"),
        ('a.wav,yes\nb.wav,"no\nc.wav,go\n', "t:2: an unclosed quote"),
        ("a\1.wav,yes\n", "t:1: .* control character"),
        ("file,speaker\na.wav,ana\n", "t:2: no text"),
        ("a.wav\tyes\n\nb.wav\n", "t:3: no text"),
        ("a.wav\tana\tyes\nb.wav\tana\t\n", "t:2: no text"),
        ("file,text\na.wav,no, thanks\n", "t:2: 3 columns"),
        ("a.wav\tyes\nb.wav\t是".encode("big5"), "t:2: not UTF-8"),
    ],
)
def test_a_bad_row_is_named(tmp_path, content, message):
    with pytest.raises(StreamerError, match=message):
        read(tmp_path, content)
