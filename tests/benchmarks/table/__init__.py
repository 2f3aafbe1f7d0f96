"""The rows of `python -m tests.benchmarks`."""

from tests.benchmarks.table import commands, pages, sockets, studio

ROWS = [*commands.ROWS, *sockets.ROWS, *pages.ROWS, *studio.ROWS]
