from PIL import Image

from sparrowtable.app.art.sample_photo import draw_photo
from sparrowtable.scoring import parse_hand
from tests.app.screens.moves import NAMES


def start_game(robot, rules="Taiwan, sixteen tiles", names=NAMES):
    """At 100 and 20 a tai, with the first player dealing."""
    robot.tap("New session", "Other rules", *rules.split(" › "))
    robot.wait(lambda: robot.can_tap("Next"), seconds=60)
    for name in names:
        robot.tap("Name")
        robot.type(name)
        robot.tap("OK")
    robot.tap("Next", "Start")


def photo_of(notation, path):
    Image.fromarray(draw_photo(parse_hand(notation))).save(path)
    return path


def accept_the_tiles(robot):
    """The reader may or may not ask."""
    if robot.can_tap("These are right"):
        robot.tap("These are right")
