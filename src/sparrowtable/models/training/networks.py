"""The networks that look at pictures. Each takes RGB values from 0 to 255, channels first."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn

from sparrowtable.models import FIGURES
from sparrowtable.vision.classifier import GLANCE_SIDE
from sparrowtable.vision.finder_maps import CODE_LENGTH, Kind
from sparrowtable.vision.outline import SLIP_LENGTH
from sparrowtable.vision.panel import figure_maps

PRETRAINED = "timm/resnet18.a1_in1k"


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)
    )


class _Block(nn.Module):
    """ResNet's basic block, with the names that its published weights use."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = 1 if inputs == outputs else 2
        self.conv1, self.bn1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs)
        self.conv2, self.bn2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False), nn.BatchNorm2d(outputs)
        self.downsample = nn.Sequential()
        if stride > 1:
            self.downsample.extend(
                [nn.Conv2d(inputs, outputs, 1, stride, bias=False), nn.BatchNorm2d(outputs)]
            )

    def forward(self, features: Tensor) -> Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(features)).relu_()))
        return (self.downsample(features) + change).relu_()


class FinderNetwork(nn.Module):
    """Gives the maps of `vision.finder_maps`. The picture's sides must be multiples of 32."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32), _layer(32, 64, 2), _Block(64, 64)
        )
        self.coarse = nn.Sequential(_layer(64, 96, 2), _Block(96, 96))
        self.wide = nn.Sequential(
            _layer(96, 128, 2), _Block(128, 128), nn.Conv2d(128, 96, 1), nn.Upsample(scale_factor=2)
        )
        self.back = nn.Sequential(_Block(96, 96), nn.Conv2d(96, 64, 1), nn.Upsample(scale_factor=2))
        self.mix = nn.Sequential(_layer(64, 64), _Block(64, 64))
        self.out = nn.Conv2d(64, 4 * (len(Kind) + CODE_LENGTH), 1)
        with torch.no_grad():
            self.out.weight *= 0.1
            self.out.bias.zero_()[: 4 * len(Kind)] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures / 64 - 2)
        coarse = self.coarse(fine)
        mixed = self.mix(fine + self.back(coarse + self.wide(coarse)))
        return nn.functional.pixel_shuffle(self.out(mixed), 2)


class FigureNetwork(nn.Module):
    """Gives the maps of `vision.panel.figure_maps`. The picture's sides must be multiples of 16."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32))
        self.coarse = nn.Sequential(_layer(32, 64, 2), _Block(64, 64))
        self.wide = nn.Sequential(
            _layer(64, 64, 2), _Block(64, 64), nn.Conv2d(64, 64, 1), nn.Upsample(scale_factor=2)
        )
        self.back = nn.Sequential(_layer(64, 64), nn.Conv2d(64, 32, 1), nn.Upsample(scale_factor=2))
        self.mix = _layer(32, 48)
        self.out = nn.Conv2d(48, 1 + figure_maps.CODE_LENGTH + len(FIGURES), 1)
        with torch.no_grad():
            self.out.weight *= 0.1
            self.out.bias.zero_()[0] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures / 64 - 2)
        coarse = self.coarse(fine)
        return self.out(self.mix(fine + self.back(coarse + self.wide(coarse))))


class ClassifierNetwork(nn.Module):
    """The first three stages of ResNet-18. Gives each crop's class scores, then its features."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        self.layer1 = nn.Sequential(_Block(64, 64), _Block(64, 64))
        self.layer2 = nn.Sequential(_Block(64, 128), _Block(128, 128))
        self.layer3 = nn.Sequential(_Block(128, 256), _Block(256, 256))
        self.out = nn.Linear(256, classes)

    def start_from_imagenet(self) -> None:
        self.load_state_dict(load_file(hf_hub_download(PRETRAINED, "model.safetensors")), strict=False)

    def forward(self, crops: Tensor) -> Tensor:
        edges = nn.functional.max_pool2d(self.bn1(self.conv1(crops / 58 - 2)).relu_(), 3, 2, 1)
        features = self.layer3(self.layer2(self.layer1(edges))).mean(dim=(2, 3))
        return torch.cat([self.out(features), features], dim=1)


class PlacerNetwork(nn.Module):
    """Gives for each crop, shrunk for a glance, the `Outline.slip_to` its tile."""

    def __init__(self) -> None:
        super().__init__()
        self.edges = nn.Sequential(
            _layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32), _layer(32, 64, 2), _layer(64, 64)
        )
        self.whole = nn.Sequential(_layer(64, 64, 2), _layer(64, 64), nn.Flatten())
        self.out = nn.Linear(64 * (GLANCE_SIDE // 16) ** 2, SLIP_LENGTH)
        with torch.no_grad():
            self.out.weight *= 0.1

    def forward(self, crops: Tensor) -> Tensor:
        return self.out(self.whole(self.edges(crops / 64 - 2))) / 4


class SmallNetwork(nn.Module):
    """Answers one narrow question about each crop. It keeps finer detail than ResNet's first layers do."""

    def __init__(self, answers: int) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 24, 2), _layer(24, 24), _layer(24, 48, 2), _layer(48, 48))
        self.coarse = nn.Sequential(_layer(48, 80, 2), _layer(80, 80), _layer(80, 80, 2))
        self.out = nn.Linear(80, answers)

    def forward(self, crops: Tensor) -> Tensor:
        return self.out(self.coarse(self.fine(crops / 64 - 2)).mean(dim=(2, 3)))
