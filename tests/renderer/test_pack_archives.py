import json
import shutil
import stat
import struct
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderer.errors import RendererError
from renderer.packs.opening import open_current
from streamer.errors import StreamerError
from streamer.signs.sharing import change_settings, export_pack, install_archive
from tests.renderer.packing import contents, pack_of, poses

STORED = Path(__file__).parent / "packs" / "version-1"
FILES = contents(STORED)
(CLIP,) = (name for name in FILES if name.startswith("clips/"))


def zipped(path, files, root="mine/", method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name if isinstance(name, ZipInfo) else root + name, content)
    return path


def without_clip():
    return {name: content for name, content in FILES.items() if name != CLIP}


def with_clip_named(name):
    manifest = FILES["pack.json"].replace(CLIP.encode(), json.dumps(name)[1:-1].encode())
    return without_clip() | {"pack.json": manifest, name: FILES[CLIP]}


def with_link():
    link = ZipInfo(f"mine/{CLIP}")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    return without_clip() | {link: "../../../outside"}


def test_an_exported_pack_is_installed_as_it_was(tmp_path, home, handcast):
    pack = pack_of(poses(tmp_path / "clips", "a", "b"), tmp_path / "課本 1", priority=2)
    before = contents(pack.folder)
    (pack.folder / "diary.txt").write_text("not part of the pack")
    (exported,) = handcast.json("signs", "export", pack.folder, cwd=tmp_path)
    assert exported["archive"] == "課本 1.zip"
    (report,) = handcast.json("signs", "import", tmp_path / "課本 1.zip")
    assert (report["clips"], report["reused"]) == (2, 2)
    assert contents(home / "signs/課本 1") == before
    with pytest.raises(StreamerError, match="already exists"):
        install_archive(tmp_path / "課本 1.zip", None, {})


def test_a_pack_of_version_1_travels_and_is_relabelled(tmp_path):
    export_pack(STORED, tmp_path / "a.zip")
    target, _ = install_archive(tmp_path / "a.zip", "old", {"language": "nan"})
    change_settings(target, {"priority": 4, "licence": ""})
    changes = {"language": "nan", "priority": 4, "licence": ""}
    assert open_current(target).manifest == open_current(STORED).manifest.model_copy(update=changes)


def test_an_export_replaces_only_an_export_and_follows_no_link(tmp_path):
    photos = zipped(tmp_path / "photos.zip", {"me.jpg": "…"})
    with pytest.raises(StreamerError, match="no exported pack"):
        export_pack(STORED, photos)
    assert export_pack(STORED, zipped(tmp_path / "earlier.zip", FILES)) == 1
    pack = shutil.copytree(STORED, tmp_path / "pack")
    (pack / CLIP).unlink()
    (pack / CLIP).symlink_to(photos)
    with pytest.raises(RendererError, match="a link out of the pack"):
        export_pack(pack, tmp_path / "linked.zip")
    assert not (tmp_path / "linked.zip").exists()


def test_only_what_the_manifest_names_is_unpacked(tmp_path, home):
    strays = {
        "../../stray": "x",
        "clips/../../stray": "x",
        str(tmp_path / "stray"): "x",
        "a.sh": "",
    }
    archive = zipped(tmp_path / "mine.zip", FILES | strays, root="")
    install_archive(archive, None, {})
    assert {*contents(tmp_path)} == {"mine.zip", *(f"home/signs/mine/{name}" for name in FILES)}


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        (lambda: {"hello.mp4": "x"}, {}, "unpack it"),
        (lambda: FILES, {"root": "../"}, "no name for a pack"),
        (lambda: FILES, {"root": "C:\\x/"}, "no name for a pack"),
        (lambda: FILES, {"method": ZIP_BZIP2}, "other than deflate"),
        (lambda: with_clip_named("clips/../../x"), {}, "takes.0.original"),
        (lambda: with_clip_named("clips/..\\x"), {}, "takes.0.original"),
        (lambda: with_clip_named("clips/nul.mp4"), {}, "name of a device"),
        (with_link, {}, "is a link"),
        (without_clip, {}, "is missing"),
        (lambda: FILES | {CLIP: bytes(65 * 2**20)}, {}, "over the limit of 64 MB"),
        (lambda: FILES | {"wrists.npy": "x"}, {}, r"bad\.zip.wrists\.npy: damaged"),
        (lambda: FILES | {"pack.json": '{"version": 99}'}, {}, "newer Handcast"),
    ],
)
def test_a_bad_archive_is_refused_and_leaves_nothing(tmp_path, files, options, cause):
    archive = zipped(tmp_path / "bad.zip", files(), **options)
    with pytest.raises(RendererError, match=cause):
        install_archive(archive, None, {})
    assert list(tmp_path.iterdir()) == [archive]


def test_a_file_that_is_larger_than_it_says_is_refused(tmp_path):
    archive = zipped(tmp_path / "bad.zip", without_clip() | {CLIP: bytes(2**20)})
    size = struct.Struct("<I").pack
    archive.write_bytes(archive.read_bytes().replace(size(2**20), size(100)))
    with pytest.raises(RendererError, match="damaged"):
        install_archive(archive, None, {})
    assert list(tmp_path.iterdir()) == [archive]


def test_an_archive_with_a_wrong_byte_is_refused_or_installed_whole(tmp_path):
    files = FILES | {CLIP: b"a clip"}
    whole = zipped(tmp_path / "a.zip", files).read_bytes()

    @given(st.integers(1, 400), st.integers(0, 255))
    def spoil(from_end, byte):
        spoilt = bytearray(whole)
        spoilt[-from_end] = byte
        (tmp_path / "a.zip").write_bytes(spoilt)
        try:
            install_archive(tmp_path / "a.zip", str(tmp_path / "pack"), {})
        except RendererError:
            assert not (tmp_path / "pack").exists()
        else:
            assert contents(tmp_path / "pack") == files
            shutil.rmtree(tmp_path / "pack")

    spoil()
