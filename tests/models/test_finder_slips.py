"""The places that the finder is drilled on."""

import numpy as np
import pytest

from sparrowtable.models.training.finder_slips import slipped_on
from sparrowtable.models.training.sources import Label
from sparrowtable.vision import Outline
from sparrowtable.vision.finder import Find
from sparrowtable.vision.finder_maps import Kind

TILE, DISCARD = Outline(100 + 100j, 15, 20j), Outline(100 + 400j, 15, 20j)
LABELS, HAND = [Label("4p", TILE), Label("1z", DISCARD)], np.array([TILE.centre])
FOUND = Find(Kind.FACE, TILE, 0.8)


@pytest.mark.parametrize(
    "finds",
    [
        [],
        [Find(Kind.FACE, TILE, 0.3)],
        [Find(Kind.BACK, TILE, 0.8)],
        [Find(Kind.FACE, Outline(TILE.centre, 15, 10j), 0.8)],
        [Find(Kind.FACE, TILE.moved(1, 6), 0.8)],
    ],
)
def test_a_tile_of_the_hand_that_is_missed_or_misplaced_is_a_slip(finds):
    assert list(slipped_on(HAND, LABELS, finds)) == [TILE]


def test_a_false_face_is_a_slip_beside_the_hand_and_nothing_is_one_far_from_it():
    beside, far = (Find(Kind.FACE, TILE.moved(1, step), 0.8) for step in (30, 300))

    assert list(slipped_on(HAND, LABELS, [FOUND, beside, far])) == [beside.outline]
