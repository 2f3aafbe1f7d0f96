"""Runs a room, its sources and the web application together."""

import asyncio
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

import uvicorn

from streamer.connection import Connection
from streamer.protocol import MAX_JSON_BYTES
from streamer.room import Room
from streamer.webapp import build_app

MAX_CONNECTIONS = 4096
PING_SECONDS = 20.0


class Source(Protocol):
    async def run(self, room: Room) -> None: ...


class Server(uvicorn.Server):
    def __init__(self, room: Room, host: str, on_ready: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                build_app({room.name: room}, host),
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
        self._room, self._on_ready = room, on_ready

    async def host(self, listener: socket.socket, sources: Sequence[Source] = ()) -> None:
        """Serve until `stop`."""
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._room.signer.run())]
            tasks += [group.create_task(source.run(self._room)) for source in sources]
            await self.serve([listener])
            for task in tasks:
                task.cancel()

    def stop(self) -> None:
        """Safe in a signal handler. Connections are closed without waiting for their peers."""
        self.should_exit = self.force_exit = True

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the caller's: uvicorn would raise them again, and so end with a failure."""
        yield
