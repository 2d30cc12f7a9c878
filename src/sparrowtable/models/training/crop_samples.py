"""Straightened crops with their right answers, for the two classifiers."""

import cmath
import functools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from sparrowtable.models import BACK, FACES, FLOWERS, JOKER, NOTHING
from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.render.inks import Designs
from sparrowtable.models.training.render.pieces import TileSet
from sparrowtable.models.training.shelf import Opened, Shelf
from sparrowtable.models.training.sources import Label, Scene
from sparrowtable.vision.finder import Finder
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.inference import PictureNetwork
from sparrowtable.vision.outline import CROP_SIDE, Outline, Picture, resized, straighten

NO_FACE = f"{NOTHING}|{BACK}"
"""Either answer is right: photos seldom have their backs labelled."""

_PICTURES = [JOKER, "1s", "6z", "7z"]
_ALIKE = [name for name in FACES if name[1] == "m" or name in ("5p", "0p", "5s", "0s")]
_BLOOM = slice(42, 80)
_USUAL_SIZE, _SMALLEST = 34, 15
_MOST_FALSE_FINDS = 6


@dataclass(frozen=True)
class CropSample:
    crop: Picture
    name: str


@functools.cache
def open_finder(path: Path) -> Finder:
    """Once in each process, since a forked one cannot use its parent's."""
    return Finder(PictureNetwork(path))


def as_the_finder_sees(scene: Scene, finder: Finder) -> Scene:
    """A photo's boxes replaced by the finder's outlines, and its false finds labelled as such."""
    picture = scene.picture()
    height, width = picture.shape[:2]
    tiles = [label for label in scene.labels if label.kind is not Kind.DIE]
    size = float(np.median([label.outline.size for label in tiles])) if tiles else 50
    # A strong find in a photo of tiles is more likely one that its labeller missed.
    suspect = 0.6 if tiles and not scene.exact else 1
    labels = list(scene.labels)
    for find in finder.find_at(picture, min(1.3, _USUAL_SIZE / size), (Kind.FACE, Kind.BACK)):
        outline = find.outline
        matches = [n for n, label in enumerate(scene.labels) if label.outline.holds(outline.centre, 0.5)]
        if len(matches) == 1 and (label := scene.labels[matches[0]]).kind is not Kind.DIE:
            if not scene.exact and 0.65 < outline.size / label.outline.size < 1.2:
                labels[matches[0]] = Label(label.name, outline)
        elif find.kind is Kind.FACE and find.strength < suspect and _is_false(outline, scene, width, height):
            labels.append(Label(NO_FACE, outline))
    return replace(scene, labels=tuple(labels[: len(scene.labels) + _MOST_FALSE_FINDS]))


def _is_false(outline: Outline, scene: Scene, width: int, height: int) -> bool:
    on_a_face = any(
        label.kind is Kind.FACE and label.outline.holds(outline.centre, 0.9) for label in scene.labels
    )
    return Kind.FACE in scene.complete and not on_a_face and outline.share_inside(width, height) > 0.97


class TileCrops:
    """Draws from scenes so that rare faces come up about as often as common ones."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        answered = [replace(scene, labels=_answers(scene)) for scene in scenes]
        counts = Counter(label.name for scene in answered for label in scene.labels if label.clear)
        usual = float(np.median(list(counts.values()) or 1))
        self._weights = {name: (usual / count) ** 0.6 for name, count in counts.items()}
        self._weights |= {NO_FACE: 1.5, NOTHING: 1.0}
        answered = [scene for scene in answered if any(self._odds(scene))]
        self._shelf = Shelf(answered, [sum(self._odds(s)) ** 0.7 for s in answered]) if answered else None

    def _odds(self, scene: Scene) -> list[float]:
        return [self._weights[label.name] if label.clear else 0 for label in scene.labels]

    def draw(self, count: int, chance: Chance) -> Iterator[CropSample]:
        if self._shelf is None:  # The finder may have made no false find in a source without tiles.
            return
        opened = self._shelf.draw(chance)
        scene, picture = opened.scene, opened.picture
        for label in chance.choices(scene.labels, self._odds(scene), k=count):
            if chance.odds(0.07) and (astray := _astray(label.outline, scene, chance)):
                label = astray
            elif scene.exact and label.kind is Kind.FACE and chance.odds(0.025):
                label = Label(NOTHING, _misfit(label.outline, chance))
            outline = unsteady(label.outline, chance).turned(chance.randrange(4))
            if label.name in (NOTHING, NO_FACE, BACK) or outline.share_inside(*picture.shape[1::-1]) > 0.8:
                yield _spoiled(straighten(picture, outline), label.name, label.outline.size, chance)


def _answers(scene: Scene) -> tuple[Label, ...]:
    return tuple(_as_answer(label) for label in scene.labels)


def _as_answer(label: Label) -> Label:
    """A face too small for anyone to name teaches nothing."""
    if label.kind is Kind.DIE:
        return Label(NOTHING, label.outline)
    return label if label.outline.size > _SMALLEST else replace(label, clear=False)


def _astray(outline: Outline, scene: Scene, chance: Chance) -> Label | None:
    """A place that is not a face: between two tiles, on a tile's side, or on the table near by."""
    step = chance.choice((1, -1, 1j, -1j)) * chance.choice((1, 1.6, 2, chance.uniform(1, 5))) + chance.offset(
        0.1
    )
    moved = Outline(outline.point(step), outline.across, outline.down)
    labelled = any(
        label.outline.holds(moved.centre, 0.8)
        for label in scene.labels
        if label.name not in (NOTHING, NO_FACE)
    )
    if labelled or Kind.FACE not in scene.complete:
        return None
    return Label(NOTHING if scene.exact else NO_FACE, moved)


def _misfit(outline: Outline, chance: Chance) -> Outline:
    """Half of a face, or a face and its neighbour: half a four of dots would pass for a two."""
    side = chance.choice((1, -1))
    if chance.odds(0.7):
        return Outline(outline.point(0.5j * side), outline.across, outline.down / 2)
    return Outline(outline.point(side), outline.across * 2, outline.down)


def unsteady(outline: Outline, chance: Chance) -> Outline:
    """As a finder might have placed it."""
    error = chance.choice((0.02, 0.04, 0.07))
    spin = cmath.rect(math.exp(chance.gauss(0, error)), chance.gauss(0, error))
    across, down = (outline.point(step * spin + chance.offset(error)) - outline.centre for step in (1, 1j))
    return Outline(outline.point(chance.offset(error * 1.5)), across, down)


def _spoiled(crop: Picture, name: str, size: float, chance: Chance) -> CropSample:
    if chance.odds(0.06):
        blot = (chance.randrange(CROP_SIDE), chance.choice((4, CROP_SIDE - 4)))[:: chance.choice((1, -1))]
        cv2.circle(crop, blot, chance.randint(5, 14), (chance.colour() * 255).tolist(), cv2.FILLED)
    if name not in (NOTHING, NO_FACE) and chance.odds(0.08):
        crop = _behind_a_row(crop, chance)
    if size > 28 and chance.odds(0.3):
        width, height = chance.randint(26, 56), chance.randint(18, 56)
        crop = resized(resized(crop, *(width, height)[:: chance.choice((1, -1))]), CROP_SIDE, CROP_SIDE)
    if name[0] != "0" and name != BACK and chance.odds(0.025):
        crop = np.repeat(np.asarray(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), np.uint8)[..., None], 3, axis=2)
    return CropSample(crop, name)


def _behind_a_row(crop: Picture, chance: Chance) -> Picture:
    """Up to half hidden by the tops of standing tiles, which are part white and part the colour of a back."""
    turns = chance.randrange(4)
    hidden = np.rot90(crop, turns).astype(np.float32)
    rows, columns = np.mgrid[:CROP_SIDE, :CROP_SIDE] / CROP_SIDE
    depth = rows - chance.uniform(0.5, 0.8) + chance.gauss(0, 0.1) * (columns - 0.5)
    white = np.percentile(hidden, 80, axis=(0, 1)) * chance.uniform(0.8, 1.15)
    hidden[depth > 0] = chance.colour() * 255 if chance.odds(0.8) else white
    hidden[depth > chance.uniform(0.05, 0.3)] = white
    hidden[(depth > 0) & (np.abs(columns - chance.random()) < 0.02)] *= chance.uniform(0.3, 0.9)
    return np.ascontiguousarray(np.rot90(hidden, -turns).clip(0, 255), np.uint8)


def clutter_crops(picture: Picture, count: int, chance: Chance) -> Iterator[CropSample]:
    """From a scene without tiles: of several places, those with the most dark marks on a pale ground."""
    height, width = picture.shape[:2]
    crops = []
    for _ in range(4 * count):
        across = chance.direction() * chance.spread(10, 40)
        centre = complex(chance.uniform(0, width), chance.uniform(0, height))
        crops.append(straighten(picture, Outline(centre, across, across * 1j * chance.spread(0.7, 1.4))))
    crops.sort(key=lambda crop: -float(crop[16:48, 16:48].std() * crop.min(axis=2).mean() ** 2))
    return (_spoiled(crop, NOTHING, CROP_SIDE, chance) for crop in crops[:count])


def printed_crop(designs: Designs, chance: Chance) -> CropSample:
    """Characters, fives and pictures are easily confused, and the small marks of flowers slowest to learn."""
    groups = FLOWERS, _PICTURES, _ALIKE, FACES, ("8m", "8m", "9m")
    name = chance.choice(chance.choices(groups, (52, 18, 15, 9, 6))[0])
    return loose_crop(printed_face(name, designs, chance), name, chance)


def printed_face(name: str, designs: Designs, chance: Chance) -> Picture:
    ink = designs.invented(name, chance) if designs.invented and chance.odds(0.7) else None
    if ink is not None and name[1] == "f" and chance.odds(0.6):
        # Only the marks in its corners tell a flower, so it may wear any other's bloom.
        ink[_BLOOM] = designs.ink(f"{chance.randint(1, 8)}f", designs.choose(chance), chance)[_BLOOM]
    tiles = TileSet(designs, chance)
    face = tiles.face(name) if ink is None else tiles.printed(ink, name)
    face[[0, -1]] = face[:, [0, -1]] = face[2, 2] * chance.uniform(0.4, 1)
    return resized((face * 255).astype(np.uint8), 48, 60)


def loose_crop(picture: Picture, name: str, chance: Chance) -> CropSample:
    """A face without its neighbours, for which its own mirror images stand in."""
    whole = Outline.of_box(0, 0, *picture.shape[1::-1])
    outline = unsteady(whole, chance).turned(chance.randrange(4))
    border = chance.choice((cv2.BORDER_REFLECT, cv2.BORDER_REPLICATE, cv2.BORDER_WRAP))
    return _spoiled(straighten(picture, outline, border), name, whole.size, chance)


def false_dice(scene: Scene, finder: Finder) -> Scene:
    """Labelled only with what the finder wrongly takes for dice: chips, print and single pips."""
    dice = [label.outline for label in scene.labels if label.kind is Kind.DIE]
    outlines = (find.outline for find in finder.find(scene.picture(), (Kind.DIE,)))
    false = (
        o for o in outlines if not any(die.holds(o.centre, 1.2) and o.size > die.size / 2 for die in dice)
    )
    return replace(scene, labels=tuple(Label(NOTHING, outline) for outline in false))


def die_crops(opened: Opened, count: int, chance: Chance) -> Iterator[CropSample]:
    """Nearly upright, since of the three sides that show it is the upper one that counts."""
    scene, picture = opened.scene, opened.picture
    dice = [label for label in scene.labels if label.clear]
    for label in chance.choices(dice, k=count if dice else 0):
        centre, radius = label.outline.centre, label.outline.size / 2
        name = label.name if label.kind is Kind.DIE else NOTHING
        if name != NOTHING and chance.odds(0.06):
            centre, name = centre + chance.direction() * radius * chance.uniform(1.2, 5), NOTHING
            if any(other.outline.holds(centre) for other in scene.labels):
                continue
        across = cmath.rect(radius, chance.gauss(0, 0.15))
        crop = straighten(picture, unsteady(Outline(centre, across, 1j * across), chance))
        crop = crop[:, :: chance.choice((1, -1))]
        crop = crop[..., chance.sample(range(3), 3)] if chance.odds(0.4) else crop
        crop = 255 - crop if not scene.exact and chance.odds(0.1) else crop
        yield CropSample(np.ascontiguousarray(crop), name)
