"""How every graph is run."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from recognizer.models.manifest import DamagedModel

# It would report to its makers, and keep an identifier on disk, from the moment it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

onnxruntime.disable_telemetry_events()  # on Windows
# The graphs run in turns, so one pool of working memory saves 200 MB.
_KIND, _PLACE = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
_POOL = onnxruntime.OrtArenaCfg(0, -1, -1, -1)  # its defaults
onnxruntime.create_and_register_allocator(onnxruntime.OrtMemoryInfo("Cpu", _KIND, 0, _PLACE), _POOL)


def open_session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # failures are raised
    # Idle threads would spin on the core that the signer needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Without VNNI, an x86 processor's signed 8-bit products overflow.
    options.add_session_config_entry("session.x64quantprecision", "1")
    options.add_session_config_entry("session.use_env_allocators", "1")
    # Shapes differ on every run, so a plan for one would only pile up.
    options.enable_mem_pattern = False
    with loading(path):
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


@contextmanager
def loading(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the libraries' exceptions have no common base
        raise DamagedModel(f"{path}: cannot be loaded: {error}".splitlines()[0]) from error
