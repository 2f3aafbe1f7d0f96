import json
import resource
import shutil
from pathlib import Path

import pytest

from renderer.canvas import HEIGHT, WIDTH
from renderer.errors import RendererError
from renderer.lexicon import Lexicon
from renderer.live import LiveVideo
from renderer.packs.catalogue import catalogue
from renderer.packs.pack import VERSION, open_pack
from streamer.errors import StreamerError
from streamer.signs.importing import import_pack
from streamer.signs.lexicons import load_lexicon
from tests.renderer.filming import blank_clip, decode, film, sentence
from tests.renderer.packing import contents

STORED = Path(__file__).parent / "packs" / "version-1"


def importing(folder, name="mine", language="zh"):
    return "signs", "import", folder, "--name", name, "--language", language


def test_files_name_their_signs(tmp_path):
    names = {
        "Thank_You.MP4": "Thank You",
        "go.mp4": "go",
        "go_2.mp4": "go",
        "Go-3.mov": "Go",
        "stay (2).mp4": "stay",
        "wait_take2.mp4": "wait",
        "help_01.mp4": "help",
        "more/你好1.mp4": "你好",
        "more/你好2.mp4": "你好",
        "covid_19.mp4": "covid 19",
        "10.mp4": "10",
        "mp3.mp4": "mp3",
    }
    (tmp_path / "more").mkdir()
    for name in [*names, "._go.mp4", "notes.txt", "more/1.mp4"]:
        (tmp_path / name).touch()
    found = catalogue(tmp_path, None)
    assert {entry.imported_from: entry.naming.names[0] for entry in found.entries} == names
    assert len(found.skipped) == 1


def test_a_linked_folder_is_read_once_and_a_garbled_name_is_no_gloss(tmp_path):
    for name in "clips/a.mp4", "clips/\udca7\udcda.mp4", "more/b.mp4", "beside.mp4":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    for link, target in ("more", "more"), ("loop", "clips"), ("up", "."):
        (tmp_path / "clips" / link).symlink_to(tmp_path / target)
    found = catalogue(tmp_path / "clips", None)
    assert [entry.naming.names for entry in found.entries] == [("a",), ("b",)]
    assert ["not UTF-8" in line for line in found.skipped] == [True]


def test_an_index_with_repeats_gaps_and_bad_files(tmp_path, handcast):
    folder = tmp_path / "clips"
    for name in ("fall", "wind", "wind2", "he"):
        blank_clip(folder / f"{name}.mp4")
    (folder / "text.mp4").write_text("not a video")
    blank_clip(folder / "still.mp4", frames=1)
    blank_clip(folder / "lecture.mp4", frames=930)
    whole = film(folder / "half.mp4").read_bytes()
    (folder / "half.mp4").write_bytes(whole[: len(whole) // 2])
    rows = "fall.mp4;秋;風|涼\nfall.mp4;秋天\n\nWIND.mp4;風\nwind2.mp4;風\ngone.mp4;去\n"
    (folder / "index.csv").write_text(f"My signs\nPath;Gloss;Aliases\n{rows}", "utf-8-sig")
    before = contents(folder)

    result = handcast.run(*importing(folder))

    skipped = [line for line in result.stderr.splitlines() if line.startswith("handcast: skipped")]
    causes = [
        "index.csv:8: gone.mp4",
        "half.mp4: ",
        "lecture.mp4: longer",
        "still.mp4: ",
        "text.mp4",
    ]
    assert all(cause in line for cause, line in zip(causes, skipped, strict=True))
    assert 'he.mp4: not in the index; imported as "he"' in result.stderr
    assert "fall.mp4: will be played whole" in result.stderr
    assert contents(folder) == before
    shutil.rmtree(folder)
    listed = handcast.json("signs", "list", "--language", "zh", "--recorded-only")
    assert [(sign["gloss"], sign["takes"]) for sign in listed] == [
        ("秋", 1),
        ("秋天", 1),
        ("風", 2),
        ("he", 1),
    ]
    assert load_lexicon("zh", None).takes("風") == (1, 2)
    assert load_lexicon("en", None, recorded_only=True).takes("he") == ()


def test_nothing_usable_is_an_error_and_leaves_nothing(tmp_path, handcast, home):
    (tmp_path / "a.mp4").write_bytes(b"")
    assert "a.mp4: not a readable video" in handcast.refusal(*importing(tmp_path))
    with pytest.raises(StreamerError, match="not a folder"):
        import_pack(tmp_path / "absent", home / "signs/mine", "zh", {})
    assert "--language is empty" in handcast.refusal(*importing(tmp_path, language=""))
    assert "not UTF-8" in handcast.refusal(*importing(tmp_path), "--credit", "\udcff")
    assert list(tmp_path.iterdir()) == [tmp_path / "a.mp4"]


def test_a_full_disk_is_blamed_on_the_pack_and_leaves_nothing(tmp_path, handcast, home):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    blank_clip(tmp_path / "clips/a.mp4")
    line = handcast.refusal(*importing(tmp_path / "clips"), preexec_fn=fill)
    assert str(home / "signs/mine") in line
    assert list(tmp_path.iterdir()) == [tmp_path / "clips"]


def test_an_existing_pack_is_kept(tmp_path):
    blank_clip(tmp_path / "clips/a.mp4")
    pack = shutil.copytree(STORED, tmp_path / "pack")
    with pytest.raises(StreamerError, match="already exists"):
        import_pack(tmp_path / "clips", pack, "en", {})
    assert contents(pack) == contents(STORED)


def test_a_phone_video_is_kept_as_it_is_and_played_from_a_calibrated_copy(tmp_path, home):
    original = film(tmp_path / "clips/hi.mov", size=(720, 960), rotation=90)
    assert import_pack(original.parent, home / "signs/mine", "zh", {}).untracked == []
    (recording,) = load_lexicon("zh", ["mine"]).recordings
    assert (recording.pack.folder / recording.take.original).read_bytes() == original.read_bytes()
    shapes = [frame.shape for frame in decode(recording.pack.folder / recording.take.clip)]
    assert shapes == [(HEIGHT, WIDTH, 3)] * recording.take.frames


def test_a_stored_pack_plays_and_can_be_tracked_again(home):
    import_pack(STORED, home / "signs/mine", "en", {})
    for lexicon in (Lexicon([open_pack(STORED)]), load_lexicon("en", None)):
        assert lexicon.credits == ["Handcast's tests · MIT"]
        phases = lexicon.recordings[0].take.phases
        assert phases.stroke_last - phases.stroke_first == pytest.approx(30, abs=8)
        fragments = list(LiveVideo(lexicon).sign(sentence("HI")))
        assert fragments[0].signs[0].source == "video"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": VERSION + 1}, "newer Handcast"),
        ({"version": "one"}, "not JSON with a version"),
        ({"clip": "../outside.mp4"}, "takes.0.clip"),
        ({"clip": "clips/gone.mp4"}, "the clip of hello is missing"),
        ({"frames": 3}, "out of order"),
        ({"frames": 300}, "does not match"),
    ],
)
def test_a_newer_or_damaged_pack_is_refused(tmp_path, change, cause):
    pack = shutil.copytree(STORED, tmp_path / "pack")
    record = json.loads((pack / "pack.json").read_bytes())
    (record if "version" in change else record["takes"][0]).update(change)
    (pack / "pack.json").write_text(json.dumps(record))
    with pytest.raises(RendererError, match=cause):
        open_pack(pack)
