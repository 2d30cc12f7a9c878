import numpy as np
import pytest

from sparrowtable.scoring import Tile, load_rules
from sparrowtable.vision.close_calls import disfavour_second_flowers, favour_lookalikes
from sparrowtable.vision.sightings import NO_TILE, Sighting

PLUM, SUMMER = Tile.parse("5f"), Tile.parse("2f")


def plum_or_summer(chance, looks=(1, 0)):
    scores = np.full(NO_TILE + 1, -20.0)
    scores[[PLUM, SUMMER]] = np.log([chance, 1 - chance])
    return Sighting(None, 0.8, None, scores, np.array(looks))


@pytest.mark.parametrize(
    "box, chance, second",
    [
        (load_rules("taiwan").tiles.copies, 0.7, SUMMER),
        (load_rules("taiwan").tiles.copies, 0.98, PLUM),
        ({PLUM: 2, SUMMER: 2}, 0.7, PLUM),
        ((), 0.7, PLUM),
    ],
)
def test_of_two_flowers_alike_the_less_plain_gives_way_if_the_box_has_one(box, chance, second):
    flowers = [plum_or_summer(chance), plum_or_summer(0.99)]
    disfavour_second_flowers(flowers, box)
    assert [flower.best for flower in flowers] == [second, PLUM]


@pytest.mark.parametrize(
    "chance, others, looks, name",
    [
        (0.4, [0.99], (1, 0), PLUM),
        (0.4, [0.75, 0.75], (1, 0), PLUM),
        (0.4, [0.99], (0, 1), SUMMER),
        (0.4, [], (1, 0), SUMMER),
        (0.05, [0.99, 0.99, 0.99], (1, 0), SUMMER),
    ],
)
def test_only_an_unclear_tile_is_taken_for_what_its_twins_seem_to_be(chance, others, looks, name):
    tile = plum_or_summer(chance)
    favour_lookalikes([tile, *(plum_or_summer(other, looks) for other in others)])
    assert tile.best == name
