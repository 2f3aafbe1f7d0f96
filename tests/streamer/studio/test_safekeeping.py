"""Nothing that was recorded is lost: not to a kill, a full disk, an undoing or a new release."""

import shutil
from itertools import count
from pathlib import Path

import pytest

from renderer.packs.checking import check_pack
from streamer.errors import StreamerError
from streamer.signs.lexicons import load_lexicon
from streamer.signs.packs import open_packs
from streamer.signs.sharing import export_pack, install_archive
from streamer.studio.errors import StaleError
from streamer.studio.filming import revise, take_in
from streamer.studio.history import undone
from streamer.studio.places import records_path
from streamer.studio.records import read_records
from streamer.studio.store import opened, recover_studios
from streamer.translators import load_translator
from tests.moments import as_kills_leave, as_the_disk_fills
from tests.renderer.filming import blank_clip

SAMPLE = Path(__file__).with_name("studio-v1")


@pytest.fixture
def record(tmp_path):
    lengths = count(9)

    def record(gloss, state="kept"):
        upload = blank_clip(tmp_path / "upload.mp4", next(lengths))
        with opened("nan") as studio:
            name = take_in(studio, upload, [gloss], {})
            revise(studio, name, {"state": state})
        return name

    return record


def set_state(name, state):
    with opened("nan") as studio:
        revise(studio, name, {"state": state})


def shown():
    """The glosses in the packs, all of which are whole."""
    packs = open_packs("nan", None)
    for pack in packs:
        problems = check_pack(pack.folder, pack.manifest, True, lambda rounds, _: rounds)
        assert "damaged" not in {problem.kind for problem in problems}
    return [take.names[0] for pack in packs for take in pack.manifest.takes]


def kept():
    recordings = read_records("nan").recordings.values()
    assert all((records_path("nan").parent / each.original).is_file() for each in recordings)
    return [each.glosses[0] for each in recordings if each.state == "kept"]


@pytest.mark.parametrize("earlier", [[], ["A"]])
def test_a_kill_at_any_moment_leaves_the_old_or_the_new(earlier, record, home, monkeypatch):
    for gloss in earlier:
        record(gloss)
    name = record("B", "draft")
    moments = as_kills_leave(home, lambda: set_state(name, "kept"))
    assert len(moments) > 8
    for moment in moments:
        monkeypatch.setenv("HANDCAST_HOME", str(moment))
        assert shown() in (earlier, [*earlier, "B"])
        recover_studios()
        assert shown() == kept()
        assert not any(path.stat().st_size for path in moment.glob("studio/*/.handcast-*/*"))
        set_state(name, "kept")
        assert shown() == [*earlier, "B"]


def test_a_kill_during_an_upload_leaves_no_video_that_nobody_can_delete(record, home, monkeypatch):
    record("A", "draft")
    (stray := home / "studio/nan/clips/from-a-later-backup.mp4").touch()
    counts = set()
    for moment in as_kills_leave(home, lambda: record("B", "draft")):
        monkeypatch.setenv("HANDCAST_HOME", str(moment))
        recover_studios()
        named = {Path(each.original).name for each in read_records("nan").recordings.values()}
        assert {path.name for path in moment.glob("studio/nan/clips/*")} == {*named, stray.name}
        counts.add(len(named))
    assert counts == {1, 2}


def test_a_disk_that_fills_at_any_moment_changes_nothing(record):
    record("A")
    name = record("B", "draft")
    failures = 0
    for _ in as_the_disk_fills(lambda: set_state(name, "kept")):
        failures += 1
        recover_studios()
        assert shown() == kept() == ["A"]
    assert failures > 8
    assert shown() == kept() == ["A", "B"]


def test_undoing_everything_leaves_each_recording_in_the_bin(record):
    record("A")
    set_state(record("B"), "deleted")
    seen = []
    with opened("nan") as studio:
        with pytest.raises(StaleError):
            undone(studio.records, studio.records.steps - 1)
        while studio.records.history:
            studio.save(undone(studio.records, studio.records.history[-1].step))
            seen.append("".join(shown()))
    assert seen == ["AB", "A", "A", "", ""]
    assert [each.state for each in studio.records.recordings.values()] == ["deleted"] * 2


def test_sending_a_recording_twice_stores_it_once(tmp_path):
    with opened("nan") as studio:
        names = {take_in(studio, blank_clip(tmp_path / "a.mp4"), ["A"], {}) for _ in range(2)}
    assert names == set(read_records("nan").recordings)
    assert len(names) == 1


def test_a_lost_pack_is_made_again_and_another_school_s_is_left_alone(record, home, tmp_path):
    record("A")
    export_pack(home / "signs/studio-nan", tmp_path / "theirs.zip")
    shutil.rmtree(home / "signs")
    shutil.rmtree(home / "studio/nan/prepared")
    install_archive(tmp_path / "theirs.zip", None, {"priority": 9})
    recover_studios()
    record("B")
    packs = {pack.name: len(pack.manifest.takes) for pack in open_packs("nan", None)}
    assert list(packs.items()) == [("studio-nan-2", 2), ("studio-nan", 1)]


def test_emptying_the_bin_erases_that_and_nothing_else(record, home, handcast):
    record("A")
    set_state(name := record("B"), "deleted")
    digest = Path(read_records("nan").recordings[name].original).stem
    assert handcast.run("studio", "empty-bin", "--language", "nan", input="n\n").returncode
    assert list(home.rglob(f"{digest}*"))
    assert handcast.json("studio", "empty-bin", "--language", "nan", "--yes")[0]["erased"] == 1
    assert not list(home.rglob(f"{digest}*"))
    assert shown() == kept() == ["A"]


def test_a_studio_of_format_1_opens_whole(home):
    shutil.copytree(SAMPLE, home / "studio/en")
    recover_studios()
    lexicon = load_lexicon("en", None)
    assert [lexicon.source_of(name) for name in ("wave", "hi", "book")] == [
        *("video", "video", "spelled")
    ]
    assert lexicon.verdicts.approves(lexicon.synthesiser.vocabulary.find("house"))
    assert lexicon.credits == ["A drawn clip · CC0"]
    assert load_translator("en", None).translate("I read")[0].glosses == ["READ", "IX-1p"]
    with opened("en") as studio:
        assert [each.text for each in studio.records.speech.values()] == ["hum"]
        assert not undone(studio.records, studio.records.steps).terms


@pytest.mark.parametrize(
    ("stored", "cause"), [('{"version": 2}', "newer Handcast"), ('{"version": 1, "ver', "damaged")]
)
def test_records_that_cannot_be_read_are_refused_and_left_alone(stored, cause):
    (path := records_path("en")).parent.mkdir(parents=True)
    path.write_text(stored)
    recover_studios()
    with pytest.raises(StreamerError, match=cause):
        load_lexicon("en", None)
    assert path.read_text() == stored
