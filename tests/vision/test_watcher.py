"""Watching, on drawn and rendered video. No labelled video of a real game exists."""

from dataclasses import replace

import numpy as np
import pytest

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.games.play import Deed, Play
from sparrowtable.models.training.render.film import Film
from sparrowtable.models.training.render.inks import Designs
from sparrowtable.scoring import load_rules, parse_tiles
from sparrowtable.vision import open_photo
from sparrowtable.vision.classifier import Classifier
from sparrowtable.vision.watching.tracking import View
from sparrowtable.vision.watching.watcher import Watcher
from tests.vision.laid_out import tidy
from tests.vision.overhead import (
    FAR,
    LEFT,
    NEAR,
    READY,
    RIGHT,
    Overhead,
    drawn_with_two_ready,
    nudged,
    played_to_the_end,
    under_an_arm,
    won_on_a_discard,
)


class Audience:
    def __init__(self, reader, rules="riichi"):
        self.watcher, self.time = Watcher(reader, load_rules(rules)), 0.0

    def watch(self, *pictures, seconds=1.0):
        for picture in pictures:
            for _ in range(round(seconds * 4)):
                self.time += 0.25
                outlook = self.watcher.see(picture, self.time)
        return outlook


@pytest.fixture
def audience(reader):
    return Audience(reader)


@pytest.fixture(scope="module")
def game():
    return won_on_a_discard().pictures


@pytest.fixture
def looks(monkeypatch):
    """How many faces have been shown to the classifier."""
    counts, look = [], Classifier.look
    monkeypatch.setattr(
        Classifier, "look", lambda self, crops: counts.append(len(crops)) or look(self, crops)
    )
    return counts


def summary(win):
    return win.side, tidy(win.hand.draft.proposal.hand), win.hand.discarder, win.hand.knows_who_pays


RON = (RIGHT, tidy(f"[777z] {READY} +8s"), FAR, True)


def test_the_newest_discard_names_the_discarder_and_a_new_wall_clears_the_hand(audience, game):
    assert audience.watch(*game[:-1]).wins == ()
    ended = audience.watch(game[-1])
    [win] = ended.wins
    assert summary(win) == RON and win.hand.is_sure
    assert win.indicators == parse_tiles("1z") and win.has_plain_indicators

    cleared = audience.watch(Overhead("3p", stacks=15).pictures[0])
    assert (cleared.deal, cleared.wins) == (ended.deal + 1, ())


def test_a_wall_that_is_too_little_to_take_bearings_from_keeps_those_of_the_last_deal(reader, audience, game):
    one_wall = Overhead(None, sides=1, stacks=15).pictures[0]
    assert Audience(reader).watch(one_wall).view is not View.GOOD
    assert audience.watch(game[-1], one_wall, seconds=3).view is View.GOOD


def test_with_no_memory_two_rivers_that_fit_leave_the_discarder_to_be_asked(audience, game):
    [win] = audience.watch(game[-1]).wins
    assert win.side == RIGHT and not win.hand.knows_who_pays and not win.hand.is_sure


def test_an_arm_a_nudge_and_a_dimmed_lamp_do_not_change_which_discard_was_last(audience, game):
    before, shown = game[-2:]
    dim = [(nudged(picture) * 0.7).astype(np.uint8) for picture in (before, shown)]
    audience.watch(*game[:-1], under_an_arm(before), before, nudged(before))
    assert [summary(win) for win in audience.watch(*dim).wins] == [RON]


def test_a_tile_that_lies_apart_with_the_last_discard_in_place_is_a_self_draw(audience):
    table = Overhead().go_round("9m1p9p8s").claim(NEAR).lay_down(NEAR, win="8s")
    [win] = audience.watch(*table.pictures).wins
    assert summary(win) == (NEAR, tidy(f"[777z] {READY} +8s"), None, True)


def test_a_discard_that_was_taken_into_the_hand_is_still_paid_by_its_thrower(audience):
    thrown = Overhead().claim(NEAR).go_round("9m1p9p8s")
    taken = Overhead().claim(NEAR).go_round("9m1p9p").lay_down(NEAR, win="8s")
    [win] = audience.watch(*thrown.pictures, taken.pictures[-1]).wins
    assert (win.hand.discarder, win.hand.knows_who_pays) == (LEFT, True)


def test_a_tile_that_was_only_held_over_the_table_is_no_discard(audience, game):
    held_out = game[-2].copy()
    held_out[500:580, 500:580] = Overhead().throw(NEAR, "5s").pictures[-1][635:715, 420:500]
    outlook = audience.watch(*game[-4:-1], held_out, *game[-2:])
    assert [summary(win) for win in outlook.wins] == [RON]


def test_a_hand_that_does_not_win_is_offered_only_as_a_question(audience):
    table = Overhead().go_round("9m1p9p1s").claim(NEAR).lay_down(NEAR, win="2p")
    assert audience.watch(*table.pictures).wins == ()
    [win] = audience.watch(table.pictures[-1], seconds=2).wins
    assert not (win.hand.wins or win.hand.is_sure) and str(win.hand.draft.proposal.hand.win) == "2p"


def test_a_stick_suggests_riichi_and_the_ura_follows_the_hand(audience):
    table = Overhead().go_round("9m1p9p").throw(LEFT, "1s", riichi=True)
    assert audience.watch(*table.pictures).riichi == set()
    assert audience.watch(table.put_a_stick(LEFT).pictures[-1], seconds=2).riichi == {LEFT}

    [win] = audience.watch(*table.throw(NEAR, "8s").lay_down(LEFT, "123p" + READY).pictures[-2:]).wins
    assert (win.side, win.hand.discarder, win.ura) == (LEFT, NEAR, ())
    [win] = audience.watch(table.turn_up("4p").pictures[-1]).wins
    assert (win.indicators, win.ura) == (parse_tiles("1z"), parse_tiles("4p"))


@pytest.mark.parametrize("has_claimed, declared", [(False, {LEFT}), (True, set())])
def test_without_a_stick_a_sideways_tile_is_a_riichi_only_in_a_closed_hand(audience, has_claimed, declared):
    table = Overhead().go_round("9m1p9p1s2z3z4z")
    if has_claimed:
        table.claim(LEFT)
    assert audience.watch(*table.throw(LEFT, "9s", riichi=True).pictures).riichi == set()
    assert audience.watch(table.throw(NEAR, "1m").pictures[-1], seconds=2).riichi == declared


def test_a_white_stick_is_seen_on_a_pale_cloth(audience):
    table = (
        Overhead().go_round("9m1p9p1s2z3z4z").throw(LEFT, "9s", riichi=True).spread_a_cloth((222, 220, 214))
    )
    assert audience.watch(table.pictures[-1], seconds=2).riichi == set()
    assert audience.watch(table.put_a_stick(LEFT).pictures[-1], seconds=2).riichi == {LEFT}


def test_a_second_indicator_is_kept_but_questioned_if_no_kong_was_seen(audience):
    table = Overhead().go_round("9m1p9p1s").turn_up("4p").claim(NEAR).lay_down(NEAR, win="8s")
    [win] = audience.watch(*table.pictures).wins
    assert sorted(win.indicators) == sorted(parse_tiles("4p1z")) and not win.has_plain_indicators


def test_without_indicators_a_tile_against_the_wall_is_a_discard(reader):
    table = Overhead(None).go_round("9m1p9p1s2z3z").claim(RIGHT).turn_up("8s").lay_down(RIGHT)
    [win] = Audience(reader, "hk").watch(*table.pictures).wins
    assert summary(win)[:2] == RON[:2]


def test_a_stick_that_stays_gone_withdraws_the_riichi_that_it_alone_showed(audience):
    table = Overhead().go_round("9m1p9p1s2z3z4z9s")
    audience.watch(table.pictures[-1])
    assert audience.watch(table.put_a_stick(LEFT).pictures[-1], seconds=2).riichi == {LEFT}
    assert audience.watch(*table.clear_the_middle().go_round("1m2m3m4m5m").pictures[-6:]).riichi == set()


def test_who_pays_is_asked_if_several_discards_came_into_view_at_once(audience):
    table = Overhead().go_round("9m1p9p1s").claim(RIGHT)
    audience.watch(table.pictures[-1])
    audience.watch(table.throw(NEAR, "2z3z").pictures[-1])
    [win] = audience.watch(table.lay_down(RIGHT, win="8s").pictures[-1]).wins
    assert win.hand.wins and not win.hand.knows_who_pays


def test_a_flower_against_the_wall_is_still_its_owners(reader):
    table = Overhead(None).go_round("9m1p9p1s2z3z").turn_up("3f").claim(NEAR).lay_down(NEAR, win="8s")
    [win] = Audience(reader, "hk").watch(*table.pictures).wins
    assert win.hand.draft.proposal.hand.bonus == parse_tiles("3f")


def test_a_winning_discard_that_seems_not_to_be_the_last_is_offered_as_a_question(audience):
    table = Overhead().go_round("9m1p9p1s").claim(RIGHT).go_round("2z3z8s4z").lay_down(RIGHT)
    [win] = audience.watch(*table.pictures).wins
    assert summary(win) == (*RON[:3], False) and not win.hand.is_sure


def test_a_stick_that_is_gone_at_the_next_look_is_no_riichi(audience):
    table = Overhead().go_round("9m1p9p1s2z3z4z9s")
    before = table.pictures[-1]
    audience.watch(before)
    audience.watch(table.put_a_stick(LEFT).pictures[-1], seconds=1)
    assert audience.watch(before, seconds=4).riichi == set()


def test_hands_that_are_shown_once_the_wall_has_run_out_are_ready(audience):
    outlook = audience.watch(*drawn_with_two_ready().pictures[-3:], seconds=4)
    assert (outlook.wins, outlook.ready) == ((), {NEAR, FAR})


@pytest.mark.parametrize(
    ("hand", "last_discards", "wins"),
    [
        ("777z" + READY, "8s", True),
        ("777z" + READY, "8s5z", False),
        ("111s" + READY, "8s", False),
    ],
    ids=["the last discard", "an earlier discard", "no yaku"],
)
def test_at_the_end_of_the_wall_a_discard_that_fits_is_not_always_a_win(audience, hand, last_discards, wins):
    table = played_to_the_end()
    audience.watch(table.pictures[-1])
    audience.watch(*table.go_round(last_discards, FAR).pictures[-2:])
    outlook = audience.watch(table.lay_down(NEAR, hand).pictures[-1], seconds=5)
    assert (len(outlook.wins), outlook.ready) == ((1, None) if wins else (0, {NEAR}))


def test_sets_that_were_claimed_one_at_a_time_are_no_hand(reader):
    table = Overhead(None).go_round("9m1p9p1s")
    for number, claimed in enumerate(("777z", "234m", "678p", "345s")):
        table.put(NEAR, claimed, 3 * number - 9 + 15j).go_round(
            "2z3z4z"[2 * number % 6 :][:2] + "9s1m", RIGHT
        )
    table.put(NEAR, "6s", 3 + 15j).throw(FAR, "6s")
    assert Audience(reader, "hk").watch(*table.pictures, table.pictures[-1], seconds=2).wins == ()


def test_a_river_that_looks_like_sets_is_still_a_river(audience):
    table = Overhead().throw(NEAR, "111z222z").throw(RIGHT, "333z789m").throw(FAR, "19m19p19s")
    outlook = audience.watch(table.throw(LEFT, "444z555z").pictures[-1])
    assert outlook.discards == 24


def test_a_discard_that_strays_towards_a_hand_is_not_its_winning_tile(reader):
    table = Overhead(None, sides=0)
    for number, tile in enumerate(parse_tiles("123456789m123456789p1234z")):
        table.put(number % 4, str(tile), complex(number // 4 % 3 * 2.3 - 2, 3.5 + number // 12 * 2.4))
    table.put(NEAR, "8s", 1 + 9.6j).claim(NEAR).lay_down(NEAR)
    outlook = Audience(reader, "hk").watch(table.pictures[-1])
    assert outlook.discards == 23


def test_a_tile_that_seems_to_turn_while_nobody_throws_is_no_riichi(audience):
    upright = Overhead().go_round("9m1p9p1s2z3z4z9s1m2m3m4m")
    turned = Overhead().go_round("9m1p9p1s2z3z4z").throw(LEFT, "9s", riichi=True).go_round("1m2m3m4m")
    audience.watch(upright.pictures[-1])
    assert audience.watch(turned.pictures[-1], seconds=3).riichi == set()


def test_only_what_has_changed_is_read(audience, game, looks):
    audience.watch(game[-3])
    looks.clear()
    audience.watch(game[-3], (game[-3] * 0.8).astype(np.uint8), game[-3], seconds=3)
    assert looks == []
    assert audience.watch(game[-2]).discards == 11 and 0 < looks[0] < 10


def test_from_a_seat_where_standing_tiles_show_nothing_is_read(reader, shared, looks):
    picture = open_photo(shared / "hands/tables/fatcat-05.jpg").picture
    outlook = Audience(reader, "taiwan").watch(picture, seconds=3)
    assert outlook.view is not View.GOOD and not any(outlook.tiles) and looks == []


def test_a_hand_that_is_in_view_while_play_goes_on_is_taken_to_stand(audience):
    table = Overhead().lay_down(NEAR, "123p" + READY).go_round("9m1p9p1s2z3z").throw(FAR, "8s")
    outlook = audience.watch(*table.pictures, seconds=2.5)
    assert outlook.wins == () and outlook.tiles[NEAR] == parse_tiles("9m2z")


def test_the_picture_that_is_kept_has_only_the_winners_tiles(audience, game):
    marked = game[-1].copy()
    marked[(marked[..., 1] > 1.3 * marked[..., 0].astype(float)) & (marked[..., 0] < 60)] = (255, 0, 255)
    marked[330:850, 985:1055] = game[-1][330:850, 985:1055]
    marked[130:270, 985:1055] = game[-1][130:270, 985:1055]
    [win] = audience.watch(marked).wins
    assert (win.picture == (255, 0, 255)).all(axis=2).mean() < 0.01 and win.picture.shape[0] < 200


@pytest.mark.parametrize(("rules", "seed"), [("riichi", 108), ("taiwan", 106)])
def test_rendered_video_of_seeded_play_with_arms(reader, shared, rules, seed):
    chance = Chance(seed)
    play = Play(load_rules(rules, {"tiles.bonus": ""}), chance)
    film = Film(play, Designs(shared / "tiles", left_out=True), chance)
    watcher = Watcher(reader, play.rules)
    for shot in film.shots(last_moves=4):
        outlook = watcher.see(shot.picture, shot.time)
        assert shot.still_since or not outlook.wins

    def side(seat):
        return None if seat is None else (seat + film.first_side) % 4

    payer = (side(play.discarder), True) if play.has_dora else (None, False)
    assert [summary(win) for win in outlook.wins] == [(side(play.winner), tidy(play.hand), *payer)]
    assert outlook.riichi == {side(move.seat) for move in play.moves if move.deed is Deed.PAYS_A_STICK}


def test_a_faint_flower_that_lies_apart_keeps_a_win_from_being_sure(reader, monkeypatch):
    def with_faint_flowers(*given, name=reader.name, **options):
        reading = name(*given, **options)
        flowers = [seen for seen in reading.detections if seen.tile and seen.tile.is_bonus]
        faint = tuple(replace(seen, confidence=0.1, doubtful=True) for seen in flowers)
        rest = tuple(seen for seen in reading.detections if seen not in flowers)
        return replace(reading, detections=rest, possible=faint)

    monkeypatch.setattr(reader, "name", with_faint_flowers)
    table = Overhead(None).go_round("9m1p9p1s2z3z").claim(NEAR).lay_down(NEAR, win="8s")
    [plain] = Audience(reader, "hk").watch(table.pictures[-1]).wins
    [faint] = Audience(reader, "hk").watch(table.put(NEAR, "3f", 8 + 11j).pictures[-1]).wins
    assert plain.hand.is_sure and not faint.hand.is_sure
