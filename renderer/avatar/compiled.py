"""How the avatar's kernels are compiled. They allocate nothing, so they count no references."""

from typing import Any, cast

from numba import njit

from recognizer.kernel_cache import Function, cached

_OPTIONS: dict[str, Any] = {
    "fastmath": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


def kernel(function: Function) -> Function:
    return cached(function, nogil=True, **_OPTIONS)


def inlined(function: Function) -> Function:
    """For kernels to call."""
    options = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, njit(**options)(function))
