"""How every graph is run."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np

from recognizer.models.manifest import DamagedModel

# It would report to its makers, and keep an identifier on disk, from the moment it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

onnxruntime.disable_telemetry_events()  # on Windows
# The graphs run in turns, so one pool of working memory saves 200 MB.
_KIND, _PLACE = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
_POOL = onnxruntime.OrtArenaCfg(0, -1, -1, -1)  # its defaults
onnxruntime.create_and_register_allocator(onnxruntime.OrtMemoryInfo("Cpu", _KIND, 0, _PLACE), _POOL)

_PROCESSOR = ["CPUExecutionProvider"]
# The graph `y = MatMulInteger(uint8[16, 64] a, int8[64, 64] b)`. To build it here, the onnx package
# would add up to half a second to every start.
_PRODUCT = bytes.fromhex(
    "080a3a5e0a1a0a01610a0162120179220d4d61744d756c496e74656765723a001201675a130a0161120e0a0c"
    "080212080a0208100a0208405a130a0162120e0a0c080312080a0208400a02084062130a0179120e0a0c0806"
    "12080a0208100a02084042040a001014"
)


def open_session(path: Path, threads: int = 1) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # failures are raised
    # Idle threads would spin on the core that the signer needs, and gain nothing on a free one.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if products_overflow():  # the remedy takes two thirds longer, so it is only for those in need
        options.add_session_config_entry("session.x64quantprecision", "1")
    options.add_session_config_entry("session.use_env_allocators", "1")
    # Shapes differ on every run, so a plan for one would only pile up.
    options.enable_mem_pattern = False
    with loading(path):
        return onnxruntime.InferenceSession(path, options, providers=_PROCESSOR)


@cache
def products_overflow() -> bool:
    """Whether sums of signed 8-bit products go wrong, as on an x86 processor without VNNI."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(_PRODUCT, options, providers=_PROCESSOR)
    rows, weights = np.full((16, 64), 255, np.uint8), np.full((64, 64), 127, np.int8)
    (sums,) = session.run(None, {"a": rows, "b": weights})
    return not np.array_equal(sums, rows.astype(np.int32) @ weights)


@contextmanager
def loading(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the libraries' exceptions have no common base
        raise DamagedModel(f"{path}: cannot be loaded: {error}".splitlines()[0]) from error
