"""Packs of the shared clips for the benchmarks, and which of their takes nothing was tuned on."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from renderer.packs.pack import open_pack
from tests.shared_data import ROOT

LANGUAGES = {"tsl-video": "zh", "asl-video": "en", "asl-pose": "en"}


@contextmanager
def pack_folder():
    """The folder named on the command line, where packs are kept for the next run."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HANDCAST_HOME"] = scratch
        yield Path(sys.argv[1] if len(sys.argv) > 1 else scratch)


def run(*arguments):
    """The command's wall and CPU seconds."""
    before = os.times()
    command = [sys.executable, "-m", "streamer", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    return after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4])


def pack_of(name, folder):
    if not (folder / name).exists():
        options = "--name", folder / name, "--language", LANGUAGES[name]
        wall, cpu = run("signs", "import", ROOT / "signs" / name, *options)
        print(f"{name}: imported in {wall:.0f} s, {cpu:.0f} CPU s")
    return open_pack(folder / name)


def held_out(name, pack):
    """The numbers of all takes but those of every third file."""
    tuned_on = {path.name for path in sorted((ROOT / "signs" / name).glob("*.mp4"))[::3]}
    return [n for n, take in enumerate(pack.manifest.takes) if take.imported_from not in tuned_on]


def resident_megabytes(pid="self"):
    """The most that the process has ever held. Linux only."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
