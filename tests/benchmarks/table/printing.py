"""Markdown that also lines up in a terminal."""

from tests.benchmarks.table.bench import SCALES

_WIDTHS = 46, 24, 7, 7, 5, 7, 7, 5


def _line(name, size, *rest):
    *figures, peer = rest
    cells = [name.ljust(_WIDTHS[0]), size.ljust(_WIDTHS[1]), *map(str.rjust, figures, _WIDTHS[2:])]
    return f"| {' | '.join([*cells, peer])} |"


def _seconds(value):
    return f"{value:.{3 if value < 0.1 else 2 if value < 10 else 1}f}"


def _figures(cost):
    return _seconds(cost.wall), _seconds(cost.cpu), f"{cost.mebibytes:.0f}"


def line_of(row, ours, theirs):
    counts = ", ".join(map(str, row.counts(SCALES))) if row.size else ""
    size = f"{counts} {row.size.partition(' ')[2]}".strip()
    figures = [figure for cost in ours for figure in _figures(cost)]
    peer = row.peer and f"{row.peer[0]}: " + "; ".join(" / ".join(_figures(c)) for c in theirs)
    return _line(row.name, size, *figures, *[""] * (6 - len(figures)), peer or "")


HEADING = "\n".join(
    [
        _line("What", "Input", "Wall s", "CPU s", "MiB", "×10 s", "CPU s", "MiB", "Peer"),
        _line("---", "---", *["--:"] * 6, "---"),
    ]
)
