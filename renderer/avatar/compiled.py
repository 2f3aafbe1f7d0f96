"""How the avatar's kernels are compiled. They allocate nothing, so they count no references."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])
_OPTIONS: dict[str, Any] = {
    "fastmath": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


def kernel(function: Function) -> Function:
    return cast(Function, njit(**_OPTIONS, cache=True, nogil=True)(function))


def inlined(function: Function) -> Function:
    """For kernels of the same file: numba's cache does not notice a change in another."""
    options = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, njit(**options)(function))
