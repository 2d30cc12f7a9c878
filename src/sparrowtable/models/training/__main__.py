"""The recipe, step by step or all at once."""

import math
from collections.abc import Callable
from pathlib import Path

import click
import torch
from torch import nn

from sparrowtable.models import DIE_CLASSES, FLOWERS, TILE_CLASSES, network_file
from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.classifiers import train_dice, train_glance, train_tiles
from sparrowtable.models.training.crop_samples import TileCrops
from sparrowtable.models.training.descent import Course, restore
from sparrowtable.models.training.export import export, export_packed, export_quantised
from sparrowtable.models.training.figures import train_figures
from sparrowtable.models.training.finder import (
    train_close_finder,
    train_dice_finder,
    train_finder,
    train_slim_finder,
)
from sparrowtable.models.training.finder_samples import window_on
from sparrowtable.models.training.finder_slips import Slips, slips_of
from sparrowtable.models.training.layout import train_layout
from sparrowtable.models.training.layout_network import LayoutNetwork
from sparrowtable.models.training.marks import train_marks
from sparrowtable.models.training.networks import (
    ClassifierNetwork,
    FigureNetwork,
    FinderNetwork,
    PlacerNetwork,
    SmallNetwork,
)
from sparrowtable.models.training.placer import train_placer
from sparrowtable.models.training.shelf import Opened
from sparrowtable.models.training.slimming import slim
from sparrowtable.models.training.stacks import train_stacks
from sparrowtable.models.training.workshop import Subject, Workshop
from sparrowtable.vision.classifier import shrunk

_SCENES: dict[Subject, int] = {
    "games": 4000,
    "tables": 6000,
    "desks": 700,
    "pungs": 12_000,
    "kongs": 12_000,
    "throws": 6000,
    "hubs": 2000,
    "panels": 5000,
}
_NETWORKS: dict[str, Callable[[], nn.Module]] = {
    "finder": FinderNetwork,
    "slim-finder": lambda: slim(FinderNetwork()),
    "close-finder": lambda: slim(FinderNetwork()),
    "tiles": lambda: ClassifierNetwork(len(TILE_CLASSES)),
    "glance": lambda: slim(ClassifierNetwork(len(TILE_CLASSES))),
    "placer": PlacerNetwork,
    "marks": lambda: SmallNetwork(len(FLOWERS)),
    "stacks": lambda: SmallNetwork(1),
    "layout": LayoutNetwork,
    "dice-finder": FinderNetwork,
    "dice": lambda: ClassifierNetwork(len(DIE_CLASSES)),
    "figures": FigureNetwork,
}
_COURSES = {
    "finder": (18_000, 16),
    "slim-finder": (10_000, 16),
    "close-finder": (16_000, 16),
    "tiles": (10_000, 96),
    "glance": (9000, 96),
    "placer": (15_000, 128),
    "marks": (13_000, 64),
    "stacks": (15_000, 64),
    "layout": (8000, 48),
    "dice-finder": (7000, 16),
    "dice": (6000, 64),
    "figures": (9000, 24),
}
"""The steps of each network's training, and the samples in a step."""
_FIXED_SIZE = (640, 480)
_CALIBRATION_SCENES, _GAMES_FOR_SLIPS = 120, 20_000
_STAGES = ("render", *_COURSES, "export")


@click.command()
@click.argument("stages", nargs=-1, required=True, type=click.Choice(["all", *_STAGES]))
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="../shared/tiles",
    show_default=True,
    help="The labelled photos, crops and art.",
)
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default="build/training",
    show_default=True,
    help="For rendered scenes, checkpoints and the fixed-size networks.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=network_file("finder").parent,
    help="For the networks. By default they replace the shipped ones.",
)
@click.option(
    "--effort",
    type=click.FloatRange(0, min_open=True),
    default=1.0,
    help="Multiplies the scenes and the steps.",
)
@click.option(
    "--minutes",
    type=click.FloatRange(0, min_open=True),
    default=math.inf,
    help="Hurries each network's training, to end in this time.",
)
@click.option(
    "--workers", type=click.IntRange(0), default=0, help="Processes that prepare samples, for a GPU."
)
def main(
    stages: tuple[str, ...], data: Path, work: Path, out: Path, effort: float, minutes: float, workers: int
) -> None:
    """Rebuild the networks. A stage that was interrupted goes on from its checkpoint."""
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    workshop = Workshop(data, work)
    courses = {
        name: Course(workshop.checkpoint(name), math.ceil(steps * effort), batch, workers, 60 * minutes)
        for name, (steps, batch) in _COURSES.items()
    }
    actions = {
        "render": lambda: workshop.render(
            {kind: math.ceil(count * effort) for kind, count in _SCENES.items()}
        ),
        "finder": lambda: train_finder(workshop, courses["finder"]),
        "slim-finder": lambda: train_slim_finder(
            workshop, _trained(workshop, "finder"), courses["slim-finder"]
        ),
        "close-finder": lambda: train_close_finder(
            _trained(workshop, "slim-finder"), workshop, _slips(workshop, effort), courses["close-finder"]
        ),
        "tiles": lambda: train_tiles(workshop, _finder_file(workshop, "finder"), courses["tiles"]),
        "glance": lambda: train_glance(
            workshop, _finder_file(workshop, "finder"), _trained(workshop, "tiles"), courses["glance"]
        ),
        "placer": lambda: train_placer(workshop, _finder_file(workshop, "finder"), courses["placer"]),
        "marks": lambda: train_marks(workshop, courses["marks"]),
        "stacks": lambda: train_stacks(workshop, courses["stacks"]),
        "layout": lambda: train_layout(workshop, courses["layout"]),
        "dice-finder": lambda: train_dice_finder(
            workshop, _trained(workshop, "finder"), courses["dice-finder"]
        ),
        "dice": lambda: train_dice(workshop, _finder_file(workshop, "dice-finder"), courses["dice"]),
        "figures": lambda: train_figures(workshop, courses["figures"]),
        "export": lambda: _export_all(workshop, out),
    }
    for stage in _STAGES:
        if stage in stages or "all" in stages:
            actions[stage]()


def _trained(workshop: Workshop, name: str) -> nn.Module:
    if not workshop.checkpoint(name).exists():
        raise click.UsageError(f"Run the {name} stage first: a later one starts from its checkpoint.")
    return restore(_NETWORKS[name](), workshop.checkpoint(name))


def _finder_file(workshop: Workshop, name: str) -> Path:
    """The shipped one, if none was trained here."""
    if not workshop.checkpoint(name).exists():
        return network_file(name)
    path = workshop.work / f"{name}.onnx"
    export(_trained(workshop, name), path)
    return path


def _slips(workshop: Workshop, effort: float) -> list[Slips]:
    finder, games = _finder_file(workshop, "slim-finder"), math.ceil(_GAMES_FOR_SLIPS * effort)
    return workshop.kept("slips", lambda: slips_of(finder, workshop, games))


def _export_all(workshop: Workshop, out: Path) -> None:
    chance = Chance(0)
    photos = workshop.all_photos()
    scenes = [
        chance.choice(pool)
        for pool in (photos, workshop.rendered("games"))
        for _ in range(_CALIBRATION_SCENES // 2)
    ]
    chance.shuffle(scenes)
    crops = TileCrops(scenes)
    examples = {
        "finder": [window_on(Opened.of(scene), chance).picture for scene in scenes],
        "tiles": [sample.crop for _ in scenes for sample in crops.draw(2, chance)],
    }
    examples["close-finder"] = examples["finder"]
    examples["glance"] = examples["placer"] = shrunk(examples["tiles"])
    out.mkdir(parents=True, exist_ok=True)
    for stage in _NETWORKS:
        # The whole finder is only a step to the slim one.
        if stage == "finder" or not workshop.checkpoint(stage).exists():
            continue
        name, network = stage.removeprefix("slim-"), _trained(workshop, stage)
        export_packed(network, out / network_file(name).name)
        export(network, workshop.work / f"{name}.fixed.onnx", fixed_size=_FIXED_SIZE)
        if name in examples:
            export_quantised(network, out / network_file(name, quantised=True).name, examples[name])


if __name__ == "__main__":
    main()
