"""Sixteen 32-bit integers as one value in numba kernels.

The operations are plain LLVM vector instructions, which become whatever SIMD the processor has.
Spelling them out keeps a kernel vectorised whether or not the optimiser would have seen how.
Offsets count elements of a contiguous array, and are not checked.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

LANES = 16
_CACHE_LINE = 64  # bytes

Lanes = Any  # exists only inside kernels
Scalar = TypeVar("Scalar", bound=np.generic)
_INT32 = ir.IntType(32)
_VECTOR = ir.VectorType(_INT32, LANES)


def aligned(shape: tuple[int, ...], dtype: type[Scalar]) -> NDArray[Scalar]:
    """An empty array whose vectors do not straddle cache lines, as NumPy's own would."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.empty(size + _CACHE_LINE, np.uint8)
    skip = -raw.ctypes.data % _CACHE_LINE
    return raw[skip : skip + size].view(dtype).reshape(shape)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)  # type: ignore[no-untyped-call]


def _operation(result: Any, emit: Callable[..., Any]) -> Any:
    """An intrinsic from `emit(builder, *operands)`.

    An array operand arrives as a pointer to its data, and an integer as 64 bits.
    """

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        operands = []
        values = cgutils.unpack_tuple(builder, arguments[0])
        for kind, value in zip(signature.args[0], values, strict=True):
            if isinstance(kind, types.Array):
                value = context.make_array(kind)(context, builder, value).data
            elif isinstance(kind, types.Integer):
                value = context.cast(builder, value, kind, types.int64)
            operands.append(value)
        return emit(builder, *operands) or context.get_dummy_value()

    def infer(_context: Any, *operands: Any) -> Any:
        return result(types.StarArgTuple.from_types(operands)), lower

    return intrinsic(infer)


def _address(builder: Any, data: Any, offset: Any, count: int) -> tuple[Any, Any]:
    vector = ir.VectorType(data.type.pointee, count)
    return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer()), vector


def _load(builder: Any, data: Any, offset: Any, count: int = LANES) -> Any:
    return builder.load(_address(builder, data, offset, count)[0], align=1)


def _store(builder: Any, data: Any, offset: Any, lanes: Any) -> None:
    pointer, vector = _address(builder, data, offset, LANES)
    builder.store(builder.trunc(lanes, vector), pointer, align=1)


def _pick(builder: Any, vector: Any, indices: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(_INT32, len(indices)), indices)
    return builder.shuffle_vector(vector, vector, mask)


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(None), builder.trunc(value, _INT32), _INT32(0))
    return _pick(builder, first, [0] * LANES)


def _extreme(builder: Any, order: str, left: Any, right: Any) -> Any:
    right = _spread(builder, right)
    return builder.select(builder.icmp_signed(order, left, right), left, right)


def _where_equal(builder: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    equal = builder.icmp_signed("==", left, _spread(builder, right))
    return builder.select(equal, then, otherwise)


def _pair_products(builder: Any, bytes_: Any, offset: Any, shorts: Any, pair_offset: Any) -> Any:
    # This exact shape is what LLVM turns into one multiply-and-add of 16-bit pairs.
    wide = ir.VectorType(_INT32, 2 * LANES)
    pair = builder.bitcast(_load(builder, shorts, pair_offset, 2), _INT32)
    pairs = builder.bitcast(_spread(builder, pair), ir.VectorType(ir.IntType(16), 2 * LANES))
    values = _load(builder, bytes_, offset, 2 * LANES)
    products = builder.mul(builder.sext(values, wide), builder.sext(pairs, wide))
    even, odd = (_pick(builder, products, list(range(n, 2 * LANES, 2))) for n in (0, 1))
    return builder.add(even, odd)


def _define_operator(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    apply = _operation(_lanes, lambda b, x, y: getattr(b, instruction)(x, _spread(b, y)))

    @overload(symbol)
    def choose(left, right):  # type: ignore[no-untyped-def]
        return (lambda left, right: apply(left, right)) if left == _lanes else None


# load(array, offset): int32 as it is, uint8 widened. store(array, offset, lanes) narrows again.
load = _operation(_lanes, lambda b, data, offset: b.zext(_load(b, data, offset), _VECTOR))
store = _operation(types.void, _store)
# spread(integer): the same value in every lane. A right operand is spread by itself.
spread = _operation(_lanes, _spread)
least = _operation(_lanes, lambda b, left, right: _extreme(b, "<", left, right))
greatest = _operation(_lanes, lambda b, left, right: _extreme(b, ">", left, right))
# where_equal(left, right, then, otherwise), lane by lane.
where_equal = _operation(_lanes, _where_equal)
# pair_products(int8 array, offset, int16 array, offset): lane n is the dot product of the
# first array's n-th pair with the second array's one pair.
pair_products = _operation(_lanes, _pair_products)

for _symbol, _instruction in [
    (operator.add, "add"),
    (operator.and_, "and_"),
    (operator.xor, "xor"),
    (operator.lshift, "shl"),
    (operator.rshift, "ashr"),
]:
    _define_operator(_symbol, _instruction)
