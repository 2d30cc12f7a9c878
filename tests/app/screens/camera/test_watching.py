"""The watching camera at the table, and the score panel."""

import time

import pytest

from sparrowtable.app.screens.table.screen import TableScreen
from sparrowtable.app.sensing.demo_panel import draw_panel
from sparrowtable.app.sensing.placement import Placement
from sparrowtable.ledger import events
from sparrowtable.vision.live import CAMERA_IN_USE
from tests.app.screens.moves import balances, points
from tests.vision.overhead import FAR, LEFT, NEAR, READY, RIGHT, Overhead, drawn_with_two_ready
from tests.vision.videos import write_video


def ron():
    """One han, 30 fu: the far seat pays the right seat 1,000."""
    return Overhead().claim(RIGHT).go_round("9m1p9p1s2z3z").throw(FAR, "8s").lay_down(RIGHT).pictures[-3:]


def play(table, pictures):
    """Then the last picture stays."""
    write_video(table.video, [*(p for picture in pictures for p in [picture] * 3), *[pictures[-1]] * 60], 2)


def watch(table, pictures):
    play(table, pictures)
    table.robot.stage.configure(watches=True)


def for_a_while(robot, seconds=1.5):
    ends = time.monotonic() + seconds
    robot.wait(lambda: time.monotonic() > ends)


@pytest.mark.window
def test_a_win_on_video_is_paid_in_one_tap(at_table):
    table = at_table("riichi", taught=False)
    robot = table.robot
    watch(table, ron())
    robot.wait(lambda: robot.sees("Bo wins on Cy's"), seconds=90)
    assert balances(robot) == points(25000, 25000, 25000, 25000) and robot.flaws() == []

    taps = robot.taps
    robot.tap("Confirm")
    for_a_while(robot)
    assert robot.taps == taps + 1 and balances(robot) == points(25000, 26000, 24000, 25000)
    assert isinstance(robot.stage.top, TableScreen) and robot.can_tap("Watching") and robot.flaws() == []


def test_it_starts_off_shows_when_it_is_on_and_lets_the_camera_go(at_table):
    table = at_table("riichi", taught=False)
    robot, camera = table.robot, table.robot.equipment.camera
    play(table, ron()[:1])
    for_a_while(robot, 0.4)
    assert camera.is_free and not robot.can_tap("Watching")

    robot.tap("More", "Settings", "Camera", "Watch the table", "Turn it on", "Back", "Back")
    robot.restart()
    robot.wait(lambda: robot.can_tap("Watching"))
    robot.tap("Watching", "Stop watching")
    robot.wait(lambda: robot.equipment.camera.is_free and not robot.can_tap("Watching"))


def test_cameras_can_be_listed_while_it_watches_and_it_moves_to_the_chosen_one(at_table, monkeypatch):
    monkeypatch.setattr("sparrowtable.vision.camera._attached", dict)  # Never this computer's own.
    table = at_table("riichi", taught=False)
    robot = table.robot
    watch(table, ron()[:1])
    robot.wait(CAMERA_IN_USE.locked)
    robot.tap("More", "Settings", "Camera", str(table.video))
    robot.wait(lambda: robot.can_tap("Look again"), seconds=10)
    robot.wait(CAMERA_IN_USE.locked)
    robot.tap("The first camera that works", "Back", "Back")
    robot.wait(lambda: robot.sees("No camera"), seconds=10)


def test_turned_seats_name_other_players_and_a_closed_suggestion_stays_closed(at_table):
    table = at_table("riichi", taught=False)
    robot = table.robot
    robot.stage.configure(watched_edge=1)
    watch(table, ron()[-1:])
    robot.wait(lambda: robot.sees("Cy wins on Di's"), seconds=90)
    robot.tap("Close")
    for_a_while(robot)
    assert isinstance(robot.stage.top, TableScreen) and robot.session.state.hands_played == 0


@pytest.mark.window
@pytest.mark.parametrize("sideways", [True, False])
def test_a_riichi_that_nobody_confirmed_is_recorded_with_the_win(at_table, sideways):
    """Riichi and pinfu: 2,000 points, and the stick comes back."""
    table = at_table("riichi", taught=False)
    robot, game = table.robot, Overhead().go_round("9m1p9p2z3z4z9s")
    game.throw(LEFT, "1s", riichi=sideways).put_a_stick(LEFT)
    watch(
        table, [game.throw(NEAR, "8s").lay_down(LEFT, "123p" + READY).pictures[-2]] * 2 + game.pictures[-1:]
    )
    robot.wait(lambda: robot.sees("Di wins on Ann's"), seconds=90)
    assert not robot.session.state.declared and robot.can_tap("Di · Riichi")
    assert robot.sees("A riichi was not seen clearly") != sideways and robot.flaws() == []
    robot.tap("Confirm")
    assert balances(robot) == points(23000, 25000, 25000, 27000)


@pytest.mark.parametrize(("answer", "declared"), [("Di · Riichi?", [3]), ("No riichi", [])])
def test_a_stick_asks_about_riichi_once(at_table, answer, declared):
    table = at_table("riichi", taught=False)
    robot = table.robot
    watch(table, Overhead().go_round("9m1p9p").throw(LEFT, "1s", riichi=True).put_a_stick(LEFT).pictures[-1:])
    robot.wait(lambda: robot.can_tap(answer), seconds=90)
    robot.tap(answer)
    robot.wait(lambda: robot.can_tap("Watching"))
    assert [*robot.session.state.declared] == declared


def test_a_hand_that_was_entered_by_taps_is_not_suggested_for_the_next(at_table):
    table = at_table("riichi", taught=False)
    robot = table.robot
    watch(table, ron()[-1:])
    robot.tap("Win", within="Bo")
    robot.wait(lambda: (live := robot.equipment.camera._live) and live.seen and live.seen.wins, seconds=90)
    robot.record(events.Win((events.Winner(1, 2, value=1, fu=30),)))
    robot.tap("Close")
    for_a_while(robot)
    assert isinstance(robot.stage.top, TableScreen)


def test_open_hands_at_the_end_of_the_wall_fill_in_the_draw(at_table):
    table = at_table("riichi", taught=False)
    watch(table, drawn_with_two_ready().pictures[-1:])
    table.robot.wait(lambda: table.robot.can_tap("Confirm"), seconds=90)
    table.robot.tap("Confirm")
    assert balances(table.robot) == points(26500, 23500, 26500, 23500)


def test_a_hand_in_doubt_is_checked_first(at_table):
    table = at_table("riichi", taught=False)
    table.mount(always_check=True)
    watch(table, ron()[-1:])
    table.robot.wait(lambda: table.robot.can_tap("These are right"), seconds=90)
    table.robot.tap("These are right", "Confirm")
    assert balances(table.robot) == points(25000, 26000, 24000, 25000)


def test_the_demonstration_plays_a_hand_that_is_watched(at_table):
    table = at_table("riichi", demo=True)
    Placement().save(table.folder)
    robot = table.robot
    robot.stage.configure(watches=True)
    robot.wait(lambda: not isinstance(robot.stage.top, TableScreen), seconds=90)
    assert robot.sees("Bo wins") or robot.sees("Check the tiles")


def compare(table, whose, hundreds):
    """The drawn panel has one stick moved from its own drawer to the next."""
    own, right, *others = (100 * score for score in hundreds)
    table.show(draw_panel((own + 1000, right - 1000, *others)))
    table.robot.tap("More", "Compare with the table", whose)
    table.wait_for_the_camera()


@pytest.mark.window
def test_the_panel_shows_a_win_that_was_not_paid_and_the_books_can_follow_it(at_table):
    table = at_table("riichi", taught=False)
    robot = table.robot
    robot.record(events.Win((events.Winner(1, 2, value=2, fu=30),)))
    robot.record(events.Win((events.Winner(0, 3, value=1, fu=30),)))
    compare(table, "Cy", (250, 240, 260, 250))
    assert robot.sees("This seems not to have been paid: Bo") and robot.flaws() == []
    robot.tap("Record the correction")
    assert balances(robot) == points(26000, 25000, 25000, 24000)


def test_the_panel_takes_up_a_game_under_way(at_table):
    table = at_table("riichi", taught=False)
    compare(table, "Bo", (312, 187, 401, 90))
    table.robot.tap("Join a game under way", "Confirm")
    assert balances(table.robot) == points(9000, 31200, 18700, 40100) and table.session.state.sticks == 1
