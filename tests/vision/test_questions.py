"""What is asked, on readings that are written out."""

from dataclasses import replace

import pytest

from sparrowtable.scoring import Tile, format_hand, format_tiles, load_rules
from sparrowtable.vision import Detection, Outline, Problem, Reading
from sparrowtable.vision.proposal import Role
from sparrowtable.vision.questions import Difference, Questions, draft_under
from tests.vision.laid_out import HEIGHT, WIDTH, laid_out, tidy

WIN = "123456789p2344s _ 4s"
RIVER = ("19m19p15z", "27s3z6m", "")


def asked(rules, *lines):
    rules = load_rules(rules)
    return Questions(draft_under(laid_out(*lines) if isinstance(lines[0], str) else lines[0], rules), rules)


def shown(questions):
    return format_hand(questions.draft.proposal.hand_as_shown)


def doubting(reading, number):
    seen = list(reading.detections)
    seen[number] = replace(seen[number], doubtful=True)
    return replace(reading, detections=tuple(seen))


def test_a_plain_hand_among_discards_is_sure():
    questions = asked("riichi", *RIVER, WIN)

    assert (shown(questions), questions.is_sure, questions.rival) == ("123456789p2344s +4s", True, None)


def test_a_misread_tile_in_a_claimed_set_takes_the_next_name_that_makes_a_set_and_is_asked_about():
    reading = laid_out("123456p2344s _ 4s _ _ 7m^ 82m")
    others = {Tile.parse("3m"): 0.03, Tile.parse("9m"): 0.02, Tile.parse("6m"): 0.01}
    misread = replace(reading.detections[-1], confidence=0.9, alternatives=others)
    questions = asked("riichi", Reading((*reading.detections[:-1], misread)))

    assert (shown(questions), questions.is_sure) == ("[789m] 123456p2344s +4s", False)
    assert [(seen.outline, next(iter(seen.alternatives))) for seen in questions.doubtful] == [
        (misread.outline, misread.tile)
    ]


@pytest.mark.parametrize(
    ("rules", "line"),
    [("riichi", "123456789p234s1j _ 4s"), ("riichi", f"1f _ _ {WIN}"), ("sichuan", "123456789p234s1z _ 1z")],
)
def test_a_hand_with_a_tile_that_the_game_lacks_is_not_sure(rules, line):
    assert not asked(rules, line).is_sure


def test_only_doubts_about_the_hand_count():
    reading = replace(laid_out(*RIVER, WIN), problems=frozenset({Problem.MAYBE_MORE, Problem.FIFTH_COPY}))

    assert asked("riichi", doubting(reading, 0)).is_sure
    assert not asked("riichi", doubting(reading, -1)).is_sure


def test_the_edge_of_the_picture_matters_only_where_it_cuts_the_hand():
    reading = laid_out(*RIVER, "123456789p2344s")
    beside = [Outline(seen.outline.point(2), WIDTH / 2, HEIGHT / 2 * 1j) for seen in reading.detections]

    assert asked("riichi", replace(reading, cut_off=(beside[5],))).is_sure
    assert asked("riichi", replace(reading, cut_off=(beside[-1],))).problems == {Problem.CUT_OFF}


def test_a_hand_one_short_is_ready_though_its_winning_tile_is_among_the_discards():
    questions = asked("riichi", "19m19p15z", "27s3z4s", "", "123456789p2344s")

    assert (shown(questions), format_tiles(questions.waits)) == ("123456789p2344s", "14s")


def test_a_winning_tile_that_is_not_shown_is_asked_for_only_if_it_changes_the_payment():
    row = "123456789p23444s"

    assert shown(asked("riichi", row)) == row
    assert format_tiles(asked("riichi", row).possible_wins) == "123456789p234s"
    assert asked("hk", row).possible_wins == []


@pytest.mark.parametrize(
    ("rules", "line", "is_asked"), [("hk", WIN, True), ("hk", f"{WIN} _ 3f", False), ("riichi", WIN, False)]
)
def test_flowers_are_asked_about_where_having_none_counts(rules, line, is_asked):
    questions = asked(rules, line)

    assert (questions.lacks_flowers, questions.is_sure) == (is_asked, not is_asked)


def test_a_clear_false_win_has_no_rival():
    questions = asked("riichi", *RIVER, "123456789p2344s _ 9s")

    assert questions.is_false_win and questions.rival is None


def test_of_two_tiles_that_lie_apart_the_one_that_wins_is_offered_and_not_assumed():
    readings = [asked("riichi", f"123456789p2344s _ {pair}") for pair in ("4s _ 8m", "8m _ 4s")]

    for questions in readings:
        assert not questions.is_sure or shown(questions) == "123456789p2344s +4s"
    offered = [q.rival.proposal for q in readings if q.rival and q.rival.alone_wins]
    assert [format_hand(proposal.hand) for proposal in offered] == ["123456789p2344s +4s"]


@pytest.mark.parametrize("degrees", [0, 25, -40, 90])
def test_a_sideways_tile_that_may_mark_a_chow_is_taken_or_offered_as_the_winning_one(degrees):
    questions = asked("riichi", laid_out("123m46p 5p^ 789s11122z", degrees=degrees))
    proposals = [questions.draft.proposal, *([questions.rival.proposal] if questions.rival else [])]

    assert "123m46p789s11122z +5p" in [tidy(proposal.hand_as_shown) for proposal in proposals]


def two_open_hands():
    left, right = (
        laid_out(row, degrees=degrees).detections
        for row, degrees in (("123456789p2344s", 90), ("111999m23456s77z", -90))
    )
    across = tuple(replace(seen, outline=seen.outline.moved(1, 800 + 390j)) for seen in right)
    return asked("riichi", Reading((*left, *across)))


@pytest.mark.parametrize("is_the_first", [True, False])
def test_a_reading_whose_tiles_were_all_taken_out_is_not_offered(is_the_first):
    questions = two_open_hands()
    emptied = (questions.draft if is_the_first else questions.rival).proposal
    questions = replace(questions, draft=questions.draft.moved(emptied.in_hand, Role.INDICATOR))

    assert questions.hand.size == 13 and all(other.proposal.in_hand for other in questions.draft.others)


def test_two_open_hands_seen_from_above_are_a_question_that_one_answer_settles():
    questions = two_open_hands()

    assert questions.rival.difference is Difference.WHOSE_HAND and not questions.is_sure
    settled = replace(questions, draft=questions.draft.settled_on(questions.rival.proposal))
    assert settled.hand == questions.rival.proposal.hand != questions.hand
    assert settled.rival is None


def test_a_faint_blank_that_fills_a_hole_in_the_row_is_taken_in_as_doubtful():
    *seen, blank = sorted(
        laid_out("123456789p155z1z _ 1z").detections, key=lambda s: s.tile == Tile.parse("5z")
    )
    faint = Detection(blank.outline, blank.tile, 0.2, doubtful=True)
    questions = asked("riichi", Reading(tuple(seen), possible=(faint,)))

    assert (questions.hand.size, questions.doubtful) == (14, [faint])


@pytest.mark.parametrize(("rules", "five", "is_sure"), [("riichi", "0", False), ("riichi-ema", "5", True)])
def test_a_fives_colour_is_in_doubt_only_where_there_are_red_fives(rules, five, is_sure):
    first, *rest = laid_out("0p46p123789p2344s _ 4s").detections
    either = replace(first, confidence=0.55, doubtful=True, alternatives={Tile.parse("5p"): 0.4})
    questions = asked(rules, Reading((either, *rest)))

    assert (shown(questions), questions.is_sure) == (f"{five}46123789p2344s +4s", is_sure)
