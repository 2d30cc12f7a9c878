"""The shipped networks, on tiles of our own drawing."""

import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from sparrowtable.app.art.sample_photo import draw_photo
from sparrowtable.scoring import Hand, Situation, Tile, load_rules, parse_hand, parse_tiles, score
from sparrowtable.vision import Problem, TileReader, doubt, propose_hand
from sparrowtable.vision.finder import Finder
from tests.vision.overhead import FAR, LEFT, NEAR, played_to_the_end

HAND = parse_hand("[123m] [999p] 456678s34p33z +5p")


@pytest.fixture(scope="module")
def photo():
    return draw_photo(HAND)


def turned(picture, degrees):
    height, width = picture.shape[:2]
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    warp[1, 2] += (width - height) / 2
    return cv2.warpAffine(picture, warp, (width, width), borderValue=(20, 70, 55))


def test_a_photo_gives_its_hand(reader, photo):
    reading = reader.read(photo)

    assert propose_hand(reading, 17).hand == HAND
    assert reading.sure
    assert propose_hand(reading, 14).backs == 0  # The table in a gap is no face-down tile.


@pytest.mark.parametrize("degrees", [20, 45, 90, 180, 250])
def test_any_rotation_gives_the_same_tiles(reader, photo, degrees):
    assert sorted(reader.read(turned(photo, degrees)).tiles) == sorted(HAND.tiles)


@pytest.mark.parametrize("zoom", [0.55, 2.5])
def test_any_size_gives_the_same_tiles(reader, photo, zoom):
    picture = cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)

    assert sorted(reader.read(picture).tiles) == sorted(HAND.tiles)


def test_a_close_up_of_three_tiles(reader):
    picture = cv2.resize(draw_photo(Hand(parse_tiles("7m2p6z")))[280:420, 530:750], None, fx=6, fy=6)

    assert reader.read(picture).tiles == parse_tiles("7m2p6z")


def test_red_fives_and_a_concealed_kong(reader):
    hand = parse_hand("(9999s) 406m405p406s7z +7z")
    reading = reader.read(draw_photo(hand))

    assert propose_hand(reading, 14).hand == hand
    assert propose_hand(reading, 14).backs == 2


def test_black_tiles(reader, photo):
    darkest, lightest = photo.min(axis=2, keepdims=True), photo.max(axis=2, keepdims=True)
    same_hues_on_black = (photo.astype(int) + 255 - darkest - lightest).astype(np.uint8)

    assert propose_hand(reader.read(same_hues_on_black), 17).hand == HAND


def test_an_onnxruntime_that_cannot_load_is_done_without(reader, photo, monkeypatch, tmp_path):
    expected = reader.read(photo).tiles
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.delitem(sys.modules, "onnxruntime")
    monkeypatch.syspath_prepend(tmp_path)

    assert TileReader().read(photo).tiles == expected


def test_opencv_reads_the_same_tiles(reader, photo):
    assert TileReader(backend="opencv").read(photo).tiles == reader.read(photo).tiles


def test_a_clear_photo_of_a_false_win_stays_a_false_win(reader):
    rules, false_win = load_rules("hk13"), parse_hand("124m456p789s1112z +2z")

    hand = propose_hand(reader.read(draw_photo(false_win), rules.tiles.copies), 14).hand

    assert hand == false_win
    assert not score(hand, rules, Situation()).valid


def test_a_clear_tile_that_the_game_lacks_is_still_reported(reader):
    hand = parse_hand("123m456p789s1112z +2z")

    assert reader.read(draw_photo(hand), load_rules("sichuan").tiles.copies).tiles == hand.held


def test_a_clear_fifth_copy_is_reported_and_not_sure(reader):
    reading = reader.read(draw_photo(Hand(parse_tiles("88888m123p"))))

    assert reading.tiles == parse_tiles("88888m123p")
    assert Problem.FIFTH_COPY in reading.problems
    assert not reading.sure


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda picture: picture[:, 392:], Problem.CUT_OFF),
        (lambda picture: picture // 7, Problem.TOO_DARK),
        (
            lambda picture: cv2.resize(picture, None, fx=0.27, fy=0.27, interpolation=cv2.INTER_AREA),
            Problem.TOO_SMALL,
        ),
        (lambda picture: picture[:120], Problem.NO_TILES),
        (lambda picture: picture[:1, :1], Problem.NO_TILES),
        (lambda picture: np.full((3, 9000, 3), 255, np.uint8), Problem.NO_TILES),
        (lambda picture: np.full_like(picture, 255), Problem.NO_TILES),
    ],
)
def test_a_poor_picture_says_why(reader, photo, spoil, problem):
    reading = reader.read(spoil(photo))

    assert problem in reading.problems
    assert not reading.sure


def test_it_learns_faces_that_it_was_never_trained_on_and_can_forget_them(tmp_path):
    taught = parse_tiles("1234a1j")
    picture, reader = draw_photo(Hand(taught)), TileReader(tmp_path)
    found = reader.read(picture).detections
    reader.learn(picture, [replace(seen, tile=tile) for seen, tile in zip(found, taught, strict=True)])
    later = parse_tiles("19m3a1s1j7z1a")
    later_picture = turned(draw_photo(Hand(later), seed=1), 10)

    assert TileReader(tmp_path).read(later_picture).tiles == later

    reader.forget()

    assert not TileReader(tmp_path).learned
    assert Tile.parse("3a") not in reader.read(later_picture).tiles


def test_an_example_taught_again_under_another_name_is_moved(tmp_path, photo):
    reader = TileReader(tmp_path)
    seen = reader.read(photo).detections[0]
    reader.learn(photo, [replace(seen, tile=Tile.parse("2m"))])
    reader.learn(photo, [replace(seen, tile=Tile.parse("1m"))])

    assert reader.learned == {Tile.parse("1m")}


def test_a_half_written_example_is_passed_over(tmp_path):
    (tmp_path / "1m").mkdir()
    (tmp_path / "1m" / "empty.png").touch()
    (tmp_path / "1m" / "short.png").write_bytes(b"\x89PNG")

    assert not TileReader(tmp_path).learned


def test_on_a_crowded_table_only_the_long_rows_in_doubt_are_looked_at_again(reader, monkeypatch):
    table = played_to_the_end().lay_down(NEAR, "123p234m678p55s67s").lay_down(FAR, "456m456p345s77s77z")
    picture = table.lay_down(LEFT, "123m789s444z666z7p").pictures[-1]
    parts, find_again = [], Finder.find_again
    monkeypatch.setattr(
        Finder, "find_again", lambda *given: parts.append(given[2].cut_from(picture)) or find_again(*given)
    )
    # Every tile is then in doubt, and may be none.
    monkeypatch.setattr(doubt, "_SURE", 1)
    monkeypatch.setattr("sparrowtable.vision.reader._SURELY_A_TILE", 1)

    assert len(reader.read(picture).tiles) > 70
    assert len(parts) == 3 and all(part.size < picture.size / 5 for part in parts)
