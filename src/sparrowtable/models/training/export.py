"""Writes trained networks as ONNX."""

import math
import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import nn

from sparrowtable.models.training.byte_input import taking_bytes
from sparrowtable.models.training.layout_network import LayoutNetwork
from sparrowtable.models.training.networks import FigureNetwork, FinderNetwork, PlacerNetwork
from sparrowtable.vision.classifier import GLANCE_SIDE
from sparrowtable.vision.outline import CROP_SIDE, Picture
from sparrowtable.vision.roles import DESCRIPTION_LENGTH

_ANY_SIZE = {2: "height", 3: "width"}
_WORTH_PACKING = 4096


def export(network: nn.Module, path: Path, *, fixed_size: tuple[int, int] | None = None) -> None:
    """In 32-bit floats. `fixed_size` is a finder's width and height; a classifier then takes one crop."""
    if isinstance(network, LayoutNetwork):
        example, free_axes = torch.ones(1, 20, DESCRIPTION_LENGTH), {1: "tiles"}
    elif isinstance(network, FinderNetwork | FigureNetwork):
        example, free_axes = torch.zeros(1, 3, *(fixed_size or (64, 64))[::-1]), _ANY_SIZE
    elif isinstance(network, PlacerNetwork):
        example, free_axes = torch.zeros(1, 3, GLANCE_SIDE, GLANCE_SIDE), {0: "crops"}
    else:
        example, free_axes = torch.zeros(1, 3, CROP_SIDE, CROP_SIDE), {0: "crops", **_ANY_SIZE}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval().to(memory_format=torch.contiguous_format),
            (example,),
            path,
            input_names=["pictures"],
            output_names=["output"],
            dynamic_axes=None if fixed_size else {"pictures": free_axes},
            opset_version=17,
            dynamo=False,
        )


def export_packed(network: nn.Module, path: Path) -> None:
    """Stores large weights in bytes, to be widened on loading: a quarter the size, yet it runs in floats."""
    export(network, path)
    model = onnx.load(path)
    for weight in [weight for weight in model.graph.initializer if math.prod(weight.dims) >= _WORTH_PACKING]:
        values, name = onnx.numpy_helper.to_array(weight), weight.name
        scale = np.abs(values).max(axis=tuple(range(1, values.ndim)), keepdims=True) / 127 + 1e-12
        weight.CopyFrom(
            onnx.numpy_helper.from_array(np.round(values / scale).astype(np.int8), f"{name}.bytes")
        )
        model.graph.initializer.append(onnx.numpy_helper.from_array(scale, f"{name}.scale"))
        model.graph.node.insert(0, onnx.helper.make_node("Mul", [f"{name}.wide", f"{name}.scale"], [name]))
        model.graph.node.insert(
            0, onnx.helper.make_node("Cast", [weight.name], [f"{name}.wide"], to=onnx.TensorProto.FLOAT)
        )
    onnx.checker.check_model(model)
    onnx.save(model, path)


def export_quantised(network: nn.Module, path: Path, examples: Iterable[Picture]) -> None:
    """Takes RGB bytes and runs in 8-bit integers, with ranges measured on the examples."""
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder) / "plain.onnx"
        export(network, plain)
        quantization.quantize_static(
            plain,
            path,
            _Examples(examples),
            op_types_to_quantize=["Conv", "Add", "Relu", "MaxPool", "Resize"],
            nodes_to_exclude=["/out/Conv"],
            per_channel=True,
            # Seven-bit weights: x86 processors without VNNI overflow on eight.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            extra_options={"CalibMovingAverage": True},
        )
    onnx.save(taking_bytes(onnx.load(path)), path)


class _Examples(quantization.CalibrationDataReader):
    def __init__(self, pictures: Iterable[Picture]) -> None:
        self._pictures = iter(pictures)

    def get_next(self) -> dict[str, object] | None:
        picture = next(self._pictures, None)
        return None if picture is None else {"pictures": picture.transpose(2, 0, 1)[None].astype(np.float32)}
