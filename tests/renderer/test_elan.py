import pytest

from renderer.errors import RendererError
from renderer.packs.catalogue import catalogue, catalogue_of_elan
from renderer.packs.opening import open_current
from tests.renderer.filming import film
from tests.renderer.packing import eaf, names

ONE = [("HOUSE", 1000, 1500)]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/story.mp4").touch()
    return tmp_path / "corpus"


def signs(found):
    return [
        (entry.naming.names[0], entry.part.start, *entry.part.stroke, entry.part.end)
        for entry in found.entries
    ]


def read(folder, tiers, wanted=(), **options):
    return catalogue_of_elan(eaf(folder / "notes.eaf", tiers, **options), wanted)


def test_margins_stop_at_the_neighbours_and_follow_the_time_origin(folder):
    tier = [("A", 100, 500), ("B", 500, 900), ("", 1100, 1200), ("C", 3000, 3400)]
    found = read(folder, {"default": tier}, media=['MEDIA_URL="story.mp4" TIME_ORIGIN="200"'])
    assert signs(found) == [
        ("A", 0, 0.3, 0.7, 0.7),
        ("B", 0.7, 0.7, 1.1, 1.3),
        ("C", 2.6, 3.2, 3.6, 4.2),
    ]


@pytest.mark.parametrize(
    ("right", "left"),
    [("RH-IDgloss", "LH-IDgloss"), ("GlossR S1", "GlossL S1"), ("右手", "左手"), ("RH", "LH")],
)
def test_two_hands_give_one_take_and_a_held_hand_none(folder, right, left):
    tiers = {
        right: [*ONE, ("HOUSE", 1500, 1900), ("TREE", 3000, 3400), ("TALL", 4000, 4400)],
        left: [("house", 950, 1450), ("ME", 2200, 2600), ("TREE", 3000, 4400)],
        "Translation": [("My houses have a tall tree.", 900, 4500)],
    }
    found = read(folder, tiers)
    assert [(name, first, last) for name, _, first, last, _ in signs(found)] == [
        ("house", 0.95, 1.5),
        ("HOUSE", 1.5, 1.9),
        ("ME", 2.2, 2.6),
        ("TREE", 3.0, 3.4),
        ("TALL", 4.0, 4.4),
    ]
    assert ["TREE (a7): it is held" in line for line in found.skipped] == [True]
    assert signs(read(folder, tiers, [right.upper()]))[1] == ("HOUSE", 1.5, 1.5, 1.9, 2.2)


def test_a_symbolic_gloss_has_its_parents_time_unless_it_is_a_piece_or_unaligned(folder):
    parents = [("", 1000, 1400), ("", 2000, 3000), ("", 4000, None)]
    glosses = [("A", 1), ("B", 2), ("C", 2), ("D", 3), ("E", 8)]
    found = read(folder, {"Segments": parents, "Gloss": glosses})
    assert signs(found) == [("A", 0.4, 1.0, 1.4, 2.0)]
    assert [line.split(": ")[1] for line in found.skipped] == [
        "B (a5)",
        "C (a6)",
        "D (a7)",
        "E (a8)",
    ]


def test_the_gloss_tier_is_known_by_its_name(folder):
    tiers = {"Translation": [("Home", 0, 900)], "Sign mouthing": [("ho", 0, 900)], "Glosses": ONE}
    assert signs(read(folder, tiers)) == [("HOUSE", 0.4, 1.0, 1.5, 2.1)]


@pytest.mark.parametrize(
    ("tiers", "wanted", "cause"),
    [
        ({"one": ONE, "two": ONE}, [], '--tier among "one", "two"'),
        ({"Gloss S1": ONE, "Gloss S2": ONE}, [], "--tier among"),
        ({"Gloss": ONE}, ["Glos"], 'no annotated tier "Glos"; it has "Gloss"'),
        ({"Free Translation": ONE}, [], "no tier has one sign"),
        ({"default": [("I go home.", 0, 2000)]}, [], "no tier has one sign"),
        ({"Gloss": ONE, "中文": [("我要回家。", 0, 2000)]}, ["中文"], "holds sentences"),
        ({"Gloss": []}, [], "no annotations"),
        ({"Gloss": [("A", "0:01", 2000)]}, [], "ts1: the TIME_VALUE '0:01'"),
    ],
)
def test_what_is_unclear_is_refused(folder, tiers, wanted, cause):
    with pytest.raises(RendererError, match=cause):
        read(folder, tiers, wanted)


@pytest.mark.parametrize(
    ("descriptor", "video"),
    [
        ('RELATIVE_MEDIA_URL="../video/my%20day.mp4"', "video/my day.mp4"),
        ('MEDIA_URL="file:///D:\\x\\DAY.MP4"', "video/day.mp4"),
        ('MEDIA_URL="file:///x/day.mpg"', "eaf/day.mp4"),
        ('MEDIA_URL="file:///x/renamed.mp4"', "eaf/notes.mov"),
    ],
)
def test_the_video_is_found_and_is_no_clip_itself(tmp_path, descriptor, video):
    eaf(tmp_path / "eaf/notes.eaf", {"Gloss": ONE}, [descriptor])
    (tmp_path / video).parent.mkdir(exist_ok=True)
    (tmp_path / video).touch()
    found = catalogue(tmp_path, None)
    assert [(each.imported_from, each.naming.names) for each in found.entries] == [
        (video, ("HOUSE",))
    ]


def test_no_link_leads_out_of_the_folder(folder, tmp_path):
    (outside := tmp_path / "private.mp4").touch()
    for link in "../private.mp4", outside:
        media = [f'RELATIVE_MEDIA_URL="{link}" MEDIA_URL="{outside.as_uri()}"']
        with pytest.raises(RendererError, match=r"private\.mp4 is not there"):
            read(folder, {"Gloss": ONE}, media=media)


def test_each_of_two_signers_has_their_own_video(folder):
    for name in "talk_S1.mp4", "talk_S2.mp4":
        (folder / name).touch()
    media = ['MEDIA_URL="talk_S1.mp4"', 'MEDIA_URL="talk_S2.mp4"']
    tiers = {"A": ONE, "B": ONE}
    found = read(folder, tiers, ["B"], media=media, participants={"A": "S1", "B": "S2"})
    assert found.entries[0].imported_from == "talk_S2.mp4"
    with pytest.raises(RendererError, match="which video shows Lin"):
        read(folder, tiers, ["B"], media=media, participants={"A": "Wu", "B": "Lin"})


def test_the_video_of_a_broken_file_is_not_taken_for_a_sign(folder):
    (folder / "story.eaf").write_text("<ANNOTATION_DOCUMENT><TIER>")
    found = catalogue(folder, None)
    assert found.entries == []
    assert ["story.eaf: not an ELAN file" in line for line in found.skipped] == [True]


def test_annotated_video_is_stored_once(folder, home, handcast):
    film(folder / "story.mp4")
    tier = [("ME", 900, 1300), ("GO", 1300, 1700), ("LATE", 9000, 9500)]
    path = eaf(folder / "story.eaf", {"Gloss": tier})
    (report,) = handcast.json("signs", "import", path, "--name", "story", "--language", "en")
    assert ["LATE at 9.00 s" in line for line in report["skipped"]] == [True]
    pack = open_current(home / "signs/story")
    assert names(pack) == ["ME", "GO"]
    assert [take.frames for take in pack.manifest.takes] == pytest.approx([30, 30], abs=2)
    assert len(list((pack.folder / "clips").iterdir())) == 3
