"""How the recogniser's kernels are compiled.

Kernels allocate nothing, which lets numba drop its reference counting from the inner loops.
"""

from typing import Any, cast

import numba

from recognizer.kernel_cache import Function, cached

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}


def kernel(function: Function) -> Function:
    """For Python to call. It is compiled once per installation, and runs without the GIL."""
    return cached(function, nogil=True, **_OPTIONS)


def inlined(function: Function) -> Function:
    """For kernels to call."""
    options = {**_OPTIONS, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(forceinline=True, **options)(function))
