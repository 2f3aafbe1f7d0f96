import csv

import pytest

from renderer.lexicon import Lexicon
from renderer.packs.catalogue import catalogue
from renderer.packs.naming import Naming, named
from renderer.packs.pack import Part
from renderer.packs.regions import region_name
from streamer.errors import StreamerError
from streamer.indexes import read_index
from streamer.signs.importing import import_pack
from streamer.signs.packs import open_packs
from tests.renderer.filming import blank_clip
from tests.renderer.packing import pack_of, poses
from tests.shared_data import shared

LEXICON = "path,spoken_language,signed_language,start,end,words,glosses,priority\n"


def listed(folder, table, files="abcd", language="en", signed=None):
    for name in files:
        (folder / f"{name}.pose").touch()
    (folder / "index.csv").write_text(table, "utf-8")
    notes = []
    return catalogue(folder, read_index(folder, language, signed, notes)).entries, notes


@pytest.mark.parametrize(
    ("region", "spellings"),
    [
        ("north", ["N", " North ", "northern", "北", "北部", "Ｎ"]),
        ("south", ["s", "SOUTH", "南", "南部"]),
        ("new york", ["New  York"]),
        ("", ["", "-", "all"]),
    ],
)
def test_spellings_of_a_region(region, spellings):
    assert set(map(region_name, spellings)) == {region}


@pytest.mark.parametrize(
    ("gloss", "stem", "name", "region"),
    [
        ("同意_A", "", "同意", ""),
        ("老師_S", "teacher_n", "老師", "south"),
        ("會_B_N", "", "會", "north"),
        ("會_S_A", "", "會", "south"),
        ("花_A (動詞)", "", "花(動詞)", ""),
        ("花(動詞)_B", "", "花(動詞)", ""),
        ("好嗎?_B", "", "好嗎?", ""),
        ("7-11_N", "", "7-11", "north"),
        ("害怕", "afraid_n", "害怕", "north"),
        ("afraid", "afraid_n", "afraid", ""),
        ("字母N", "letter_n", "字母N", ""),
        ("vitamin_a", "", "vitamin_a", ""),
        ("維他命C", "vitamin_c", "維他命C", ""),
        ("維他命_C", "", "維他命_C", ""),
    ],
)
def test_the_dictionarys_letters(gloss, stem, name, region):
    naming = named(gloss, (), stem)
    assert (naming.names, naming.region) == ((name,), region)


def test_no_name_of_the_dictionary_keeps_a_letter():
    with shared("signs/tsl-entries.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        naming = named(row["name"], row["aliases"].split("|"))
        assert not any("_" in name for name in {*naming.names, *naming.aliases} - {row["name"]})
        assert "_" not in naming.names[0]
        assert "_S" not in row["name"] or naming.region == "south"


def test_letters_in_the_names_of_files(tmp_path):
    for name in "老師_n.mp4", "老師_S.pose", "vitamin_a.mp4":
        (tmp_path / name).touch()
    assert {entry.naming for entry in catalogue(tmp_path, None).entries} == {
        Naming(("老師",), ("老師 n",), "north"),
        Naming(("老師",), ("老師 S",), "south"),
        Naming(("vitamin a",)),
    }


def test_regions_and_priorities_in_an_index(tmp_path):
    table = "Gloss;Path;Priority;Region;Aliases\n鹹_N;a.pose;2;南部;鹽_B\n鹹;b.pose\n"
    entries, _ = listed(tmp_path, table, "ab")
    assert [(entry.naming, entry.rank) for entry in entries] == [
        (Naming(("鹹",), ("鹽", "鹹_N"), "south"), 2),
        (Naming(("鹹",)), 0),
    ]


def test_a_lexicon_gives_only_the_rows_of_one_language(tmp_path):
    rows = [
        "a.pose,en,ase,0,0,hi,HELLO,1",
        "b.pose,en-US,ase,200,1500,tree,,0",
        "c.pose,de,gsg,0,0,Baum,BAUM,0",
        "d.pose,en,bfi,0,0,tree,TREE,0",
    ]
    table = LEXICON + "\n".join(rows)
    with pytest.raises(StreamerError, match=r"--signed-language among ase \(2\), bfi \(1\)"):
        listed(tmp_path, table)
    entries, notes = listed(tmp_path, table, signed="ASE")
    assert [(entry.naming, entry.rank, entry.part) for entry in entries] == [
        (Naming(("HELLO",), ("hi",)), 1, None),
        (Naming(("tree",)), 0, Part(start=0.2, end=1.5)),
    ]
    assert [note.rpartition(": ")[2] for note in notes] == ["de (1)", "bfi (1)"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("path,gloss,priority\na.pose,A,high", "csv:2: the priority 'high' is not a number"),
        ("a.pose,A,B,C", "csv:1: is 'C' a region or an alias"),
        (LEXICON + "a.pose,en,ase,900,100,a,A,0", "csv:2: start must be"),
        (LEXICON + "a.pose,en,ase,0,nan,a,A,0", "csv:2: the end 'nan'"),
        (LEXICON.replace("_", " ") + "a.pose,EN,ase,0,2.720,a,A,0", "2.720 without a point"),
        (LEXICON + "a.pose,de,gsg,0,0,a,A,0", r"no rows for en; it has de \(1\)"),
    ],
)
def test_a_bad_index_is_refused_by_line(tmp_path, table, cause):
    with pytest.raises(StreamerError, match=cause):
        listed(tmp_path, table)


def test_a_real_lexicon_is_imported_with_a_hint_of_its_licence(tmp_path):
    report = import_pack(shared("signs/asl-alphabet"), tmp_path / "abc", "en", {})
    assert (report.clips, report.skipped) == (26, [])
    assert "LICENSE may hold the terms" in report.notes[-1]


def test_packs_stack_by_priority_then_video_then_name(tmp_path, home, handcast):
    folder = poses(tmp_path / "poses", "老師_S")
    blank_clip(tmp_path / "video/老師.mp4")
    for name in "abd":
        pack_of(folder, home / "signs" / name, "zh")
    pack_of(tmp_path / "video", home / "signs/c", "zh")
    assert [pack.name for pack in open_packs("zh", None)] == list("cabd")
    assert [pack.name for pack in open_packs("zh", ["d", "c"])] == list("dc")

    (now,) = handcast.json("signs", "set", "d", "--priority", "5", "--credit", "我們")
    assert (now["priority"], now["credit"]) == (5, "我們")
    signs = handcast.json("signs", "list")
    assert [(sign["pack"], sign["source"], sign["regions"]) for sign in signs[:2]] == [
        ("d", "pose", ["south"]),
        ("c", "video", []),
    ]
    assert (len(signs[0]["grid"]), signs[1]["grid"]) == (2, None)


def test_aliases_parted_by_commas_stay_one_and_are_remarked(tmp_path):
    table = 'path,gloss,aliases\na.pose,a,"no, thanks|nope"\nb.pose,b,"hi, hello"\n'
    _, notes = listed(tmp_path, table, files="ab")
    assert notes == [f"{tmp_path / 'index.csv'}:3: 'hi, hello' is one alias; part them with |"]


def test_a_sign_is_found_with_either_apostrophe(tmp_path):
    (clips := tmp_path / "clips").mkdir()
    lexicon = Lexicon([pack_of(poses(clips, "don’t", "can't"), tmp_path / "pack")])
    assert all(map(lexicon.takes, ["DON'T", "CAN’T"]))
