"""The folders that training reads and fills."""

import multiprocessing
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import cv2

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.games.game import Game
from sparrowtable.models.training.games.view import View
from sparrowtable.models.training.render.games import game_in_play
from sparrowtable.models.training.render.inks import Designs
from sparrowtable.models.training.render.panels import Panel, photo_of_a_panel
from sparrowtable.models.training.render.tables import (
    Rendering,
    close_up_of_a_set,
    desk,
    table_of_tiles,
    throw_in_a_hub,
    throw_of_dice,
)
from sparrowtable.models.training.sources import (
    Scene,
    rendered_scenes,
    source_folders,
    tile_photos,
    write_scene,
)

T = TypeVar("T")
U = TypeVar("U")

Subject = Literal["games", "tables", "desks", "pungs", "kongs", "throws", "hubs", "panels"]


@dataclass(frozen=True)
class Workshop:
    data: Path
    """The labelled photos, crops and art."""
    work: Path
    """Rendered scenes and checkpoints."""

    def photos(self) -> dict[str, list[Scene]]:
        return {folder.name: tile_photos(folder) for folder in source_folders(self.data / "scenes")}

    def all_photos(self) -> list[Scene]:
        return [photo for source in self.photos().values() for photo in source]

    def designs(self) -> Designs:
        return Designs(self.data, own_art=self.work / "own-art")

    def rendered(self, subject: Subject) -> list[Scene]:
        return rendered_scenes(self.work / subject)

    def checkpoint(self, network: str) -> Path:
        return self.work / f"{network}.pt"

    def kept(self, name: str, make: Callable[[], T]) -> T:
        """Made once, and read back from the work folder after that."""
        path = self.work / f"{name}.pickle"
        if not path.exists():
            path.write_bytes(pickle.dumps(make()))
        kept: T = pickle.loads(path.read_bytes())
        return kept

    def render(self, counts: Mapping[Subject, int]) -> None:
        """Each scene's number is its seed. Scenes that are already there are kept."""
        designs = self.designs()
        photos = self.all_photos()
        renderers: dict[Subject, Callable[[Chance], Rendering]] = {
            "games": lambda chance: game_in_play(View(Game(chance), chance), designs, photos, chance),
            "tables": lambda chance: table_of_tiles(designs, photos, chance),
            "desks": lambda chance: desk(photos, chance),
            "pungs": lambda chance: close_up_of_a_set(designs, photos, chance, stacked=False),
            "kongs": lambda chance: close_up_of_a_set(designs, photos, chance, stacked=True),
            "throws": lambda chance: throw_of_dice(
                photos, chance, chance.randint(3, 9), chinese=chance.odds(0.4)
            ),
            "hubs": lambda chance: throw_in_a_hub(
                designs, photos, chance, chance.randint(2, 4), chinese=chance.odds(0.8)
            ),
            "panels": lambda chance: photo_of_a_panel(Panel.any(chance).scrambled(chance), photos, chance),
        }

        def render_one(job: tuple[Subject, int]) -> None:
            subject, number = job
            path, chance = self.work / subject / f"{number:05}.jpg", Chance(number)
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.with_suffix(".json").exists():
                write_scene(path, *renderers[subject](chance), quality=chance.randint(45, 95))

        on_every_core(render_one, [(name, n) for name, count in counts.items() for n in range(count)])


_work: list[Callable[[Any], Any]] = []


def on_every_core(work: Callable[[T], U], jobs: Sequence[T]) -> list[U]:
    """The processes are forked, so `work` may be a closure over things that are slow to load."""
    cv2.setNumThreads(0)
    with multiprocessing.get_context("fork").Pool(initializer=_work.append, initargs=(work,)) as pool:
        return pool.map(_do, jobs, chunksize=8)


def _do(job: object) -> Any:
    return _work[0](job)
