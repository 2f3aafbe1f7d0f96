"""Each command on a pack of 3,500 takes. They are poses, so that preparing hides nothing else.

python -m tests.benchmarks.packs [TAKES]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.renderer.poses.acting import act


def measure(what, *arguments):
    command = [sys.executable, "-m", "streamer", "signs", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    print(f"{what}: {usage.ru_utime + usage.ru_stime:.1f} CPU s, {usage.ru_maxrss >> 10} MB")


def main(takes):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HANDCAST_HOME"] = scratch
        folder, archive = Path(scratch, "poses"), Path(scratch, "pack.zip")
        whole = act(Path(scratch, "sign.pose")).read_bytes()
        folder.mkdir()
        for number in range(takes):
            # The last bytes are the low end of one point's confidence: another file, the same sign.
            content = whole[:-4] + number.to_bytes(2, "little") + whole[-2:]
            (folder / f"sign{number}x.pose").write_bytes(content)
        importing = "import", folder, "--name", "big", "--language", "en"
        measure("import", *importing)
        measure("update, with nothing changed", *importing, "--update")
        measure("list", "list")
        measure("check", "check")
        measure("export", "export", "big", "--output", archive)
        measure("import the archive", "import", archive, "--name", "copy")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3500)
