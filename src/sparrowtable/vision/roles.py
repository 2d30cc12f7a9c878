"""Asks the layout network what each tile is there for, from the tiles' outlines and names alone."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from sparrowtable.models import network_file
from sparrowtable.scoring import Tile
from sparrowtable.scoring.tiles import WHITE, WINDS
from sparrowtable.vision.inference import Floats, Network, open_network
from sparrowtable.vision.outline import Points
from sparrowtable.vision.proposal import Role

ROLES = tuple(Role)
GEOMETRY = slice(2, 8)
"""The columns of a description that hold the outline. Before them are a 1 and the tile's code."""
DESCRIPTION_LENGTH, MOST_TILES = 24, 200


class Certainty(IntEnum):
    PLAIN = 0
    DOUBTFUL = 1
    MAYBE_NO_TILE = 2


@dataclass(frozen=True)
class Opinion:
    """Chances, with a row for each tile."""

    roles: Floats
    """Of each of `ROLES`, whoever's hand the tile is in."""
    shown: Floats
    """That it is in the hand which the picture was taken of."""
    same_hand: Floats
    same_set: Floats


def describe(
    outlines: Points,
    tiles: Sequence[Tile | None],
    aside: Sequence[bool],
    certainties: Sequence[int],
    hand_size: int,
) -> Floats:
    """`outlines` has a row for each tile: its centre, and its steps across and down."""
    centre, across, down = outlines.T
    is_upended = np.abs(down.real * np.abs(across)) > np.abs(across.real * np.abs(down))
    across, down = np.where(is_upended, down, across), np.where(is_upended, -across, down)
    across, down = (step * np.where(across.real < 0, -1, 1) for step in (across, down))
    sizes = 2 * np.sqrt(np.abs((across.conj() * down).imag)) + 1e-6
    usual = np.percentile(sizes, 75)
    middle = complex(np.median(centre.real), np.median(centre.imag))
    geometry = np.column_stack([centre - middle, across, down]) / usual
    shape = np.column_stack([2 * across / sizes - 1, 2 * down / sizes - 1j])
    return np.column_stack(
        [
            np.ones(len(tiles)),
            [_code(tile) for tile in tiles],
            geometry.view(float),
            shape.view(float),
            2 * np.log(sizes / usual),
            np.full(len(tiles), (hand_size - 14) / 3),
            np.eye(7)[
                [6 if is_aside else _category(tile) for tile, is_aside in zip(tiles, aside, strict=True)]
            ],
            np.eye(len(Certainty))[np.array(certainties, int)],
        ]
    ).astype(np.float32)


def opinion_of(description: Floats) -> Opinion:
    output = _network().run(description[None])[0].astype(float)
    scores, chances = output[:, : len(ROLES)], 1 / (1 + np.exp(-output[:, len(ROLES) :].clip(-30, 30)))
    roles = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
    return Opinion(roles, chances[:, 0], *np.hsplit(chances[:, 1:], 2))


@functools.cache
def _network() -> Network:
    return open_network(network_file("layout"))


@functools.cache
def _code(tile: Tile | None) -> int:
    """Neighbours in a suit differ by one, and tiles of two suits by more than eight."""
    if tile is None:
        return -20
    return 20 * "mps".index(tile.suit) + tile.rank if tile.is_number else 20 * tile.kind


@functools.cache
def _category(tile: Tile | None) -> int:
    if tile is None:
        return 0
    return (
        1 if tile.is_number else 2 if tile is WHITE else 3 if tile is WINDS[3] else 4 if tile.is_honour else 5
    )
