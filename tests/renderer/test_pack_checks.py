import json
import shutil
from pathlib import Path

from renderer.packs.checking import check_pack
from renderer.packs.pack import read_manifest
from tests.renderer.filming import blank_clip
from tests.renderer.packing import pack_of, poses

STORED = Path(__file__).parent / "packs" / "version-1"
TERMS = {"credit": "Us", "licence": "MIT"}


def problems(folder):
    found = check_pack(folder, read_manifest(folder), True, lambda rounds, _: rounds)
    return [(problem.kind, *problem.glosses) for problem in found]


def test_doubts_about_a_pack(tmp_path):
    folder = poses(tmp_path / "clips", "because", "fall", "go_1")
    shutil.copy(folder / "because.pose", folder / "for.pose")
    shutil.copy(folder / "go_1.pose", folder / "go_2.pose")
    blank_clip(folder / "nobody.mp4")
    (folder / "index.csv").write_text("fall.pose,fall\nfall.pose,autumn")
    assert problems(pack_of(folder, tmp_path / "pack", terms={"credit": "Us"}).folder) == [
        ("terms",),
        ("identical", "because", "for"),
        ("untracked", "nobody"),
    ]
    assert problems(STORED) == [("outdated",)]


def test_every_damaged_file_is_found(tmp_path, home, handcast):
    folder = poses(tmp_path / "clips", "a", "b", "c", "sound")
    blank_clip(folder / "d.mp4")
    pack = pack_of(folder, home / "signs/mine", terms=TERMS)
    a, b, c, d, _ = pack.manifest.takes
    (pack.folder / a.clip).unlink()
    for name in b.clip, c.original, d.clip:
        (pack.folder / name).write_bytes((pack.folder / name).read_bytes()[:-300])
    shutil.copytree(STORED, home / "signs/old").joinpath("pack.json").write_text("{")

    result = handcast.run("signs", "check", "--json")

    mine, old = map(json.loads, result.stdout.splitlines())
    damaged = [each["glosses"][0] for each in mine["problems"] if each["kind"] == "damaged"]
    assert (result.returncode, sorted(damaged), old["damaged"]) == (1, list("abcd"), True)


def test_the_coverage_of_a_text(tmp_path, home, handcast):
    pack_of(poses(tmp_path / "clips", "i", "book"), home / "signs/mine", terms=TERMS)
    book, text = tmp_path / "book.tsv", tmp_path / "lesson.txt"
    book.write_text("I read a book\tIX-1p READ BOOK\nI write\tIX-1p WRITE\n")
    text.write_text("I read a book\n\nI write\nI write\n")
    arguments = "signs", "check", "--file", text, "--phrasebook", book

    pack, coverage = handcast.json(*arguments)

    assert (pack["signs"], pack["problems"]) == (2, [])
    assert (coverage["token_coverage"], coverage["type_coverage"]) == (round(4 / 7, 4), 0.5)
    assert [(each["gloss"], each["count"]) for each in coverage["missing"]] == [
        ("WRITE", 2),
        ("READ", 1),
    ]
    assert "recorded: 4 (57.1%)" in handcast.run(*arguments).stdout
