"""The table that the camera of `--demo` watches from above: a few turns are played, and someone wins."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from sparrowtable.app.art.shapes import BACK, TILE_ASPECT
from sparrowtable.app.art.surfaces import draw_felt
from sparrowtable.app.art.tiles import draw_tile
from sparrowtable.app.core import edge_of_seat
from sparrowtable.app.sensing.demo import FELT, winning_hand
from sparrowtable.scoring import Hand, RuleSet, Tile
from sparrowtable.vision.outline import Picture
from sparrowtable.vision.questions import indicator_question

_SIDE, _TILE = 1080, 32
_TURNS, _WALL, _WHOLE_WALL = 2, 11, 15


class Scene(NamedTuple):
    picture: Picture
    seconds: float


def frames(rules: RuleSet, seed: float) -> Iterator[Picture]:
    """As time passes, hand after hand."""
    chance = random.Random(seed)
    for deal in count():
        hand, winner = winning_hand(rules, chance), (deal + 1) % rules.players
        for picture, seconds in scenes(rules, hand, winner, chance):
            ends = time.monotonic() + seconds
            while time.monotonic() < ends:
                yield picture


def scenes(rules: RuleSet, hand: Hand, winner: int, chance: random.Random) -> Iterator[Scene]:
    """The seat before the winner's throws the winning tile."""
    table, edges = DrawnTable(), [edge_of_seat(seat, rules.players) for seat in range(rules.players)]
    spare = Counter({tile: n for tile, n in rules.tiles.copies.items() if tile.is_number}) - Counter(
        hand.tiles
    )
    tiles = chance.sample(list(spare.elements()), 1 + _TURNS * len(edges))
    undealt = DrawnTable()
    undealt.build_walls(None, stacks=_WHOLE_WALL)
    yield Scene(undealt.picture(), 1.5)
    table.build_walls(tiles[0] if indicator_question(rules) else None)
    yield Scene(table.picture(), 1)
    for turn, tile in enumerate([*tiles[2:], hand.win]):
        table.lay(edges[(winner + turn) % len(edges)], [tile], turn // len(edges) - 3 + 4j)
        yield Scene(table.picture(), 1)
    east = -11.5
    sets = ([None if m.concealed and n in (0, 3) else t for n, t in enumerate(m.tiles)] for m in hand.melds)
    for group in (hand.concealed, *sets, hand.bonus):
        table.lay(edges[winner], group, east + 15j, has_a_claimed_tile=len(group) == 3 and east > -11.5)
        east += len(group) + 1.5
    yield Scene(table.picture(), 25)


class DrawnTable:
    """Places are in tile widths from the middle, as the player at the bottom edge has them."""

    def __init__(self) -> None:
        self._image = draw_felt((_SIDE, _SIDE), *FELT).convert("RGB")

    def build_walls(self, indicator: Tile | None, sides: int = 4, stacks: int = _WALL) -> None:
        for edge in range(sides):
            self.lay(edge, [indicator if (edge, n) == (0, 2) else None for n in range(stacks)], -6 + 10.5j)

    def lay(
        self, edge: int, tiles: Sequence[Tile | None], at: complex, *, has_a_claimed_tile: bool = False
    ) -> None:
        for number, tile in enumerate(tiles):
            is_sideways = has_a_claimed_tile and number == 0
            width = TILE_ASPECT if is_sideways else 1
            face = draw_tile(BACK if tile is None else str(tile), 2 * _TILE).reduce(2)
            face = face.rotate(90 * (edge + is_sideways), expand=True)
            middle = (at + width / 2) * (-1j) ** edge * _TILE + complex(
                _SIDE - face.width, _SIDE - face.height
            ) / 2
            self._image.paste(face, (round(middle.real), round(middle.imag)), face)
            at += width

    def picture(self) -> Picture:
        return np.array(self._image)
