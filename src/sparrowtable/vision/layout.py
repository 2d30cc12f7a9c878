"""From where the tiles lie, proposes which are the concealed hand, its claimed sets and its winning tile."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sparrowtable.scoring import Tile
from sparrowtable.vision.arrangements import Arrangement, arrangements
from sparrowtable.vision.inference import Floats
from sparrowtable.vision.outline import as_array
from sparrowtable.vision.proposal import Assumption, Part, Proposal, Role
from sparrowtable.vision.reading import Detection, Reading
from sparrowtable.vision.roles import MOST_TILES, ROLES, Certainty, Opinion, describe, opinion_of
from sparrowtable.vision.rows import find_rows, gap_between, stretch_between

_MOST_CANDIDATES = 12
_APART = 0.3
_WORTH_A_THOUGHT, _A_FAIR_CHANCE = 0.02, 0.3
_STRAINED = 1.5
_AS_NEAR, _ANOTHER_OPEN_HAND = 0.88, 0.3
"""A second whole hand that is about as near to the camera has at least these odds."""

# The logarithms of the odds against a hand with such a count.
_READY, _SHORT_WITH_A_WINNING_TILE, _MISCOUNTED, _FOR_EACH_TILE_OUT = 0.3, 2.0, 3.5, 0.3


@dataclass(frozen=True)
class Expected:
    """What the game's hands are like."""

    size: int
    set_aside: Collection[Tile] = ()
    may_set_aside: Collection[Tile] = ()
    loose: bool = False
    """Against a card, every tile counts as it is: flowers too, and nothing is a claimed set."""
    has_red_fives: bool = True
    out_of_sight: int = 0
    """How many of the hand's tiles are known not to be in the picture."""

    def is_aside(self, tile: Tile | None) -> bool:
        return tile is not None and not self.loose and (tile.is_bonus or tile in self.set_aside)

    def roles_for(self, tile: Tile | None) -> tuple[Role, ...]:
        if tile is None:
            return (Role.CONCEALED_KONG,)
        if self.loose or self.is_aside(tile):
            return (Role.CONCEALED, Role.WIN) if self.loose else (Role.BONUS,)
        playing = (Role.CONCEALED, Role.WIN, Role.CLAIMED, Role.CONCEALED_KONG)
        return (*playing, Role.BONUS) if tile.kind in self.may_set_aside else playing

    def cost_of_count(self, arrangement: Arrangement) -> float:
        short = self.size - self.out_of_sight - arrangement.size
        if short == 1:
            return _SHORT_WITH_A_WINNING_TILE if arrangement.has_win else _READY
        return _MISCOUNTED + _FOR_EACH_TILE_OUT * abs(short) if short else 0


class Candidate(NamedTuple):
    proposal: Proposal
    odds: float
    """Beside the likeliest."""
    is_strained: bool = False
    """The tiles do not lie as such a hand would, so one may have been missed."""


def propose_hand(reading: Reading, size: int, set_aside: Collection[Tile] = ()) -> Proposal:
    """For a game whose winning hand has `size` tiles, and that sets these aside as it does flowers.

    The layout and the count decide. The rules are never asked whether it wins, so a false win stays one.
    """
    return next(candidates(reading, Expected(size, set_aside))).proposal


def candidates(reading: Reading, expected: Expected, least_odds: float = 0) -> Iterator[Candidate]:
    """The likeliest first."""
    if not reading.tiles:
        yield Candidate(Proposal(()), 1)
        return
    seen = [*reading.detections, *reading.possible][:MOST_TILES]
    tiles = [one.tile for one in seen]
    opinion = opinion_of(description_of(reading, expected)[:MOST_TILES])
    opinion = _with_doubts_weighed(opinion, seen, len(reading.detections))
    found = []
    for anchor, against in _anchors(opinion, seen, expected.size):
        of_one_hand = arrangements(opinion, anchor, tiles, lambda n: expected.roles_for(tiles[n]))
        found += [(each, odds * against) for each, odds in _weighed(of_one_hand, expected)]
    found.sort(key=lambda pair: -pair[1])
    is_indicator = opinion.roles[:, ROLES.index(Role.INDICATOR)] > 0.5
    indicators = {one for one, is_so in zip(seen, is_indicator, strict=True) if is_so}
    for arrangement, odds in found[:_MOST_CANDIDATES]:
        if odds >= least_odds * found[0][1]:
            yield Candidate(
                _proposal(arrangement, seen, reading, indicators, expected),
                odds / found[0][1],
                max(arrangement.cost, expected.cost_of_count(arrangement)) > _STRAINED,
            )


def description_of(reading: Reading, expected: Expected) -> Floats:
    seen = [*reading.detections, *reading.possible]
    return describe(
        as_array(one.outline for one in seen),
        [one.tile for one in seen],
        [expected.is_aside(one.tile) for one in seen],
        [*(one.doubtful for one in reading.detections), *[Certainty.MAYBE_NO_TILE] * len(reading.possible)],
        expected.size,
    )


def _with_doubts_weighed(opinion: Opinion, seen: Sequence[Detection], first_possible: int) -> Opinion:
    """The network knows that a find may be no tile, but not how faint it is."""
    trust = np.array(
        [min(1, one.confidence / _A_FAIR_CHANCE) if n >= first_possible else 1 for n, one in enumerate(seen)]
    )
    inside = opinion.same_hand * trust**2
    return replace(opinion, same_hand=inside / (inside + 1 - opinion.same_hand + 1e-12))


def _anchors(opinion: Opinion, seen: Sequence[Detection], size: int) -> list[tuple[int, float]]:
    """A tile of the hand that the picture is most likely of, and one of any other that it may be of."""
    is_face = np.array([one.tile is not None for one in seen])
    is_concealed = opinion.roles[:, ROLES.index(Role.CONCEALED)]
    first = int((opinion.shown * (0.5 + is_concealed) * is_face).argmax())
    others = is_face & (opinion.same_hand[first] < 0.1)
    second = int(((opinion.shown + _WORTH_A_THOUGHT) * is_concealed * others).argmax())
    odds = min(0.99, float(opinion.shown[second] / opinion.shown[first]))
    near, far = (
        [seen[n].outline.size for n in np.flatnonzero(opinion.same_hand[a] > 0.5).tolist()]
        for a in (first, second)
    )
    if near and len(far) >= size - 1 and np.median(far) > _AS_NEAR * np.median(near):
        odds = max(odds, _ANOTHER_OPEN_HAND)
    return [(first, 1), (second, odds)] if others[second] and odds > _WORTH_A_THOUGHT else [(first, 1)]


def _weighed(found: Sequence[Arrangement], expected: Expected) -> list[tuple[Arrangement, float]]:
    """Tiles that change their roles together do so on one piece of evidence, which is counted once."""
    seen = min(found, key=lambda each: each.cost)
    roles, weighed = seen.roles, []
    for each in found:
        changed = len({tile for tile, _ in roles.items() ^ each.roles.items()})
        weighed.append(
            (each, (each.cost - seen.cost) / max(1, min(changed, 3)) + expected.cost_of_count(each))
        )
    least = min(cost for _, cost in weighed)
    return [(each, math.exp(least - cost)) for each, cost in weighed]


def _proposal(
    arrangement: Arrangement,
    seen: Sequence[Detection],
    reading: Reading,
    indicators: Collection[Detection],
    expected: Expected,
) -> Proposal:
    roles = {seen[n]: role for n, role in sorted(arrangement.roles.items())}

    def having(role: Role) -> list[Detection]:
        return [one for one, its_role in roles.items() if its_role is role]

    concealed, win, hints = having(Role.CONCEALED), having(Role.WIN), set()
    is_ready = arrangement.size == expected.size - expected.out_of_sight - 1
    if is_ready:
        concealed, win = [one for one in roles if one in concealed + win], []
    is_spaced_out = sum(gap_between(a.outline, b.outline) > _APART for a, b in pairwise(concealed)) > 2
    if win:
        is_apart = all(gap_between(other.outline, win[0].outline) > _APART for other in concealed)
        hints.add(
            Assumption.WIN_APART if is_apart or not _is_turned(win[0], concealed) else Assumption.WIN_SIDEWAYS
        )
    elif concealed and not is_ready:
        concealed = [one for row in find_rows(concealed) for one in row.members]
        win = [concealed.pop(0 if _disorder(concealed[1:]) < _disorder(concealed[:-1]) else -1)]
        hints.add(Assumption.WIN_AT_END)
    outside = [one for one in reading.detections if one.tile is not None and one not in roles]
    parts = [
        Part(Role.CONCEALED, tuple(concealed)),
        Part(Role.WIN, tuple(win)),
        *(
            Part(use.role, tuple(seen[n] for n in use.members))
            for use in sorted(arrangement.uses, key=lambda use: use.members)
            if len(use.members) > 1
        ),
        Part(Role.BONUS, tuple(having(Role.BONUS))),
        Part(Role.INDICATOR, tuple(one for one in outside if one in indicators)),
        Part(Role.ELSEWHERE, tuple(one for one in outside if one not in indicators)),
    ]
    parts = [part for part in parts if part.detections]
    present = {part.role for part in parts}
    holding = {
        Assumption.SETS_CLAIMED: Role.CLAIMED in present,
        Assumption.SETS_CONCEALED: Role.CLAIMED not in present and is_spaced_out,
        Assumption.INDICATORS: Role.INDICATOR in present,
        Assumption.LEFT_OUT: Role.ELSEWHERE in present,
        Assumption.HIDDEN_KONG_UNSEEN: any(not part.tiles for part in parts),
    }
    return Proposal(tuple(parts), frozenset(hints | {hint for hint, holds in holding.items() if holds}))


def _is_turned(seen: Detection, others: Sequence[Detection]) -> bool:
    nearest = min(others, key=lambda other: abs(other.outline.centre - seen.outline.centre)).outline
    return stretch_between(nearest, seen.outline) > 1.35


def _disorder(members: Sequence[Detection]) -> int:
    """How often a row returns to a suit that it had left. In a sorted hand only the winning tile does."""
    suits = [seen.tile.suit for seen in members if seen.tile is not None]
    return sum(first != second for first, second in pairwise(suits)) - len(set(suits))
