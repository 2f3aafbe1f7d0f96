"""A video as it arrives: written to disk piece by piece, and never held in memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request

from streamer.lanes import Places
from streamer.scratch import scratch_in
from streamer.studio import limits
from streamer.studio.errors import LimitError
from streamer.studio.store import folder_of

_arriving = Places(limits.UPLOADS)


@asynccontextmanager
async def uploaded(request: Request, language: str) -> AsyncIterator[Path]:
    """The body as a file on the studio's own disk, which is removed unless it is moved."""
    _check_size(int(request.headers.get("content-length", 0)))
    with _arriving.taken(), scratch_in(folder_of(language)) as scratch:
        path = scratch / "upload"
        with await asyncio.to_thread(path.open, "wb") as file:
            chunks = request.stream()
            while (chunk := await _next(chunks)) is not None:
                _check_size(file.tell() + len(chunk))
                await asyncio.to_thread(file.write, chunk)
        yield path


async def _next(chunks: AsyncIterator[bytes]) -> bytes | None:
    try:
        async with asyncio.timeout(limits.UPLOAD_STALL_SECONDS):
            return await anext(chunks, None)
    except TimeoutError as error:
        cause = f"nothing of the recording arrived for {limits.UPLOAD_STALL_SECONDS:g} s"
        raise HTTPException(408, cause) from error


def _check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise LimitError(f"a recording is limited to {limits.UPLOAD_BYTES >> 20} MB")
