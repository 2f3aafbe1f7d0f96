"""A spoken take's way through the studio: checked, stored whole, and deleted or restored."""

import hashlib
import io
import wave
from collections.abc import Callable

from recognizer.audio import Audio
from renderer.packs.draft import CLIPS
from streamer.errors import StreamerError
from streamer.storage import staged
from streamer.studio.enrolment import read_take
from streamer.studio.errors import MissingError
from streamer.studio.records import Edits, Records, Spoken, new_id
from streamer.studio.store import Studio
from streamer.studio.takes import MAX_TAKES, Enrolled, OnUnusable, Takes, enrolled, takes_in

Check = Callable[[Takes, OnUnusable], None]


def spoken_named(records: Records, name: str) -> Spoken:
    if name not in records.speech:
        raise MissingError("there is no such take")
    return records.speech[name]


def enrol(studio: Studio, text: str, audio: Audio, check: Check) -> str:
    """Store a take, and name it."""
    sound = _as_wav(audio)
    original = f"{CLIPS}/{hashlib.sha256(sound).hexdigest()[:20]}.wav"
    spoken = Spoken(original=original, seconds=round(audio.seconds, 3), text=text)
    rows = studio.records.speech.items()
    twins = (name for name, each in rows if (each.original, each.text) == (original, text))
    name = next(twins, new_id())  # it is sent again if its reply was lost
    path = studio.folder / original
    if not path.exists():
        studio.expect(original)
    try:
        with staged(path) as draft:
            draft.write_bytes(sound)
        _put_to_use(studio, name, studio.records.speech.get(name, spoken), check)
    finally:
        studio.drop_unrecorded()
    return name


def set_deleted(studio: Studio, name: str, is_deleted: bool, check: Check) -> None:
    spoken = spoken_named(studio.records, name)
    if is_deleted:
        binned = spoken.model_copy(update={"is_deleted": True})
        studio.change("unenrol", spoken.text, Edits(speech={name: binned}))
    else:
        _put_to_use(studio, name, spoken, check)


def _put_to_use(studio: Studio, name: str, spoken: Spoken, check: Check) -> None:
    new = enrolled(studio.language, spoken)
    others = [each for each in takes_in(studio.language, studio.records) if each != new]
    if len(others) >= MAX_TAKES:
        raise StreamerError(f"a language is limited to {MAX_TAKES:,} spoken takes")

    def refuse(each: Enrolled, cause: str) -> None:
        if each == new:
            raise StreamerError(cause)

    read_take(new)
    check((*others, new), refuse)
    in_use = spoken.model_copy(update={"is_deleted": False})
    studio.change("enrol", spoken.text, Edits(speech={name: in_use}))


def _as_wav(audio: Audio) -> bytes:
    with io.BytesIO() as file:
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, audio.rate, 0, "NONE", ""))
            sound.writeframes((audio.samples * 32_768).astype("=i2").tobytes())
        return file.getvalue()
