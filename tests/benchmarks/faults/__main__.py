"""Each writing command and the server, killed with SIGKILL and run on a disk that fills.

    python -m tests.benchmarks.faults [NAME ...]

It mounts a tmpfs, so it needs Linux and root (or `unshare -rm`). It fails if anything is damaged.
"""

import os
import random
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.faults.commands import cases
from tests.benchmarks.faults.disk import small_disk
from tests.benchmarks.faults.server import try_server
from tests.benchmarks.faults.trial import Trial


def main(names):
    random.seed(9)
    is_sound = True
    print(f"{'':22}{'kills':>6}{'full disks':>12}{'left, KB':>10}{'faults':>8}")
    with (
        tempfile.TemporaryDirectory() as scratch,
        small_disk(Path(scratch, "disk")) as disk,
        cases(Path(scratch)) as commands,
    ):
        os.environ["HANDCAST_HOME"] = str(disk.home)
        trials = {name: Trial(case, disk).run for name, case in commands.items()}
        trials["serve"] = lambda: try_server(disk, Path(scratch))
        for name in names or trials:
            kills, full_disks, left, faults = trials[name]()
            print(f"{name:22}{kills:6}{full_disks:12}{left / 1000:10.0f}{len(faults):8}")
            print(
                *(f"    {fault}\n" for fault in dict.fromkeys(faults)), sep="", end="", flush=True
            )
            is_sound &= not faults
    return 0 if is_sound else 1


sys.exit(main(sys.argv[1:]))
