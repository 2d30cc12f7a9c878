"""Trains the network that finds and names seven-segment figures, from nothing, on rendered panels."""

import cmath

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from sparrowtable.models import FIGURES
from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.descent import Batch, Course, descend
from sparrowtable.models.training.lighting import relit
from sparrowtable.models.training.networks import FigureNetwork
from sparrowtable.models.training.sources import Scene
from sparrowtable.models.training.workshop import Workshop
from sparrowtable.vision.outline import Picture
from sparrowtable.vision.panel.figure_maps import CODE_LENGTH, STRIDE, USUAL_HEIGHT, encode

_WIDTH, _HEIGHT, _WINDOWS_A_SCENE = 128, 80, 4
_SMALLEST, _LARGEST = 10, 50
_PEAK_WIDTH, _CORE = 0.42, 0.3
_CELLS = (np.arange(_WIDTH // STRIDE) + 1j * np.arange(_HEIGHT // STRIDE)[:, None] + 0.5 + 0.5j) * STRIDE


def train_figures(workshop: Workshop, course: Course) -> None:
    scenes, network = workshop.rendered("panels"), FigureNetwork()

    def draw(chance: Chance) -> Batch:
        windows = []
        for scene in chance.choices(scenes, k=max(1, course.batch // _WINDOWS_A_SCENE)):
            picture = scene.picture()
            windows += [_window_on(scene, picture, chance) for _ in range(_WINDOWS_A_SCENE)]
        return {name: torch.from_numpy(np.stack([each[name] for each in windows])) for name in windows[0]}

    def losses(batch: Batch) -> dict[str, Tensor]:
        return _losses(network(relit(batch["pictures"], negatives=0)).float().permute(0, 2, 3, 1), batch)

    descend(network, draw, losses, course, muon_rate=0.012, adam_rate=0.003)


def _window_on(scene: Scene, picture: Picture, chance: Chance) -> dict[str, np.ndarray]:
    aim = chance.choice(scene.labels).outline
    middle, zoom = aim.centre + chance.offset(aim.size), chance.spread(12, 40) / (2 * abs(aim.down))
    if chance.odds(0.17):
        middle, zoom = complex(*map(chance.randrange, picture.shape[1::-1])), chance.spread(0.5, 2)
    factor = cmath.rect(max(zoom, 0.45), chance.gauss(0, 0.05))
    shift = complex(_WIDTH, _HEIGHT) / 2 - middle * factor
    origin = shift + (factor - 1) * (0.5 + 0.5j)
    warp = np.array([(factor.real, -factor.imag, origin.real), (factor.imag, factor.real, origin.imag)])
    heat, known = np.zeros(_CELLS.shape, np.float32), np.ones(_CELLS.shape, np.float32)
    names, codes = np.zeros(_CELLS.shape, np.int64), np.zeros((*_CELLS.shape, CODE_LENGTH), np.float32)
    for label in scene.labels:
        cell = label.outline.moved(factor, shift)
        left, top, right, bottom = cell.box
        if right < 0 or bottom < 0 or left > _WIDTH or top > _HEIGHT:
            continue
        offsets = cell.centre - _CELLS
        distance = np.abs(offsets / cell.across) ** 2
        is_cut = min(left, top, _WIDTH - right, _HEIGHT - bottom) < -0.05 * cell.size
        if is_cut or not _SMALLEST < 2 * abs(cell.down) < _LARGEST:
            known[distance < 1] = 0
            continue
        peak = np.exp((distance.min() - distance) / (2 * _PEAK_WIDTH**2))
        own = peak > heat
        heat[own], names[own], codes[own] = peak[own], FIGURES.index(label.name), encode(cell)
        codes[own, :2] = (offsets[own] * 2 / USUAL_HEIGHT).view(float).reshape(-1, 2)
    window = cv2.warpAffine(picture, warp, (_WIDTH, _HEIGHT), borderMode=cv2.BORDER_REPLICATE)
    return {"pictures": window, "heat": heat, "known": known, "names": names, "codes": codes}


def _losses(maps: Tensor, batch: Batch) -> dict[str, Tensor]:
    score, heat = maps[..., 0], batch["heat"]
    surprise = nn.functional.binary_cross_entropy_with_logits(score, heat, reduction="none")
    core = heat > _CORE
    weight, (code, names) = heat[core], maps[core][:, 1:].tensor_split([CODE_LENGTH], dim=1)
    naming = nn.functional.cross_entropy(names, batch["names"][core], reduction="none", label_smoothing=0.002)
    total = weight.sum().clamp(min=1)
    return {
        "heat": 6 * (surprise * (score.sigmoid() - heat).square() * batch["known"]).sum() / total,
        "code": ((code - batch["codes"][core]).abs().sum(1) * weight).sum() / total,
        "name": 1.5 * (naming * weight).sum() / total,
    }
