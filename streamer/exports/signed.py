"""The files that `handcast sign` writes, and the video that a learner downloads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from renderer.canvas import Picture
from renderer.cards import with_credit
from renderer.lexicon import credits_of
from renderer.packs.pack import Pack
from renderer.recording import Imported
from renderer.shots import Timeline
from streamer.errors import StreamerError
from streamer.output import progress
from streamer.storage import staged
from translator.utterance import Utterance

_NAMED_GLOSSES = 8
_PICTURES_AHEAD = 30
_CREDIT_SIZE, _GIF_CREDIT_SIZE = 13, 18  # pixels; a GIF is reduced by half


def write_files(
    timeline: Timeline, utterances: Sequence[Utterance], output: Path | None, plot: Path | None
) -> None:
    """Write both files or neither."""
    if not timeline.signs:
        raise StreamerError(f"{output or plot}: not written, as there is nothing to sign")
    with ExitStack() as drafts:
        if plot:
            from renderer.plot import write_plot

            write_plot(drafts.enter_context(staged(plot)), timeline)
        if output and output.suffix.lower() == ".pose":
            _write_pose(timeline, output)
        elif output:
            _write_film(timeline, utterances, output)


def _write_pose(timeline: Timeline, output: Path) -> None:
    from renderer.poses.writing import write_pose
    from renderer.posing import pose_all

    # The file could not show that a word was left out, and that word may be "not".
    lacking = (sign.gloss for sign in timeline.signs if sign.source in ("video", "written"))
    if missing := list(dict.fromkeys(lacking)):
        named = ", ".join(missing[:_NAMED_GLOSSES]) + ", …" * (len(missing) > _NAMED_GLOSSES)
        raise StreamerError(
            f"{output}: not written, as no pose pack or notation has {named}; "
            "an .mp4 can show video and words"
        )
    with staged(output) as draft:
        write_pose(draft, pose_all(timeline.shots))


def _write_film(timeline: Timeline, utterances: Sequence[Utterance], output: Path) -> None:
    from renderer.encoding import write_gif

    def watch(pictures: Iterable[Picture]) -> Iterable[Picture]:
        return progress(_drawn_ahead(pictures), "Drawing", timeline.frames)

    with staged(output) as draft:
        if output.suffix.lower() == ".gif":
            write_gif(draft, watch(_pictures(timeline, _GIF_CREDIT_SIZE)))
        else:
            write_mp4(draft, timeline, utterances, watch)


def _drawn_ahead(pictures: Iterable[Picture]) -> Iterator[Picture]:
    """On another core, since drawing takes about as long as encoding."""
    source = iter(pictures)
    with ThreadPoolExecutor(1) as drawer:
        coming = deque(drawer.submit(next, source, None) for _ in range(_PICTURES_AHEAD))
        while (picture := coming.popleft().result()) is not None:
            coming.append(drawer.submit(next, source, None))
            yield picture


def write_mp4(
    path: Path,
    timeline: Timeline,
    utterances: Sequence[Utterance],
    watch: Callable[[Iterable[Picture]], Iterable[Picture]],
) -> None:
    """With its caption track and credit. The pictures pass through `watch` as they are drawn."""
    from renderer.encoding import write_video
    from streamer.exports.captions import captions_of

    sentences = zip(utterances, timeline.sentences, strict=True)
    captions = [caption for each in sentences for caption in captions_of(*each)]
    credit = "; ".join(credits_of(_packs(timeline)))
    write_video(path, watch(_pictures(timeline, _CREDIT_SIZE)), captions, credit)


def _pictures(timeline: Timeline, credit_size: int) -> Iterable[Picture]:
    from renderer.drawing import Screen

    pictures = Screen().draw(timeline.shots)
    makers = (pack.manifest.credit or pack.manifest.source for pack in _packs(timeline))
    credit = "; ".join(dict.fromkeys(filter(None, makers)))
    return with_credit(pictures, credit, credit_size) if credit else pictures


def _packs(timeline: Timeline) -> list[Pack]:
    return [s.recording.pack for s in timeline.shots if isinstance(s.recording, Imported)]
