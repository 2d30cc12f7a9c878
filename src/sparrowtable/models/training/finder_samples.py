"""Windows on scenes, with the things that the finder should find in them."""

import cmath
import math
from collections.abc import Collection
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from sparrowtable.models.training.chance import Chance, Floats
from sparrowtable.models.training.shelf import Opened
from sparrowtable.models.training.sources import Scene
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.outline import Outline, Picture, Points, resized

WINDOW = 224
_USUAL_SIZES, _ALL_SIZES, _CLOSE_UP_SIZES = (20, 44), (11, 84), (95, 220)
# Most of a photo is not a back, though the few backs in it have no labels.
_UNLABELLED_BACKS_WEIGHT = 0.1


@dataclass
class Window:
    picture: Picture
    outlines: Points
    """A row for each thing: its centre, and its steps across and down."""
    kinds: NDArray[np.int64]
    clear: NDArray[np.bool_]
    known: Floats
    """For each kind, how far the rest of the window can be trusted to have none."""
    exact: bool


def window_on(
    opened: Opened, chance: Chance, kinds: Collection[Kind] = tuple(Kind), *, around: Outline | None = None
) -> Window:
    """Things of other kinds count as background."""
    scene = opened.scene
    # From too near, pips look like small dice. Such windows teach the finder to see nothing there.
    is_close_up = Kind.FACE not in kinds and chance.odds(0.1)
    sizes = (
        _CLOSE_UP_SIZES
        if is_close_up
        else _USUAL_SIZES
        if chance.odds(0.85 if around else 0.6)
        else _ALL_SIZES
    )
    picture, outlines = _seen(opened, chance.spread(*sizes), around, chance)
    centre, across, down = outlines.T
    size = 2 * np.sqrt(np.abs((across.conj() * down).imag))
    beyond = np.maximum(np.abs(centre.real - WINDOW / 2), np.abs(centre.imag - WINDOW / 2)) - WINDOW / 2
    wanted = np.flatnonzero((beyond < size / 2) & ((size < _CLOSE_UP_SIZES[0]) | (not is_close_up)))
    kept = [n for n in wanted.tolist() if scene.labels[n].kind in kinds]
    known = np.zeros(len(Kind), np.float32)
    known[Kind.BACK] = _UNLABELLED_BACKS_WEIGHT * bool(scene.complete)
    known[list(scene.complete)] = 1
    clear = np.array([scene.labels[n].clear for n in kept], bool) & ((beyond < -size / 5) & (size > 9))[kept]
    return Window(
        picture,
        outlines[kept],
        np.array([scene.labels[n].kind for n in kept], int),
        clear,
        known,
        scene.exact,
    )


def _any_thing_in(scene: Scene, chance: Chance) -> Outline | None:
    """A blank white dragon is the easiest face to miss, and walls have backs to spare."""
    labels = chance.choices(scene.labels, k=3) if scene.labels else []
    label = max(labels, key=lambda label: (label.name == "5z", label.kind is not Kind.BACK), default=None)
    return label.outline if label else None


def _seen(
    opened: Opened, wanted_size: float, around: Outline | None, chance: Chance
) -> tuple[Picture, Points]:
    scene, (height, width) = opened.scene, opened.picture.shape[:2]
    thing = around or _any_thing_in(scene, chance)
    zoom = wanted_size / (thing.size if thing else 50)
    if thing and (around or not scene.complete or chance.odds(0.72)):
        focus = thing.centre + chance.offset(40 / zoom)
    else:
        focus = complex(chance.uniform(0.1, 0.9) * width, chance.uniform(0.1, 0.9) * height)
    tilt = chance.uniform(0, math.tau) if chance.odds(0.25) else chance.gauss(0, 0.1)
    spin = cmath.rect(zoom, tilt) * 1j ** (chance.randrange(4) * chance.odds(0.25))
    stretch = chance.spread(0.8, 1.4) if chance.odds(0.3) else 1

    def moved(points: Points) -> Points:
        return np.asarray((points.real * stretch + 1j * points.imag / stretch) * spin, complex)

    right, below, focus = moved(np.array([1, 1j, focus]))
    shift = WINDOW / 2 * (1 + 1j) - focus
    outlines = moved(opened.outlines) + np.array([shift, 0, 0])
    oversampling = 2 if zoom < 0.6 else 1
    shift = (shift + (right + below) / 2) * oversampling - (0.5 + 0.5j)
    columns = np.array([right * oversampling, below * oversampling, shift])
    ground, side = (chance.colour(saturation=(0, 0.6)) * 255).tolist(), WINDOW * oversampling
    warped = cv2.warpAffine(
        opened.picture, np.array([columns.real, columns.imag]), (side, side), borderValue=ground
    )
    return resized(warped, WINDOW, WINDOW), outlines
