"""`handcast align`, and the files that it writes."""

import csv
import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamer.aligning.outputs import check_outputs
from streamer.aligning.picture import MAX_WHOLE_LINKS, STRETCH_LINKS, STRETCHES, draw_links
from streamer.aligning.tables import pairs_of, write_pairs, write_words
from streamer.aligning.texts import Sentence, Text
from streamer.aligning.tidying import plain
from streamer.errors import StreamerError
from streamer.pairs import read_pairs
from tests.renderer.packing import eaf
from translator.aligner.links import Link, WordLink

SVG = "{http://www.w3.org/2000/svg}"
LESSON = [
    ("Sentence", "GLOSS"),
    ("# 1 is the\tbook that Anna reads in the library.", "# 1 BOOK ANNA READ WHERE LIBRARY IX-loc"),
    ('"Good," said Anna.', 'ANNA SAY "GOOD"'),
    (
        "=2+2 is on the board; Ben does not know the answer.",
        "=2+2 BOARD IX-loc BEN ANSWER KNOW NOT IX-3p",
    ),
    ("Thank you, Ben.", "GOOD/THANKS BEN"),
    (
        "Tomorrow the library opens late, and the class reads.",
        "TOMORROW LIBRARY OPEN LATE CLASS READ",
    ),
]


def text_of(*lines):
    sentences = [Sentence((number,), (line,)) for number, line in enumerate(lines)]
    return Text(Path("a.txt"), "line", sentences, [])


def one_to_one(count):
    return [Link((n,), (n,), 0.9, True) for n in range(count)]


@pytest.fixture
def lesson(tmp_path):
    (tmp_path / "said.txt").write_text("\n\n".join(said for said, _ in LESSON))
    (tmp_path / "signed.txt").write_text("\n".join(signed for _, signed in LESSON))
    return tmp_path


def test_a_lesson_is_aligned_and_trained_on_without_a_speech_or_video_library(handcast, lesson):
    outputs = "--pairs", "new/pairs.tsv", "--words", "words.csv", "--picture", "links.svg"
    arguments = "said.txt", "signed.txt", *outputs, "--min-confidence", 0, "--json"
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    result = handcast.run("align", *arguments, cwd=lesson, env=env)
    links = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(link["source"], link["target"]) for link in links] == [
        ([2 * n], [n]) for n in range(6)
    ]
    assert all(
        0 <= link["confidence"] <= 1 and link["reciprocal"] in (True, False) for link in links
    )
    assert "pairs: 6; links left out: none" in result.stderr
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "renderer.packs.tiers" in loaded
    assert loaded.isdisjoint({"av", "cv2", "onnxruntime", "sounddevice", "rjieba"})

    assert read_pairs(lesson / "new/pairs.tsv") == [
        (said.replace("\t", " "), tuple(signed.split())) for said, signed in LESSON
    ]
    training = "new/pairs.tsv", "--language", "en", "--output", "model", "--method", "ibm2"
    assert handcast.json("train", *training, cwd=lesson)[0]["pairs"] == 6
    assert (lesson / "words.csv").read_text().startswith("\ufeffsource,target,score")
    assert len(drawn((lesson / "links.svg").read_text())) == 6


def test_a_person_reads_the_links_of_one_elan_file(handcast, tmp_path):
    said = [("I do not know.", 0, 2000), ("Thank you, my good friend.", 2000, 4000)]
    signs = [("KNOW", 1), ("NOT", 1), ("THANK-YOU", 2), ("FRIEND", 2)]
    path = eaf(tmp_path / "a.eaf", {"English": said, "Gloss": signs})
    result = handcast.run("align", path, path, "--method", "length")
    assert [line[16:].split(None, 2) for line in result.stdout.splitlines()[:5]] == [
        ["A", "1", said[0][0]],
        ["B", "1-2", "KNOW NOT"],
        [],
        ["A", "2", said[1][0]],
        ["B", "3-4", "THANK-YOU FRIEND"],
    ]
    assert 'the source is "English"' in result.stderr
    assert "with itself" in handcast.refusal("align", path, path, "--target-tier", "English")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("signed.txt said.txt --pairs p.tsv", "name the spoken text first"),
        ("said.txt signed.txt --words said.txt", "overwrite an input"),
        ("said.txt signed.txt --min-confidence 50", "from 0 to 1"),
        ("said.txt missing.txt --pairs p.tsv", "missing.txt: No such file"),
    ],
)
def test_a_refusal_writes_nothing(handcast, lesson, arguments, cause):
    before = {path: path.read_bytes() for path in lesson.iterdir()}
    assert cause in handcast.refusal("align", *arguments.split(), cwd=lesson)
    assert {path: path.read_bytes() for path in lesson.iterdir()} == before


@pytest.mark.parametrize(
    ("pairs", "picture", "cause"),
    [
        ("hard.txt", "a.svg", "overwrite an input"),
        ("soft.txt", "a.svg", "overwrite an input"),
        ("out", "new/../OUT", "named for both"),
        (".", "a.svg", "is a folder"),
        ("p.xlsx", "a.svg", "must end in .tsv"),
        ("p.tsv", "a.png", "must end in .svg"),
        ("said.txt/p.tsv", "a.svg", "no folder that can be written to"),
    ],
)
def test_outputs_are_checked(lesson, pairs, picture, cause):
    (lesson / "hard.txt").hardlink_to(lesson / "said.txt")
    (lesson / "soft.txt").symlink_to("said.txt")
    with pytest.raises(StreamerError, match=cause):
        check_outputs(
            {"--pairs": lesson / pairs, "--picture": lesson / picture}, [lesson / "said.txt"]
        )


def test_merged_chinese_is_not_spaced_and_its_glosses_are_parted():
    source = text_of("如果下雨，", "就不上課", "我吃了3/4。")
    target = text_of("下雨//上課", "沒有／是", "我/吃/3/4")
    links = [Link((0, 1), (0, 1), 0.9, True), Link((2,), (2,), 0.5, False)]
    rows, left_out = pairs_of(links, source, target, 0.5)
    assert rows == [("如果下雨，就不上課", "下雨 // 上課 沒有 是"), ("我吃了3/4。", "我 吃 3/4")]
    assert target.spaced()[1] == "沒有 是"
    assert not left_out


@pytest.mark.parametrize(
    ("unit", "parts", "glosses"),
    [
        ("cue", ("ME/GO", "HOME"), "ME GO HOME"),
        ("annotation", ("GOOD/THANKS", "YOU"), "GOOD/THANKS YOU"),
    ],
)
def test_slashes_part_the_lines_of_a_cue_but_not_an_annotated_sign(unit, parts, glosses):
    target = Text(Path("a"), unit, [Sentence((0,), parts)], [])
    assert pairs_of(one_to_one(1), text_of("Well."), target, 0)[0] == [("Well.", glosses)]


def test_what_cannot_be_trained_on_is_counted_by_its_cause():
    source = text_of("Yes.", "No.", "Well.", "text", "a" * 600, "b" * 600, "Many.", "Alone.")
    target = text_of("YES", "NO", "//", "glosses", "A B", "A " * 201)
    links = [Link((0,), (0,), 0.9, True), Link((1,), (1,), 0.49, True), *one_to_one(4)[2:]]
    links += Link((4, 5), (4,), 1, True), Link((6,), (5,), 1, True), Link((7,), (), 1, False)
    assert pairs_of(links, source, target, 0.5) == (
        [("Yes.", "YES")],
        {
            "of a confidence below 0.5": 1,
            "without glosses": 2,
            "too long to train on": 2,
            "with no counterpart": 1,
        },
    )


AWKWARD = st.lists(st.sampled_from([*"\"',;#=-@\\/ \t我A", "text", "glosses"]), max_size=8)
LINES = AWKWARD.map("".join).map(plain).filter(bool)


@given(st.lists(st.tuples(LINES, LINES), max_size=4), st.sampled_from(["p.tsv", "p.csv"]))
def test_training_reads_every_pair_as_it_was_written(tmp_path_factory, lines, name):
    lines += [("Go home.", "HOME GO")] * 4
    rows, _ = pairs_of(
        one_to_one(len(lines)), *(text_of(*side) for side in zip(*lines, strict=True)), 0
    )
    write_pairs(path := tmp_path_factory.getbasetemp() / name, rows)
    assert [(pair.text.strip(), pair.glosses) for pair in read_pairs(path)] == [
        (text, tuple(glosses.replace("//", " ").split())) for text, glosses in rows
    ]


def test_no_cell_is_a_formula(tmp_path):
    words = ["=1+1", "+A", "-a", "@a", "＝1", '"a', "a,=1"]
    write_words(tmp_path / "w.csv", [WordLink(word, word, 0.5, 2, "links") for word in words])
    rows = list(csv.reader((tmp_path / "w.csv").read_text("utf-8-sig").splitlines()))[1:]
    expected = [f"'{word}" for word in words[:5]] + words[5:]
    assert rows == [[word, word, "0.500", "2", "links"] for word in expected]
    write_pairs(tmp_path / "p.tsv", [("=1+1", "-A")])
    assert (tmp_path / "p.tsv").read_text() == "text\tglosses\n =1+1\t -A\n"


def drawn(picture):
    """Each link's classes and label."""
    groups = ElementTree.fromstring(picture).iter(f"{SVG}g")
    links = (group for group in groups if group.get("class", "").startswith("link "))
    return [(link.get("class")[5:], link.findtext(f"{SVG}text")) for link in links]


def test_the_picture_tells_the_links_apart_and_keeps_text_as_text():
    hostile = "</text><script>a & b</script>\uffff"
    source, target = text_of(hostile, "b", "c" * 5000), text_of(*"ABCDEFGHIJ")
    links = [Link((0,), (0,), 0.98, True), Link((1,), (), 0.7, False)]
    picture = draw_links([*links, Link((2,), tuple(range(1, 10)), 0.3, False)], source, target, 0.5)
    assert drawn(picture) == [
        ("reciprocal sure", "98%"),
        ("gap", "70%"),
        ("one-way unsure", "30% ?"),
    ]
    shown = [each.text for each in ElementTree.fromstring(picture).iter(f"{SVG}text")]
    assert {hostile[:-1], "(4 more sentences)", "7-10"} <= set(shown)
    assert max(map(len, shown)) < 60


def test_a_long_alignment_is_drawn_by_its_weakest_stretches():
    text = text_of(*["word"] * 20_000)
    links = one_to_one(20_000)
    assert len(drawn(draw_links(links[:MAX_WHOLE_LINKS], text, text, 0.5))) == MAX_WHOLE_LINKS
    links[12_345] = Link((12_345,), (12_345,), 0.11, False)
    picture = draw_links(links, text, text, 0.5)
    assert len(drawn(picture)) == STRETCHES * STRETCH_LINKS
    assert ("one-way unsure", "11% ?") in drawn(picture)
    assert "unsure, 1 of 167" in picture
    assert len(picture) < 200_000
