import numpy as np
import pytest

from sparrowtable.scoring import Tile
from sparrowtable.scoring.tiles import WHITE
from sparrowtable.vision import Outline
from sparrowtable.vision.appearance import Appearance
from sparrowtable.vision.blanks import join_up_blanks, take_for_blanks
from sparrowtable.vision.evidence import faces
from sparrowtable.vision.sightings import FACE_DOWN, NO_TILE, Sighting

BLACK, ORANGE = (25, 25, 30), (220, 130, 30)


def place(number):
    return Outline.of_box(30 * number, 0, 30 * number + 30, 42)


def blanks_in(row, *, backs=BLACK, walls=()):
    """Black tiles. The classifier took - and b for backs, o for an orange one, and ? for nothing."""
    seen = []
    for number, name in enumerate(row.split()):
        scores = np.full(NO_TILE + 1, -12.0)
        scores[{**dict.fromkeys("-bo", FACE_DOWN), "?": NO_TILE}.get(name) or Tile.parse(name)] = 0
        crop = np.full((64, 64, 3), {"-": backs, "o": ORANGE}.get(name, BLACK), np.uint8)
        seen.append(Sighting(place(number), 0.8, Appearance(crop), scores, None))
    take_for_blanks(faces(seen), [s for s in seen if s.best == FACE_DOWN], walls)
    join_up_blanks(faces(seen), [s for s in seen if s.best == NO_TILE])
    return [sighting.chances.max() for sighting in seen if sighting.best == WHITE]


def test_plain_black_tiles_among_black_faces_are_white_dragons_in_doubt():
    assert blanks_in("1m 2m 3m - - - 7z 7z") == pytest.approx([0.7] * 3, abs=0.01)


def test_backs_of_another_colour_stay_backs():
    assert not blanks_in("1m 2m 3m - - - 7z 7z", backs=ORANGE)


@pytest.mark.parametrize("row", ["1m 2m 3m - 7z 7z -", "1m 2m 3m 7z - - 7z", "1m 2m 3m - - - -"])
def test_the_backs_of_a_kong_stay_backs(row):
    assert not blanks_in(row)


def test_a_kong_of_blanks_shows_even_if_the_backs_are_only_a_shade_lighter():
    assert len(blanks_in("1m 2m 3m - b b -", backs=(40, 40, 45))) == 2


def test_once_the_backs_are_seen_to_be_orange_even_four_black_ones_are_blanks():
    assert len(blanks_in("o 2m 2m o 3m - - - -")) == 4


@pytest.mark.parametrize("row, count", [("1m - ? - 3m", 3), ("1m - - ?", 2), ("1m ? 3m 4m -", 1)])
def test_what_has_no_edge_is_a_blank_only_between_a_blank_and_another_tile(row, count):
    assert len(blanks_in(row)) == count


def test_a_lone_find_that_may_be_a_face_or_a_back_has_nothing_to_be_compared_with():
    scores = np.log(np.append(np.full(FACE_DOWN, 0.55 / FACE_DOWN), [0.4, 0.05]))
    lone = Sighting(place(0), 0.8, Appearance(np.full((64, 64, 3), BLACK, np.uint8)), scores, None)
    take_for_blanks([lone], [lone], [])
    assert lone.best == FACE_DOWN


def test_a_wall_beside_its_indicators_stays_a_wall():
    assert not blanks_in("- - - 1m 9p - -")
    assert not blanks_in("1m 9p -", walls=[place(3)])
