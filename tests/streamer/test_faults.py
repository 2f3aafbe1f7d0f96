"""Each writer, stopped at each of its moments. `tests.benchmarks.faults` does it for real."""

import os
import resource
import shutil
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from recognizer.voice import Voice
from renderer.durable import save_array
from renderer.packs.draft import Draft
from renderer.packs.opening import open_current
from streamer.commands.enroll import enroll
from streamer.errors import StreamerError
from streamer.locking import changing
from streamer.room_records import Choices, open_store
from streamer.signs.sharing import change_settings, export_pack, install_archive
from streamer.storage import staged
from streamer.web.certificate import own_certificate
from tests.moments import as_kills_leave, as_the_disk_fills
from tests.renderer.packing import contents, pack_of, poses
from tests.shared_data import shared


def spoken(table, digit):
    table.write_text(f"{shared('speech/en-enrolment')}/{digit}_george_0.flac\tword{digit}\n")
    return table


@pytest.fixture
def writers(home, tmp_path):
    """For each, what it does in a folder, and what a user then finds there."""
    pack_of(poses(tmp_path / "old", "a"), home / "pack")
    export_pack(home / "pack", home / "pack.zip")
    refilmed = poses(tmp_path / "new", "a", first=9)
    change_settings(home / "pack", {"credit": "old"})
    enroll(str(home / "voice"), spoken(tmp_path / "old.tsv", 0))
    words = spoken(tmp_path / "new.tsv", 1)

    def pack(folder):
        opened = open_current(folder)
        originals = [(folder / take.original).read_bytes() for take in opened.manifest.takes]
        return opened.manifest, originals, opened.tracks[0].tobytes()

    def install(folder):
        if not (folder / "new").exists():
            install_archive(folder / "pack.zip", str(folder / "new"), {"priority": 1})

    def exported(folder):
        shutil.rmtree(tmp_path / "unpacked", ignore_errors=True)
        return pack(install_archive(folder / "pack.zip", str(tmp_path / "unpacked"), {})[0])

    return {
        "enroll": (
            lambda at: enroll(str(at / "voice"), words),
            lambda at: len(Voice.load(at / "voice").takes),
        ),
        "set": (
            lambda at: change_settings(at / "pack", {"credit": "new"}),
            lambda at: pack(at / "pack"),
        ),
        "update": (
            lambda at: pack_of(refilmed, at / "pack", update=True),
            lambda at: pack(at / "pack"),
        ),
        "export": (lambda at: export_pack(at / "pack", at / "pack.zip"), exported),
        "install": (install, lambda at: (at / "new").exists() and pack(at / "new")),
    }


WRITERS = pytest.mark.parametrize("name", ["enroll", "set", "update", "export", "install"])


@WRITERS
def test_a_kill_leaves_the_old_or_the_new_and_the_next_run_sweeps_up(name, writers, home):
    write, read = writers[name]
    old = read(home)
    moments = as_kills_leave(home, lambda: write(home))
    new = read(home)
    assert old != new
    assert moments
    for moment in moments:
        assert read(moment) in (old, new)
        write(moment)
        assert read(moment) == new
        assert {path for path, held in contents(moment).items() if held} == {*contents(home)}


@WRITERS
def test_a_full_disk_changes_nothing_and_is_blamed_on_the_target(name, writers, home):
    write, read = writers[name]
    old, blamed = read(home), set()
    for error in as_the_disk_fills(lambda: write(home)):
        assert read(home) == old
        blamed.add(Path(error.filename).relative_to(home).as_posix())
    assert blamed
    assert blamed <= {"voice", "pack", "pack/pack.json", "pack.zip", "new"}
    assert read(home) != old


def test_a_kill_keeps_the_rooms_links_and_a_certificate_that_suits_its_key(home, monkeypatch):
    def start(folder, title):
        with open_store(folder / "rooms", 8000, False) as store:
            store.begin(Choices(title=title), new_links=False)
        public, private = own_certificate(["localhost"])
        assert private.read_bytes().startswith(public.read_bytes())
        return store.records.rooms[0].secret

    secret = start(home, "old")
    shutil.rmtree(home / "tls")
    moments = as_kills_leave(home, lambda: start(home, "new"))
    assert len(moments) > 8
    for moment in moments:
        monkeypatch.setenv("HANDCAST_HOME", str(moment))
        assert start(moment, "new") == secret


def test_what_a_release_of_another_format_prepared_is_not_used(tmp_path, monkeypatch):
    draft = Draft(tmp_path / "work", tmp_path / "pack")
    draft.prepare(poses(tmp_path / "clips", "a") / "a.pose", None, "a")
    assert draft.finished("a")
    monkeypatch.setattr("renderer.packs.draft.VERSION", 1)
    assert not draft.finished("a")


def test_a_second_enrolment_is_turned_away_rather_than_lost(home):
    with changing(home / "voice"), pytest.raises(StreamerError, match="changing this voice"):
        enroll(str(home / "voice"), home / "unread.tsv")


def test_a_sweep_spares_work_under_way_and_an_import_that_can_go_on(tmp_path):
    for name in "import-a", "abcd1234":  # the second has no mark, as release 0.6.0 left them
        (tmp_path / f".handcast-{name}").mkdir()
        os.utime(tmp_path / f".handcast-{name}", (0, 0))
    with staged(tmp_path / "a") as first:
        first.write_text("a")
        with staged(tmp_path / "b") as second:
            second.write_text("b")
    assert {path.name for path in tmp_path.iterdir()} == {"a", "b", ".handcast-import-a"}


def test_a_file_is_flushed_before_it_moves_and_its_new_folders_after(tmp_path, monkeypatch):
    target, flushed = tmp_path / "new" / "file", []
    monkeypatch.setattr(
        os, "fsync", lambda file: flushed.append((os.fstat(file).st_ino, target.exists()))
    )
    with staged(target) as draft:
        draft.write_text("whole")
    expected = [(target, False), (tmp_path, False), (target.parent, True)]
    assert flushed == [(path.stat().st_ino, has_moved) for path, has_moved in expected]


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_an_array_whose_end_does_not_fit_is_an_error(tmp_path):
    with pytest.raises(OSError, match="too large"), room_for(500):
        save_array(tmp_path / "tracks.npy", np.zeros(100))
