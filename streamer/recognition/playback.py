"""A file as a source of speech, at the pace at which it was spoken."""

import asyncio
from pathlib import Path
from time import monotonic

from recognizer.audio import Audio, read_blocks
from recognizer.errors import RecognizerError
from streamer.errors import StreamerError
from streamer.room import Room
from streamer.speaker import Speaker, pieces

_PIECE_SECONDS = 0.05


class Playback:
    def __init__(self, path: Path) -> None:
        """Reads the first block, so that a file that is no audio is refused at once."""
        self._blocks = read_blocks(path)
        self._block: Audio | None = next(self._blocks, None)
        if self._block is None:
            raise StreamerError(f"{path}: the file holds no sound")

    async def run(self, room: Room) -> None:
        # Otherwise a short file would be over before its user had opened the page.
        await room.audience.arrived.wait()
        try:
            speaker = await Speaker.join(room)
        except StreamerError as error:
            room.report("the recording cannot be followed", error)
            return
        # Every wait counts from the start, so a late piece does not delay the ones after it.
        start, played = monotonic(), 0.0
        try:
            while self._block is not None:
                for piece in pieces(self._block, _PIECE_SECONDS):
                    played += piece.seconds
                    await asyncio.sleep(start + played - monotonic())
                    await speaker.feed(piece)
                self._block = await asyncio.to_thread(next, self._blocks, None)
        except (RecognizerError, StreamerError, OSError) as error:
            room.report(f"the recording cannot be read after {played:.0f} s", error)
            speaker.abandon()
        else:
            await speaker.end()
        finally:
            speaker.leave()
