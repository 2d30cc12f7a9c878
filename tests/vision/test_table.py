"""A whole table in one picture."""

import json
import math

import cv2
import numpy as np
import pytest
from PIL import Image

from sparrowtable.scoring import Tile, format_hand, load_rules
from sparrowtable.vision import Detection, Outline, Reading, open_photo
from sparrowtable.vision.outline import as_array
from sparrowtable.vision.table.photo import read_table
from sparrowtable.vision.table.plane import Plane
from sparrowtable.vision.table.seating import seat_the_tiles
from tests.vision.laid_out import tidy
from tests.vision.overhead import FAR, LEFT, NEAR, READY, RIGHT, Overhead

RIVERS = ["1m 9p 2z 3s 4z 7p 1p 6m", "9s 3z 8m 2p 4s 1s 6z", "7m 1p 9m 4z 3p", "2s 9p 8p 5m 3z 1m 2m"]


@pytest.fixture(scope="module")
def picture():
    table = Overhead().throw(NEAR, RIVERS[NEAR]).throw(FAR, RIVERS[FAR]).throw(LEFT, RIVERS[LEFT])
    table.throw(RIGHT, "9s 3z 8m 2p 4s").throw(RIGHT, "1s", riichi=True).throw(RIGHT, "6z").put_a_stick(RIGHT)
    return table.claim(LEFT, "345p").claim(FAR).lay_down(FAR, win="8s").pictures[-1]


def seen_from(picture, turn, tilt):
    """By a camera that is two and a half half-tables away."""
    cos, sin, focus = math.cos(math.radians(tilt)), math.sin(math.radians(tilt)), 1500
    spin = np.vstack([cv2.getRotationMatrix2D((540, 540), turn, 1) - [(0, 0, 540)] * 2, (0, 0, 1)])
    lens = np.array([(1, 0, 800), (0, 1, 700), (0, 0, 1)]) @ [(1, 0, 0), (0, cos, 0), (0, -sin / focus, 1)]
    return cv2.warpPerspective(picture, lens @ spin, (1600, 1500))


def test_a_blank_indicator_is_told_from_the_wall_that_it_lies_on():
    wall = [Detection(Outline.of_box(30 * n, 400, 30 * n + 30, 440), None) for n in range(9)]
    river = [Detection(Outline.of_box(30 * n, 200, 30 * n + 30, 240), Tile.parse("1m")) for n in range(3)]
    plane = Plane.of(as_array(seen.outline for seen in wall + river))

    def indicators(*places):
        blanks = [Detection(wall[n].outline, Tile.parse("5z"), 0.6, True) for n in places]
        backs = [back for n, back in enumerate(wall) if n not in places]
        table = seat_the_tiles(Reading((*river, *blanks)), backs, plane, 400 + 500j)
        return [str(seen.tile) for seen in table.indicators]

    assert indicators(2) == ["5z"]
    assert indicators(2, 5, 7) == []  # Glare.


@pytest.mark.parametrize("side", [NEAR, RIGHT, FAR, LEFT])
def test_a_set_in_a_corner_is_the_seat_s_along_whose_edge_it_runs(side):
    """It lies nearer to the next seat's edge, and its claimed tile is upright to that seat."""
    places = [(15.3 + 13j, 0.68, 0.5j), (16.5 + 13j, 0.5, 0.68j), (17.5 + 13j, 0.5, 0.68j)]
    pung = [
        Detection(Outline(*place).moved(30 * (-1j) ** side, 600 + 600j), Tile.parse("7z")) for place in places
    ]
    plane = Plane.of(as_array(seen.outline for seen in pung))
    table = seat_the_tiles(Reading(tuple(pung)), [], plane, 1200 + 1200j)

    assert [len(seat.sets) for seat in table.seats] == [int(each == side) for each in range(4)]


def rivers_of(photo):
    return [" ".join(str(seen.tile) for seen in seat.river) for seat in photo.table.seats]


@pytest.mark.parametrize(("turn", "tilt", "quarters"), [(0, 0, 0), (-30, 25, 0), (110, 25, 1)])
def test_the_table_and_its_seats_are_found_with_the_camera_turned_or_tilted(
    reader, picture, turn, tilt, quarters
):
    photo = read_table(reader, seen_from(picture, turn, tilt), load_rules("riichi"))
    right, far, left = ((side + quarters) % 4 for side in (RIGHT, FAR, LEFT))

    assert rivers_of(photo) == [RIVERS[(side - quarters) % 4] for side in range(4)]
    assert (
        photo.riichi == [*photo.sticks] == [right] and str(photo.table.seats[right].riichi_tile.tile) == "1s"
    )
    assert [*map(str, photo.indicators)] == ["1z"] and format_hand(photo.shown_by(left)) == "[345p]"
    assert [*photo.open_hands] == [far] and tidy(photo.shown_by(far)) == tidy(f"[777z] {READY} +8s")
    assert math.degrees(photo.table.plane.tilt_at(800 + 700j)) == pytest.approx(tilt, abs=14)


def test_a_standing_face_is_told_from_a_lying_one_by_its_shape():
    lying = [(40 * n + 90j * (n % 3), *((15, 20j) if n % 2 else (20, 15j))) for n in range(12)]
    outlines = np.array([*lying, (100 + 300j, 15, 9j), (130 + 300j, 15, 9j)])
    assert Plane.of(outlines).lie_flat(outlines).tolist() == [True] * 12 + [False] * 2


@pytest.mark.parametrize(
    ("name", "side", "river", "riichi"),
    [
        ("wiki-01", NEAR, "9s 1z 2p 2z 2z 3m 7z", []),
        ("wiki-01", LEFT, "1s 9p 1m 8s 1z 4p 1s 3m 9p 8s 5m", []),
        ("wiki-06", FAR, "4z 7z 5z 7m 8s 1p", []),
        ("wiki-07", NEAR, "6s 5m 5p 4s 2z 8m 7m 4s 8m 7m 1z 2m 8s 6p 7m 2p", [RIGHT, FAR]),
    ],
)
def test_the_rivers_of_real_tables(reader, shared, name, side, river, riichi):
    """Model-labelled, with the reader's answer in view."""
    photo = read_table(reader, open_photo(shared / "hands/tables" / f"{name}.jpg").picture)
    assert (rivers_of(photo)[side], photo.riichi) == (river, riichi)


def test_the_command_gives_the_rivers_by_side_and_goes_on_after_a_bare_table(sparrowtable, picture, tmp_path):
    Image.fromarray(picture).save(tmp_path / "table.png")
    Image.new("RGB", (640, 480), "green").save(tmp_path / "bare.png")
    result = sparrowtable("read", tmp_path / "bare.png", tmp_path / "table.png", "--table", "--json")
    bare, table = map(json.loads, result.stdout.splitlines())

    assert result.returncode == 2 and "bare.png" in result.stderr
    assert (bare["rivers"], bare["riichi"]) == ({"near": [], "right": [], "far": [], "left": []}, [])
    assert table["rivers"] == dict(zip(("near", "right", "far", "left"), map(str.split, RIVERS), strict=True))
    assert (table["riichi"], table["riichi_tiles"], table["sets"]) == (
        ["right"],
        {"right": 5},
        {"left": "[345p]"},
    )
