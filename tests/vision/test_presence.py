import numpy as np
import pytest

from sparrowtable.scoring.tiles import WHITE, Tile
from sparrowtable.vision import Outline
from sparrowtable.vision.appearance import Appearance
from sparrowtable.vision.evidence import Evidence
from sparrowtable.vision.presence import weigh
from sparrowtable.vision.sightings import FACE_DOWN, NO_TILE, Sighting

WHITE_GROUND = (240, 238, 230)


def test_a_back_with_glare_on_it_is_a_back_and_not_a_faint_blank_as_well():
    scores = np.full(NO_TILE + 1, -20.0)
    scores[[FACE_DOWN, WHITE]] = np.log([0.8, 0.2])
    back = Sighting(
        Outline.of_box(0, 0, 30, 42), 0.8, Appearance(np.zeros((64, 64, 3), np.uint8)), scores, None
    )
    survey = weigh(Evidence([back], [], [], [], (100, 100)))
    assert (survey.backs, survey.possible) == ([back.outline], [])


def test_half_of_a_tile_is_not_a_second_tile():
    def face(name, strength, *box):
        scores = np.full(NO_TILE + 1, -20.0)
        scores[Tile.parse(name)] = 0
        looks = Appearance(np.full((64, 64, 3), 240, np.uint8))
        return Sighting(Outline.of_box(*box), strength, looks, scores, None)

    whole, half = face("4p", 0.9, 0, 0, 30, 42), face("2p", 0.6, 0, 24, 30, 42)
    survey = weigh(Evidence([half, whole], [], [], [], (100, 100)))
    assert [tile.outline for tile in survey.tiles] == [whole.outline]


def tiles_among(*others):
    """How many are taken for tiles, beside four plain white ones. There is a gap for one in their row."""
    row = [face_at(place, 0.9, WHITE_GROUND) for place in (0, 1, 3, 4)]
    return len(weigh(Evidence([*row, *others], [], [], [], (400, 100))).tiles) - len(row)


def face_at(place, strength, ground, ink=(20, 20, 20), chance=0.99):
    scores = np.full(NO_TILE + 1, -20.0)
    scores[[Tile.parse("9p"), NO_TILE]] = np.log([chance, 1 - chance])
    crop = np.full((64, 64, 3), ground, np.uint8)
    crop[24:40, 16:48] = ink
    return Sighting(
        Outline.of_box(30 * place, 0, 30 * place + 30, 42),
        strength,
        Appearance(crop),
        scores,
        np.eye(50)[place],
    )


@pytest.mark.parametrize("ground, count", [(WHITE_GROUND, 1), ((225, 222, 212), 1), ((230, 220, 60), 0)])
def test_a_faint_find_is_a_tile_only_if_it_is_of_the_tiles_colour(ground, count):
    assert tiles_among(face_at(5, 0.45, ground, chance=0.8)) == count


def test_a_plain_tile_may_be_of_another_colour():
    assert tiles_among(face_at(5, 0.85, (230, 190, 60))) == 1


@pytest.mark.parametrize("place, count", [(2, 1), (7, 0)])
def test_a_dark_face_among_pale_ones_is_a_tile_only_within_their_row(place, count):
    assert tiles_among(face_at(place, 0.75, (30, 30, 30), ink=WHITE_GROUND)) == count


@pytest.mark.parametrize("copies, are_alike, count", [(30, True, 0), (4, True, 4), (30, False, 30)])
def test_a_nameless_motif_that_repeats_more_than_any_tile_does_is_the_cloth(copies, are_alike, count):
    motifs = [face_at(5 + number, 0.85, WHITE_GROUND) for number in range(copies)]
    for motif in motifs:
        motif.scores = np.log(np.full(NO_TILE + 1, 1 / (NO_TILE + 1)))
        motif.features = motifs[0].features if are_alike else motif.features
    assert tiles_among(*motifs) == count
