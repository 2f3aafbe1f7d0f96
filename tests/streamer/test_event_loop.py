"""The loop that Windows gets, with a `select` that is as limited as there."""

import asyncio
import socket
from contextlib import ExitStack
from select import select

from streamer.web import event_loop
from tests.streamer.serving import PATIENCE

LIMIT = 4


def test_more_sockets_than_select_takes_are_all_served(monkeypatch):
    def limited(*arguments):
        assert all(len(sockets) <= LIMIT for sockets in arguments[:3])
        return select(*arguments)

    async def exchange(pairs):
        loop, large = asyncio.get_running_loop(), bytes(2**20)  # more than a socket buffers
        async with asyncio.timeout(PATIENCE):
            firsts = [asyncio.create_task(loop.sock_recv(near, 1)) for near, _ in pairs]
            await asyncio.sleep(0)
            for (near, far), first in reversed(list(zip(pairs, firsts, strict=True))):
                sending = asyncio.create_task(loop.sock_sendall(far, large))
                received = await first
                while len(received) < len(large):
                    received += await loop.sock_recv(near, len(large))
                await sending
                assert received == large

    monkeypatch.setattr(event_loop, "BATCH", LIMIT)
    monkeypatch.setattr(event_loop, "select", limited)
    loop = asyncio.SelectorEventLoop(event_loop.BatchSelector())
    with ExitStack() as stack, asyncio.Runner(loop_factory=lambda: loop) as runner:
        pairs = [list(map(stack.enter_context, socket.socketpair())) for _ in range(3 * LIMIT)]
        for near, far in pairs:
            near.setblocking(False)
            far.setblocking(False)
        runner.run(exchange(pairs))
