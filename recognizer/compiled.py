"""How the recogniser's kernels are compiled.

Kernels allocate nothing, which lets numba drop its reference counting from the inner loops.
numba notices a change only in a kernel's own file, so kernels call none in other files.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}


def kernel(function: Function) -> Function:
    """For Python to call. It is compiled once per installation, and runs without the GIL."""
    return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """For kernels to call."""
    options = {**_OPTIONS, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(forceinline=True, **options)(function))
