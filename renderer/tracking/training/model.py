"""The network's layers, and their export to ONNX."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from renderer.tracking.network import JOINTS
from renderer.tracking.training.solids import PARTS

Value = TypeVar("Value")
_CENTRE = np.array([110, 128, 128], np.float32).reshape(1, 3, 1, 1)
_GAIN = np.array([1 / 60, 1 / 20, 1 / 20], np.float32).reshape(1, 3, 1, 1)
_WIDTHS = (16, 32, 64, 96)  # channels at a half, a quarter, an eighth and a sixteenth of the size


def _wire(
    view: Value,
    convolve: Callable[[Value, int, int, int], Value],
    operate: Callable[..., Value],
) -> Value:
    """An hourglass, told once for both PyTorch and ONNX."""

    def layer(x: Value, width: int, kernel: int = 3, stride: int = 1) -> Value:
        return operate("Relu", convolve(x, width, kernel, stride))

    def block(x: Value, width: int) -> Value:
        return operate("Relu", operate("Add", x, convolve(layer(x, width), width, 3, 1)))

    def merge(coarse: Value, fine: Value, width: int) -> Value:
        return operate("Add", fine, operate("Resize", convolve(coarse, width, 1, 1)))

    first, fine, middle, coarse = _WIDTHS
    quarter = block(layer(layer(view, first, 4, 2), fine, 4, 2), fine)
    eighth = block(layer(quarter, middle, 3, 2), middle)
    sixteenth = block(block(layer(eighth, coarse, 3, 2), coarse), coarse)
    eighth = block(merge(sixteenth, eighth, middle), middle)
    return layer(block(merge(eighth, quarter, fine), fine), fine)


class Model:
    def __init__(self) -> None:
        self._hidden = torch.nn.ModuleList()
        self._head = torch.nn.Conv2d(_WIDTHS[1], JOINTS + PARTS, 1)
        self.layers = torch.nn.ModuleList([self._hidden, self._head])
        self(torch.zeros(2, 3, 32, 32))  # the first pass makes the layers
        self.layers.to(memory_format=torch.channels_last)

    def __call__(self, views: torch.Tensor) -> torch.Tensor:
        """Heat maps of the joints, then of the body's parts, for YUV views."""
        made = iter(list(self._hidden))
        operations = {
            "Relu": functional.relu_,
            "Add": torch.add,
            "Resize": lambda x: functional.interpolate(x, scale_factor=2),
        }

        def convolve(x: torch.Tensor, width: int, kernel: int, stride: int) -> torch.Tensor:
            if (layer := next(made, None)) is None:
                weights = torch.nn.Conv2d(
                    x.shape[1], width, kernel, stride, (kernel - 1) // 2, bias=False
                )
                layer = torch.nn.Sequential(weights, torch.nn.BatchNorm2d(width))
                self._hidden.append(layer)
            return layer(x)

        # Constants as long as a row of pixels are applied ten times faster than three numbers.
        rows = views.permute(0, 2, 3, 1).flatten(2)
        centre, gain = (torch.tensor(c).flatten().repeat(views.shape[3]) for c in (_CENTRE, _GAIN))
        centred = ((rows - centre) * gain).bfloat16().unflatten(2, (-1, 3)).permute(0, 3, 1, 2)
        with torch.autocast("cpu", torch.bfloat16):
            features = _wire(centred, convolve, lambda name, *inputs: operations[name](*inputs))
            return self._head(features).float()

    def export(self, path: Path) -> None:
        """With batch normalisation folded in, and weights stored at half precision."""
        nodes: list[onnx.NodeProto] = []
        constants: list[onnx.TensorProto] = []

        def constant(values: np.ndarray) -> str:
            constants.append(numpy_helper.from_array(values, f"c{len(constants)}"))
            return constants[-1].name

        def operate(kind: str, *inputs: str, **attributes: Any) -> str:
            if kind == "Resize":
                inputs += ("", constant(np.array([1, 1, 2, 2], np.float32)))
                attributes = {
                    "mode": "nearest",
                    "nearest_mode": "floor",
                    "coordinate_transformation_mode": "asymmetric",
                }
            nodes.append(helper.make_node(kind, inputs, [f"v{len(nodes)}"], **attributes))
            return str(nodes[-1].output[0])

        def convolution(x: str, layer: torch.nn.Conv2d) -> str:
            halves = (constant(each.detach().half().numpy()) for each in layer.parameters())
            weights = [operate("Cast", half, to=onnx.TensorProto.FLOAT) for half in halves]
            shape = {"kernel_shape": layer.kernel_size, "pads": layer.padding * 2}
            return operate("Conv", x, *weights, strides=layer.stride, **shape)

        self.layers.eval()
        fused = (fuse_conv_bn_eval(*layer) for layer in self._hidden)
        centred = operate("Mul", operate("Sub", "view", constant(_CENTRE)), constant(_GAIN))
        features = _wire(centred, lambda x, *_: convolution(x, next(fused)), operate)
        ends = [
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)]
            for name, shape in (
                ("view", (1, 3, "height", "width")),
                (convolution(features, self._head), (1, JOINTS + PARTS, "rows", "columns")),
            )
        ]
        self.layers.train()
        graph = helper.make_graph(nodes, "joints", ends[0], ends[1], constants)
        onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), path)
