"""The server's recogniser, which may still have to be fetched and loaded, and its threads."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from streamer.errors import StreamerError

if TYPE_CHECKING:
    from recognizer.events import SpeechRecognizer

Result = TypeVar("Result")

# Each decoding takes memory, and typed text must not queue behind a room full of speakers.
_THREADS = 2

log = logging.getLogger(__name__)


class Hearing:
    def __init__(self, load: Callable[[], "SpeechRecognizer"]) -> None:
        self._load = load
        self._loading: Future[SpeechRecognizer] | None = None
        self._threads = ThreadPoolExecutor(_THREADS, "hearing")

    @property
    def is_ready(self) -> bool:
        return bool(self._loading and self._loading.done() and not self._loading.exception())

    def start(self) -> "Future[SpeechRecognizer]":
        """Begin to load, unless that is under way or done. A failed attempt is made again."""
        if self._loading is None or (self._loading.done() and not self.is_ready):
            self._loading = self._threads.submit(self._load)
        return self._loading

    async def recognizer(self) -> "SpeechRecognizer":
        """Raises StreamerError if it cannot be had."""
        try:
            # Shielded, as all speakers wait for the one attempt.
            return await asyncio.shield(asyncio.wrap_future(self.start()))
        except Exception as error:
            refusal = f"speech cannot be recognised: {str(error) or repr(error)}"
            log.warning("%s", refusal)
            raise StreamerError(refusal) from error

    async def run(self, step: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, step)
