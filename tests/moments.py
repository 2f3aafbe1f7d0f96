"""Each moment at which this process is about to change the disk, for a kill or a fault there."""

import errno
import os
import shutil
import sys
from contextlib import contextmanager
from functools import cache
from itertools import count

_watchers = []


def _tell_watchers(event, arguments):
    is_writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if _watchers and (is_writing or event in {"os.rename", "os.remove"}):
        watcher = _watchers.pop()  # what it does itself is not watched
        try:
            watcher(event)
        finally:
            _watchers.append(watcher)


@cache
def _install():  # a hook cannot be removed
    sys.addaudithook(_tell_watchers)


@contextmanager
def before_each_write(watcher):
    _install()
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.clear()


def as_kills_leave(folder, work):
    """Do the `work`, and return a copy of `folder` from each of its moments."""
    moments = []

    def copy(_):
        moments.append(shutil.copytree(folder, folder.with_name(f"killed-{len(moments)}")))

    with before_each_write(copy):
        work()
    return moments


def as_the_disk_fills(work):
    """Yield the error of each attempt. Each may write one file more, until one succeeds."""
    for allowed in count():
        writes = count()

        def fill(event, writes=writes, allowed=allowed):
            if event == "open" and next(writes) >= allowed:
                raise OSError(errno.ENOSPC, "No space left on device")

        try:
            with before_each_write(fill):
                work()
        except OSError as error:
            yield error
        else:
            return
