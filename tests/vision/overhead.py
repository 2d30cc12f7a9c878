"""A drawn table from above, played on step by step."""

import cv2
import numpy as np

from sparrowtable.app.sensing.demo_table import DrawnTable
from sparrowtable.scoring import Tile, parse_tiles

NEAR, RIGHT, FAR, LEFT = range(4)
READY = "234m678p55s67s"
"""With a pung of red dragons, it waits on 5s and 8s for one han."""


class Overhead:
    def __init__(self, indicator="1z", **walls):
        self._table, self._ends, self._marks = DrawnTable(), [[] for _ in range(4)], []
        self._table.build_walls(indicator and Tile.parse(indicator), **walls)
        self.pictures = [self._table.picture()]

    def _snap(self):
        picture = self._table.picture()
        for mark in self._marks:
            mark(picture)
        self.pictures.append(picture)
        return self

    def throw(self, side, tiles, *, riichi=False):
        for tile in parse_tiles(tiles):
            row, column = divmod(len(self._ends[side]), 6)
            start = self._ends[side][-1] if column else -3
            self._table.lay(side, [tile], complex(start, 4.2 + 1.4 * row), has_a_claimed_tile=riichi)
            self._ends[side].append(start + (1.36 if riichi else 1))
        return self._snap()

    def go_round(self, tiles, first=NEAR):
        for turn, tile in enumerate(parse_tiles(tiles)):
            self.throw((first + turn) % 4, str(tile))
        return self

    def spread_a_cloth(self, colour):
        """Between the rivers."""
        self._marks.append(lambda picture: cv2.rectangle(picture, (432, 440), (640, 640), colour, -1))
        return self._snap()

    def put_a_stick(self, side):
        def mark(picture):
            ends = [(x + 2.6j) * (-1j) ** side * 32 + 540 + 540j for x in (-1.5, 0, 1.5)]
            start, middle, end = ((round(z.real), round(z.imag)) for z in ends)
            cv2.line(picture, start, end, (235, 232, 225), 10)
            cv2.circle(picture, middle, 3, (200, 30, 30), -1)

        self._marks.append(mark)
        return self._snap()

    def clear_the_middle(self):
        self._marks.clear()
        return self._snap()

    def claim(self, side, tiles="777z"):
        self._table.lay(side, parse_tiles(tiles), 9 + 15j, has_a_claimed_tile=True)
        return self._snap()

    def put(self, side, tiles, place):
        self._table.lay(side, parse_tiles(tiles), place)
        return self._snap()

    def lay_down(self, side, tiles=READY, win=None):
        held = parse_tiles(tiles)
        self._table.lay(side, held, -9 + 15j)
        if win:
            self._table.lay(side, parse_tiles(win), len(held) - 8.2 + 15j)
        return self._snap()

    def turn_up(self, tile):
        self._table.lay(NEAR, parse_tiles(tile), -3 + 10.5j)
        return self._snap()


def under_an_arm(picture, left=380, right=700):
    covered = picture.copy()
    covered[330:, left:right] = (205, 160, 135)
    return covered


def nudged(picture, by=(11, -7)):
    return np.roll(picture, by, axis=(0, 1))


def won_on_a_discard():
    """The right seat wins on the 8s of the far seat. The left seat's river ends in a 5s, thrown earlier."""
    table = Overhead().go_round("9m1p9p1s").claim(RIGHT).go_round("2z3z4z5s").go_round("9s1m8s")
    return table.lay_down(RIGHT)


def played_to_the_end():
    table = Overhead(sides=2, stacks=5)
    for side, tiles in enumerate(
        ("119m1199p1z778m", "99m22z11s99s77p3m", "1m22p333z44z88p2m", "88m33p22s66z44p6m")
    ):
        table.throw(side, tiles)
    return table


def drawn_with_two_ready():
    return played_to_the_end().lay_down(NEAR, "123p" + READY).lay_down(FAR, "456m456p345s77s77z")
