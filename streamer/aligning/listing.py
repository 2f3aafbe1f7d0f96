"""Links as the command prints them."""

from collections.abc import Sequence

from streamer.aligning.texts import Text, shown_numbers
from streamer.textfiles import printable
from translator.aligner.links import Link


def record_of(link: Link, source: Text, target: Text) -> dict[str, object]:
    return {
        "source": source.joined(link.source).numbers,
        "target": target.joined(link.target).numbers,
        "reciprocal": link.reciprocal,
        "confidence": round(link.confidence, 3),
    }


def described(link: Link, source: Text, target: Text) -> str:
    """The confidence and the kind of link, beside each of its sentences."""
    sides = ("A", source, link.source), ("B", target, link.target)
    sentences = [(letter, text.sentences[at]) for letter, text, chosen in sides for at in chosen]
    lines = []
    margin = f"{link.confidence:4.0%} {kind_of(link)}"
    for letter, sentence in sentences:
        lines.append(
            f"{margin:15} {letter} {shown_numbers(sentence.numbers):7} {printable(sentence.text)}\n"
        )
        margin = ""
    return "".join(lines)


def kind_of(link: Link) -> str:
    if not link.source or not link.target:
        return "gap"
    return "reciprocal" if link.reciprocal else "one-way"


def summary(links: Sequence[Link]) -> str:
    kinds = [*map(kind_of, links)]
    counts = (f"{kind}: {kinds.count(kind):,}" for kind in ("reciprocal", "one-way", "gap"))
    return f"Links: {len(links):,} ({', '.join(counts)})"
