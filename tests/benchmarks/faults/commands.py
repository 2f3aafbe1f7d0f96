"""The commands that write, each with a home to start from and a way to open its result."""

import os
import shutil
import ssl
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager, redirect_stdout
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from recognizer.models.padding import PADDING
from recognizer.voice import Voice
from renderer.packs.opening import open_current
from renderer.packs.pack import files_of
from streamer.commands.enroll import enroll
from streamer.publishers import retraining
from streamer.signs.sharing import export_pack
from streamer.web.certificate import own_certificate
from tests.benchmarks.faults.trial import Case
from tests.renderer.filming import film
from tests.renderer.packing import pack_of, poses
from tests.shared_data import shared
from tests.speech_models import source_folder
from tests.streamer.publishers.stand_in import StandIn, all_entries
from tests.streamer.stand_in_hub import NAME, StandInHub
from translator.built_in import built_in_pairs

_ENGLISH = "--language", "en"


def _digest(path):
    return path.exists() and sha256(path.read_bytes()).hexdigest()


def _files(*names):
    return lambda: [_digest(Path(name)) for name in names]


def _pack(name):
    def read():
        if not (folder := Path("signs", name)).exists():
            return [None]
        pack = open_current(folder)
        clips = [_digest(folder / name) for name in files_of(pack.manifest)[2:]]
        return [(pack.manifest, clips, [track.tobytes() for track in pack.tracks])]

    return read


def _voice():
    return [[(take.text, take.pcm.tobytes()) for take in Voice.load(Path("voices/v")).takes]]


def _members(path):
    with ZipFile(path) as archive:  # reading checks each one's CRC
        return {name: len(archive.read(name)) for name in archive.namelist()}


def _model():
    """The padding is of synthesised speech, which differs a little each time."""
    files = {path.name: path for path in Path("models").glob("[!.]*/*")}
    return [{name: _members(p) if name == PADDING else _digest(p) for name, p in files.items()}]


def _certificate():
    """A key is useful alone, and the next start replaces a certificate that does not suit it."""
    keys = list(Path("tls").glob("*.key"))
    for key in keys:
        ssl.create_default_context(ssl.Purpose.CLIENT_AUTH).load_cert_chain(key)
    return [len(keys), len(list(Path("tls").glob("*.crt")))]


def _home(scratch):
    """A voice, a pack and its export, and the input of each command."""
    home = scratch / "start"
    pack_of(poses(scratch / "old", "a", "b"), home / "signs/p")
    export_pack(pack_of(scratch / "old", scratch / "q").folder, home / "out.zip")
    film(poses(scratch / "new", "a", "c", first=9) / "d.mp4")
    poses(scratch / "poses", *"abcdefgh")
    for name, digits in ("old", range(3)), ("new", range(3, 10)):
        rows = (f"{shared('speech/en-enrolment')}/{n}_george_0.flac\tw{n}\n" for n in digits)
        (scratch / f"{name}.tsv").write_text("".join(rows))
    with redirect_stdout(None):
        enroll(str(home / "voices/v"), scratch / "old.tsv")
    pairs = [(pair.text, " ".join(pair.glosses)) for pair in built_in_pairs("en")[:40]]
    for name, lines in ("pairs", map("\t".join, pairs)), ("a", dict(pairs)), ("b", dict(pairs)):
        (home / f"{name}.tsv").write_text("\n".join(lines))
    shutil.copy(Path(__file__).parents[2] / "streamer/transcript-v1.jsonl", home / "lesson.jsonl")
    for name in "out.mp4", "out.png", "out.srt", "out.svg", "out.tsv":
        (home / name).write_text("the earlier one")
    return home


def _whisper_files():
    """In another process, since huggingface_hub reads its address once, as it loads."""
    with ProcessPoolExecutor(1) as apart:
        return apart.submit(source_folder, NAME).result()


@contextmanager
def cases(scratch):
    start, sound = _home(scratch), shared("speech/en-enrolment/0_george_1.flac")

    def case(command, read, *more, rounds=8):
        return Case(start, [*command.split(), *more], read, rounds)

    entries = [entry for entry in all_entries() if entry["clip"].endswith("/have")]
    retraining.built_in_pairs = lambda code: built_in_pairs(code)[:4]  # to train in a second
    with closing(StandInHub(_whisper_files())) as hub, StandIn(entries, 20, 2) as publishers:
        os.environ.update(hub.env)
        assert "huggingface_hub" not in sys.modules, "it would not heed the stand-in's address"
        yield {
            "enroll": case("enroll v", _voice, scratch / "new.tsv"),
            "train": case(
                "train pairs.tsv --output m", _files("m/model.json"), *_ENGLISH, rounds=4
            ),
            "models fetch": case("models fetch --whisper tiny", _model, rounds=3),
            "signs import": case("signs import --name n", _pack("n"), scratch / "poses", *_ENGLISH),
            "signs update": case(
                "signs import --name p --update", _pack("p"), scratch / "new", *_ENGLISH
            ),
            "signs set": case("signs set p --credit Us", _pack("p")),
            "signs export": case("signs export p --output out.zip", lambda: [_members("out.zip")]),
            "signs install": case("signs import out.zip", _pack("q")),
            "signs fetch": case(
                "signs fetch --accept-terms --name f",
                lambda: [*_pack("f")(), _digest(Path("translators/zh/model.json"))],
                *publishers.options,
                rounds=4,
            ),
            "sign": case(
                "sign --glosses A --output out.mp4 --plot out.png",
                _files("out.mp4", "out.png"),
                *_ENGLISH,
                rounds=6,
            ),
            "recognize": case(
                "recognize --voice v --output out.srt --output out.svg",
                _files("out.srt", "out.svg"),
                sound,
                *_ENGLISH,
                rounds=4,
            ),
            "align": case(
                "align a.tsv b.tsv --min-confidence 0 --pairs out.tsv --picture out.svg",
                _files("out.tsv", "out.svg"),
                rounds=4,
            ),
            "plan": case(
                "plan pairs.tsv --picture out.png", _files("out.png"), *_ENGLISH, rounds=4
            ),
            "transcripts export": case(
                "transcripts export lesson.jsonl --output out.srt", _files("out.srt")
            ),
            "certificate": Case(start, lambda: own_certificate(["localhost"]), _certificate),
        }
