"""Tile designs as inks, so that any body can wear them."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from sparrowtable.models import FACES, JOKER
from sparrowtable.models.training.chance import Chance, Floats
from sparrowtable.models.training.render.inventions import invent
from sparrowtable.models.training.render.paints import (
    HEIGHT,
    WIDTH,
    all_in,
    carved,
    dark,
    inset,
    painted,
    red,
)
from sparrowtable.models.training.sources import read_picture, source_folders
from sparrowtable.vision.outline import Picture, resized

Design = Callable[[str, Chance], Floats | None]
"""Draws the named face, if this design has it."""

_MOST_TRIES = 200
_FIVES_INKED_RED = "cmd-cn"
_FADE = np.outer(
    *(np.clip(np.minimum(np.arange(n), np.arange(n)[::-1]) / 3 - 0.3, 0, 1) for n in (HEIGHT, WIDTH))
).astype(np.float32)[..., None]


class Designs:
    """Every design that a rendered set of tiles may have."""

    def __init__(self, data: Path, *, own_art: Path | None = None, left_out: bool = False) -> None:
        self._photographed = [_photographed(f) for f in source_folders(data / "crops", left_out=left_out)]
        self._drawn = [_drawn(folder) for folder in source_folders(data / "art", left_out=left_out)]
        self.own = _drawn(own_art) if own_art and own_art.is_dir() else None
        self.invented: Design | None = None if left_out else invent

    def choose(self, chance: Chance) -> Design:
        if self.invented and chance.odds(0.17):
            return self.invented
        if self.own and chance.odds(0.08):
            return self.own
        return chance.choice(self._photographed if chance.odds(0.62) else self._drawn)

    def ink(self, name: str, design: Design, chance: Chance) -> Floats:
        if name[0] == "0" and chance.odds(0.55):
            return all_in(self.ink(f"5{name[1]}", design, chance), red(chance))
        for _ in range(_MOST_TRIES):
            if (ink := design(name, chance)) is not None:
                break
            design = self.choose(chance)
        else:
            if name[0] != "0":
                raise LookupError(f"No design has the face {name}.")
            return all_in(self.ink(f"5{name[1]}", design, chance), red(chance))
        # Only its colour tells a pictured red dragon from a green one.
        if name[0] != "0" and chance.odds(0.06) and name != "7z":
            return all_in(ink, dark(chance))
        return ink


def _photographed(folder: Path) -> Design:
    crops: dict[str, list[Picture]] = defaultdict(list)
    for path in sorted(folder.glob("*/*.jpg")):
        is_mislabelled = folder.name == _FIVES_INKED_RED and path.parent.name in ("5m", "5p", "5s")
        if (
            path.parent.name in FACES
            and not is_mislabelled
            and (ink := _lifted(read_picture(path))) is not None
        ):
            crops[path.parent.name].append(ink)

    def design(name: str, chance: Chance) -> Floats | None:
        if not crops[name]:
            return None
        ink = chance.choice(crops[name]).astype(np.float32) / 255
        return inset(ink ** chance.uniform(0.8, 1.8), chance.uniform(0, 0.05), chance)

    return design


def _lifted(crop: Picture) -> Picture | None:
    """The ink of a crop that shows one face squarely; None if it is slanted or takes in its neighbours."""
    if crop.shape[1] > crop.shape[0]:
        crop = np.ascontiguousarray(np.rot90(crop))
    if not 1.22 < crop.shape[0] / crop.shape[1] < 1.6 or crop.shape[1] < 26:
        return None
    face = resized(crop, WIDTH, HEIGHT).astype(np.float32)
    brightness = face.sum(axis=2)
    paper = np.median(face[brightness >= np.percentile(brightness, 60)], axis=0)
    ink = np.clip(face / np.maximum(paper * 0.97, 1), 0, 1)
    rim = np.concatenate([ink[4, 4:-4], ink[-5, 4:-4], ink[4:-4, 3], ink[4:-4, -4]])
    if (rim.min(axis=1) < 0.7).mean() > 0.16:
        return None
    return np.asarray(255 * (1 - (1 - ink) * _FADE), np.uint8)


def _drawn(folder: Path) -> Design:
    art: dict[str, list[Floats]] = defaultdict(list)
    for path in sorted(folder.glob("*.png")):
        drawing = Image.open(path).convert("RGBA")
        if folder.name == "gl-mahjongtile":
            drawing = drawing.crop((18, 18, drawing.width - 18, drawing.height - 18))
        on_white = Image.alpha_composite(Image.new("RGBA", drawing.size, "white"), drawing).convert("RGB")
        art[JOKER if path.stem.startswith("joker") else path.stem.removesuffix("-alt")].append(
            resized(np.asarray(on_white), WIDTH, HEIGHT) / np.float32(255)
        )

    def design(name: str, chance: Chance) -> Floats | None:
        if not art[name]:
            return None
        ink = chance.choice(art[name])
        is_black = float(np.ptp(ink, axis=2).max()) < 0.1
        return carved(painted(ink, name, chance) if is_black else ink, chance)

    return design
