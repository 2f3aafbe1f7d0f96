"""A room's recogniser, which may still have to be fetched and loaded, and its threads."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Literal, TypeVar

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
    def state(self) -> Literal["unloaded", "loading", "failed", "ready"]:
        if self._loading is None:
            return "unloaded"
        if not self._loading.done():
            return "loading"
        return "failed" if self._loading.exception() else "ready"

    @property
    def is_ready(self) -> bool:
        return self.state == "ready"

    @property
    def fault(self) -> str | None:
        return str(self._loading.exception()) if self._loading and self.state == "failed" else None

    def load_here(self) -> None:
        """Load in this thread, which Ctrl-C reaches on every system."""
        recognizer = self._load()
        self._loading = Future()
        self._loading.set_result(recognizer)

    def start(self, again: bool = True) -> "Future[SpeechRecognizer]":
        """Begin to load, unless that is under way or done. A failed attempt is made `again`."""
        if self._loading is None or (again and self.state == "failed"):
            self._loading = self._threads.submit(self._load)
        return self._loading

    async def recognizer(self) -> "SpeechRecognizer":
        """Raises StreamerError if it cannot be had."""
        if self._loading and self.is_ready:
            return self._loading.result()
        try:
            # Shielded, as all speakers wait for the one attempt.
            return await asyncio.shield(asyncio.wrap_future(self.start()))
        except Exception as error:
            refusal = f"speech cannot be recognised: {str(error) or repr(error)}"
            log.warning("%s", refusal)
            raise StreamerError(refusal) from error

    async def run(self, step: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, step)
