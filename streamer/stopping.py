"""Ctrl-C and SIGTERM end the server with success, whatever it is doing."""

import os
import signal
import threading
from collections.abc import Callable
from typing import NoReturn

DRAIN_SECONDS = 7.0  # with the patience below, less than the 10 s after which Docker kills
_PATIENCE_SECONDS = 2.0


def exit_now() -> NoReturn:
    """Skip the interpreter's teardown: it is slow, and a second Ctrl-C in it means failure."""
    os._exit(0)


def exit_on_signal() -> None:
    """For loading: an exception raised inside an import or a compiler is lost or printed."""
    _handle(lambda _: exit_now())


def stop_on_signal(stop: Callable[[bool], None]) -> None:
    """Ask for an orderly stop, which drains after SIGTERM and not after Ctrl-C.

    A second signal, or a driver that hangs, ends the process.
    """

    def begin(number: int) -> None:
        exit_on_signal()
        drains = number == signal.SIGTERM
        stop(drains)
        deadline = threading.Timer(_PATIENCE_SECONDS + DRAIN_SECONDS * drains, exit_now)
        deadline.daemon = True
        deadline.start()

    _handle(begin)


def _handle(action: Callable[[int], None]) -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda number, _: action(number))
