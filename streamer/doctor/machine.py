"""Checks of the computer and of the installation."""

import sys
from collections.abc import Iterator
from importlib import import_module
from os.path import lexists
from pathlib import Path
from shutil import disk_usage

from streamer.doctor import remedies
from streamer.doctor.findings import Asked, Finding
from streamer.scratch import new_scratch
from streamer.storage import home

_ELSEWHERE = "set HANDCAST_HOME to a folder on another disk"
_GIGABYTE = 10**9
_DISK_FOR_MODELS = 2 * _GIGABYTE  # the default ones, as downloaded and as converted
_DISK_FOR_LESSONS = _GIGABYTE // 10
_MEMORY = 3 * _GIGABYTE // 2  # a Mandarin kiosk holds about 1 GB
_CORES = 2
# Compiled libraries, which can be installed and still not load; those that others need come first.
_LIBRARIES = {
    "numpy": "numpy",
    "llvmlite.binding": "llvmlite",
    "numba": "numba",
    "av": "av",
    "cv2": "opencv-python-headless",
    "recognizer.models.session": "onnxruntime",  # imported directly, it would start its telemetry
    "soxr": "soxr",
}


def writable_home(_: Asked) -> Iterator[Finding]:
    nearest = _nearest_to_home()
    try:
        inner = [each for each in nearest.iterdir() if each.is_dir()] if nearest == home() else []
        for folder in nearest, *(each for each in inner if each.name != "lost+found"):
            new_scratch(folder).rmdir()
    except OSError as error:
        is_forbidden = isinstance(error, PermissionError)
        fix = remedies.take_folder(home()) if is_forbidden else _ELSEWHERE
        lost = "so links, transcripts and models will not be kept"
        yield Finding(f"{home()} cannot be written to ({error.strerror}), {lost}", fix, False)
    else:
        yield Finding(f"{home()} can be written to")


def disk(asked: Asked) -> Iterator[Finding]:
    downloads = asked.recognition.voice is None and not asked.recognition.is_at_hand()
    wanted = _DISK_FOR_MODELS if downloads else _DISK_FOR_LESSONS
    free = disk_usage(_nearest_to_home()).free
    yield _enough(free, wanted, f"make room, or {_ELSEWHERE}")


def memory(_: Asked) -> Iterator[Finding]:
    import psutil

    yield _enough(psutil.virtual_memory().available, _MEMORY, "close other programs")


def cores(_: Asked) -> Iterator[Finding]:
    from streamer.capacity import usable_cores

    if (count := usable_cores()) >= _CORES:
        yield Finding(f"{count} can be used")
    else:
        fix = "give it a second core, or use --whisper base"
        yield Finding("only one can be used, so dictation will hold up the signer", fix, False)


def libraries(_: Asked) -> Iterator[Finding]:
    for module, distribution in _LIBRARIES.items():
        try:
            import_module(module)
        except Exception as error:
            fix = remedies.reinstall(distribution)
            yield Finding(f"{distribution} does not load: {error}", fix)
            return
    try:
        import_module("renderer.avatar.raster")
    except RuntimeError as error:
        fix = "set NUMBA_CACHE_DIR to a folder that this user can write to"
        yield Finding(f"numba has nowhere to keep what it compiles: {error}", fix)
    else:
        yield Finding(f"they load in Python {sys.version.split()[0]}")


def open_files(_: Asked) -> Iterator[Finding]:
    if sys.platform == "win32":
        yield Finding("Windows sets no limit")
    else:
        import resource

        from streamer.web.server import MAX_CONNECTIONS

        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]  # to which the server raises its own
        if 0 <= limit < MAX_CONNECTIONS:
            fix = remedies.more_open_files(2 * MAX_CONNECTIONS)
            yield Finding(f"the limit is {limit:,}, and each viewer takes one", fix, False)
        else:
            yield Finding(f"the limit allows {MAX_CONNECTIONS:,} connections")


def _enough(free: int, wanted: int, fix: str) -> Finding:
    detail = f"{free / _GIGABYTE:.1f} GB free"
    if free >= wanted:
        return Finding(detail)
    return Finding(f"{detail}, where {wanted / _GIGABYTE:g} GB may be needed", fix, False)


def _nearest_to_home() -> Path:
    return next(each for each in (home(), *home().absolute().parents) if lexists(each))
