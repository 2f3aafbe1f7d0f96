"""Links as the paper draws them: each text down an axis, and arrows between their sentences."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from streamer.aligning.listing import kind_of
from streamer.aligning.texts import Text, shown_numbers
from streamer.exports.svg import clipped, label, tooltip
from translator.aligner.links import Link

WIDTH, MARGIN, ROW = 1400, 24, 26  # pixels
LEFT, RIGHT = 610, 790  # the axes
MAX_LINK_ROWS = 6
_NUMBERS = 110  # the room beside an axis for a sentence's numbers
_FORK = 34  # from an axis to where a link's arrows part
_TOLD_CHARACTERS = 400


def draw_ladder(
    links: Sequence[Link],
    source: Text,
    target: Text,
    min_confidence: float,
    top: int,
    parts: list[str],
) -> int:
    """Add the links below `top`, and return where they end."""
    y = top
    for position, link in enumerate(links):
        height = ROW * min(max(len(link.source), len(link.target)), MAX_LINK_ROWS)
        if position % 2 == 0:
            parts.append(f'<rect class="band" y="{y}" width="{WIDTH}" height="{height}"/>')
        middle = y + height / 2
        left, right = _heights(link.source, middle), _heights(link.target, middle)
        parts += _sentences(source, link.source, left, LEFT)
        parts += _sentences(target, link.target, right, RIGHT)
        kind, is_sure = kind_of(link), link.confidence >= min_confidence
        shade = "" if kind == "gap" else " sure" if is_sure else " unsure"
        share = f"{link.confidence:.0%}" + " ?" * (shade == " unsure")
        parts.append(
            f'<g class="link {kind}{shade}">{connector(LEFT + 3, left, RIGHT - 3, right)}'
            f"{label(WIDTH / 2, round(middle) + 4, share, 'share')}</g>"
        )
        y += height
    parts.append(f'<path class="axis" d="M{LEFT} {top}V{y}M{RIGHT} {top}V{y}"/>')
    return y


def connector(left: int, left_ys: Sequence[float], right: int, right_ys: Sequence[float]) -> str:
    """Arrows to each sentence of a link. Towards an empty side they end in a cross."""
    middle = fmean(left_ys or right_ys)
    lines = heads = ""
    for x, ys, inward in (left, left_ys, 1), (right, right_ys, -1):
        fork = x + _FORK * inward
        # Each arrow starts from the centre, so that dashes coincide where arrows do.
        stem = f"M{(left + right) / 2:g} {middle:g}H{fork}"
        lines += "".join(f"{stem}L{x + 14 * inward} {y:g}h{-6 * inward}" for y in ys)
        heads += "".join(f"M{x} {y:g}l{9 * inward} -4v8z" for y in ys)
        if not ys:
            lines += f"{stem}m-5 -5l10 10m0 -10l-10 10"
    return f'<path class="tie" d="{lines}"/><path class="mark" d="{heads}"/>'


def _heights(chosen: Sequence[int], middle: float) -> list[float]:
    count = min(len(chosen), MAX_LINK_ROWS)
    return [middle + ROW * (row - (count - 1) / 2) for row in range(count)]


def _sentences(text: Text, chosen: Sequence[int], ys: Sequence[float], axis: int) -> Iterator[str]:
    outward, anchor = (-1, " end") if axis == LEFT else (1, "")
    for row, y in enumerate(ys):
        held = chosen[row:] if row == MAX_LINK_ROWS - 1 else chosen[row : row + 1]
        sentence = text.joined(held)
        said = sentence.text if len(held) == 1 else f"({len(held):,} more sentences)"
        numbers = clipped(shown_numbers(sentence.numbers), 1.3 * _NUMBERS)
        shown = clipped(said, LEFT - MARGIN - _NUMBERS)
        yield (
            f"<g>{tooltip(said[:_TOLD_CHARACTERS])}"
            f'<path class="axis" d="M{axis} {y:g}h{6 * outward}"/>'
            f"{label(axis + 10 * outward, round(y) + 5, numbers, 'small' + anchor)}"
            f"{label(axis + _NUMBERS * outward, round(y) + 6, shown, 'said' + anchor)}</g>"
        )
