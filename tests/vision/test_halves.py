import numpy as np

from sparrowtable.scoring import Tile
from sparrowtable.vision import Outline
from sparrowtable.vision.halves import with_halves_joined
from sparrowtable.vision.sightings import NO_TILE, Sighting

TWO, FOUR = Tile.parse("2p"), Tile.parse("4p")


def seen(answer, outline, strength=0.8):
    scores = np.full(NO_TILE + 1, -12.0)
    scores[answer] = 0
    return Sighting(outline, strength, None, scores, None)


def seeing(answer):
    return lambda finds: [seen(answer, find.outline) for find in finds]


ROW = [seen(TWO, Outline.of_box(30 * place, 0, 30 * place + 30, 44)) for place in range(4)]
HALVES = [seen(TWO, Outline.of_box(150, 0, 180, 22)), seen(TWO, Outline.of_box(150, 22, 180, 44))]


def test_two_halves_become_the_face_that_they_make():
    *row, whole = with_halves_joined(ROW + HALVES, seeing(FOUR))

    assert row == ROW
    assert whole.best == FOUR
    assert np.allclose(whole.outline.box, (150, 0, 180, 44))


def test_they_stay_if_together_they_are_no_face():
    assert with_halves_joined(ROW + HALVES, seeing(NO_TILE)) == ROW + HALVES


def test_whole_tiles_are_never_joined():
    assert with_halves_joined(ROW, seeing(FOUR)) == ROW


def test_faint_scraps_near_by_do_not_make_the_whole_seem_too_large():
    scraps = [seen(TWO, Outline.of_box(190, top, 204, top + 14), strength=0.3) for top in (-10, 15, 40)]

    assert with_halves_joined(ROW + scraps + HALVES, seeing(FOUR))[-1].best == FOUR
