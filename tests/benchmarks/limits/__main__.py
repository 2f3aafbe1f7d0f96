"""Each limit that a command or a request can reach, just past it and a hundred times past.

    python -m tests.benchmarks.limits [WORD ...]

It prints seconds and peak memory, under a cap on both, and needs Linux. Words choose the rows.
It fails if anything is let through, runs into a cap, or is refused for another cause.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import monotonic

from tests.benchmarks.limits.commands import COMMANDS
from tests.benchmarks.limits.requests import REQUESTS
from tests.streamer.serving import SERVE, Served

_SECONDS = 60
_CAPPED = "prlimit", f"--as={2 * 2**30}"
# A process starts with its parent's peak, so a small parent measures it.
_MEASURED = (
    "import resource, subprocess, sys; status = subprocess.call(sys.argv[1:], stdout=-3); "
    "usage = resource.getrusage(resource.RUSAGE_CHILDREN); "
    "print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"
)


def _run(arguments):
    handcast = "timeout", "-s", "KILL", _SECONDS, *_CAPPED, *SERVE[:-1], *arguments
    command = [sys.executable, "-Sc", _MEASURED, *map(str, handcast)]
    env = os.environ | {"HANDCAST_HOME": "home"}
    result = subprocess.run(command, capture_output=True, errors="replace", check=True, env=env)
    status, seconds, peak = result.stdout.split()
    said = result.stderr if status in {"1", "2"} else f"status {status}"
    return float(seconds), int(peak), said


def _ask(server, request, size):
    process = Path(f"/proc/{server.process.pid}")
    (process / "clear_refs").write_text("5")  # the peak starts again

    def cpu():
        ticks = (process / "stat").read_text().split()[13:15]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    before, said = cpu(), request(server, size)
    peak = (process / "status").read_text().partition("VmHWM:")[2].split()[0]
    return cpu() - before, int(peak), said


def _row(name, limit, cause, attempt):
    """Whether it was refused for that cause. Endless input has no `limit`, and one attempt."""
    cells, faults = "", []
    for size in (limit + 1, 100 * limit) if limit else (None,):
        work = Path(tempfile.mkdtemp(dir=os.environ["HANDCAST_HOME"]))
        os.chdir(work)
        began = monotonic()
        seconds, peak, said = attempt(size)
        cells += f"{seconds:9.2f}{peak / 1024:6.0f}"
        if cause not in said or "Traceback" in said:
            faults.append(f"    after {monotonic() - began:.0f} s: {said.strip()[-200:]}\n")
        shutil.rmtree(work)
    print(f"{name:38}{cells}\n", *faults, sep="", end="", flush=True)
    return not faults


def main(words):
    def chosen(rows):
        return [row for row in rows if not words or any(word in row[0] for word in words)]

    print(f"{'':38}{'just past':>15}{'100 times':>15}\n{'':38}{'    CPU s    MB' * 2}")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HANDCAST_HOME=home, HF_HUB_OFFLINE="1", MALLOC_ARENA_MAX="2")
        refused = [
            _row(name, limit, cause, lambda size, make=make: _run(make(size)))
            for name, limit, cause, make in chosen(COMMANDS)
        ]
        with Served("--language", "en", program=(*_CAPPED, *SERVE), cwd=home) as server:
            server.ready()
            refused += [
                _row(name, limit, cause, lambda size, ask=ask: _ask(server, ask, size))
                for name, limit, cause, ask in chosen(REQUESTS)
            ]
    return 0 if all(refused) else 1


sys.exit(main(sys.argv[1:]))
