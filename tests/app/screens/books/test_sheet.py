import csv
import io
import threading
from decimal import Decimal

import pytest
from PIL import Image

from sparrowtable.app.screens.books.sheet import SheetScreen
from sparrowtable.app.screens.parts import LongList, Photo, TileImage
from sparrowtable.ledger import events
from sparrowtable.scoring import Situation, parse_hand
from sparrowtable.scoring.cases import to_case
from tests.app.screens.books.played import figures, riichi_game, saved_files, start
from tests.ledger.table import NAMES, amounts, ron, tsumo


def test_every_hand_is_listed_with_subtotals_where_the_stakes_change(robot, evening):
    robot.tap("Sheet")
    assert figures(robot, "Totals") == ["−390", "0", "+280", "+110"]
    assert figures(robot, "Hand 1") == ["1", "+160", "−160"]
    assert figures(robot, "Hand 2") == ["2", "−140", "−160", "+440", "−140"]
    assert figures(robot, "Subtotal, hands 1–2") == ["−140", "0", "+280", "−140"]
    assert figures(robot, "Subtotal") == ["−250", "0", "0", "+250"]
    assert robot.sees("200/50")


def test_the_kitty_has_a_column_of_its_own(robot):
    session = start(robot.store, "taiwan", tsumo(1, 2), base=100, unit=20, kitty__self_draw=50)
    robot.open(SheetScreen(session))
    assert robot.sees("Kitty", "Totals")
    assert figures(robot, "Hand 1") == ["1", "−160", "+390", "−140", "−140", "+50"]


def test_a_finished_game_shows_its_results(robot):
    robot.open(SheetScreen(riichi_game(robot.store)))
    assert figures(robot, "Result") == ["+5", "+43", "−33", "−15"]


def test_a_hand_is_corrected_and_says_what_it_was(robot, evening):
    robot.tap("Sheet", "Hand 1", "Correct", "Change", "Who pays?", "Di", "Confirm", "Save the correction")
    assert figures(robot, "Totals") == ["−390", "0", "+440", "−50"]
    assert robot.sees("corrected", "Hand 1")
    robot.tap("Hand 1")
    assert robot.sees("First entered as: Bo · 3 tai · Cy")


def test_a_hand_is_struck_out_and_that_is_undone(robot, evening):
    robot.tap("Sheet", "Hand 3", "Strike out", "Save the correction")
    assert evening.state.points == amounts(-140, 0, 280, -140)
    assert not robot.can_tap("Hand 3")
    robot.tap("More", "Undo")
    assert figures(robot, "Totals") == ["−390", "0", "+280", "+110"]


def test_one_event_of_a_hand_or_the_whole_hand_is_struck_out(robot):
    session = start(robot.store, "riichi", events.Riichi(3), events.Riichi(1), ron(1, 2, 5))
    robot.open(SheetScreen(session))
    robot.tap("Hand 1")
    robot.tap("Strike out", within="Di · Riichi")
    robot.tap("Save the correction")
    assert session.state.points == amounts(25000, 33000, 17000, 25000)
    robot.tap("Hand 1", "Strike out the hand", "Save the correction")
    assert robot.sees("Nothing has been played yet.")


def test_a_forgotten_declaration_is_added(robot):
    session = start(robot.store, "riichi", ron(1, 2, 5))
    robot.open(SheetScreen(session))
    robot.tap("Hand 1", "Add something before", "Riichi", "Di", "Save the correction")
    assert session.state.points == amounts(25000, 34000, 17000, 24000)


@pytest.mark.window
def test_a_hand_shows_its_tiles_its_patterns_and_its_photo(robot, evening):
    hand = to_case(parse_hand("[123m] [555z] 456678s34p33s +5p"), Situation())
    entry = evening.record(ron(0, 1, hand=hand)).id
    Image.new("RGB", (320, 200), "green").save(photo := io.BytesIO(), "JPEG")
    robot.store.keep_photo(evening.id, entry, photo.getvalue())
    robot.tap("Sheet", "Hand 4")
    robot.wait()
    assert len(robot.parts(TileImage)) == 17
    assert robot.sees("Dragon pung")
    robot.tap("Photo")
    assert robot.placed(*robot.parts(Photo)).rect.fitted(320, 200).width > 600


@pytest.mark.window
def test_the_buttons_stay_where_they_are_when_the_photo_comes(robot, evening, monkeypatch):
    darkroom, may_come = robot.stage.painter.darkroom, threading.Event()
    decode, hand = darkroom.decode, to_case(parse_hand("[123m] [555z] 456678s34p33s +5p"), Situation())
    monkeypatch.setattr(darkroom, "decode", lambda encoded: may_come.wait(30) and decode(encoded))
    Image.new("RGB", (320, 200), "green").save(photo := io.BytesIO(), "JPEG")
    robot.store.keep_photo(evening.id, evening.record(ron(0, 1, hand=hand)).id, photo.getvalue())
    robot.resize((1280, 800))
    robot.tap("Sheet", "Hand 4")
    before = robot.placed(robot.find("Correct")).rect
    assert not robot.can_tap("Photo")

    may_come.set()
    robot.wait()
    assert robot.can_tap("Photo") and robot.placed(robot.find("Correct")).rect == before


def test_a_damaged_photo_costs_only_the_photo(robot, evening):
    robot.store.keep_photo(evening.id, evening.state.entry.id, b"not a photo")
    robot.tap("Sheet", "Hand 3")
    robot.wait()
    assert robot.sees("damaged")
    assert robot.can_tap("Correct")


@pytest.mark.window
def test_a_long_sheet_opens_at_its_end_and_builds_only_what_is_in_sight(robot):
    session = start(robot.store, "hk", *(ron(hand % 4, (hand + 1) % 4, 3) for hand in range(200)))
    robot.open(SheetScreen(session))
    (hands,) = robot.parts(LongList)
    assert robot.can_tap("Hand 200")
    assert len(robot.placed(hands).children) < 10
    robot.scroll(hands, -300)
    assert robot.can_tap("Hand 192")
    robot.tap("Hand 192", "Close")
    assert robot.can_tap("Hand 192")


@pytest.mark.window
def test_transfers_alone_make_a_sheet_and_a_chart(robot):
    session = start(robot.store, "chips", events.Transfer(0, 1, Decimal("0.25")))
    robot.open(SheetScreen(session))
    assert figures(robot, "Totals") == ["−0.25", "+0.25", "0", "0"]
    assert not robot.can_tap("Statistics")
    robot.tap("Chart")
    assert robot.flaws() == []


def test_the_statistics_of_the_evening(robot, evening):
    robot.tap("Sheet", "Statistics")
    assert figures(robot, "Wins") == ["0", "1", "1", "1"]
    assert figures(robot, "Self-draw") == ["0", "0", "1", "0"]
    assert figures(robot, "Dealt in") == ["1", "0", "1", "0"]
    assert figures(robot, "Best hand (tai)") == ["0", "3", "2", "1"]


def test_the_sheet_is_saved_as_a_spreadsheet(robot, evening):
    robot.tap("Sheet", "More", "Save as a spreadsheet")
    robot.wait()
    (file,) = saved_files(robot)
    assert robot.sees(file.name)
    rows = list(csv.reader(file.read_text(encoding="utf-8-sig").splitlines()))
    assert rows[-1][-4:] == ["-390", "0", "280", "110"]


def test_a_line_says_what_made_the_money_move(robot):
    stand_in = events.Substitute(0, 4, stand_in=True)
    robot.open(
        SheetScreen(
            start(robot.store, "hk", stand_in, events.ChangeRules(set={"unit": 2}), players=NAMES[:5])
        )
    )
    assert robot.sees(f"{NAMES[4]} stands in for Ann") and robot.sees("Stake 2")
    robot.open(SheetScreen(start(robot.store, "riichi", events.FalseWin(1, penalty=Decimal(20)))))
    assert robot.sees("Result −20")
