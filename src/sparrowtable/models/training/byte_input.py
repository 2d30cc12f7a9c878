"""Rewrites the start of a quantised network, so that it reads a stack of RGB pictures as they lie in memory.

onnxruntime's quick kernels want the channels in fours. So four pixels side by side count as one of twelve
channels, and the first convolution, whose stride is two, gives two pixels for each. No byte has to move.
"""

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

_GROUP, _STRIDE = 4, 2
_CHANNELS_FIRST, _CHANNELS_LAST = (0, 3, 1, 2), (0, 2, 3, 1)


def taking_bytes(model: onnx.ModelProto) -> onnx.ModelProto:
    """The network must begin by dividing, subtracting and convolving. Widths must be multiples of four."""
    graph = model.graph
    makers = {node.output[0]: node for node in graph.node}
    values = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    values |= {
        name: numpy_helper.to_array(node.attribute[0].t)
        for name, node in makers.items()
        if node.op_type == "Constant"
    }
    divide, subtract, convolve = (
        next(node for node in graph.node if node.op_type == kind) for kind in ("Div", "Sub", "Conv")
    )
    quantise = next(node for node in graph.node if convolve.output[0] in node.input)
    divisor, offset = values[divide.input[1]], values[subtract.input[1]]
    kernel, scales = (values[name] for name in makers[convolve.input[1]].input[:2])
    bias, bias_scales = (values[name] for name in makers[convolve.input[2]].input[:2])
    wide, margin = _widened(kernel), kernel.shape[-1] // 2
    constants = {
        "grouped_shape": np.array([0, 0, -1, 3 * _GROUP]),
        "byte_scale": np.float32(1 / divisor),
        "byte_zero": np.uint8(divisor * offset),
        "wide_kernel": wide,
        "wide_scales": np.tile(scales, 2),
        "wide_zeros": np.zeros(len(wide), np.int8),
        "wide_bias": np.tile(np.round(bias * bias_scales * divisor / scales), 2).astype(np.int32),
        "ungrouped_shape": np.array([0, 0, -1, len(kernel)]),
    }
    weights = ["byte_scale", "byte_zero", "wide_kernel", "wide_scales", "wide_zeros"]
    start = [
        helper.make_node("Reshape", ["bytes", "grouped_shape"], ["groups"]),
        helper.make_node("Transpose", ["groups"], ["group_planes"], perm=_CHANNELS_FIRST),
        helper.make_node(
            "QLinearConv",
            ["group_planes", *weights, *quantise.input[1:], "wide_bias"],
            ["pair_planes"],
            strides=(_STRIDE, 1),
            pads=(margin, 1, margin, wide.shape[-1] - 2),
        ),
        helper.make_node("Transpose", ["pair_planes"], ["pairs"], perm=_CHANNELS_LAST),
        helper.make_node("Reshape", ["pairs", "ungrouped_shape"], ["edges"]),
        helper.make_node("Transpose", ["edges"], quantise.output, perm=_CHANNELS_FIRST),
    ]
    nodes = [*start, *(node for node in graph.node if node is not quantise)]
    graph.ClearField("node")
    graph.node.extend(nodes)
    graph.initializer.extend(numpy_helper.from_array(np.asarray(v), name) for name, v in constants.items())
    graph.input.append(
        helper.make_tensor_value_info("bytes", onnx.TensorProto.UINT8, ("count", "height", "width", 3))
    )
    graph.ClearField("value_info")
    for side in graph.output[0].type.tensor_type.shape.dim:
        side.Clear()
    return onnx.utils.Extractor(model).extract_model(["bytes"], [graph.output[0].name])


def _widened(kernel: NDArray[np.int8]) -> NDArray[np.int8]:
    """For both pixels that a group gives, over the group before, the group itself, and any after."""
    outputs, colours, side, _ = kernel.shape
    starts = [_GROUP + step - side // 2 for step in (0, _STRIDE)]
    groups = -(-(starts[1] + side) // _GROUP)
    margins = [((0, 0),) * 3 + ((start, groups * _GROUP - start - side),) for start in starts]
    both = np.concatenate([np.pad(kernel, each) for each in margins])
    by_group = both.reshape(2 * outputs, colours, side, groups, _GROUP).transpose(0, 4, 1, 2, 3)
    return by_group.reshape(2 * outputs, _GROUP * colours, side, groups)
