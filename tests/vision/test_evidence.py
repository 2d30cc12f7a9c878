import numpy as np
import pytest

from sparrowtable.scoring import Tile
from sparrowtable.vision import Outline
from sparrowtable.vision.appearance import Appearance
from sparrowtable.vision.evidence import gather
from sparrowtable.vision.finder import Find
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.sightings import FACE_DOWN, NO_TILE, Sighting


def found(kind, places):
    return [Find(kind, Outline.of_box(30 * place, 10, 30 * place + 30, 52), 0.8) for place in places]


def look(finds):
    def seen(find):
        scores = np.full(NO_TILE + 1, -12.0)
        scores[FACE_DOWN if find.kind is Kind.BACK else Tile.parse("1m")] = 0
        looks = Appearance(np.full((64, 64, 3), 240, np.uint8))
        return Sighting(find.outline, find.strength, looks, scores, None)

    return list(map(seen, finds))


@pytest.mark.parametrize("places, looked_at", [([7], 1), ([7, 8, 9], 0), ([15], 0)])
def test_a_lone_back_near_the_hand_is_looked_at_in_case_it_is_a_blank(places, looked_at):
    finds = found(Kind.FACE, range(5)) + found(Kind.BACK, places)

    evidence = gather(finds, look, np.zeros((60, 600, 3), np.uint8))

    assert sum(sighting.best == FACE_DOWN for sighting in evidence.sightings) == looked_at
    assert len(evidence.far_backs) == len(places) - looked_at
