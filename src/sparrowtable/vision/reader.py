"""Reads the tiles in a picture."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from sparrowtable.models import TILE_CLASSES, network_file
from sparrowtable.scoring import Tile
from sparrowtable.vision import close_calls
from sparrowtable.vision.classifier import Classifier
from sparrowtable.vision.doubt import conclude
from sparrowtable.vision.evidence import Evidence, gather, reconsider
from sparrowtable.vision.finder import STRONG, Find, Finder, Part
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.flowers import read_the_marks
from sparrowtable.vision.house_tiles import HouseTiles
from sparrowtable.vision.inference import Backend, PictureNetwork, default_backend
from sparrowtable.vision.outline import Outline, Picture, how_far_out, straighten
from sparrowtable.vision.placer import Placer
from sparrowtable.vision.presence import weigh
from sparrowtable.vision.reading import Detection, Problem, Reading
from sparrowtable.vision.rows import find_rows
from sparrowtable.vision.sightings import Sighting, look_at
from sparrowtable.vision.stacked_kongs import with_tiles_beneath

_KINDS = (Kind.FACE, Kind.BACK)
_CROWDED, _RIVER = 70, 6
_SURELY_A_TILE = 0.9


class TileReader:
    """Loading takes a moment, so keep one. It is for one thread at a time."""

    def __init__(self, house_tiles: Path | None = None, backend: Backend | None = None) -> None:
        """`house_tiles` is the folder in which it keeps what it is taught."""
        backend = backend or default_backend()

        def network(name: str, *, quantised: bool = backend == "onnxruntime") -> PictureNetwork:
            return PictureNetwork(network_file(name, quantised=quantised), backend)

        self._finder, self._close_finder = (Finder(network(name)) for name in ("finder", "close-finder"))
        self._placer = Placer(network("placer"))
        self._glance, self._classifier = (Classifier(network(n), TILE_CLASSES) for n in ("glance", "tiles"))
        self._marks, self._stacks = (network(name, quantised=False) for name in ("marks", "stacks"))
        self._house = HouseTiles(house_tiles, self._glance) if house_tiles else None

    def read(self, picture: Picture, in_play: Collection[Tile] = ()) -> Reading:
        """`picture` is rows of RGB bytes. The tiles `in_play` settle close calls, and nothing else."""
        return self.name(picture, self.find(picture), in_play)

    def find(self, picture: Picture, tile_size: float | None = None) -> list[Find]:
        """The first half of `read`, which names nothing. It is quicker if the tiles' size is known."""
        return self._finder.find(picture, _KINDS, tile_size)

    def find_closely(self, picture: Picture, tile_size: float) -> list[Find]:
        """Slower than `find`, and likelier to come upon small, slanted, black and outlying tiles."""
        return self._close_finder.find_closely(picture, tile_size, _KINDS)

    def name(
        self,
        picture: Picture,
        finds: Sequence[Find],
        in_play: Collection[Tile] = (),
        *,
        twice: bool | None = None,
        admit: Callable[[Sequence[Find]], Sequence[Find]] = lambda finds: finds,
    ) -> Reading:
        """The second half. Only the finds that `admit` lets through are ever looked at.

        Unless told whether to run the finder `twice`, it does so where a find may be no tile.
        """
        look, finds = partial(self._look, picture), admit(finds)
        evidence = gather(finds, look, picture)
        reading = _decide(evidence, in_play)
        if twice is None:
            unsettled = _worth_another_look(finds, reading, evidence)
        else:
            unsettled = [finds] if twice else []
        parts = [part for group in unsettled if (part := Part.holding(group, picture))]
        for part in parts:
            again = admit(self._finder.find_again(picture, part, _KINDS))
            evidence = reconsider(evidence, again, part.inside(picture), look)
        reading = _decide(evidence, in_play) if parts else reading
        return with_tiles_beneath(reading, backs_among(reading, finds), picture, self._stacks)

    def _look(self, picture: Picture, finds: Sequence[Find]) -> list[Sighting]:
        sightings = look_at(picture, finds, self._glance, self._classifier, self._placer)
        close_calls.weigh_the_ink_of_fives(sightings)
        read_the_marks(picture, sightings, self._marks)
        if self._house:
            close_calls.favour_house_tiles(sightings, self._house)
        return sightings

    @property
    def learned(self) -> frozenset[Tile]:
        """The tiles that it has been taught."""
        return self._house.tiles if self._house else frozenset()

    def learn(self, picture: Picture, confirmed: Iterable[Detection]) -> None:
        """Learns the house's set from tiles that a person has corrected or confirmed."""
        if self._house is None:
            raise ValueError("This reader has no folder for house tiles.")
        self._house.learn((s.tile, straighten(picture, s.outline)) for s in confirmed if s.tile is not None)

    def forget(self) -> None:
        if self._house:
            self._house.forget()


def backs_among(reading: Reading, finds: Sequence[Find]) -> list[Detection]:
    """Every face-down tile, the walls included. A reading keeps only those that may belong to a hand."""
    backs = [find.outline for find in finds if find.kind is Kind.BACK and find.strength >= STRONG]
    is_known = (how_far_out((seen.outline for seen in reading.detections), backs) < 1).any(axis=0)
    return [
        *(seen for seen in reading.detections if seen.tile is None),
        *(Detection(backs[number], None) for number in np.flatnonzero(~is_known)),
    ]


def _decide(evidence: Evidence, in_play: Collection[Tile]) -> Reading:
    survey = weigh(evidence)
    if in_play:
        close_calls.favour_tiles_in_play(survey.tiles, in_play)
    close_calls.favour_lookalikes(survey.tiles)
    close_calls.disfavour_fifth_copies(survey.tiles)
    close_calls.disfavour_second_flowers(survey.tiles, in_play)
    return conclude(survey)


def _worth_another_look(finds: Sequence[Find], reading: Reading, evidence: Evidence) -> list[Sequence[Find]]:
    """In groups that lie together."""
    if len(reading.tiles) > _CROWDED:
        # Some far discard is always in doubt, so only the rows that are longer than a river's count.
        rows = [row for row in find_rows(reading.detections) if len(row.members) > _RIVER]
        return [_finds_in(row.outlines, finds) for row in rows if any(map(_may_be_no_tile, row.members))]
    in_doubt = Problem.MAYBE_MORE in reading.problems or any(map(_may_be_no_tile, reading.detections))
    return [finds] if in_doubt or not evidence.is_plain else []


def _may_be_no_tile(seen: Detection) -> bool:
    """The finder can settle that, and not which tile it is."""
    return seen.doubtful and seen.confidence + sum(seen.alternatives.values()) < _SURELY_A_TILE


def _finds_in(outlines: Sequence[Outline], finds: Sequence[Find]) -> list[Find]:
    is_there = (how_far_out(outlines, (find.outline for find in finds)) < 1).any(axis=0)
    return [finds[number] for number in np.flatnonzero(is_there).tolist()]
