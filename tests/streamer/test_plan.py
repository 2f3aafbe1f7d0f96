import json
import os

import pytest
from PIL import Image
from typer.testing import CliRunner

from renderer.space import stroke_grid
from streamer.cli import app
from streamer.errors import StreamerError
from streamer.pairs import read_pairs
from streamer.planning import places, wishes
from streamer.planning.places import leading_place, places_of
from streamer.planning.wishes import counting_for, lesson_texts, sentences_to_film
from streamer.signs.lexicons import load_lexicon
from tests.renderer.packing import pack_of
from tests.renderer.poses.acting import act
from tests.shared_data import shared
from translator.planning.comparison import compare
from translator.planning.plans import Planner


def run(*arguments):
    return CliRunner().invoke(app, ["plan", *map(str, arguments)], catch_exceptions=False)


def lines(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


@pytest.fixture
def table(tmp_path):
    def write(*sentences):
        path = tmp_path / "pairs.tsv"
        rows = (f"{each.lower()}.\t{each}\n" for each in sentences)
        path.write_text("".join(rows), "utf-8")
        return path

    return write


@pytest.fixture
def pack(tmp_path):
    """HIGH and LOW stay in a cell, and CROSS goes from LOW's to another."""
    clips, high, low = tmp_path / "clips", (-0.5, -0.2), (-0.5, 0.7)
    for name, start, end in ("high", high, high), ("low", low, low), ("cross", low, (0.1, 0.7)):
        act(clips / f"{name}.pose", start, end)
    act(clips / "mirrored.pose", low, (0.1, 0.7), left=True)
    return pack_of(clips, tmp_path / "pack", "xx").folder


def lesson(path, language, *texts):
    heading = {"started": "2027-01-04T09:00:00Z", "title": "", "language": language}
    rows = [{"line": n, "start": n, "end": n + 1, "text": text} for n, text in enumerate(texts)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(map(json.dumps, [heading, *rows])))


def test_a_packs_signs_are_placed_by_their_leading_hand(pack):
    found = places_of(["HIGH", "LOW", "CROSS", "MIRRORED", "NONE"], load_lexicon("xx", [str(pack)]))
    assert found["HIGH"].initial < found["LOW"].initial == found["CROSS"].initial
    assert found["CROSS"].final > found["CROSS"].initial
    assert found["MIRRORED"] == found["CROSS"]
    assert "NONE" not in found


@pytest.mark.parametrize(
    ("grid", "place"),
    [
        (((6, 8), (None, 13)), (6, 13)),
        (((6, 8), (None, None)), None),
        (((6, None), (99, None)), None),
        (None, None),
    ],
)
def test_the_other_hand_stands_in_and_a_rest_is_no_place(grid, place):
    assert leading_place(grid) == place


def test_a_notated_sign_is_placed_where_it_is_shown_and_a_spelled_one_nowhere():
    lexicon = load_lexicon("en", None)
    found = places_of(["KNOW", "BOOK", "XYLOPHONE"], lexicon)
    assert list(found) == ["KNOW", "BOOK"]
    assert found["KNOW"].final < 10 <= found["BOOK"].final
    for gloss, place in found.items():
        shown = lexicon.synthesiser.sign(~lexicon.takes(gloss)[0])
        phases = shown.take.phases
        stroke = shown.arms[phases.stroke_first : phases.stroke_last + 1]
        assert leading_place(stroke_grid(stroke)) == place


def test_remembered_places_follow_the_notation_and_survive_damage(home, monkeypatch):
    own = home / "notation" / "xx" / "own.signs"
    own.parent.mkdir(parents=True)
    monkeypatch.setattr(places, "MAX_REMEMBERED", 1)

    def place_at(spot):
        own.write_text(f"SPOT\n  right: flat, palm in, fingers up, at {spot} out 10\n")
        return places_of(["SPOT"], load_lexicon("xx", None))["SPOT"]

    high, low = place_at("forehead"), place_at("chest")
    assert high.initial < low.initial
    (stored,) = (home / "cache").iterdir()
    (key,) = json.loads(stored.read_text())
    stored.write_text(json.dumps({key: [[3, None], [4, None]]}))
    assert place_at("chest") == (3, 4)
    stored.write_text('{"cut": [[')
    assert place_at("chest") == low


def test_a_plan_from_a_pack_with_its_picture(table, pack, tmp_path):
    pairs = table("HIGH LOW", "HIGH CROSS", "LOW HIGH LOW", "CROSS HIGH", "NEW HIGH")
    picture = tmp_path / "plan.png"
    arguments = pairs, "--language", "xx", "--signs", pack
    first, second = lines(*arguments)
    assert first == {
        "glosses": ["LOW", "HIGH", "LOW"],
        "new_transitions": 2,
        "text": "low high low.",
        "is_expansion": False,
        "made_from": None,
    }
    assert (second["glosses"], second["new_transitions"]) == (["CROSS", "HIGH"], 1)
    assert len(lines(*arguments, "--every-sign")) == 3
    result = run(*arguments, "--limit", 1, "--picture", picture)
    assert result.stdout == "2\tLOW HIGH LOW\tlow high low.\n"
    assert "cover 2 of the corpus's 3 transitions" in result.stderr
    assert "no known place, for lack of a tracked recording or a notation: 1 of 4" in result.stderr
    run(*arguments, "--picture", tmp_path / "whole.png")
    with Image.open(picture) as part, Image.open(tmp_path / "whole.png") as whole:
        matrices = (image.crop((890, 130, 1640, 880)).getcolors(9999) for image in (part, whole))
        framed = [(199, 91, 0) in (colour for _, colour in each) for each in matrices]
    assert framed == [True, False]


def test_a_new_language_gets_each_sign_once(table, tmp_path):
    pairs = table("A B", "B C", "A B C", "D A")
    result = run(pairs, "--language", "xx", "--picture", tmp_path / "plan.png")
    assert result.stdout == "3\tA B C\ta b c.\n1\tD A\td a.\n"
    assert "each of them counts as one transition" in result.stderr
    left = sentences_to_film(read_pairs(pairs), load_lexicon("xx", None), "xx", [["C", "B"]])
    assert [(each.glosses, each.new_transitions) for each in left] == [(("D", "A"), 2)]


def test_single_signs_leave_nothing_to_plan(table, tmp_path):
    result = run(table("BOOK", "KNOW"), "--language", "en", "--picture", tmp_path / "plan.png")
    assert (result.stdout, "sentences to film: 0" in result.stderr) == ("", True)


def test_made_up_sentences_are_marked(table):
    arguments = table("媽媽 來", "老師 知道"), "--language", "zh", "--method", "published"
    made = [each for each in lines(*arguments) if each["is_expansion"]]
    assert made
    assert all(each["text"] == "" and each["made_from"]["glosses"] for each in made)
    assert run(*arguments).stdout.count("[made up, from: ") == len(made)
    assert not any(each["is_expansion"] for each in lines(*arguments, "--no-expand"))


def test_a_real_corpus_needs_at_most_half_of_random_choice_and_the_plan_repeats(handcast):
    path = shared("text/tsl-ministry/dev.tsv")
    pairs, lexicon = read_pairs(path), load_lexicon("zh", None)
    plan = sentences_to_film(pairs, lexicon, "zh")
    found = compare(plan, pairs, Planner(counting_for([p.glosses for p in pairs], lexicon), "zh"))
    assert found.covered == found.uses.keys()
    for wanted in len(found.uses), 0.9 * len(found.uses):
        costs = zip(found.planned.cost_of(wanted), found.random.cost_of(wanted), strict=True)
        assert all(planned <= random / 2 for planned, random in costs)
    again = handcast.json(
        "plan", path, "--language", "zh", env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    assert [tuple(each["glosses"]) for each in again] == [each.glosses for each in plan]


def test_missing_signs_come_with_their_running_coverage(table, tmp_path):
    act(tmp_path / "clips" / "high.pose")
    pack = pack_of(tmp_path / "clips", tmp_path / "pack").folder
    pairs = table("HIGH BOOK BOOK ZEBRAFISH", "HIGH BOOK ZEBRAFISH C++ .")
    found = lines(pairs, "--language", "en", "--signs", pack, "--missing")
    assert [(e["gloss"], e["count"], e["coverage"], e["shown_as"]) for e in found] == [
        ("BOOK", 3, 0.625, "notation"),
        ("ZEBRAFISH", 2, 0.875, "spelled"),
        ("C++", 1, 1.0, "written"),
    ]


def test_missing_signs_of_a_text_and_of_the_languages_lessons(home, tmp_path):
    lesson(home / "transcripts" / "room" / "1.jsonl", "zh", "老師", "老師", "學生")
    lesson(home / "transcripts" / "room" / "2.jsonl", "en", "book")
    (tmp_path / "text.txt").write_text("學生\r\n學生\r\n", "utf-8-sig")
    assert run("--language", "zh", "--lessons", "--limit", 1).stdout == "2\t66.7%\tnotated\t老師\n"
    found = lines("--language", "zh", "--lessons", "--text", tmp_path / "text.txt")
    assert [(each["gloss"], each["count"]) for each in found] == [("學生", 3), ("老師", 2)]


def test_only_the_latest_whole_lessons_of_the_language_are_read(tmp_path, monkeypatch):
    lesson(tmp_path / "b" / "1.jsonl", "en", "one", "two")
    lesson(tmp_path / "2.jsonl", "en", "three", "x" * 10_001)
    lesson(tmp_path / "a" / "3.jsonl", "en", "four")
    lesson(tmp_path / "a" / "4.jsonl", "zh", "五")
    (tmp_path / "a" / "5.jsonl").write_bytes(b"\xff\0")
    (tmp_path / "a" / "6.jsonl").mkdir()
    assert lesson_texts("en", tmp_path) == ["one", "two", "three", "four"]
    assert lesson_texts("en", tmp_path / "absent") == []
    monkeypatch.setattr(wishes, "MAX_LESSON_SENTENCES", 3)
    assert lesson_texts("en", tmp_path) == ["two", "three", "four"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--picture", "plan.svg"], "must end in .png"),
        (["--missing", "--no-expand"], "are for a plan of sentences"),
        (["--model", "somewhere"], "only for --text and --lessons"),
        (["--lessons"], "no lessons in the language 'xx'"),
        (["--longest", 2], "every sentence has more than 2 signs"),
    ],
)
def test_refusals_name_their_cause(table, options, cause):
    with pytest.raises(StreamerError, match=cause):
        run(table("A B C"), "--language", "xx", *options)
