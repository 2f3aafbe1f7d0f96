"""Writes a transformer as an ONNX graph with 8-bit weights, one tensor in memory at a time."""

from collections.abc import Callable, Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]
Weights = Callable[[str], NDArray[np.float32]]

_RUNTIME = "com.microsoft"  # ONNX Runtime's own operators
_RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "MatMulNBits", "FusedMatMul"}
_BLOCK = 128  # weights that share a scale
_INLINE_BYTES = 1_024
_ALIGNMENT = 4_096
_ROWS_AT_ONCE = 4_096


class Graph:
    """Values are named by strings. Arrays among an operator's inputs become constants."""

    def __init__(self, path: Path, data: BinaryIO, weights: Weights, blockwise: bool) -> None:
        """`blockwise` products are the faster for a few rows, and the slower for many."""
        self.weights = weights
        self.digest = blake2b(digest_size=8)
        self._path, self._data, self._blockwise = path, data, blockwise
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, *shape: int | str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
        return name

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output, domain = f"v{len(self._nodes)}", _RUNTIME if kind in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def layer_norm(self, rows: str, name: str) -> str:
        scale, shift = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        return self.op("LayerNormalization", rows, scale, shift, epsilon=1e-5)

    def linear(self, rows: str, name: str, biased: bool = True) -> str:
        product = self.product(rows, self.weights(f"{name}.weight"))
        return self.op("Add", product, self.weights(f"{name}.bias")) if biased else product

    def product(self, rows: str, matrix: Array) -> str:
        """`rows` times the transpose of `matrix`. Each row is rounded on its own scale."""
        outputs, inputs = matrix.shape
        if self._blockwise and inputs % _BLOCK == 0:
            steps, scales = quantise(matrix.reshape(-1, _BLOCK))
            unsigned = (steps.view(np.uint8) ^ np.uint8(128)).reshape(outputs, -1, _BLOCK)
            shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK}
            scales = scales.reshape(outputs, -1)
            return self.op("MatMulNBits", rows, unsigned, scales, accuracy_level=4, **shape)
        steps, scales = quantise(matrix)
        # The operator has one scale for all rows, and a few frames are far larger than the rest.
        peaks = self.op("ReduceMax", self.op("Abs", rows), np.array([-1]))
        peaks = self.op("Add", peaks, np.array(1e-6, np.float32))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", rows, peaks), steps.T, scales)
        return self.op("Mul", product, peaks)

    def feed_forward(self, rows: str, first: str, second: str) -> str:
        return self.linear(self.op("Gelu", self.linear(rows, first)), second)

    def heads(self, rows: str, count: int) -> str:
        """Rows × width, as heads × rows × head width."""
        return self.op(
            "Transpose", self.op("Reshape", rows, np.array([0, count, -1])), perm=[1, 0, 2]
        )

    def attend(
        self, queries: str, keys: str, values: str, bias: str | None, head_width: int
    ) -> tuple[str, str]:
        """From heads, the mixed rows × width and the weights, heads × queries × keys."""
        scores = self.op("FusedMatMul", queries, keys, transB=1, alpha=head_width**-0.5)
        shares = self.op("Softmax", self.op("Add", scores, bias) if bias else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.op("Reshape", mixed, np.array([0, -1])), shares

    def save(self, outputs: Mapping[str, str]) -> None:
        named = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        results = [helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in outputs]
        graph = helper.make_graph(
            self._nodes + named, self._path.stem, self._inputs, results, self._constants
        )
        operators = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=10)
        self._path.write_bytes(model.SerializeToString())

    def _constant(self, array: Array) -> str:
        name, raw = f"c{len(self._constants)}", array.tobytes()
        self.digest.update(raw[:_ALIGNMENT])
        if len(raw) <= _INLINE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        self._data.write(bytes(-self._data.tell() % _ALIGNMENT))
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, dims=array.shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        place = Path(self._data.name).name, self._data.tell(), len(raw)
        for key, value in zip(("location", "offset", "length"), place, strict=True):
            tensor.external_data.add(key=key, value=str(value))
        self._data.write(raw)
        self._constants.append(tensor)
        return name


def quantise(matrix: Array) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Each row as whole steps, and the size of its step."""
    scales = (np.maximum(matrix.max(axis=1), -matrix.min(axis=1)) / 127 + 1e-12).astype(np.float32)
    steps = np.empty(matrix.shape, np.int8)
    for first in range(0, len(matrix), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        steps[rows] = np.rint(matrix[rows] / scales[rows, None])
    return steps, scales
