"""Spoilt notation, packs, indexes and ELAN files are refused by name, or else can be used."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from renderer.drawing import Screen
from renderer.errors import RendererError
from renderer.notation.compiling import compiled
from renderer.notation.joining import possible_between
from renderer.notation.vocabulary import Vocabulary
from renderer.packs.catalogue import catalogue, catalogue_of_elan
from renderer.packs.pack import parse_manifest
from renderer.poses.rising import from_rest_to_rest
from renderer.preferences import USUAL
from renderer.timeline import plan
from streamer.aligning.annotations import TierChoice
from streamer.aligning.reading import read_input
from streamer.errors import StreamerError
from streamer.indexes import read_index
from streamer.signs.lexicons import load_lexicon
from streamer.signs.sharing import install_archive
from tests.fuzzing import check_each, mutants, mutated_bytes, mutated_json, mutated_text
from tests.renderer.packing import contents, eaf
from tests.renderer.test_pack_archives import zipped
from translator.utterance import Sign, Utterance

HERE = Path(__file__).parent
NOTATION = (
    """shape mine
index middle: 10 20 10, lean 5
thumb: touching index, bent, along 1, bow 0 1 1
ONE | 1
right: mine, palm out-left, fingers up, index-tip at far cheek out 6
move: right 20 down 5, arc up 6, flat, circle up right 4, 2 times""",
    """TWO
both: S, palm left, fingers out, at front right 12 down 15
move: up 10, alternate, twist 30, and back
then
left: stays
right: 1, palm down, fingers out-left, index-tip on other forearm up 4
move: tap down 5""",
)
INDEXES = (
    'path,gloss,aliases,region,priority\na.mp4,我,"I|me",north,1\nsub/b.pose,YOU,,,\n',
    "path,spoken_language,signed_language,start,end,words,glosses,priority\n"
    "a.mp4,en,ase,0,900,me,ME,0\nsub/b.pose,en,ase,100,0,you,YOU,1\n",
)
TIERS = {
    "RH gloss": [("ME", 100, 500), ("GO", 500, None), ("HOME", 900, 1400)],
    "LH gloss": [("GO", 450, 900)],
    "Translation": [("I go home.", 0, 1600)],
    "Mouth": [("m", 1), ("i", 1)],
}


def test_a_notated_sign_that_compiles_can_be_performed(tmp_path):
    def perform(text):
        (tmp_path / "mine.signs").write_text(text, "utf-8")
        for entry in Vocabulary([tmp_path / "mine.signs"]).entries:
            landmarks, _, _ = from_rest_to_rest(compiled(entry).bare, possible_between)
            assert np.isfinite(landmarks).all()

    check_each(mutants(mutated_text, NOTATION, 80), perform, r"mine\.signs:\d+: ")


@pytest.mark.parametrize("version", [1, 2])
def test_an_archive_that_is_installed_can_be_signed_from(tmp_path, version):
    def spoil(random, files):
        name = random.choice(["pack.json", "pack.json", *sorted(f for f in files if ".npy" in f)])
        if name == "pack.json":
            return {name: mutated_json(random, files[name])}
        return {name: mutated_bytes(random, files[name])}

    def sign(changed):
        shutil.rmtree(pack := tmp_path / "mine", ignore_errors=True)
        try:
            install_archive(zipped(tmp_path / "mine.zip", files | changed, method=0), str(pack), {})
        finally:
            assert {path.name for path in tmp_path.iterdir()} <= {"mine", "mine.zip", "home"}
        lexicon = load_lexicon("en", [str(pack)], USUAL, True)
        signs = tuple(map(Sign, ["wave", "yes", "wave"]))
        timeline = plan([Utterance("", signs)], lexicon)
        assert sum(1 for _ in Screen().draw(timeline.shots)) == timeline.frames

    files = contents(HERE / "packs" / f"version-{version}")
    check_each(mutants(spoil, [files], 40), sign, "mine")


def test_an_index_names_only_files_in_its_folder(tmp_path):
    (tmp_path / "sub").mkdir()
    recordings = {tmp_path / "a.mp4", tmp_path / "sub/b.pose"}
    for path in recordings:
        path.touch()

    def read(text):
        (tmp_path / "index.csv").write_text(text, "utf-8")
        found = catalogue(tmp_path, read_index(tmp_path, "en", None, []))
        assert {entry.path for entry in found.entries} <= recordings

    check_each(mutants(mutated_text, INDEXES, 150), read, r"index\.csv")


def test_an_elan_file_gives_signs_and_sentences(tmp_path):
    (tmp_path / "story.mp4").touch()
    path = eaf(tmp_path / "mine.eaf", TIERS, ['RELATIVE_MEDIA_URL="./story.mp4" TIME_ORIGIN="20"'])

    def spoil(random, text):
        """A value, since the syntax of XML is another's parser's."""
        parts = re.split(r'(?<==")([^"]*)|(?<=VALUE>)([^<\n]+)', text)
        for at in random.sample([at for at, part in enumerate(parts) if at % 3 and part], 2):
            parts[at] = random.choice([mutated_text(random, parts[at]), random.choice(parts[1::3])])
        return "".join(filter(None, parts))

    def read(text):
        path.write_text(text, "utf-8")
        for side in "source", "target":
            with suppress(StreamerError):
                read_input(path, TierChoice(side, (), 500))
        for entry in catalogue_of_elan(path, ()).entries:
            assert entry.path == tmp_path / "story.mp4"
            assert entry.part.start < entry.part.end

    check_each(mutants(spoil, [path.read_text("utf-8")], 150), read, r"mine\.eaf")


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("move: circle up right 30, 6 times, slow\n" * 58, ":1: name: it lasts longer .* 30 s"),
        ("move: " + "twist, " * 300, ":3: line: longer than the limit of 2,000"),
    ],
    ids=["seconds", "characters"],
)
def test_an_endless_sign_is_refused(tmp_path, moves, cause):
    (tmp_path / "a.signs").write_text(f"X\nright: flat, palm out, fingers up, at front\n{moves}")
    with pytest.raises(RendererError, match=cause):
        compiled(*Vocabulary([tmp_path / "a.signs"]).entries)


def test_a_manifest_may_have_a_byte_order_mark_but_no_half_character():
    text = b'\xef\xbb\xbf{"version": 2, "language": "en", "credit": "\\ud83d\\udc4b"}'
    assert parse_manifest(text, HERE).credit == "👋"
    with pytest.raises(RendererError, match="damaged sign pack"):
        parse_manifest(text.replace(b"\\udc4b", b""), HERE)
