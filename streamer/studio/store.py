"""One writer at a time for a studio. Its records and its pack change together, or not at all."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from renderer.durable import flush, make_folder
from renderer.packs.draft import CLIPS
from streamer.errors import REFUSALS, BusyError, StreamerError
from streamer.scratch import sweep
from streamer.storage import staged
from streamer.studio import limits
from streamer.studio.bench import Bench
from streamer.studio.history import changed
from streamer.studio.places import CODE, has_studio, records_path, studio_languages
from streamer.studio.publishing import publish
from streamer.studio.records import Edits, Records, read_records

_WAIT_SECONDS = 120  # for another server on the same data, which may be preparing a sentence
_EXPECTED = ".expected-"

log = logging.getLogger(__name__)


class Studio:
    """Get one from `opened`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.folder = folder_of(language)
        self.records = read_records(language) if has_studio(language) else Records()
        self.bench = Bench(self.folder)

    def change(self, action: str, name: str, edits: Edits) -> None:
        if (records := changed(self.records, action, name, edits)) is not self.records:
            self.save(records)

    def save(self, records: Records) -> None:
        """All is written before anything moves, so a full disk changes nothing."""
        with staged(records_path(self.language)) as draft:
            draft.write_text(records.model_dump_json(), "utf-8")
            flush(draft)
            publish(self.language, records, self.bench)
        self.records = records

    def expect(self, original: str) -> None:
        """Note a new file that the records do not name yet, in case they never do."""
        (self.folder / f"{_EXPECTED}{Path(original).name}").touch()

    def drop_unrecorded(self) -> None:
        """Such a file was refused or got no answer, so its sender still has it."""
        for note in list(self.folder.glob(f"{_EXPECTED}*")):
            original = f"{CLIPS}/{note.name.removeprefix(_EXPECTED)}"
            if original not in self.records.originals:
                (self.folder / original).unlink(missing_ok=True)
            note.unlink()


def folder_of(language: str) -> Path:
    """Made private if it is new: it will hold faces and voices that nobody has approved yet."""
    if not CODE.fullmatch(language):
        raise StreamerError("a language's code is 2 to 8 letters, such as nan or de")
    folder = records_path(language).parent
    if not folder.exists() and len(studio_languages()) >= limits.LANGUAGES:
        raise StreamerError(f"the studio is limited to {limits.LANGUAGES} languages")
    make_folder(folder.parent, 0o700)
    make_folder(folder)
    return folder


@contextmanager
def opened(language: str) -> Iterator[Studio]:
    try:
        with FileLock(folder_of(language) / ".lock", timeout=_WAIT_SECONDS):
            studio = Studio(language)
            if not has_studio(language):  # its id must be on disk before any pack bears it
                studio.save(studio.records)
            yield studio
    except Timeout as error:
        raise BusyError("another server is changing the studio; try again") from error


def recover_studios() -> None:
    """Make each pack agree with its records, as after a kill, and sweep up what was half done."""
    for language in studio_languages():
        try:
            _recover(language)
        except (*REFUSALS, OSError) as error:
            log.warning("the studio of %r cannot be checked: %s", language, error)


def _recover(language: str) -> None:
    with opened(language) as studio:
        sweep(studio.folder)
        studio.drop_unrecorded()
        studio.bench.forget_unused()
        if publish(language, studio.records, studio.bench):
            records_path(language).touch()  # which running servers watch
