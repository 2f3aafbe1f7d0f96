"""A video's way through the studio: taken in, split into signs, mended, and kept or deleted."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from renderer.durable import flush, move
from renderer.errors import RendererError
from renderer.packs.digests import digest_of
from renderer.packs.draft import CLIPS
from renderer.splitting.recordings import MIN_SPAN_SECONDS, split_recording
from renderer.video.clips import Probe, check_whole, probe
from streamer.errors import StreamerError
from streamer.storage import home
from streamer.studio import limits
from streamer.studio.bench import Bench, seconds_of
from streamer.studio.bin import erase_files
from streamer.studio.errors import LimitError, MissingError, NoVideoError
from streamer.studio.records import Edits, Recording, Records, Span, new_id
from streamer.studio.replacing import displaced_by
from streamer.studio.store import Studio

_ROUNDING_SECONDS = 0.002
_ACTIONS = {"kept": "keep", "draft": "withdraw", "deleted": "delete"}


def recording_named(records: Records, name: str) -> Recording:
    if name not in records.recordings:
        raise MissingError("there is no such recording")
    return records.recordings[name]


def take_in(
    studio: Studio, upload: Path, glosses: Sequence[str], about: Mapping[str, object]
) -> str:
    """Store `upload` as a draft, and name it. `about` is its text, aliases and what it replaces."""
    original = f"{CLIPS}/{digest_of(upload)}{_inspected(upload).suffix}"
    for name, earlier in studio.records.recordings.items():
        if (earlier.original, earlier.glosses) == (original, tuple(glosses)):  # its reply was lost
            if earlier.state == "deleted":
                revise(studio, name, {**about, "state": "draft"})
            elif about.get("replaces_all"):  # a clip that is already here was chosen as the best
                revise(studio, name, about)
            return name
    path, name = studio.folder / original, new_id()
    is_new = not path.exists()
    flush(upload)
    if is_new:
        studio.expect(original)
    move(upload, path)
    try:
        recording = _split(studio.bench, original, glosses).model_copy(update=about)
        _check(recording)
        recording = _examined(studio.bench, name, recording)
        studio.change("record", " ".join(glosses), Edits(recordings={name: recording}))
    except BaseException as error:
        if is_new:  # it is refused, so its sender still has it
            erase_files(studio.folder, {path.stem})
        if isinstance(error, RendererError):
            raise StreamerError(_cause(error)) from error
        raise
    finally:
        studio.drop_unrecorded()
    return name


def revise(studio: Studio, name: str, changes: Mapping[str, object]) -> None:
    before = recording_named(studio.records, name)
    after = before.model_copy(update=changes)
    if _has_moved(before.signs, after.signs):
        after = after.model_copy(update={"is_cut": True, "is_guess": False})
    if after.state != "deleted":
        _check(after)
        # Preparing a sentence's signs again at each move of a boundary would hold the signer up.
        if after.state == "kept" or len(after.signs) == 1:
            after = _examined(studio.bench, name, after)
        elif len(after.signs) == len(before.signs):
            after = _with_problems_of(before, after)
    edits: dict[str, Recording | None] = {name: after}
    if after.state == "kept":
        edits[name] = after.model_copy(update={"replaces": "", "replaces_all": False})
        edits |= displaced_by(name, after, studio.records)
    action = "edit" if after.state == before.state else _ACTIONS[after.state]
    studio.change(action, " ".join(after.glosses), Edits(recordings=edits))


def _inspected(upload: Path) -> Probe:
    try:
        found = probe(upload)
        check_whole(upload)  # half a sign may be another sign
    except RendererError as error:
        raise NoVideoError(f"the file cannot be used: {_cause(error)}") from error
    if found.pixels > limits.PIXELS:
        raise LimitError("a recording is limited to the picture size of 4K")
    return found


def _cause(error: RendererError) -> str:
    """Without the name of the server's file."""
    return re.sub(rf"^{re.escape(str(home()))}.*?: ", "", str(error))


def _split(bench: Bench, original: str, glosses: Sequence[str]) -> Recording:
    video = bench.video(original)
    if len(glosses) == 1:
        seconds = seconds_of(probe(video).frames)
        whole = Span(gloss=glosses[0], start=0, end=seconds)
        return Recording(original=original, seconds=seconds, signs=(whole,), is_cut=False)
    split = split_recording(video, glosses)
    signs = tuple(
        Span(gloss=gloss, start=round(start, 3), end=round(end, 3))
        for gloss, (start, end) in zip(glosses, split.spans, strict=True)
    )
    return Recording(
        original=original, seconds=split.seconds, signs=signs, is_cut=True, is_guess=split.is_guess
    )


def _has_moved(before: Sequence[Span], after: Sequence[Span]) -> bool:
    return len(before) != len(after) or any(
        abs(old.start - new.start) + abs(old.end - new.end) > _ROUNDING_SECONDS
        for old, new in zip(before, after, strict=True)
    )


def _check(recording: Recording) -> None:
    signs = recording.signs
    if recording.aliases and len(signs) > 1:
        raise StreamerError("only a recording of one sign can have other names")
    if recording.state == "kept" and not any(sign.is_used for sign in signs):
        raise StreamerError("none of its signs is used, so there is nothing to keep")
    for sign in signs if recording.is_cut else ():
        if sign.start < 0 or sign.end > recording.seconds + _ROUNDING_SECONDS:
            raise StreamerError(f"{sign.gloss} lies outside the recording")
        if sign.end - sign.start < MIN_SPAN_SECONDS - _ROUNDING_SECONDS:
            raise StreamerError(f"{sign.gloss} must last at least {MIN_SPAN_SECONDS:.2f} s")
    for sign, following in pairwise(signs):
        if following.start < sign.end - _ROUNDING_SECONDS:
            raise StreamerError(f"{following.gloss} begins before {sign.gloss} ends")


def _with_problems_of(before: Recording, after: Recording) -> Recording:
    pairs = zip(before.signs, after.signs, strict=True)
    signs = tuple(new.model_copy(update={"problems": old.problems}) for old, new in pairs)
    return after.model_copy(update={"signs": signs})


def _examined(bench: Bench, name: str, recording: Recording) -> Recording:
    """With what preparing finds out."""
    takes = (each.take for each in bench.takes(bench.entries(name, recording)))
    signs, is_guess = [], recording.is_guess
    for sign in recording.signs:
        found: dict[str, object] = {"problems": ()}
        if sign.is_used:
            take = next(takes)
            found["problems"], is_guess = take.problems, take.phases is None
            if take.phases and not recording.is_cut:
                found["start"] = seconds_of(take.trimmed + take.phases.stroke_first)
                found["end"] = seconds_of(take.trimmed + take.phases.stroke_last + 1)
        signs.append(sign.model_copy(update=found))
    is_guess = recording.is_guess if recording.is_cut else is_guess
    return recording.model_copy(update={"signs": tuple(signs), "is_guess": is_guess})
