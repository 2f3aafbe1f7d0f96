"""`handcast align`."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from streamer.aligning.outputs import check_outputs
from streamer.commands.options import Encoding, Json
from streamer.errors import StreamerError
from streamer.output import remark, report
from streamer.storage import staged
from streamer.textfiles import UTF_8
from translator.aligner.links import Alignment, Method

if TYPE_CHECKING:
    from streamer.aligning.texts import Text

_KINDS = "text with a sentence a line, SRT, WebVTT or ELAN"
_TIER = "The ELAN tier of {}; repeat it for a second hand or speaker."


def align(
    first: Annotated[Path, Argument(metavar="A", help=f"What was said: {_KINDS}.")],
    second: Annotated[Path, Argument(metavar="B", help="Its glosses or translation, likewise.")],
    pairs: Annotated[
        Path | None, Option("--pairs", metavar="FILE", help="Write pairs for `handcast train`.")
    ] = None,
    words: Annotated[
        Path | None, Option("--words", metavar="FILE", help="Write the word list.")
    ] = None,
    picture: Annotated[
        Path | None, Option("--picture", metavar="FILE", help="Draw the links as SVG.")
    ] = None,
    min_confidence: Annotated[
        float, Option("--min-confidence", help="What a link needs to be a pair, from 0 to 1.")
    ] = 0.5,
    source_tier: Annotated[
        list[str] | None, Option("--source-tier", metavar="NAME", help=_TIER.format("A"))
    ] = None,
    target_tier: Annotated[
        list[str] | None, Option("--target-tier", metavar="NAME", help=_TIER.format("B"))
    ] = None,
    pause: Annotated[
        float,
        Option("--pause", help="The seconds between ELAN glosses that end an unmarked sentence."),
    ] = 0.6,
    method: Annotated[
        Method, Option("--method", case_sensitive=False, help="How the links are found.")
    ] = Method.DEFAULT,
    encoding: Encoding = UTF_8,
    as_json: Json = False,
) -> None:
    """Link the sentences of two texts that say the same, with no dictionary and no model."""
    if not 0 <= min_confidence <= 1:
        raise StreamerError(f"--min-confidence: must be from 0 to 1, not {min_confidence:g}")
    if not pause > 0:
        raise StreamerError(f"--pause: must be more than 0 seconds, not {pause:g}")
    named = {"--pairs": pairs, "--words": words, "--picture": picture}
    outputs = {option: path for option, path in named.items() if path}
    check_outputs(outputs, [first, second])
    from streamer.aligning.annotations import TierChoice
    from streamer.aligning.listing import described, record_of, summary
    from streamer.aligning.reading import read_input
    from translator.aligner import aligning

    source = read_input(first, TierChoice("source", source_tier or (), 1000 * pause), encoding)
    target = read_input(second, TierChoice("target", target_tier or (), 1000 * pause), encoding)
    _check_sides(source, target, for_training=bool(pairs))
    for text in source, target:
        for note in text.notes:
            remark(f"{text.path}: {note}")
    alignment = aligning.align(source.spaced(), target.spaced(), method)
    # The files come first, so that `| head` does not lose them.
    written = _write(outputs, alignment, source, target, min_confidence)
    for link in alignment.links:
        if as_json:
            report(record_of(link, source, target), "", as_json)
        else:
            print(described(link, source, target))
    if not as_json:
        print(summary(alignment.links), flush=True)
    for line in written:
        remark(line)


def _check_sides(source: "Text", target: "Text", for_training: bool) -> None:
    from streamer.pairs import seem_swapped

    if set(source.tiers) & set(target.tiers) and source.path.samefile(target.path):
        raise StreamerError(
            f"{source.path}: one tier would be aligned with itself; "
            "name two with --source-tier and --target-tier"
        )
    rows = zip(source.sentences[:1000], target.sentences, strict=False)
    if for_training and seem_swapped([(a.text, b.text) for a, b in rows]):
        raise StreamerError(
            f"{source.name} seems to hold the glosses; for --pairs, name the spoken text first"
        )


def _write(
    outputs: dict[str, Path],
    alignment: Alignment,
    source: "Text",
    target: "Text",
    min_confidence: float,
) -> list[str]:
    """No file is put in place before all are written. Returns a line about each."""
    from streamer.aligning.picture import draw_links
    from streamer.aligning.tables import pairs_of, write_pairs, write_words

    told = []
    with ExitStack() as drafts:
        if path := outputs.get("--pairs"):
            rows, left_out = pairs_of(alignment.links, source, target, min_confidence)
            causes = ", ".join(f"{count:,} {cause}" for cause, count in left_out.most_common())
            if not rows:
                raise StreamerError(f"{path}: no link makes a pair ({causes}); nothing is written")
            write_pairs(drafts.enter_context(staged(path)), rows)
            told.append(f"{path}: pairs: {len(rows):,}; links left out: {causes or 'none'}")
        if path := outputs.get("--words"):
            write_words(drafts.enter_context(staged(path)), alignment.words)
            told.append(f"{path}: pairs of words: {len(alignment.words):,}")
        if path := outputs.get("--picture"):
            drawn = draw_links(alignment.links, source, target, min_confidence)
            drafts.enter_context(staged(path)).write_text(drawn, encoding="utf-8")
    return told
