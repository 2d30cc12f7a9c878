import json

import pytest
from PIL import Image

from sparrowtable.app.art.sample_photo import draw_photo
from sparrowtable.scoring import Hand, parse_hand, parse_tiles
from tests.vision.laid_out import GAME_IN_PLAY, ITS_HAND, tidy

HAND = "[123m] [999p] 456678s34p33z +5p"


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    path = tmp_path_factory.mktemp("相 片") / "hand.jpg"
    Image.fromarray(draw_photo(parse_hand(HAND))).save(path, quality=92)
    return path


def test_read_gives_a_line_a_photo_and_goes_on_after_a_bad_one(sparrowtable, photo, tmp_path):
    result = sparrowtable("read", tmp_path / "gone.jpg", photo, "--json", "--draw", tmp_path / "seen")
    missing, line = map(json.loads, result.stdout.splitlines())

    assert result.returncode == 2
    assert "does not exist" in missing["error"]
    assert (line["image"], line["tiles"], line["backs"], line["sure"]) == (
        str(photo),
        "123m999p456678s34p33z5p",
        0,
        True,
    )
    assert len(line["detections"]) == 17
    assert Image.open(tmp_path / "seen" / "hand.read.jpg").size == Image.open(photo).size


def test_with_rules_it_picks_the_hand_out_of_a_game_in_play(sparrowtable):
    result = json.loads(sparrowtable("read", GAME_IN_PLAY, "--rules", "riichi", "--json").stdout)

    assert tidy(result["hand"]) == tidy(ITS_HAND)
    assert (result["hand_sure"], result["backs"]) == (True, 2)
    assert len(parse_tiles(result["tiles"])) > 40


def test_tiles_that_the_game_lacks_are_named(sparrowtable, tmp_path):
    Image.fromarray(draw_photo(Hand(parse_tiles("123456789p234s11z")))).save(tmp_path / "row.png")

    printed = sparrowtable("read", tmp_path / "row.png", "--rules", "sichuan").stdout

    assert "(check it)" in printed and "This game is played without 11z." in printed


def test_a_winning_tile_that_the_picture_does_not_show_has_no_plus(sparrowtable, tmp_path):
    Image.fromarray(draw_photo(Hand(parse_tiles("123456789p23444s")))).save(tmp_path / "row.png")

    result = sparrowtable("read", tmp_path / "row.png", "--rules", "riichi", "--json")

    assert json.loads(result.stdout)["hand"] == "123456789p23444s"


def test_a_photo_scores_as_its_typed_hand_does(sparrowtable, photo):
    options = ("--rules", "taiwan", "--self-draw", "--seat", "S", "--json")
    typed, read = sparrowtable("score", HAND, *options), sparrowtable("score", photo, *options)

    assert read.returncode == 0
    assert json.loads(read.stdout)["payments"] == json.loads(typed.stdout)["payments"]
    assert "5p, which lies apart" in read.stderr + read.stdout


def test_a_winning_tile_that_is_not_in_the_photo_is_refused(sparrowtable, photo):
    result = sparrowtable("score", photo, "--rules", "taiwan", "--win", "7z")

    assert result.returncode == 2
    assert "7z is not in the hand" in result.stderr


@pytest.mark.parametrize("command", [("read",), ("score", "--rules", "taiwan")])
def test_a_photo_with_no_tiles_is_refused_in_one_line(sparrowtable, tmp_path, command):
    Image.new("RGB", (640, 480), "darkgreen").save(tmp_path / "felt.png")

    result = sparrowtable(*command, tmp_path / "felt.png")

    assert result.returncode == 2
    assert result.stderr == "sparrowtable: No tiles were found in 'felt.png'.\n"


def test_taught_tiles_are_read(sparrowtable, tmp_path):
    Image.fromarray(draw_photo(Hand(parse_tiles("12m12a")))).save(tmp_path / "set.png")

    too_few = sparrowtable("teach", tmp_path / "set.png", "12m")
    sparrowtable("teach", tmp_path / "set.png", "12m 12a", check=True)
    result = sparrowtable("read", tmp_path / "set.png", "--json")
    scored = sparrowtable("score", tmp_path / "set.png", "--rules", "singapore")

    assert "2 tiles were named, but 4 were found" in too_few.stderr
    assert json.loads(result.stdout)["tiles"] == "12m12a"
    assert "12a" in scored.stderr


def test_a_photo_that_cannot_be_scored_is_refused_in_one_line_with_what_was_read(sparrowtable, tmp_path):
    damaged_exif = b"Exif\0\0II*\0\xff\xff\xff\x7f"
    Image.fromarray(draw_photo(Hand(parse_tiles("2345p")))).save(tmp_path / "few.jpg", exif=damaged_exif)

    result = sparrowtable("score", tmp_path / "few.jpg", "--rules", "hk")

    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "The photo was read as '234p +5p'." in result.stderr
