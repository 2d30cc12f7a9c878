"""A second search of a photo whose hand came out short."""

import pytest

from sparrowtable.app.art.sample_photo import draw_photo
from sparrowtable.scoring import Hand, load_rules, parse_hand
from sparrowtable.vision import TileReader
from sparrowtable.vision.hand_photo import read_hand
from tests.vision.laid_out import missing_the_left_end

RULES = load_rules("riichi")
HAND = parse_hand("123m456678s34p33z +5p")


def test_tiles_that_were_missed_at_first_are_found_and_asked_about(reader, monkeypatch):
    monkeypatch.setattr(TileReader, "find", missing_the_left_end(TileReader.find))

    questions = read_hand(reader, draw_photo(HAND), RULES)

    assert questions.hand == HAND
    assert [str(seen.tile) for seen in questions.doubtful] == ["1m", "2m"]
    assert not questions.is_sure


def test_a_hand_that_is_short_stays_short(reader):
    hand = parse_hand("123m456678s33z")

    questions = read_hand(reader, draw_photo(hand), RULES)

    assert questions.hand == hand
    assert not questions.doubtful
    assert not questions.is_sure


@pytest.mark.parametrize("hand", [HAND, Hand(HAND.concealed), parse_hand("123m456678s34p33z +9p")])
def test_a_plain_hand_is_searched_once_whether_or_not_it_wins(reader, monkeypatch, hand):
    monkeypatch.delattr(TileReader, "find_closely")

    assert read_hand(reader, draw_photo(hand), RULES).hand == hand
