"""What was seen in a picture: the record that passes from the reader to everything after it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from sparrowtable.scoring import Tile
from sparrowtable.vision.outline import Outline


class Problem(StrEnum):
    """Why a picture cannot be read for certain."""

    NO_TILES = "no-tiles"
    TOO_SMALL = "too-small"
    TOO_DARK = "too-dark"
    CUT_OFF = "cut-off"
    FIFTH_COPY = "fifth-copy"
    MAYBE_MORE = "maybe-more"


@dataclass(frozen=True, slots=True)
class Detection:
    outline: Outline
    tile: Tile | None
    """None for a face-down tile."""
    confidence: float = 1.0
    """0 for a tile that is only supposed to be there."""
    doubtful: bool = False
    alternatives: Mapping[Tile, float] = field(default_factory=dict, hash=False)
    """The next best readings and their chances, best first."""

    def read_as(self, alternative: Tile) -> "Detection":
        """As a question, with the first reading as the best of the others."""
        assert self.tile is not None
        others = {self.tile: self.confidence, **self.alternatives}
        return Detection(self.outline, alternative, others.pop(alternative), True, others)


@dataclass(frozen=True, slots=True)
class Reading:
    detections: tuple[Detection, ...]
    """Row by row, each from the left. The backs are those in line with a face, or four in a row."""
    problems: frozenset[Problem] = frozenset()
    possible: tuple[Detection, ...] = ()
    """What is more likely no tile. One of them may yet fill a hole in a hand."""
    cut_off: tuple[Outline, ...] = ()
    """The faces that the picture's edge cuts."""

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """Every face-up tile."""
        return tuple(seen.tile for seen in self.detections if seen.tile is not None)

    @property
    def sure(self) -> bool:
        return not self.problems and not any(seen.doubtful for seen in self.detections)
