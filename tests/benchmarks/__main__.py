"""Every command, page action and socket message, on a small input and on ten times as much.

It prints a Markdown table of wall time, CPU time and peak memory. Method: docs/benchmarks.md.
"""

import argparse
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks.table import ROWS
from tests.benchmarks.table.bench import SCALES, Bench
from tests.benchmarks.table.printing import HEADING, line_of


def _arguments():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("words", nargs="*", help="only the rows whose names hold one of these")
    parser.add_argument("--program", help="an installed `handcast`; default: this checkout's")
    parser.add_argument("--seed", type=int, default=0, help="draws other inputs")
    asked = parser.parse_args()
    words = asked.words or [""]
    asked.rows = [row for row in ROWS if any(word in row.name for word in words)]
    if not asked.rows:
        parser.error("no row's name holds such a word")
    if not (program := shutil.which(asked.program or Path(sys.executable).with_name("handcast"))):
        parser.error(f"{asked.program}: not a program")
    asked.program = Path(program).absolute()
    return asked


def main():
    asked, failures = _arguments(), 0
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        benches = [
            Bench(scratch / str(scale), scale, asked.seed, asked.program, stack) for scale in SCALES
        ]
        print(HEADING, flush=True)
        for row in asked.rows:
            try:
                print(line_of(row, *row.costs(benches)), flush=True)
            except Exception as error:  # the other rows are still worth their minutes
                print(f"{row.name} failed: {error!r}", file=sys.stderr)
                failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
