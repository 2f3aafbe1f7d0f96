import os
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from renderer.errors import RendererError
from renderer.packs import opening
from renderer.packs.opening import open_current
from renderer.packs.pack import VERSION, files_of
from streamer.errors import StreamerError
from streamer.locking import changing
from streamer.signs.importing import import_pack
from streamer.signs.packs import open_packs
from tests.renderer.packing import contents, names, pack_of, poses
from tests.streamer.serving import PATIENCE, wait_for

STORED = Path(__file__).parent / "packs" / "version-1"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_import_is_not_seen_and_goes_on(tmp_path, home, stop):
    folder = poses(tmp_path / "clips", "a", "b")
    rows = (f"a.pose,en,ase,{start},0,w,G{start},0" for start in range(300))
    header = "path,spoken_language,signed_language,start,end,words,glosses,priority\n"
    (folder / "index.csv").write_text(header + "\n".join(rows))
    home.mkdir()
    arguments = "signs", "import", folder, "--name", "mine", "--language", "en"
    command = [sys.executable, "-m", "streamer", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        wait_for(lambda: any(home.rglob("*.npz")))
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode != 0
    assert open_packs(None, None) == []

    finished = len(list(home.rglob("*.npz")))
    kept = [f"a.pose,en,ase,{start},0,w,G{start},0" for start in range(finished + 8)]
    (folder / "index.csv").write_text(header + "\n".join([*kept, "b.pose,en,ase,0,0,b,B,0"]))
    report = import_pack(folder, home / "signs/mine", "en", {})
    assert (report.clips, report.reused) == (finished + 9, finished)
    (pack,) = open_packs(None, None)
    assert {*contents(home / "signs")} == {f"mine/{name}" for name in files_of(pack.manifest)}


def test_a_second_writer_is_turned_away(tmp_path):
    folder, target = poses(tmp_path / "clips", "a"), tmp_path / "pack"
    with changing(target), pytest.raises(StreamerError, match="another command is changing"):
        pack_of(folder, target)
    assert names(pack_of(folder, target)) == ["a"]


def test_identical_files_are_stored_once(tmp_path):
    folder = poses(tmp_path / "clips", "because")
    shutil.copy(folder / "because.pose", folder / "for.pose")
    for name in "bad", "worse":
        (folder / f"{name}.pose").write_text("no pose")
    report = import_pack(folder, tmp_path / "pack", "en", {})
    assert [Path(line.split(": ")[0]).stem for line in report.skipped] == ["bad", "worse"]
    assert (report.clips, len(contents(tmp_path / "pack/clips"))) == (2, 2)


def test_an_update_reuses_what_is_unchanged_and_loses_nothing(tmp_path):
    folder = poses(tmp_path / "clips", "same", "moved", "gone", "spoilt", "refilmed")
    target = tmp_path / "pack"
    served = pack_of(folder, target, terms={"credit": "Us"}, priority=3)
    before = contents(target / "clips")
    first_filming = (folder / "refilmed.pose").read_bytes()
    (folder / "moved.pose").rename(folder / "renamed.pose")
    (folder / "gone.pose").unlink()
    (folder / "spoilt.pose").write_text("no pose")
    poses(folder, "refilmed", "new", first=10)

    report = import_pack(folder, target, "en", {"credit": "", "licence": "MIT"}, update=True)

    pack = open_current(target)
    assert sorted(names(pack)) == ["gone", "new", "refilmed", "renamed", "same", "spoilt"]
    assert (report.clips, report.reused, len(report.skipped)) == (6, 4, 1)
    assert (pack.manifest.credit, pack.manifest.licence, pack.manifest.priority) == ("Us", "MIT", 3)
    assert before.items() <= contents(target / "clips").items()
    tracks = [each.tracks[names(each).index("gone")]["arms"] for each in (served, pack)]
    assert np.array_equal(*tracks)

    (target / "clips/notes.txt").touch()
    for path in (target / "clips").iterdir():
        os.utime(path, (0, 0))
    pack = pack_of(folder, target, update=True)
    others = contents(target).keys() - files_of(pack.manifest) - {"clips/notes.txt"}
    assert [(target / name).read_bytes() for name in others] == [first_filming]
    assert (target / "clips/notes.txt").exists()


def test_an_update_touches_neither_another_language_nor_another_folder(tmp_path):
    folder = poses(tmp_path / "clips", "a")
    pack_of(folder, tmp_path / "pack")
    with pytest.raises(StreamerError, match="a pack for en, not for zh"):
        pack_of(folder, tmp_path / "pack", "zh", update=True)
    with pytest.raises(RendererError, match="not a sign pack"):
        pack_of(folder, folder, update=True)
    assert [*contents(folder)] == ["a.pose"]


def test_an_update_that_dies_at_any_step_leaves_the_old_pack_or_the_new(tmp_path, monkeypatch):
    old = pack_of(poses(tmp_path / "old", "b"), tmp_path / "start")
    folder = poses(tmp_path / "new", "a", first=20)
    replace, seen = Path.replace, []

    def replace_after_a_copy(path, destination):
        seen.append(shutil.copytree(tmp_path / "start", tmp_path / f"killed{len(seen)}"))
        return replace(path, destination)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace_after_a_copy)
        new = pack_of(folder, tmp_path / "start", update=True)

    outcomes = set()
    for killed in seen:
        pack = open_current(killed)
        expected = old if names(pack) == ["b"] else new
        assert np.array_equal(pack.tracks[0]["arms"], expected.tracks[0]["arms"])
        outcomes.add(len(pack.tracks))
        assert pack_of(folder, killed, update=True).manifest == new.manifest
        assert {*contents(killed)} == {*files_of(new.manifest)}
    assert outcomes == {1, 2}


def test_a_reader_that_an_update_overtakes_reads_again(tmp_path, monkeypatch):
    folder, target = poses(tmp_path / "clips", "a"), tmp_path / "pack"
    pack_of(folder, target)
    open_pack, calls = opening.open_pack, count()

    def overtaken(*arguments):
        if next(calls) == 0:
            pack_of(poses(folder, "b", first=5), target, update=True)
        return open_pack(*arguments)

    monkeypatch.setattr(opening, "open_pack", overtaken)
    assert names(open_current(target)) == ["a", "b"]


def test_a_pack_of_version_1_is_upgraded_in_place(tmp_path):
    target = shutil.copytree(STORED, tmp_path / "pack")
    manifest = pack_of(target, target, update=True).manifest
    (take,) = manifest.takes
    assert (manifest.version, manifest.licence, take.aliases) == (VERSION, "MIT", ("hi",))
    assert take.clip != take.original
    assert [(target / take.original).read_bytes()] == [*contents(STORED / "clips").values()]


def test_a_pack_imported_under_a_new_name_keeps_all_that_was_said_of_it(tmp_path):
    folder = poses(tmp_path / "clips", "a")
    header = "path,spoken_language,signed_language,start,end,words,glosses,priority\n"
    (folder / "index.csv").write_text(header + "a.pose,zh,tss,100,2400,鹽,鹹_S,2", "utf-8")
    first = pack_of(folder, tmp_path / "first", "zh", {"source": "here"}, priority=-1)
    assert pack_of(first.folder, tmp_path / "second", "zh").manifest == first.manifest
