"""Samples for the layout network from what the reader itself reports, whose slips no simulation matches."""

import cmath
import math
from collections.abc import Iterator, Sequence

import numpy as np

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.games.pieces import Piece
from sparrowtable.models.training.games.view import View
from sparrowtable.models.training.layout_samples import (
    MOST_IN_A_SAMPLE,
    NO_PIECE,
    UNKNOWN,
    LayoutSample,
    Report,
    Sight,
    sample_of,
    shaken,
    shows_a_hand,
)
from sparrowtable.models.training.sources import Scene
from sparrowtable.vision.layout import Expected, certainties_in, description_of
from sparrowtable.vision.outline import Outline, as_array, how_far_out
from sparrowtable.vision.proposal import Role
from sparrowtable.vision.reading import Detection, Reading

_ON_A_PIECE, _FOR_A_HIDDEN_SIDE = 0.75, 0.2
"""In half tiles."""
_OUTLINE_ERROR = 0.012


class ReadGame:
    """A rendered game, as it was read. Each `sample` of it is from a slightly different angle."""

    def __init__(self, view: View, reading: Reading) -> None:
        seen = [*reading.detections, *reading.possible]
        self._region, self._hand_size = view.game.region, view.game.hand_size
        self.reports = list(
            map(
                Report,
                as_array(one.outline for one in seen),
                (one.tile for one in seen),
                certainties_in(reading),
                _pieces_under(seen, Sight(view), view.game.pieces),
            )
        )

    def sample(self, chance: Chance) -> LayoutSample | None:
        if not shows_a_hand(self.reports):
            return None
        outlines = np.array([report.outline for report in self.reports])
        outlines = shaken(outlines, np.full(len(outlines), _OUTLINE_ERROR), chance)
        south = complex(chance.gauss(0, 0.03), math.exp(chance.gauss(0, 0.05)))
        outlines = (outlines.real + south * outlines.imag) * cmath.rect(1, chance.gauss(0, 0.05))
        return sample_of(self.reports, outlines, self._region, self._hand_size)


def _pieces_under(seen: Sequence[Detection], sight: Sight, pieces: Sequence[Piece]) -> Iterator[Piece]:
    """The one that each was taken for, and none twice. Of backs, only those of a kong have a role."""
    outlines = [one.outline for one in seen]
    to_faces, to_backs = (
        how_far_out((Outline(*row) for row in sides.outlines.tolist()), outlines).T
        + _FOR_A_HIDDEN_SIDE * (sides.slants == 0)
        for sides in (sight.faces, sight.backs)
    )
    is_free = np.ones(len(pieces), bool)
    for one, to_face, to_back in zip(seen, to_faces, to_backs, strict=True):
        is_turned_so = sight.faces_the_camera != (one.tile is None)
        distances = np.where(is_free & is_turned_so, to_back if one.tile is None else to_face, np.inf)
        nearest = int(distances.argmin())
        has_a_role = one.tile is not None or pieces[nearest].role is Role.CONCEALED_KONG
        is_found = distances[nearest] < _ON_A_PIECE and has_a_role
        is_free[nearest] &= not is_found
        yield pieces[nearest] if is_found else NO_PIECE


def photographed(scene: Scene, reading: Reading) -> LayoutSample | None:
    """From a photo in which only the hand is boxed. That tells whose each tile is, and no more."""
    seen = [*reading.detections, *reading.possible][:MOST_IN_A_SAMPLE]
    in_hand = [any(label.outline.holds(one.outline.centre, 0.8) for label in scene.labels) for one in seen]
    size = sum(not label.name.endswith("f") for label in scene.labels)
    if not 13 <= size <= 18 or not len(scene.labels) - 1 <= sum(in_hand) <= len(scene.labels):
        return None
    description = description_of(reading, Expected(14 if size < 16 else 17))[:MOST_IN_A_SAMPLE]
    return LayoutSample(
        description, np.array([(UNKNOWN, 0 if mine else UNKNOWN, UNKNOWN) for mine in in_hand])
    )
