"""A learner's request: its recording, and whether its sender is still there."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from recognizer.audio import RATES, Audio, PcmDecoder
from streamer.errors import StreamerError
from streamer.learn import limits
from streamer.web.requests import read_bytes

Result = TypeVar("Result")


async def read_recording(request: Request, seconds: int = limits.SPEECH_SECONDS) -> Audio:
    """16-bit little-endian mono PCM, at the `rate` that the address gives."""
    given = request.query_params.get("rate", "16000")
    rate = int(given) if given.isdecimal() and len(given) < 10 else 0
    if not RATES[0] <= rate <= limits.SPEECH_RATE:
        raise StreamerError(f"the rate must be from {RATES[0]} to {limits.SPEECH_RATE} Hz")
    try:
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            pcm = await read_bytes(request, 2 * rate * seconds)
    except HTTPException as error:
        raise HTTPException(413, f"speech is limited to {seconds} s") from error
    except TimeoutError as error:
        cause = f"the recording did not arrive within {limits.UPLOAD_SECONDS:g} s"
        raise HTTPException(408, cause) from error
    return PcmDecoder(rate, 1).decode(pcm)


async def while_connected(request: Request, work: Coroutine[Any, Any, Result]) -> Result:
    """Cancels `work` and raises ClientDisconnect if the client leaves. Read the body first."""
    working, leaving = asyncio.create_task(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()
