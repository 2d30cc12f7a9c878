"""A second search of a photo whose hand came out short or doubtful."""

from dataclasses import replace

import pytest

from sparrowtable.app.art.sample_photo import draw_photo
from sparrowtable.scoring import Hand, Tile, load_rules, parse_hand
from sparrowtable.vision import Detection, TileReader
from sparrowtable.vision.hand_photo import read_hand, search_again
from tests.vision.laid_out import missing_the_left_end

RULES = load_rules("riichi")
HAND = parse_hand("123m456678s34p33z +5p")


def test_tiles_that_were_missed_at_first_are_found_and_asked_about(reader, monkeypatch):
    monkeypatch.setattr(TileReader, "find", missing_the_left_end(TileReader.find))

    questions = read_hand(reader, draw_photo(HAND), RULES)

    assert questions.hand == HAND
    assert [str(seen.tile) for seen in questions.doubtful] == ["1m", "2m"]
    assert not questions.is_sure


def guessing_at_the_first_tile(*guesses):
    """A reader's `name` that gives that tile each of these names and confidences in turn."""
    name, turns = TileReader.name, iter(guesses)

    def guessing(*arguments, **options):
        reading, (tile, confidence) = name(*arguments, **options), next(turns)
        first, *rest = reading.detections
        guess = Detection(first.outline, Tile.parse(tile), confidence, doubtful=confidence < 0.8)
        return replace(reading, detections=(guess, *rest))

    return guessing


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        (("2m", 0.5), ("1m", 0.99), "1m"),
        (("1m", 0.7), ("2m", 0.4), "1m"),
        (("1m", 0.5), ("2m", 0.99), "2m"),
    ],
)
def test_the_clearer_of_two_searches_is_kept_even_if_it_does_not_win(
    reader, monkeypatch, first, second, kept
):
    monkeypatch.setattr(TileReader, "name", guessing_at_the_first_tile(first, second))

    questions = read_hand(reader, draw_photo(HAND), RULES)

    guess = questions.draft.reading.detections[0]
    assert str(guess.tile) == kept
    assert guess in questions.doubtful


def test_a_hand_with_tiles_too_many_is_not_made_whole_by_overlooking_them(reader, monkeypatch):
    hand = parse_hand("11123m456678s34p33z +5p")
    photo = draw_photo(hand)
    monkeypatch.setattr(TileReader, "find_closely", missing_the_left_end(TileReader.find_closely))

    questions = search_again(reader, photo, read_hand(reader, photo, RULES))

    assert questions.hand.size == 16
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
