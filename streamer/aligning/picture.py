"""Links as SVG: all of a short alignment; of a long one, an overview and its weakest stretches."""

from collections.abc import Sequence
from itertools import accumulate

from streamer.aligning.ladder import LEFT, MARGIN, RIGHT, ROW, WIDTH, connector, draw_ladder
from streamer.aligning.listing import kind_of, summary
from streamer.aligning.texts import Text, shown_numbers
from streamer.exports.svg import clipped, document, label, tooltip
from translator.aligner.links import Link

MAX_WHOLE_LINKS = 200
STRETCHES, STRETCH_LINKS = 8, 12
_BARS, _BARS_HEIGHT = 120, 120
_STYLE = """
text { font-family: Embedded, system-ui, sans-serif; font-size: 16px; fill: #1b1f24 }
.heading { font-weight: 700 }
.end { text-anchor: end }
.small { font-size: 13px; fill: #3c434b }
.share { font-size: 13px; text-anchor: middle; paint-order: stroke; stroke: #fff; stroke-width: 7 }
.axis { stroke: #59616b; stroke-width: 1.5; fill: none }
.band { fill: #f1f3f6 }
.sure { color: #0b4a8f } .unsure { color: #e08a00 } .gap { color: #b3261e }
.tie { stroke: currentColor; stroke-width: 2; fill: none }
.one-way .tie { stroke-dasharray: 6 5 }
.mark { fill: currentColor }
.gap .bar { fill: #fff; stroke: currentColor }
"""


def draw_links(links: Sequence[Link], source: Text, target: Text, min_confidence: float) -> str:
    parts = [label(MARGIN, 32, summary(links), "heading"), *_key(60, min_confidence)]
    top = 84
    stretches = [links]
    if len(links) > MAX_WHOLE_LINKS:
        top = _overview(links, source, min_confidence, top, parts)
        parts.append(label(MARGIN, top + 16, "The least certain stretches", "heading"))
        top += ROW
        stretches = _weakest(links)
    room = LEFT - MARGIN
    parts.append(label(LEFT, top + 18, clipped(f"A: {source.name}", room), "heading end"))
    parts.append(label(RIGHT, top + 18, clipped(f"B: {target.name}", room), "heading"))
    for stretch in stretches:
        top = draw_ladder(stretch, source, target, min_confidence, top + ROW, parts)
    return document("Sentence links", (WIDTH, top + MARGIN), _STYLE, parts)


def _key(y: int, min_confidence: float) -> list[str]:
    entries = {
        "reciprocal sure": "reciprocal",
        "one-way sure": "one-way",
        "reciprocal unsure": f"confidence below {min_confidence:.0%}, marked ?",
        "gap": "no counterpart",
    }
    parts: list[str] = []
    for x, (kind, meaning) in zip((MARGIN, 250, 470, 830), entries.items(), strict=True):
        line = connector(x, [y], x + 90, [y] * (kind != "gap"))
        parts += f'<g class="{kind}">{line}</g>', label(x + 100, y + 4, meaning, "small")
    return parts


def _overview(
    links: Sequence[Link], source: Text, min_confidence: float, top: int, parts: list[str]
) -> int:
    """A bar for each run of links, from the start of the texts to their end."""
    about = "From start to end, the share of links: sure (dark), unsure (light) and gaps (hollow)"
    parts.append(label(MARGIN, top + 16, about, "small"))
    step, bottom = (WIDTH - 2 * MARGIN) / _BARS, top + 28 + _BARS_HEIGHT
    place = source.sentences[0].numbers[:1]
    for bar in range(_BARS):
        run = links[bar * len(links) // _BARS : (bar + 1) * len(links) // _BARS]
        place = source.joined(at for link in run for at in link.source).numbers or place
        gaps = sum(kind_of(link) == "gap" for link in run)
        sure = sum(kind_of(link) != "gap" and link.confidence >= min_confidence for link in run)
        x, y = MARGIN + bar * step, float(bottom)
        for kind, count in ("sure", sure), ("unsure", len(run) - sure - gaps), ("gap", gaps):
            y -= (height := _BARS_HEIGHT * count / len(run))
            box = f'x="{x + 1:.1f}" y="{y:.1f}" width="{step - 2:.1f}" height="{height:.1f}"'
            told = tooltip(f"A {shown_numbers(place)}: {kind}, {count} of {len(run)}")
            parts += [f'<g class="{kind}">{told}<rect class="mark bar" {box}/></g>'] * (count > 0)
        if bar % 15 == 0:
            parts.append(f'<path class="axis" d="M{x:.1f} {bottom}v20"/>')
            parts.append(label(x + 4, bottom + 18, f"A {shown_numbers(place[:1])}", "small"))
    return bottom + 2 * MARGIN


def _weakest(links: Sequence[Link]) -> list[Sequence[Link]]:
    """The runs of least confidence, in order, and far enough apart to show different places."""
    totals = [0.0, *accumulate(link.confidence for link in links)]
    starts = range(len(links) - STRETCH_LINKS + 1)
    apart = max(len(links) // (4 * STRETCHES), STRETCH_LINKS)
    chosen: list[int] = []
    for start in sorted(starts, key=lambda at: totals[at + STRETCH_LINKS] - totals[at]):
        if all(abs(start - other) >= apart for other in chosen):
            chosen.append(start)
        if len(chosen) == STRETCHES:
            break
    return [links[start : start + STRETCH_LINKS] for start in sorted(chosen)]
