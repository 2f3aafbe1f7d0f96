"""Has numba renew a cached kernel also when a file that the kernel's file imports has changed.

numba builds other files' constants and helpers into a kernel, but watches only the kernel's own
file, so an update could leave the old ones running. `streamer/__init__.py` names these to numba.
"""

import hashlib
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import caching


class _WatchingImports:
    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)  # type: ignore[call-arg]
        self._module = function.__module__
        self._root = Path(file).parents[self._module.count(".")]
        self._line = function.__code__.co_firstlineno

    def get_source_stamp(self) -> bytes:
        return _stamp(self._root, self._module)

    def get_disambiguator(self) -> str:
        """Apart from what is cached without `streamer`, or each would displace the other."""
        return f"{self._line}-watched"


class InChosenFolder(_WatchingImports, caching.UserProvidedCacheLocator):
    """Where `NUMBA_CACHE_DIR` is set."""


class BesideSource(_WatchingImports, caching.InTreeCacheLocator):
    """Where the installation can be written to."""


class InUsersCache(_WatchingImports, caching.UserWideCacheLocator):
    """Otherwise."""


@cache
def _stamp(root: Path, module: str) -> bytes:
    """A digest of a module, and of all in its package that it imports, however indirectly."""
    package = module.partition(".")[0]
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
