"""The speed of signing: import, a frame, a dictionary of 3,500 signs, and poses beside the peer.

python -m tests.benchmarks.rendering [FOLDER]   (packs are made in FOLDER, and reused if there)
"""

import io
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from itertools import cycle
from pathlib import Path

import numpy as np
from spoken_to_signed.gloss_to_pose import CSVPoseLookup, gloss_to_pose
from spoken_to_signed.text_to_gloss.simple import text_to_gloss

from renderer.canvas import FPS
from renderer.lexicon import Lexicon
from renderer.live import LiveVideo
from renderer.packs.naming import named
from renderer.packs.pack import Pack
from renderer.poses.writing import to_pose
from renderer.posing import pose_all
from renderer.timeline import plan
from streamer.signs.lexicons import load_lexicon
from streamer.translators import BUILT_IN, load_translator
from tests.benchmarks.shared_packs import pack_folder, pack_of, resident_megabytes, run
from tests.renderer.filming import sentence
from tests.shared_data import ROOT
from tests.streamer.serving import Served


def measure_frames(name, pack, sentences=12):
    names = [take.names[0].replace(" ", "_") for take in pack.manifest.takes]
    choose, video = random.Random(1), LiveVideo(Lexicon([pack]))
    size, start = 0, time.process_time()
    for _ in range(sentences):
        for fragment in video.sign(sentence(" ".join(choose.sample(names, 10)))):
            size += len(fragment.data)
    cost = (time.process_time() - start) / fragment.end / FPS * 1000
    print(f"{name}: {cost:.2f} ms a frame, {size / 125 / fragment.end:.0f} kbit/s")


def whole_dictionary(pack, folder):
    """The dictionary's 3,500 names and aliases, each with a file of its own of a shared clip."""
    (folder / "clips").mkdir(parents=True)
    rows = (ROOT / "signs" / "tsl-entries.tsv").read_text().splitlines()[1:]
    takes, tracks = [], []
    for row, take, track in zip(rows, cycle(pack.manifest.takes), cycle(pack.tracks)):
        number, name, aliases = row.split("\t")[:3]
        clip = f"clips/{number}.mp4"
        shutil.copy(pack.folder / take.clip, folder / clip)
        naming = named(name, list(filter(None, aliases.split("|"))))
        update = {
            "names": naming.names,
            "aliases": tuple(naming.aliases),
            "region": naming.region,
        }
        update |= {"clip": clip, "original": clip}
        takes.append(take.model_copy(update=update))
        tracks.append(track)
    Pack(folder, pack.manifest.model_copy(update={"takes": tuple(takes)}), tracks).save()
    os.sync()
    for clip in (folder / "clips").iterdir():
        with clip.open() as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    return [take.names[0] for take in takes]


def measure_dictionary(pack, signs=40):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "all")
        names = whole_dictionary(pack, folder)
        start = time.monotonic()
        load_lexicon("zh", [str(folder)])
        print(f"{len(names)} signs: open in {time.monotonic() - start:.2f} s")
        delays = []
        with Served("--signs", folder) as served:
            served.ready()
            with served.watch() as viewer, served.speak() as speaker:
                for name in random.Random(2).sample(sorted(set(names)), signs):
                    start = time.monotonic()
                    speaker.send("text", text=name)
                    while isinstance(message := viewer.next(), bytes) or message["type"] not in {
                        "sign",
                        "idle",
                    }:
                        pass
                    if message["type"] == "sign":
                        viewer.next()
                        if message["source"] == "video":
                            delays.append(1000 * (time.monotonic() - start))
                        viewer.until("idle")
            memory = resident_megabytes(served.process.pid)
        print(f"  typed word to its first video at the viewer, {len(delays)} new signs:", end=" ")
        print(f"median {np.median(delays):.0f} ms, worst {max(delays):.0f} ms; {memory:.0f} MB")


def measure_poses(pack, rounds=100):
    """Both have their lexicon open, and have shown each sign before."""
    words = [take.names[0] for take in pack.manifest.takes]
    translator, lexicon = load_translator("en", BUILT_IN), Lexicon([pack])

    def ours(text):
        timeline = plan(translator.translate(text, lexicon), lexicon)
        if [sign.source for sign in timeline.signs] == ["pose"] * 5:
            return to_pose(pose_all(timeline.shots))
        return None

    with tempfile.TemporaryDirectory() as folder:
        rows = [f"{ROOT}/signs/asl-pose/{word}.pose,en,ase,0,0,{word},{word},0" for word in words]
        header = "path,spoken_language,signed_language,start,end,words,glosses,priority"
        Path(folder, "index.csv").write_text("\n".join([header, *rows]))
        lookup = CSVPoseLookup(folder)

        def theirs(text):
            with redirect_stdout(io.StringIO()):
                return gloss_to_pose(text_to_gloss(text, "en")[0], lookup, "en", "ase")

        choose, times = random.Random(3), []
        for word in words:
            theirs(word), ours(word)
        while len(times) < rounds:
            text = " ".join(choose.sample(words, 5))
            start = time.process_time()
            if ours(text):
                middle = time.process_time()
                theirs(text)
                times.append((middle - start, time.process_time() - middle))
                joined = text
        mine, peer = 1000 * np.median(times, axis=0)
        print(f"text to five joined poses: {mine:.1f} ms; spoken-to-signed {peer:.1f} ms", end=", ")
        print(f"{peer / mine:.1f} times as long")

        output = Path(folder, "a.pose")
        ours = "sign", joined, "--language", "en", "--signs", pack.folder, "--output", output
        mine = min(run(*ours)[0] for _ in range(3))
        command = [Path(sys.executable).with_name("text_to_gloss_to_pose"), "--text", joined]
        command += ["--glosser", "simple", "--lexicon", folder, "--pose", output]
        command += ["--spoken-language", "en", "--signed-language", "ase"]
        peers = []
        for _ in range(3):
            start = time.monotonic()
            subprocess.run(command, check=True, capture_output=True)
            peers.append(time.monotonic() - start)
        print(f"  as commands, with start-up: {mine:.2f} s and {min(peers):.2f} s")


def main(folder):
    packs = {name: pack_of(name, folder) for name in ("tsl-video", "asl-video", "asl-pose")}
    for name, pack in packs.items():
        measure_frames(name, pack)
    measure_dictionary(packs["tsl-video"])
    measure_poses(packs["asl-pose"])


if __name__ == "__main__":
    with pack_folder() as packs:
        main(packs)
