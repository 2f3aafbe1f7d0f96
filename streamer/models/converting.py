"""Converts a model in a process of its own, so that a server keeps its memory and its pace."""

import errno
import os
import subprocess
import sys
import threading
from pathlib import Path

from recognizer.errors import RecognizerError

_REFUSED = 3


def convert_apart(source: Path, target: Path) -> None:
    """Raises RecognizerError if the files are at fault, and OSError if the machine is."""
    command = [sys.executable, "-P", "-X", "utf8", "-m", __name__, str(source), str(target)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe) as child:
        assert child.stderr
        try:
            said = child.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
            child.wait()
        finally:
            child.kill()
            child.wait()
    if child.returncode == _REFUSED:
        raise RecognizerError(said)
    if child.returncode:
        code = errno.ENOSPC if said == os.strerror(errno.ENOSPC) else errno.EIO
        raise OSError(code, said or "the conversion was stopped, perhaps for lack of memory")


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the parent's end is closed, however it died
    os._exit(1)


def _main(source: str, target: str) -> None:
    from recognizer.models.conversion import convert

    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        convert(Path(source), Path(target))
    except RecognizerError as error:
        print(*str(error).splitlines(), file=sys.stderr)
        sys.exit(_REFUSED)
    except OSError as error:
        sys.exit(error.strerror or str(error))


if __name__ == "__main__":
    _main(*sys.argv[1:])
