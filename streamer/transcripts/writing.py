"""A room's transcript, appended to its lesson's file sentence by sentence."""

import asyncio
import logging
import os
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from time import time

from renderer.durable import flush, flush_folder
from streamer.cues import reading_seconds
from streamer.errors import StreamerError
from streamer.room_records import Choices
from streamer.transcripts.lessons import SUFFIX, Heading, Line, lessons_in, read_lesson

LESSON_GAP_SECONDS = 30 * 60  # of silence, after which the next sentence begins another lesson
MAX_UNSAVED_LINES = 10_000  # held while the disk refuses them; further ones push the oldest out
_RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)
_syncing = ThreadPoolExecutor(1, "transcripts")  # a slow disk must not hold up the video


class Transcript:
    """A server that restarts within a lesson goes on in the same file."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.fault: str | None = None  # why the latest lines are not on disk
        self._unsaved: deque[tuple[Path, Heading, Line]] = deque(maxlen=MAX_UNSAVED_LINES)
        self._lesson: tuple[Path, Heading] | None = None
        self._added_at = self._end = self._spoken_until = 0.0
        self._earlier_lines = self._newest = 0
        with suppress(OSError, StreamerError):
            self._resume()

    def add(self, sentence: int, text: str, spoken_seconds: float, choices: Choices) -> None:
        now = time()
        if self._lesson is None or now - self._added_at > LESSON_GAP_SECONDS:
            self._begin(now - spoken_seconds, choices)
        assert self._lesson
        path, heading = self._lesson
        start = now - heading.started.timestamp() - spoken_seconds
        # What came faster than it could be said still gets times that a player can show.
        start = max(start, self._spoken_until if spoken_seconds else self._end, 0.0)
        end = start + (spoken_seconds or reading_seconds(text))
        self._added_at = now
        if sentence > self._newest or spoken_seconds:  # a correction keeps its first times
            self._newest, self._end = max(sentence, self._newest), end
            self._spoken_until = end if spoken_seconds else self._spoken_until
        number = self._earlier_lines + sentence
        line = Line(line=number, start=round(start, 3), end=round(end, 3), text=text)
        self._unsaved.append((path, heading, line))
        self._save()

    async def keep_trying(self) -> None:
        """Writes what the disk refused as soon as it can, and a last time when cancelled."""
        try:
            while True:
                await asyncio.sleep(_RETRY_SECONDS)
                self._save()
        finally:
            self._save()

    def delete(self, path: Path) -> bool:
        """Return whether it was the lesson under way."""
        path.unlink(missing_ok=True)
        kept = [entry for entry in self._unsaved if entry[0] != path]
        self._unsaved = deque(kept, MAX_UNSAVED_LINES)
        is_current = self._lesson is not None and self._lesson[0] == path
        if is_current:
            self._lesson = None
        return is_current

    def _resume(self) -> None:
        for path in lessons_in(self.folder)[-1:]:
            if time() - (changed := path.stat().st_mtime) < LESSON_GAP_SECONDS:
                lesson = read_lesson(path)
                self._lesson, self._added_at = (path, lesson.heading), changed
                self._earlier_lines = max((line.line for line in lesson.lines), default=0)
                self._end = max((line.end for line in lesson.lines), default=0.0)

    def _begin(self, start: float, choices: Choices) -> None:
        started = datetime.fromtimestamp(start).astimezone()
        name = f"{started:%Y-%m-%d_%H-%M-%S}"
        while os.path.lexists(self.folder / f"{name}{SUFFIX}"):  # the clock was set back
            name += "_"
        heading = Heading(started=started, title=choices.title, language=choices.language)
        self._lesson = self.folder / f"{name}{SUFFIX}", heading
        self._end = self._spoken_until = 0.0

    def _save(self) -> None:
        try:
            while self._unsaved:
                _append(*self._unsaved[0])
                self._unsaved.popleft()
            self.fault = None
        except OSError as error:
            if not self.fault:
                log.warning("the transcript cannot be saved: %s", error)
            self.fault = error.strerror or str(error)


def _append(path: Path, heading: Heading, line: Line) -> None:
    path.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
    path.parent.mkdir(0o700, exist_ok=True)
    opening = heading.model_dump_json().encode()
    with path.open("ab") as file:
        if file.tell() < len(opening):  # a new file, or a heading that was broken off
            file.truncate(0)
            file.write(opening)
            for folder in path.parents[:3]:
                _syncing.submit(flush_folder, folder)
        # The line feed comes first, so that a row that was broken off never spoils the next.
        file.write(b"\n" + line.model_dump_json().encode())
    _syncing.submit(_sync, path)


def _sync(path: Path) -> None:
    with suppress(OSError):
        flush(path)
