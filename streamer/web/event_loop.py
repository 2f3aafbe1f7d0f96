"""The event loop, which is of one kind on every system.

Windows' usual loop cannot watch aiomqtt's socket, and it stops listening for good when a peer
resets its connection just as that is being accepted.
"""

import asyncio
import selectors
import sys
from collections import Counter
from select import select

BATCH = 500  # Windows' `select` fails when it is given more than 512 sockets
_TURN_SECONDS = 0.005


def new_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(BatchSelector() if sys.platform == "win32" else None)


class BatchSelector(selectors.SelectSelector):
    """Only one batch can be waited for, so with several the wait is short."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        watched = self.get_map()
        keys = list(watched.values())
        if len(keys) > BATCH:
            timeout = _TURN_SECONDS if timeout is None else min(timeout, _TURN_SECONDS)
        events: Counter[int] = Counter()
        for start in reversed(range(0, len(keys), BATCH)):
            batch = keys[start : start + BATCH]
            readers = [key.fd for key in batch if key.events & selectors.EVENT_READ]
            writers = [key.fd for key in batch if key.events & selectors.EVENT_WRITE]
            # Windows reports a connection that failed as exceptional, and not as writable.
            readable, writable, failed = select(
                readers, writers, writers, 0 if start or events else timeout
            )
            events.update(dict.fromkeys(readable, selectors.EVENT_READ))
            events.update(dict.fromkeys(writable + failed, selectors.EVENT_WRITE))
        return [(watched[fd], mask) for fd, mask in events.items()]
