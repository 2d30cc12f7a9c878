import numpy as np

from sparrowtable.scoring.tiles import WHITE, Tile
from sparrowtable.vision import Outline
from sparrowtable.vision.appearance import Appearance
from sparrowtable.vision.evidence import Evidence
from sparrowtable.vision.presence import weigh
from sparrowtable.vision.sightings import FACE_DOWN, NO_TILE, Sighting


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
