"""The shipped network, on a row whose edges are known because it is drawn here."""

import numpy as np
import pytest
from PIL import Image

from sparrowtable.app.art.tiles import draw_tile
from sparrowtable.models import network_file
from sparrowtable.vision.classifier import shrunk
from sparrowtable.vision.inference import PictureNetwork
from sparrowtable.vision.outline import Outline, as_array, straighten
from sparrowtable.vision.placer import Placer

NAMES, WIDTH, HEIGHT, MARGIN = ("3m", "7p", "2s", "6z", "9m", "1p", "4z"), 54, 72, 60
NEAR_SIDE = 7
FACES = [
    Outline.of_box(MARGIN + n * WIDTH, MARGIN, MARGIN + (n + 1) * WIDTH, MARGIN + HEIGHT)
    for n in range(len(NAMES))
]


@pytest.fixture(params=["onnxruntime", "opencv"])
def place(request):
    row = Image.new("RGBA", (2 * MARGIN + len(NAMES) * WIDTH, 2 * MARGIN + HEIGHT), "#1c6048")
    for number, name in enumerate(NAMES):
        tile = draw_tile(name, 2 * WIDTH).resize((WIDTH, HEIGHT + NEAR_SIDE))
        row.alpha_composite(tile, (MARGIN + number * WIDTH, MARGIN))
    picture, backend = np.asarray(row.convert("RGB")), request.param
    placer = Placer(PictureNetwork(network_file("placer", quantised=backend == "onnxruntime"), backend))
    return lambda rough: placer.place(picture, rough, shrunk([straighten(picture, each) for each in rough]))


@pytest.mark.parametrize("slip", [(0.2, 0, 0, 0, 0, 0), (0, 0, 0.2, 0, 0, 0), (0, 0, 0, 0.15, -0.15, 0)])
def test_an_outline_that_is_shifted_widened_or_turned_goes_back_to_its_tile(place, slip):
    rough = [face.slipped(slip) for face in FACES]
    before, after = (np.abs(as_array(each) - as_array(FACES)).max(axis=1) for each in (rough, place(rough)))

    assert after.mean() < before.mean() / 2


def test_an_outline_that_leaves_the_picture_is_not_moved(place):
    cut_off = FACES[0].moved(1, -MARGIN - 10)

    assert place([cut_off]) == [cut_off]
