"""Runs a web application on a site's ports, beside the work that it is the front of."""

import asyncio
import gc
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress

import uvicorn
from starlette.types import ASGIApp

from streamer.protocol import MAX_JSON_BYTES
from streamer.stopping import stop_on_signal
from streamer.web.connection import Connection
from streamer.web.event_loop import new_loop
from streamer.web.site import Door, Site

MAX_CONNECTIONS = 4096  # at each port, from however few addresses: a school shares one
PING_SECONDS = 20.0
_OPEN_FILES = 10_240  # the most that macOS grants

Job = Callable[[], Coroutine[None, None, None]]


def serve_site(
    app: ASGIApp, site: Site, work: Job, on_ready: Callable[[], None], drain: Job | None = None
) -> None:
    """Serve until a signal comes. After SIGTERM, `drain` runs first, with every socket open."""
    _allow_many_files()
    gc.freeze()  # or each full collection walks the models, and holds up the video
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_host([_Server(app, door) for door in site.doors], work, on_ready, drain))


async def _host(
    servers: "list[_Server]", work: Job, on_ready: Callable[[], None], drain: Job | None
) -> None:
    loop = asyncio.get_running_loop()
    stopped: asyncio.Future[bool] = loop.create_future()

    def stop(drains: bool) -> None:
        loop.call_soon_threadsafe(stopped.set_result, drains)

    stop_on_signal(stop)
    async with asyncio.TaskGroup() as group:
        working = group.create_task(work())
        for server in servers:
            group.create_task(server.serve([server.door.listener]))
            await server.is_up.wait()
        on_ready()
        if await stopped and drain:
            await drain()
        for server in servers:  # connections are closed without waiting for their peers
            server.should_exit = server.force_exit = True
        working.cancel()


class _Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, door: Door) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                ws=Connection,
                ws_max_size=MAX_JSON_BYTES,  # a speaker's is raised once the secret is checked
                ws_per_message_deflate=False,  # video does not shrink, and each viewer would pay
                ws_ping_interval=PING_SECONDS,
                ws_ping_timeout=PING_SECONDS,
                limit_concurrency=MAX_CONNECTIONS,
                lifespan="off",
                proxy_headers=False,
                server_header=False,
                # At the info level uvicorn logs every address, and so the secret.
                log_config=None,
                log_level="warning",
                access_log=False,
            )
        )
        self.config.load()
        self.config.ssl = door.tls
        self.door, self.is_up = door, asyncio.Event()

    async def main_loop(self) -> None:
        self.is_up.set()
        await super().main_loop()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the caller's: uvicorn would raise them again, and so end with a failure."""
        yield


def _allow_many_files() -> None:
    """The usual limit of 1,024, or 256 on macOS, is less than one full room."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
