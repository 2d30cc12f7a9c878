"""From a video or a photo to the books, through the real models."""

import io
import shutil
import threading

import numpy as np
import pytest
from PIL import Image

from sparrowtable.app.art.darkroom import image_of
from sparrowtable.app.art.sample_photo import draw_photo
from sparrowtable.app.screens.camera import viewfinder
from sparrowtable.app.screens.parts import Photo, Scene
from sparrowtable.app.sensing.terms import Place
from sparrowtable.scoring import Hand, Tile, parse_hand, parse_tiles
from sparrowtable.vision import TileReader, open_photo
from sparrowtable.vision.region import Region
from tests.app.screens.camera.table import photo_of, tidy
from tests.app.screens.moves import balances
from tests.vision.laid_out import GAME_IN_PLAY, ITS_HAND, missing_the_left_end

# Under Taiwanese rules, one tai for the dragon pung: with three ways to win, the wait counts for nothing.
ONE_TAI = "[777z] 23456p234678s99s +1p"
STAKES = {"payment.base": 100, "payment.unit": 20}
PRIVATE = (255, 0, 255)


def camera_is_on():
    return any(thread.name.startswith("camera") for thread in threading.enumerate())


def kept_photo(table):
    (image,) = table.robot.store.database.query("SELECT image FROM photos")[0]
    return Image.open(io.BytesIO(image))


def test_from_a_video_to_a_saved_payment_in_three_taps(at_table):
    table = at_table("taiwan", STAKES)
    robot = table.robot
    robot.wait(lambda: not camera_is_on())
    table.lay_down("Bo", ONE_TAI)
    robot.tap("Cy", "Confirm")
    assert robot.taps == 3
    assert kept_photo(table).format == "JPEG"
    robot.wait(lambda: not camera_is_on())
    robot.restart()
    assert balances(robot) == {"Ann": 0, "Bo": 120, "Cy": -120, "Di": 0}


@pytest.mark.window
def test_seventeen_tiles_with_kongs_and_flowers(at_table):
    table = at_table()
    table.mount(always_check=True)
    hand = "[1111p] (9999s) [666z] 234p56s22z 126f +7s"
    table.lay_down("Di", hand)
    assert table.reviewed == tidy(hand)
    assert table.robot.flaws() == []
    table.robot.tap("These are right", "Cy", "Confirm")
    assert balances(table.robot)["Di"] == -balances(table.robot)["Cy"] > 0


@pytest.mark.window
def test_from_a_cluttered_table_to_a_saved_payment(at_table):
    """One han for the dragons. 20 fu, 4 for their pung and 32 for the kong make 60: 2,000 points."""
    table = at_table("riichi", taught=False)
    robot = table.robot
    table.mount(always_check=True)
    table.lay_down("Bo", open_photo(GAME_IN_PLAY).picture)
    assert table.reviewed == tidy(ITS_HAND) and robot.flaws() == []
    robot.tap("These are right", "Cy", "Confirm")
    robot.restart()
    assert balances(robot) == {"Ann": 25000, "Bo": 27000, "Cy": 23000, "Di": 25000}


def test_a_hand_that_stays_short_is_searched_again_and_shown_for_a_check(at_table, monkeypatch):
    table = at_table("taiwan", STAKES)
    monkeypatch.setattr(TileReader, "find", missing_the_left_end(TileReader.find))
    table.lay_down("Bo", ONE_TAI)
    assert table.reviewed == tidy(ONE_TAI)


def test_a_clear_picture_of_a_false_win_stays_a_false_win(at_table):
    table = at_table()
    false_win = ONE_TAI.replace("+1p", "+8p")  # A 7p would win, and looks much the same.
    table.lay_down("Bo", false_win)
    robot = table.robot
    assert table.reviewed == tidy(false_win)
    assert robot.sees("These tiles do not make a winning hand.")
    robot.tap("These are right", "Cy")
    assert robot.sees("Not a win") and not robot.can_tap("Confirm")
    assert set(balances(robot).values()) == {0}


def test_a_tile_is_corrected_in_two_taps_and_read_rightly_from_then_on(at_table):
    """This house's 1p happens to look like other people's 8p."""
    table = at_table("taiwan", STAKES)
    picture, robot = photo_of(ONE_TAI.replace("+1p", "+8p")), table.robot
    table.lay_down("Bo", picture)
    table.reader.forget()
    robot.tap("8p", "1p")
    assert table.reviewed == tidy(ONE_TAI) and robot.taps == 1 + 2
    robot.tap("These are right", "Cy", "Confirm")
    robot.wait()
    assert balances(robot)["Bo"] == 120
    assert table.reader.learned() == set(parse_hand(ONE_TAI).tiles)
    assert table.reader.read_tiles(picture).tiles[-1] == Tile.parse("1p")


def test_only_the_winners_place_is_shown_and_kept(at_table):
    table = at_table("taiwan", STAKES)
    hand = photo_of(ONE_TAI)[110:440]
    private = np.full_like(hand, PRIVATE)
    # From above: Cy sits at the far edge, so her hand is upside down and in the upper half.
    table.show(np.vstack([np.rot90(hand, 2), private]))
    table.mount(regions={Place.TOP: Region(0, 0.52, 1, 1, turns=2), Place.BOTTOM: Region(0, 0.5, 1, 1)})
    robot = table.robot
    robot.tap("Camera", within="Cy")
    robot.wait(lambda: robot.parts(Scene))
    shown = np.asarray(image_of(robot.parts(Scene)[0].pixels))
    table.wait_for_the_camera()
    robot.tap("Bo", "Confirm")
    assert balances(robot)["Cy"] == 120
    for picture in (shown, np.asarray(kept_photo(table))):
        assert np.abs(picture.astype(int) - PRIVATE).max(axis=2).min() > 60


def test_a_seat_with_no_place_of_its_own_is_asked_before_anything_is_shown(at_table):
    table = at_table()
    table.show(ONE_TAI)
    table.mount(regions={Place.TOP: Region(0, 0.1, 1, 0.9)})
    robot = table.robot
    robot.wait(lambda: not camera_is_on())
    robot.tap("Camera", within="Bo")
    robot.settle()
    assert robot.sees("Where does the hand lie?") and not camera_is_on()
    robot.tap("Far seat")
    robot.wait(lambda: robot.parts(Scene))


@pytest.mark.window
def test_with_no_camera_it_offers_other_ways_and_goes_on_when_one_is_plugged_in(at_table):
    table = at_table()
    robot = table.robot
    robot.tap("Camera", within="Bo")
    robot.wait(lambda: robot.sees("No camera"))
    assert robot.can_tap("Choose a photo") and robot.can_tap("Tiles") and robot.flaws() == []
    table.show(ONE_TAI)
    table.wait_for_the_camera()
    assert robot.sees("Bo wins")


def test_the_camera_is_off_under_another_screen_and_when_left_alone(at_table, monkeypatch):
    table = at_table(taught=False)
    table.show(photo_of("1z")[:100])
    robot = table.robot
    robot.tap("Camera", within="Bo")
    robot.wait(lambda: robot.can_tap("Take it now"))
    robot.tap("Take it now")
    assert robot.sees("No tiles were found.")
    robot.wait(lambda: not camera_is_on())
    monkeypatch.setattr(viewfinder, "RESTS_AFTER_SECONDS", 0)
    robot.tap("OK")
    robot.wait(lambda: robot.sees("The camera is off") and not camera_is_on())
    monkeypatch.undo()
    robot.tap("Turn it on")
    robot.wait(lambda: robot.parts(Scene))


def test_a_ready_hand_at_a_draw_shows_its_waits_and_is_valued(at_table):
    """111 34567 789 99: a full flush is two fan, and no tile that completes it makes a root."""
    table = at_table("chengdu")
    robot = table.robot
    table.show(draw_photo(Hand(parse_tiles("1113456778999p"))))
    robot.tap("Draw")
    robot.tap("Ready", within="Bo")
    robot.tap("Camera", within="Bo")
    table.wait_for_the_camera()
    assert {"2p", "5p", "8p"} <= {
        part.tile for part in robot.parts(within="Waiting for") if hasattr(part, "tile")
    }
    robot.tap("These are right")
    assert robot.sees("Best value · 2 fan", within="Bo")


def test_a_photo_is_scored_from_the_start_screen_and_a_bad_file_is_named(at_table):
    table = at_table("taiwan", STAKES)
    robot, exchange = table.robot, table.robot.equipment.exchange_folder
    Image.fromarray(photo_of(ONE_TAI)).save(exchange / "胡牌 1.JPG")
    (exchange / "notes.png").write_text("no picture")
    robot.stage.leave_table()
    robot.settle()
    robot.tap("Score a photo", "Choose a photo", "notes.png")
    robot.wait()
    assert robot.sees("notes.png' is not a JPEG")
    robot.tap("OK", "Choose a photo", "胡牌 1.JPG")
    robot.wait()
    assert robot.sees("1 tai") and robot.sees("+120")


@pytest.mark.window
def test_the_photos_on_offer_have_thumbnails(at_table):
    robot = at_table(taught=False).robot
    Image.new("RGB", (1200, 2400), PRIVATE).save(robot.equipment.exchange_folder / "upright.png")
    (robot.equipment.exchange_folder / "notes.png").write_text("no picture")
    robot.stage.leave_table()
    robot.settle()
    robot.tap("Score a photo", "Choose a photo")
    robot.wait(lambda: robot.parts(Photo, "upright.png"))
    (thumbnail,) = robot.parts(Photo, "upright.png")
    assert thumbnail.pixels.size == (120, 240) and image_of(thumbnail.pixels).getpixel((9, 9)) == PRIVATE
    assert not robot.parts(Photo, "notes.png") and robot.flaws() == []


@pytest.mark.parametrize(
    ("name", "hand"),
    [("lietxia-01.jpg", "[9999m] 456s55p44555z +5p"), ("xingfanxia-01.jpg", "234m112233p5p123s +5p")],
    ids=["a kong with a sideways tile", "a win that hangs on having no flowers"],
)
def test_a_real_photo_is_read_as_a_whole_hand_and_its_flowers_are_asked_about(at_table, shared, name, hand):
    table = at_table("hk", taught=False)
    robot = table.robot
    shutil.copy(shared / "hands" / "images" / name, robot.equipment.exchange_folder)
    robot.tap("Camera", within="Bo")
    robot.wait(lambda: robot.sees("No camera"))
    robot.tap("Choose a photo", name)
    robot.wait()
    if robot.can_tap("Neither"):  # Whether a second reading is close enough to offer varies by processor.
        robot.tap("Neither")
    while robot.sees("in doubt"):  # So does whether a blank is plain.
        robot.tap("5z", within="Which tile is this?")
    assert table.reviewed == tidy(hand) and robot.sees("No flower is in the picture")
