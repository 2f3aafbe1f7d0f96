"""Each limit that a command or a request can reach, just past it and a hundred times past.

    python -m tests.benchmarks.limits [WORD ...]

It prints seconds and peak memory, under a cap on both, and needs Linux. Words choose the rows.
It fails if anything is let through, runs into a cap, or is refused for another cause.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from time import monotonic

from tests.benchmarks.limits.commands import COMMANDS
from tests.benchmarks.limits.requests import REQUESTS
from tests.benchmarks.measuring import call_measured, run_measured
from tests.streamer.serving import SERVE, Served

_SECONDS = 60
_CAPPED = "prlimit", f"--as={2 * 2**30}"


def _run(arguments):
    handcast = "timeout", "-s", "KILL", _SECONDS, *_CAPPED, *SERVE[:-1], *arguments
    cost, status, said = run_measured(handcast, env=os.environ | {"HANDCAST_HOME": "home"})
    return cost, said if status in {1, 2} else f"status {status}"


def _ask(server, request, size):
    return call_measured(server.process.pid, lambda: request(server, size))


def _row(name, limit, cause, attempt):
    """Whether it was refused for that cause. Endless input has no `limit`, and one attempt."""
    cells, faults = "", []
    for size in (limit + 1, 100 * limit) if limit else (None,):
        work = Path(tempfile.mkdtemp(dir=os.environ["HANDCAST_HOME"]))
        os.chdir(work)
        began = monotonic()
        cost, said = attempt(size)
        cells += f"{cost.cpu:9.2f}{cost.mebibytes:6.0f}"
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
