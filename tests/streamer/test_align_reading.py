"""The files that `handcast align` takes, as the sentences that it aligns."""

import pytest

from recognizer.lattice import Arc
from streamer.aligning.annotations import MAX_SENTENCE_SIGNS, TierChoice
from streamer.aligning.reading import MAX_SENTENCE_CHARACTERS, read_input
from streamer.aligning.spoken_cues import MAX_JOINED_CUES
from streamer.cues import Cue, cut_cues
from streamer.errors import REFUSALS
from streamer.subtitles import srt, webvtt
from streamer.textfiles import MAX_LINES
from tests.renderer.packing import eaf
from translator.aligner.aligning import MAX_SENTENCES


def read(path, side="source", wanted=(), pause_ms=600):
    return read_input(path, TierChoice(side, wanted, pause_ms))


def sentences(*arguments, **options):
    return [(list(each.numbers), each.text) for each in read(*arguments, **options).sentences]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="input.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def test_lines_keep_their_numbers_in_the_file(saved):
    content = "\ufeff\r\nOne\tand\x0cone.\r\n\u3000\r\n\u200b\r\nTwo\u2028hal\xadves.\r\n\r\n"
    assert sentences(saved(content)) == [([1], "One and one."), ([4], "Two halves.")]


def test_a_spreadsheets_column_loses_its_quotes(saved):
    content = '"Say ""no"",\nplease."\n\nGo.\n'
    assert sentences(saved(content, "a.csv")) == [([0], 'Say "no", please.'), ([3], "Go.")]


@pytest.mark.parametrize(
    "content",
    [
        "1. 你好\n2. 3.5 元\n3. 再見",
        "1\t你好\n2\t3.5 元\n4\t再見",
        "（1）你好\n（2）3.5 元\n（3）再見",
        "[00:01] 你好\n[00:05] 3.5 元\n[1:00:09] 再見",
        "0:01\n你好\n0:05\n3.5 元\n0:09\n再見",
        "老師：你好\n3.5 元\n老師：再見",
        "1. Ms Lin: 你好\n2. 3.5 元\n3. Ms Lin: 再見",
    ],
)
def test_numbering_times_and_speakers_are_left_out_and_that_is_said(saved, content):
    text = read(saved(content))
    assert [each.text for each in text.sentences] == ["你好", "3.5 元", "再見"]
    assert "left out" in text.notes[0]


@pytest.mark.parametrize(
    "content",
    [
        "Warning: do not run.\nNote: it is wet.\nWalk.",
        "他說：不要。\n他說：好。",
        "IX-3p:i GO\nIX-3p:i STAY",
        "3 BOOK\n7 PEN\n2 CUP",
        "9:30 we start.\nThen we read.\nThen we eat.",
    ],
)
def test_words_that_only_look_like_those_are_kept(saved, content):
    assert [text for _, text in sentences(saved(content))] == content.split("\n")


SRT = """1
00:00:01,000 --> 00:00:02,000 X1:10 X2:20
{\\an8}<i>MS LIN: Today we will</i>
<font color="red">not</font> go

2
00:00:02,000 --> 00:00:03,000
outside.
3
00:00:03,000 --> 00:00:04,000
[bell rings]


4
0:00:04.5 --> 0:00:06.0
- Is 1 < 2 > 0?

- (softly) Yes.

5
00:00:07,000 --> 00:00:08,000
-42
"""
VTT = """WEBVTT - a lesson
Kind: captions

STYLE
::cue { color: red }

opening
00:01.000 --> 00:02.000 align:start
<v Ms Lin>Today <00:01.500>we will<br><c.loud>not</c>&nbsp;go

NOTE checked
twice

00:02.000 --> 00:03.000
<ruby>outside<rt>owt-side</rt></ruby>.

00:03.000 --> 00:04.000
♪ ♪

00:04.500 --> 00:06.000
&gt;&gt; Is 1 &lt; 2 &gt; 0?
&gt;&gt; Yes.

00:07.000 --> 00:08.000
-42
"""


@pytest.mark.parametrize(("content", "name"), [(SRT, "a.SRT"), (SRT, "a.txt"), (VTT, "a.vtt")])
def test_subtitles_give_their_words_and_a_sentence_has_all_its_cues(saved, content, name):
    assert sentences(saved(content, name)) == [
        ([0, 1], "Today we will not go outside."),
        ([3], "Is 1 < 2 > 0? Yes."),
        ([4], "-42"),
    ]


def cues(*texts):
    return [Cue(1000 * at, 1000 * at + 900, text) for at, text in enumerate(texts)]


def test_cues_without_full_stops_stay_apart_and_keep_their_notation(saved):
    glosses = ["[topic:BOOK] IX-1p READ", "(1h)GOOD", "高雄(地名) 去", "WHY?"]
    assert sentences(saved(srt(cues(*glosses)))) == [([n], g) for n, g in enumerate(glosses)]


def test_a_sentence_that_never_ends_is_cut(saved):
    found = sentences(saved(srt(cues(*["and on"] * 10, *["Stop."] * 5))))
    assert [len(numbers) for numbers, _ in found] == [MAX_JOINED_CUES, 3, 1, 1, 1, 1]


@pytest.mark.parametrize("write", [srt, webvtt])
@pytest.mark.parametrize(
    "said",
    [
        [
            "If it rains tomorrow morning, we will not walk to the museum with the other class, "
            "and we will read in the library & draw instead.",
            "Any questions?",
        ],
        [
            "明天早上我們全班同學要和隔壁班的老師一起走路到市立圖書館旁邊的博物館參觀新的展覽。",
            "好嗎？",
        ],
    ],
)
def test_our_own_subtitles_give_back_their_sentences(saved, write, said):
    arcs = [[Arc(0, 1, text, 12 * at, 12 * at + 11, 0.0, 1.0)] for at, text in enumerate(said)]
    found = sentences(saved(write(cut_cues(arcs))))
    assert len(found[0][0]) > 1
    assert [text.replace(" ", "") for _, text in found] == [text.replace(" ", "") for text in said]


SAID = [("I do not know.", 0, 2000), ("Thank you, my friend.", 2000, 4000)]
SIGNED = [
    ("KNOW", 100, 500),
    ("NOT", 1500, 1950),
    ("THANK YOU", 2000, 2400),
    ("FRIEND", 2500, 3000),
]
GROUPED = [([0, 1], "KNOW NOT"), ([2, 3], "THANK-YOU FRIEND")]


def with_parent(path, tier, parent):
    text = path.read_text().replace(f'TIER_ID="{tier}"', f'TIER_ID="{tier}" PARENT_REF="{parent}"')
    path.write_text(text)
    return path


def test_one_elan_file_gives_both_sides_and_its_translation_parts_the_glosses(tmp_path):
    tiers = {"English": SAID, "Gloss": SIGNED, "Comments": [("Film it again, please.", 0, 4000)]}
    path = eaf(tmp_path / "a.eaf", tiers)
    assert sentences(path) == [([0], SAID[0][0]), ([1], SAID[1][0])]
    assert sentences(path, "target") == GROUPED


def test_glosses_are_grouped_by_their_parent(tmp_path):
    parents = [("", start, end) for _, start, end in SAID]
    timed = eaf(tmp_path / "a.eaf", {"Units": parents, "Gloss": SIGNED})
    assert sentences(with_parent(timed, "Gloss", "Units"), "target") == GROUPED
    pieces = [(text, 1 + at // 2) for at, (text, _, _) in enumerate(SIGNED)]
    assert sentences(eaf(timed, {"Units": parents, "Gloss": pieces}), "target") == GROUPED


def test_pieces_without_a_time_stay_with_their_parent(tmp_path):
    pieces = [
        ("A", 0, None),
        ("B", None, 2000),
        ("C", 2000, None),
        ("D", None, None),
        ("E", None, 4000),
    ]
    path = eaf(tmp_path / "a.eaf", {"Gloss": pieces})
    text = path.read_text()
    for slot in 3, 7, 9:  # neighbours share the slot between them
        text = text.replace(f'REF1="ts{slot}"', f'REF1="ts{slot - 1}"')
    path.write_text(text)
    assert sentences(path, "target") == [([0, 1], "A B"), ([2, 3, 4], "C D E")]


def test_glosses_with_no_parent_are_grouped_by_pauses(tmp_path):
    path = eaf(tmp_path / "a.eaf", {"default": [*SIGNED[::-1], ("", 600, 700)]})
    assert sentences(path, "target") == [([0], "KNOW"), ([2, 3, 4], "NOT THANK-YOU FRIEND")]
    assert len(sentences(path, "target", pause_ms=1100)) == 1


def test_a_lagging_interpreter_is_not_cut_where_the_speech_is(tmp_path):
    late = [("KNOW", 1200, 1700), ("NOT", 1750, 2300), ("THANKS", 3000, 3400), ("PAL", 3500, 3900)]
    path = eaf(tmp_path / "a.eaf", {"English": SAID, "Gloss": late})
    assert sentences(path, "target") == [([0, 1], "KNOW NOT"), ([2, 3], "THANKS PAL")]


def test_signing_without_a_pause_is_cut_at_its_longest_breaths(tmp_path):
    signs = [("A", 500 * n, 500 * n + (300 if n == 11 else 450)) for n in range(70)]
    found = sentences(eaf(tmp_path / "a.eaf", {"Gloss": signs}), "target")
    assert [len(numbers) for numbers, _ in found] == [12, MAX_SENTENCE_SIGNS, 28]


def test_two_hands_give_a_sign_once(tmp_path):
    tiers = {"RH gloss": [("BOOK", 0, 400), ("READ", 900, 1200)]}
    tiers["LH gloss"] = [("BOOK", 10, 400), ("ME", 500, 800)]
    assert sentences(eaf(tmp_path / "a.eaf", tiers), "target") == [([0, 2, 3], "BOOK ME READ")]


def test_a_tier_of_whole_gloss_sentences_is_not_grouped(tmp_path):
    tiers = {"中文": [("你好", 0, 2000), ("再見", 2000, 4000)]}
    tiers["手語"] = [("你/好", 0, 900), ("我/走", 1000, 1900)]
    path = eaf(tmp_path / "a.eaf", tiers)
    assert sentences(path) == [([0], "你好"), ([1], "再見")]
    assert sentences(path, "target") == [([0], "你/好"), ([1], "我/走")]


def test_an_unclear_choice_lists_the_tiers(tmp_path):
    path = eaf(tmp_path / "a.eaf", {"English": SAID, "French": SAID, "A": SIGNED, "B": SIGNED})
    listing = '"English", "French", "A", "B"'
    for side in "source", "target":
        with pytest.raises(REFUSALS, match=f"--{side}-tier among {listing}"):
            read(path, side)
    with pytest.raises(REFUSALS, match=f'no annotated tier "German"; it has {listing}'):
        read(path, wanted=["French", "German"])
    assert read(path, wanted=["french"]).tiers == ("French",)


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.txt", "empty"),
        ("", "a.srt", "empty"),
        ("", "a.eaf", "empty"),
        ("\n \n---\n", "a.txt", "no words"),
        ("WEBVTT\n", "a.vtt", "no cues"),
        ("Only words.", "a.srt", "no cues"),
        (SRT.replace("00:00:02,000 -->", "00:00:02,000 ->"), "a.srt", "a.srt:7: expected times"),
        ("好\n你好".encode("big5"), "a.txt", "not UTF-8"),
        ("你好".encode("utf-16"), "a.txt", "not UTF-8"),
        ("Hello".encode("utf-16-le"), "a.txt", "UTF-16"),
        (b"\0\0\0 ftypisom", "a.mp4", "binary"),
        (b"PK\x03\x04", "a.docx", "office document"),
        ("{\\rtf1 Hello}", "a.txt", "RTF"),
        ("<ANNOTATION_DOCUMENT><TIER>", "a.xml", "not an ELAN file"),
        pytest.param("a\n" + "b" * (MAX_SENTENCE_CHARACTERS + 1), "a", "line 2 is", id="long"),
        pytest.param("a\n" * (MAX_SENTENCES + 1), "a", "align it in parts", id="many"),
        pytest.param("\n" * (MAX_LINES + 1), "a", "lines; use it in parts", id="blank"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(saved, content, name, cause):
    with pytest.raises(REFUSALS, match=f"{name}.*") as refusal:
        read(saved(content, name))
    assert cause in str(refusal.value).rpartition("/")[2]


def test_a_folder_and_a_tier_of_a_text_are_refused(saved, tmp_path):
    with pytest.raises(REFUSALS, match="is a folder"):
        read(tmp_path)
    with pytest.raises(REFUSALS, match="--source-tier is only for an ELAN file"):
        read(saved("Hello"), wanted=["Gloss"])
