"""Makes a trained network quicker: each large convolution becomes two small ones, with a narrow waist."""

import copy
import functools
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.descent import Batch, Course, descend
from sparrowtable.models.training.export import export_quantised
from sparrowtable.models.training.networks import ClassifierNetwork, FinderNetwork
from sparrowtable.vision.inference import Bytes, PictureNetwork

_WAISTS: Mapping[type[nn.Module], Mapping[str, int]] = {
    FinderNetwork: {
        "fine.2.0": 16,
        "fine.4.conv1": 48,
        "fine.4.conv2": 48,
        "coarse.1.conv1": 48,
        "coarse.1.conv2": 64,
        "wide.0.0": 64,
        "wide.1.conv1": 64,
        "wide.1.conv2": 48,
        "back.0.conv1": 48,
        "back.0.conv2": 64,
        "mix.0.0": 32,
        "mix.1.conv1": 32,
        "mix.1.conv2": 48,
    },
    ClassifierNetwork: {
        "conv1": 16,
        "layer1.0.conv1": 16,
        "layer1.0.conv2": 32,
        "layer1.1.conv1": 32,
        "layer1.1.conv2": 48,
        "layer2.0.conv1": 48,
        "layer2.0.conv2": 64,
        "layer2.1.conv1": 64,
        "layer2.1.conv2": 80,
        "layer3.0.conv1": 96,
        "layer3.0.conv2": 96,
        "layer3.1.conv1": 96,
        "layer3.1.conv2": 96,
    },
}
"""The channels between each pair. onnxruntime works on sixteen at a time."""
_EXAMPLE_BATCHES = 4


def train_slim(
    whole: nn.Module,
    draw: Callable[[Chance], Batch],
    losses_of: Callable[[Tensor, Tensor, Batch], dict[str, Tensor]],
    course: Course,
) -> None:
    """`draw` gives `pictures` that are ready for the network, and perhaps others `for the whole` one.

    The losses take the outputs of both.
    """
    examples = [draw(Chance(number))["pictures"] for number in range(_EXAMPLE_BATCHES)]
    network, tutor_file = slim(whole, examples), course.checkpoint.with_suffix(".tutor.int8.onnx")
    export_quantised(whole, tutor_file, (picture for batch in examples for picture in _as_bytes(batch)))
    tutor = functools.cache(lambda: PictureNetwork(tutor_file))  # A worker has to open its own.

    def with_its_answers(chance: Chance) -> Batch:
        batch = draw(chance)
        shown = batch.pop("for the whole", batch["pictures"])
        return batch | {"answers": torch.from_numpy(tutor().run(_as_bytes(shown)))}

    def losses(batch: Batch) -> dict[str, Tensor]:
        outputs = network(batch["pictures"]).float()
        with torch.autocast(outputs.device.type, enabled=False):
            return losses_of(outputs, batch["answers"], batch)

    descend(network, with_its_answers, losses, course, muon_rate=0.0015, adam_rate=0.0004)


def _as_bytes(pictures: Tensor) -> Bytes:
    return np.asarray(pictures.round().byte().permute(0, 2, 3, 1))


def slim(whole: nn.Module, examples: Sequence[Tensor] = ()) -> nn.Module:
    """A copy, whose pairs do to the `examples` what the whole convolutions did, as nearly as they can.

    Without examples it has only the shape, to be filled from a checkpoint.
    """
    with torch.no_grad():
        network, waists = _without_batch_norms(whole), _WAISTS[type(whole)]
        splits = {name: _Split(network.get_submodule(name), waist) for name, waist in waists.items()}
        for batch in examples:
            network(batch)
        for name, split in splits.items():
            network.set_submodule(name, split.fitted() if examples else split.pair)
    return network


def _without_batch_norms(network: nn.Module) -> nn.Module:
    network = copy.deepcopy(network).eval()
    for (name, layer), (next_name, following) in pairwise(list(network.named_modules())):
        if isinstance(following, nn.BatchNorm2d):
            network.set_submodule(name, nn.utils.fuse_conv_bn_eval(layer, following))
            network.set_submodule(next_name, nn.Identity())
    return network


class _Split:
    """One convolution down the columns and one along the rows. If it reads colours, the first does both."""

    def __init__(self, whole: nn.Conv2d, waist: int) -> None:
        side, stride = whole.kernel_size[0], whole.stride[0]
        if whole.in_channels == 3:
            first = nn.Conv2d(3, waist, side, stride, side // 2)
            second = nn.Conv2d(waist, whole.out_channels, 1)
            self._matrix = whole.weight.flatten(1).T
        else:
            first = nn.Conv2d(whole.in_channels, waist, (side, 1), (stride, 1), (side // 2, 0))
            second = nn.Conv2d(waist, whole.out_channels, (1, side), (1, stride), (0, side // 2))
            self._matrix = whole.weight.permute(1, 2, 0, 3).flatten(0, 1).flatten(1)
        self.pair, self._bias, self._moments = nn.Sequential(first, second), whole.bias, torch.zeros(())
        whole.register_forward_pre_hook(lambda _, inputs: self._watch(*inputs))

    def _watch(self, inputs: Tensor) -> None:
        first = self.pair[0]
        patches = nn.functional.unfold(inputs, first.kernel_size, 1, first.padding, first.stride)
        outputs = self._matrix.T @ patches.transpose(0, 1).flatten(1)
        self._moments = self._moments + (outputs @ outputs.T).double()

    def fitted(self) -> nn.Module:
        """The waist carries the outputs' principal components, with weights of like size on each side."""
        first, second = self.pair
        components = torch.linalg.eigh(self._moments).eigenvectors[:, -first.out_channels :].float()
        inward = self._matrix @ components
        balance = inward.norm(dim=0).sqrt() + 1e-6
        first.weight.copy_((inward / balance).T.reshape(first.weight.shape))
        outward = (components * balance).reshape(second.out_channels, 1, -1, first.out_channels)
        second.weight.copy_(outward.permute(0, 3, 1, 2))
        first.bias.zero_()
        second.bias.copy_(self._bias)
        return self.pair
