import pytest

from streamer.errors import StreamerError
from streamer.tables import read_table
from streamer.textfiles import read_text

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
        '```csv\nsep=,\na.wav,是\n# Refusals\nb.wav,"no, thanks"\n```\n',
        "file\ttext\na.wav\t是\u200b\n\ufefffile\ttext\nb.wav\tno, thanks\n\x1a",
        "\t\ta.wav\t是\n\t\tb.wav\tno, thanks\n",
        "Ｆｉｌｅ：\tText:\na.wav\t是\nb.wav\tno, thanks\n",
        'file\ttext\tnote\na.wav\t是\t"too ""loud""\nagain"\nb.wav\t"no, thanks"\n',
        'note,file,text\n"too loud,\nagain",a.wav,是\n,b.wav,"no, thanks"\n',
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
        ('file,text,note\na.wav,yes,"loud\nb.wav,no,\n', "t:2: an unclosed quote"),
        ('file,text,note\na.wav,yes,"loud\nb.wav,no,"soft"\n', "t:2: an unclosed quote"),
        pytest.param('a.wav,"no\n' + "b.wav,go\n" * 20_000, "t:1: an unclosed quote", id="long"),
        ('a.wav,yes\nb.wav,"no\nthanks"\n', "t:2: a line break within a cell"),
        ('a.wav\tyes\nb.wav\t"no\nthanks"\n', "t:2: a line break within a cell"),
        ('file,text\na.wav,yes\t\nb.wav,"no\nc.wav,go\n', "t:1: no text"),
        ("a\1.wav,yes\n", "t:1: a control character"),
        ("a.wav，是\n", "t:1: no text; .* half-width commas"),
        ("a.wav\tyes\n#2.wav\n", "t:2: no text"),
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


@pytest.mark.parametrize(
    ("opening", "kind"),
    [
        (b"PK\x03\x04\x14\0", "an office document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an office document"),
        (b"%PDF-1.7", "a PDF document"),
        (b"{\\rtf1\\ansi tea}", "an RTF document"),
    ],
)
def test_a_document_is_not_taken_for_text_in_another_encoding(tmp_path, opening, kind):
    (tmp_path / "t.txt").write_bytes(opening)
    with pytest.raises(StreamerError, match=f"t.txt: this is {kind}.*; save it as"):
        read_text(tmp_path / "t.txt", "cp1252")
