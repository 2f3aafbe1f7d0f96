"""The messages of a remote microphone or captioner, and the gaps between them."""

import json
from codecs import BOM_UTF8
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from streamer import protocol
from streamer.errors import StreamerError
from streamer.intake import Intake
from streamer.room import Room
from streamer.web.requests import WRONG_SECRET

_FORM = 'expected a JSON object in UTF-8, with the room\'s "secret"; PCM goes after a line feed'
_NO_PART = '"audio" and "end" need "part": 0 at first and after "end", then one more each time'
_LOST = "some audio was lost, so its sentence is not signed"
_STOPPED = 'the audio stopped without "end", so any unfinished sentence is not signed'


@dataclass(frozen=True, slots=True)
class Said:
    request: protocol.Request
    part: int  # of audio and its end
    pcm: bytes


def read_said(payload: bytes, room: Room) -> Said:
    """A request of the speak socket, with the secret. Raises StreamerError with the cause.

    Every message has the secret, since a broker does not tell who has published.
    """
    payload = payload.removeprefix(BOM_UTF8)
    line, _, pcm = payload.partition(b"\n")
    if (fields := _object(line)) is None:
        fields, line, pcm = _object(payload), payload, b""  # JSON on several lines
    if fields is None:
        raise StreamerError(_FORM)
    secret, part = fields.get("secret"), fields.get("part")
    if not isinstance(secret, str) or not room.is_opened_by(secret):
        raise StreamerError(WRONG_SECRET)
    request = protocol.parse(line.decode())
    if not isinstance(request, protocol.AudioFormat) and pcm.strip():
        raise StreamerError('send one request in a message; only "audio" is followed by more')
    if isinstance(request, protocol.Text):
        return Said(request, 0, b"")
    if type(part) is not int or part < 0:
        raise StreamerError(_NO_PART)
    if len(pcm) > protocol.MAX_AUDIO_BYTES:
        raise StreamerError(f"a message's audio is limited to {protocol.MAX_AUDIO_BYTES >> 20} MiB")
    return Said(request, part, pcm)


class RemoteMicrophone:
    """Follows the numbers of a source's audio. A missing part may have held the word "not"."""

    def __init__(self, intake: Intake, complain: Callable[[str], Awaitable[None]]) -> None:
        self._intake, self._complain = intake, complain
        self._format: protocol.AudioFormat | None = None  # from the first audio until its end
        self._expected = 0

    async def take(
        self, request: protocol.AudioFormat | protocol.End, part: int, pcm: bytes
    ) -> None:
        if has_gap := part != self._expected:
            await self._complain(_LOST)
        if isinstance(request, protocol.End):
            if has_gap:
                await self._intake.lose_sound()
            self._format, self._expected = None, 0
            await self._intake.take(request.model_dump_json())
            return
        if has_gap or request.resumed or request != self._format:
            announced = request.model_copy(update={"resumed": has_gap or request.resumed})
            await self._intake.take(announced.model_dump_json())
        self._format, self._expected = request.model_copy(update={"resumed": False}), part + 1
        if pcm:
            await self._intake.take(pcm)

    async def fall_silent(self) -> None:
        """A closed socket ends its sentence, but a silent device may have died in one."""
        if self._format:
            await self._complain(_STOPPED)
            await self._intake.lose_sound()


def _object(text: bytes) -> dict[str, object] | None:
    if len(text) > protocol.MAX_JSON_BYTES:
        return None
    try:
        found = json.loads(text.decode())
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
