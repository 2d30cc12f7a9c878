"""Renders games until a finder slips on the hand, and keeps those, so that it can be drilled on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.crop_samples import open_finder
from sparrowtable.models.training.games.game import Game
from sparrowtable.models.training.games.view import View
from sparrowtable.models.training.render.games import game_in_play
from sparrowtable.models.training.sources import Label, Scene, write_scene
from sparrowtable.models.training.workshop import Workshop, on_every_core
from sparrowtable.vision.finder import EVEN, Find
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.outline import Outline, Points

_FIRST_SEED = 100_000
_BLACK_SETS = 0.3
"""They are the hardest to find, since their edges hardly show."""
_ZOOMED_SIZES, _SMALLEST = (26, 34), 18
_IN_THE_HAND, _BY_THE_HAND = 0.9, 2.5
_WELL_FOUND, _WELL_PLACED, _WELL_SIZED = 0.5, 0.3, (0.86, 1.16)


@dataclass(frozen=True)
class Slips:
    scene: Scene
    places: tuple[Outline, ...]


def slips_of(finder: Path, workshop: Workshop, games: int) -> list[Slips]:
    designs, photos, folder = workshop.designs(), workshop.all_photos(), workshop.work / "slips"
    folder.mkdir(exist_ok=True)

    def try_one(seed: int) -> Slips | None:
        chance = Chance(seed)
        view = View(Game(chance), chance)
        picture, labels = game_in_play(view, designs, photos, chance, black_sets=_BLACK_SETS)
        hand = np.asarray(view.camera.flatten(view.centres[view.in_hand])[0] @ (1, 1j), complex)
        if not (tiles := _legible_tiles_of(hand, labels)):
            return None
        zoom = chance.uniform(*_ZOOMED_SIZES) / float(np.median([tile.outline.size for tile in tiles]))
        finds = open_finder(finder).find_at(picture, zoom, (Kind.FACE, Kind.BACK))
        if not (places := tuple(slipped_on(hand, labels, finds))):
            return None
        path = folder / f"{seed}.jpg"
        write_scene(path, picture, labels, quality=chance.randint(70, 97))
        return Slips(Scene(path, tuple(labels), frozenset(Kind), exact=True), places)

    return list(filter(None, on_every_core(try_one, range(_FIRST_SEED, _FIRST_SEED + games))))


def slipped_on(hand: Points, labels: Sequence[Label], finds: Sequence[Find]) -> Iterator[Outline]:
    """The tiles at the places of the `hand` that were missed or misplaced, and the false faces near them."""
    for tile in _legible_tiles_of(hand, labels):
        if not any(_fits(find, tile) for find in finds):
            yield tile.outline
    faces = [label.outline for label in labels if label.kind is Kind.FACE]
    for find in finds:
        matters = (
            find.kind is Kind.FACE and find.strength > EVEN and _is_near(find.outline, hand, _BY_THE_HAND)
        )
        if matters and not any(face.holds(find.outline.centre, 0.5) for face in faces):
            yield find.outline


def _legible_tiles_of(hand: Points, labels: Sequence[Label]) -> list[Label]:
    tiles = (label for label in labels if label.clear and label.kind is not Kind.DIE)
    return [t for t in tiles if t.outline.size > _SMALLEST and _is_near(t.outline, hand, _IN_THE_HAND)]


def _is_near(outline: Outline, places: Points, sizes: float) -> bool:
    return bool(np.abs(places - outline.centre).min() < sizes * outline.size)


def _fits(find: Find, tile: Label) -> bool:
    return (
        find.kind is tile.kind
        and find.strength > _WELL_FOUND
        and tile.outline.holds(find.outline.centre, _WELL_PLACED)
        and _WELL_SIZED[0] < find.outline.size / tile.outline.size < _WELL_SIZED[1]
    )
