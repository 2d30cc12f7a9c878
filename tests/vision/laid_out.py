"""Readings as text, a line a row: `5p` a tile, `5p^` one sideways, `##` a back, `_` a tile's gap."""

import cmath
from dataclasses import replace
from pathlib import Path

from sparrowtable.scoring import Tile, format_hand, parse_hand, parse_tiles
from sparrowtable.vision import Detection, Outline, Reading

WIDTH, HEIGHT = 30, 40
GAME_IN_PLAY, ITS_HAND = Path(__file__).with_name("game-in-play.jpg"), "[777z] (9999s) 234m67p55s +8p"
"""A whole table of our own tiles, painted by the training recipe."""


def tidy(hand):
    """The notation of a hand, or of a notation, whatever the order of its tiles and sets."""
    hand = parse_hand(hand) if isinstance(hand, str) else hand
    melds = tuple(sorted(hand.melds, key=lambda meld: meld.tiles))
    return format_hand(replace(hand, concealed=tuple(sorted(hand.concealed)), melds=melds))


def laid_out(*lines, degrees=0):
    detections = []
    for number, line in enumerate(lines):
        left = 0
        for word in line.split():
            sideways = word.endswith("^")
            width, height = (HEIGHT, WIDTH) if sideways else (WIDTH, HEIGHT)
            for tile in _tiles(word.removesuffix("^")):
                if tile != "_":
                    outline = Outline.of_box(left, 100 * number - height, left + width, 100 * number)
                    detections.append(Detection(outline.moved(cmath.rect(1, cmath.pi * degrees / 180)), tile))
                left += width
    return Reading(tuple(detections))


def _tiles(word):
    if set(word) == {"_"}:
        return list(word)
    return [None] if word == "##" else parse_tiles(word)


def missing_the_left_end(find):
    """A reader's `find` that overlooks the two leftmost tiles."""

    def careless(*arguments):
        finds = find(*arguments)
        left_end = sorted(finds, key=lambda each: each.outline.centre.real)[:2]
        return [each for each in finds if each not in left_end]

    return careless


def with_tile(reading, name, outline):
    return Reading((*reading.detections, Detection(outline, Tile.parse(name))))
