import numpy as np
import pytest

from sparrowtable.vision import Outline
from sparrowtable.vision.finder_maps import STRIDE, decode, encode
from sparrowtable.vision.outline import straighten

SLANTED = Outline((3.5 + 2.5j) * STRIDE, 14 + 5j, -9 + 17j)


@pytest.mark.parametrize("quarters", range(4))
def test_an_outline_has_one_code_from_whichever_edge_it_starts(quarters):
    assert encode(SLANTED.turned(quarters)) == pytest.approx(encode(SLANTED))


def test_a_code_gives_back_the_same_corners():
    corners = decode(encode(SLANTED), row=2, column=3).corners

    assert sorted(corners, key=abs) == pytest.approx(sorted(SLANTED.corners, key=abs))


def test_a_slip_is_measured_in_the_outline_s_own_steps():
    wider_and_lower = Outline(SLANTED.point(0.2j), SLANTED.across * 1.3, SLANTED.down)
    slip = SLANTED.slip_to(wider_and_lower)

    assert slip == pytest.approx([0, 0.2, 0.3, 0, 0, 0])
    assert SLANTED.slipped(slip).corners == pytest.approx(wider_and_lower.corners)


@pytest.mark.parametrize("side", [40, 400])
def test_a_straightened_face_is_centred_and_not_mirrored(side):
    picture = np.zeros((3 * side, 3 * side, 3), np.uint8)
    picture[side : side * 3 // 2, side * 3 // 2 : 2 * side] = 255
    face = Outline.of_box(side, side, 2 * side, 2 * side)

    rows, columns = np.nonzero(straighten(picture, face)[..., 0] > 127)

    # The face fills the middle 64 / 1.25 pixels, from 6.4 to 57.6.
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (6, 31, 32, 57)


def test_the_share_of_a_face_inside_the_picture():
    assert Outline.of_box(-10, 0, 30, 40).share_inside(100, 100) == pytest.approx(0.75)
