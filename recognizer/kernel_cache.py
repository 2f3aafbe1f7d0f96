"""numba's cache on disk, renewed also when a file that a kernel's file imports has changed.

numba builds other files' constants and helpers into a kernel, but watches only the kernel's own
file, so an update could leave the old ones running. The kernels of every package are made here.
"""

import hashlib
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def cached(function: Function, **options: Any) -> Function:
    """`function` compiled with numba's `options`, once for each version of its sources."""
    dispatcher: Any = njit(cache=True, **options)(function)
    dispatcher._cache._cache_file._source_stamp = _stamp(function.__module__)
    return cast(Function, dispatcher)


@cache
def _stamp(module: str) -> bytes:
    """A digest of a module, and of all in its package that it imports, however indirectly."""
    package = module.partition(".")[0]
    root = Path(sys.modules[package].__path__[0]).parent
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        path = root.joinpath(*name.split(".")).with_suffix(".py")
        if name not in sources and path.is_file():
            sources[name] = path.read_bytes()
            waiting += _imports(sources[name].decode(), package)
    return hashlib.sha256(b"".join(sources.values())).digest()


def _imports(source: str, package: str) -> Iterator[str]:
    """What may be a module in each `from package.a import b`: both `package.a` and its `b`."""
    statement = rf"^from ({package}[\w.]*) import (\([^)]*|.*)"
    for parent, names in re.findall(statement, source, re.MULTILINE):
        yield parent
        yield from (f"{parent}.{name}" for name in re.findall(r"\w+", names))
