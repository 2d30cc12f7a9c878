import numpy as np

from sparrowtable.scoring.tiles import WHITE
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
