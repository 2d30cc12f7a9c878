from functools import partial

import numpy as np
import pytest

from sparrowtable.scoring import Tile
from sparrowtable.vision import Outline
from sparrowtable.vision.appearance import Appearance
from sparrowtable.vision.evidence import gather
from sparrowtable.vision.finder import Find
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.sightings import FACE_DOWN, NO_TILE, Sighting

CREAM, GREEN = (240, 230, 170), (20, 140, 70)


def found(kind, places):
    return [Find(kind, Outline.of_box(30 * place, 10, 30 * place + 30, 52), 0.8) for place in places]


def look(finds, backs=CREAM):
    def seen(find):
        is_a_back = find.kind is Kind.BACK
        scores = np.full(NO_TILE + 1, -12.0)
        scores[FACE_DOWN if is_a_back else Tile.parse("1m")] = 0
        looks = Appearance(np.full((64, 64, 3), backs if is_a_back else CREAM, np.uint8))
        return Sighting(find.outline, find.strength, looks, scores, None)

    return list(map(seen, finds))


@pytest.mark.parametrize("places, looked_at", [([7], 1), ([7, 8, 9], 0), ([15], 0)])
def test_a_lone_back_near_the_hand_is_looked_at_in_case_it_is_a_blank(places, looked_at):
    finds = found(Kind.FACE, range(5)) + found(Kind.BACK, places)

    evidence = gather(finds, look, np.zeros((60, 600, 3), np.uint8))

    assert sum(sighting.best == FACE_DOWN for sighting in evidence.sightings) == looked_at
    assert len(evidence.far_backs) == len(places) - looked_at


@pytest.mark.parametrize("backs, looked_at", [(CREAM, 4), (GREEN, 1)])
def test_a_run_of_backs_is_followed_only_if_they_are_of_the_faces_colour(backs, looked_at):
    finds = found(Kind.FACE, range(5)) + found(Kind.BACK, range(5, 14))

    evidence = gather(finds, partial(look, backs=backs), np.zeros((60, 600, 3), np.uint8))

    assert sum(sighting.best == FACE_DOWN for sighting in evidence.sightings) == looked_at
