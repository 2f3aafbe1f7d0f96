"""How the aligner's kernels are compiled. They allocate nothing, which makes that quick."""

from typing import Any, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from recognizer.kernel_cache import Function, cached

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    return cached(function, nogil=True, **_OPTIONS)


def inlined(function: Function) -> Function:
    """For kernels to call."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, njit(**options)(function))
