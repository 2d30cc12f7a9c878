"""The simulated games that the layout network learns from."""

from collections import Counter

import numpy as np
import pytest

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.games.deal import Region
from sparrowtable.models.training.games.game import Game
from sparrowtable.models.training.games.pieces import FACE_DOWN, STANDING, Piece, Shape, poses
from sparrowtable.models.training.games.play import Deed, Play
from sparrowtable.models.training.games.view import View
from sparrowtable.models.training.layout_samples import Sight
from sparrowtable.scoring import Tile, load_rules
from sparrowtable.vision import Role
from sparrowtable.vision.arrangements import set_made_by
from sparrowtable.vision.proposal import SETS
from sparrowtable.vision.roles import DESCRIPTION_LENGTH


@pytest.fixture(scope="module")
def views():
    return [View(Game(chance), chance) for chance in map(Chance, range(150))]


def test_a_standing_tile_faces_its_player_and_rests_on_the_table():
    (centre,), (axes,) = poses([Piece("1m", place=2 + 3j, tip=STANDING)], Shape(1.4, 0.6))

    assert centre == pytest.approx((2, 3, 0.7))
    assert axes[:, 2] == pytest.approx((0, -1, 0))


def test_every_open_set_is_one(views):
    for game in (view.game for view in views if view.game.region is not Region.AMERICA):
        for group in {piece.group for piece in game.pieces if piece.role in SETS and piece.owner == 0}:
            assert set_made_by([Tile.parse(piece.name) for piece in game.hand if piece.group == group])


def test_the_hand_is_all_in_the_picture(views):
    for view in views:
        points = view.camera.project(view.centres[view.in_hand])

        assert (points > 0).all() and (points < (view.camera.width, view.camera.height)).all()


def test_every_region_and_role_is_taught(views):
    samples = [sample for view in views if (sample := Sight(view).sample(Chance(0)))]
    roles = Counter(np.concatenate([sample.answers[:, 0] for sample in samples]).tolist())

    assert {view.game.region for view in views} == set(Region)
    assert sorted(roles) == list(range(7))
    for sample in samples:
        assert sample.description.shape == (len(sample.answers), DESCRIPTION_LENGTH)
        assert np.isfinite(sample.description).all()


def test_a_stacked_concealed_kong_has_its_face_on_the_middle_one_of_three_backs():
    games = [Game(Chance(seed)) for seed in range(150)]
    for game in games:
        game.stack_concealed_kongs()
    tops = [
        (g, piece) for g in games for piece in g.hand if piece.level and piece.role is Role.CONCEALED_KONG
    ]

    assert tops
    for game, top in tops:
        first, middle, last = (piece for piece in game.hand if piece.group == top.group and piece is not top)
        assert (top.tip, first.tip, middle.tip, last.tip) == (0, FACE_DOWN, FACE_DOWN, FACE_DOWN)
        assert top.place == middle.place == pytest.approx((first.place + last.place) / 2, abs=0.4)


@pytest.mark.parametrize("rule_id", ["riichi", "taiwan"])
def test_seeded_play_uses_each_tile_once_and_ends_in_every_way(rule_id):
    rules = load_rules(rule_id)
    plays = [Play(rules, Chance(seed)) for seed in range(25)]
    for play in plays:
        thrown = [move.tiles[0] for move in play.moves if move.deed in (Deed.DISCARDS, Deed.DECLARES)]
        claimed = [move.tiles[-1] for move in play.moves if move.deed is Deed.CLAIMS]
        held = [tile for player in play.players for tile in player.hand().tiles]
        assert Counter(thrown + held) - Counter(claimed) <= Counter(rules.tiles.copies)
        assert {player.hand().size for player in play.players} == {rules.win.hand_size - 1}
    assert {play.discarder is None for play in plays if play.winner is not None} == {False, True}
