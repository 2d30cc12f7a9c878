"""The shipped network, on flowers that differ in nothing but a numeral."""

import cv2
import numpy as np
import pytest

from sparrowtable.app.art.sample_photo import draw_photo
from sparrowtable.models import network_file
from sparrowtable.scoring import Hand, Tile, parse_tiles
from sparrowtable.vision.appearance import Appearance
from sparrowtable.vision.flowers import read_the_marks
from sparrowtable.vision.inference import PictureNetwork
from sparrowtable.vision.outline import straighten
from sparrowtable.vision.sightings import NO_TILE, Sighting

ROW = Hand(parse_tiles("123p4f789s"))


def numbered(reader, strokes, height):
    """Its marks are painted out, and a red Chinese numeral of this height painted in."""
    picture = draw_photo(ROW).copy()
    (face,) = (seen.outline for seen in reader.read(picture).detections if seen.tile.is_bonus)

    def pixel(place):
        return round(face.point(place).real), round(face.point(place).imag)

    head = np.array([pixel(place) for place in (-0.88 - 0.9j, 0.88 - 0.9j, 0.88 - 0.1j, -0.88 - 0.1j)])
    paper = np.percentile(picture[head[0, 1] : head[2, 1], head[0, 0] : head[2, 0]], 80, axis=(0, 1))
    cv2.fillConvexPoly(picture, head, paper.tolist())
    for number, level in enumerate(np.linspace(height / 2, -height / 2, strokes) - 0.55):
        ends = (pixel(complex(0.42 + side * (0.2 if number else 0.33), level)) for side in (-1, 1))
        cv2.line(picture, *ends, (190, 35, 45), 2, cv2.LINE_AA)
    return picture, face


@pytest.mark.parametrize(("backend", "quarters"), [("onnxruntime", 0), ("onnxruntime", 1), ("opencv", 2)])
@pytest.mark.parametrize(("strokes", "height"), [(1, 0), (2, 0.2), (2, 0.35), (3, 0.3), (3, 0.4)])
def test_the_numeral_outweighs_a_wrong_guess_but_makes_it_no_likelier_a_tile(
    reader, backend, quarters, strokes, height
):
    picture, face = numbered(reader, strokes, height)
    chances = np.full(NO_TILE + 1, 1e-6)
    chances[[*parse_tiles("1234f"), NO_TILE]] = 0.15, 0.15, 0.15, 0.35, 0.2
    looks = Appearance(straighten(picture, face))
    flower = Sighting(face.turned(quarters), 0.8, looks, np.log(chances), np.zeros(1))

    read_the_marks(picture, [flower], PictureNetwork(network_file("marks"), backend))

    assert flower.best == Tile.parse(f"{strokes}f")
    assert flower.face_chance == pytest.approx(0.8, abs=0.001)
