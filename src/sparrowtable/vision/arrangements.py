"""Finds the likeliest ways to make one hand of the tiles, given the layout network's opinion of each."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from sparrowtable.scoring import Tile
from sparrowtable.vision.inference import Floats
from sparrowtable.vision.proposal import Role
from sparrowtable.vision.roles import ROLES, Opinion

# Costs are the logarithms of odds against.
_OUT_OF_THE_QUESTION = 8.0
_UNSEEN_BACK = 2.5
_SPOILED_SET = 0.03
"""The share of its chance of being in a set that a tile keeps as a concealed one. Another may be misread."""
_KEPT_FOR_EACH_COUNT, _MOST_IN_SETS, _MATES = 12, 28, 4
_HAND_ROLES = (Role.CONCEALED, Role.WIN, Role.CLAIMED, Role.CONCEALED_KONG, Role.BONUS)
_COUNTS = {Role.CONCEALED: 1, Role.WIN: 1, Role.CLAIMED: 3, Role.CONCEALED_KONG: 3}


class Use(NamedTuple):
    """One tile, or one set, in a role."""

    role: Role
    members: tuple[int, ...]
    cost: float


class Arrangement(NamedTuple):
    uses: tuple[Use, ...] = ()
    cost: float = 0
    size: int = 0
    has_win: bool = False
    taken: frozenset[int] = frozenset()
    """The tiles in its sets."""

    def plus(self, use: Use) -> "Arrangement":
        return Arrangement(
            (*self.uses, use),
            self.cost + use.cost,
            self.size + _COUNTS.get(use.role, 0),
            self.has_win or use.role is Role.WIN,
            self.taken.union(use.members) if len(use.members) > 1 else self.taken,
        )

    @property
    def roles(self) -> dict[int, Role]:
        return {member: use.role for use in self.uses for member in use.members if use.role in _HAND_ROLES}


def arrangements(
    opinion: Opinion, anchor: int, tiles: Sequence[Tile | None], allowed: Callable[[int], Sequence[Role]]
) -> list[Arrangement]:
    """Of the hand that the `anchor` is in. `allowed` gives the roles that a tile may have in it."""
    costs = _costs(opinion, anchor, allowed)
    # The tiles of a set are decided one after another, so that a poor start is soon found out.
    order = sorted(costs, key=lambda tile: int((opinion.same_set[tile] > 0.5).argmax()))
    sets = defaultdict(list)
    for use in (*_possible_sets(opinion, tiles, costs), *_unmarked_kongs(tiles, costs)):
        sets[min(use.members, key=order.index)].append(use)
    found = [Arrangement()]
    for tile in order:
        alone = [Use(role, (tile,), cost) for role, cost in costs[tile].items() if _COUNTS.get(role) != 3]
        cheapest = min(use.cost for use in alone)
        uses = [use for use in alone if use.cost < cheapest + _OUT_OF_THE_QUESTION] + sets[tile]
        found = _likeliest([longer for so_far in found for longer in _continued(so_far, tile, uses)])
    wins = (opinion.same_hand[anchor] * opinion.roles[:, ROLES.index(Role.WIN)]).clip(0, 0.999)
    return [each._replace(cost=each.cost + _cost_of_one_win(each, wins)) for each in found]


def _cost_of_one_win(arrangement: Arrangement, wins: Floats) -> float:
    """Only one tile wins. If either of two is as likely to have, that is no sign that neither did."""
    none_won = float(np.prod(1 - wins))
    won = [use.members[0] for use in arrangement.uses if use.role is Role.WIN]
    return math.log(none_won / (1 - wins[won[0]] if won else max(1 - wins.sum(), none_won / 10)))


def _costs(
    opinion: Opinion, anchor: int, allowed: Callable[[int], Sequence[Role]]
) -> dict[int, dict[Role, float]]:
    """For each tile that could be in the hand, the cost of each role, beside that of its likeliest."""
    costs = {}
    for tile in np.flatnonzero(opinion.same_hand[anchor] > math.exp(-_OUT_OF_THE_QUESTION)).tolist():
        inside, roles = float(opinion.same_hand[anchor, tile]), allowed(tile)
        shares = {role: float(opinion.roles[tile, ROLES.index(role)]) for role in _HAND_ROLES}
        total = sum(shares.values()) + 1e-12
        shares[Role.CONCEALED] += _SPOILED_SET * (shares[Role.CLAIMED] + shares[Role.CONCEALED_KONG])
        if Role.CLAIMED not in roles:
            shares[roles[0]] += total - sum(shares[role] for role in roles)
        chances = {role: inside * shares[role] / total for role in roles} | {Role.ELSEWHERE: 1 - inside}
        best = max(chances.values())
        costs[tile] = {role: math.log(best / (chance + 1e-7)) for role, chance in chances.items()}
    return costs


def _possible_sets(
    opinion: Opinion, tiles: Sequence[Tile | None], costs: dict[int, dict[Role, float]]
) -> Iterator[Use]:
    def cost_in_a_set(tile: int) -> float:
        return min(costs[tile].get(role, math.inf) for role in (Role.CLAIMED, Role.CONCEALED_KONG))

    pool = [tile for tile in sorted(costs, key=cost_in_a_set) if cost_in_a_set(tile) < _OUT_OF_THE_QUESTION]
    del pool[_MOST_IN_SETS:]
    groups = set()
    for tile in pool:
        mates = sorted(
            (other for other in pool if other != tile), key=lambda other: -opinion.same_set[tile, other]
        )
        groups |= {
            tuple(sorted((tile, *rest))) for count in (2, 3) for rest in combinations(mates[:_MATES], count)
        }
    for members in sorted(groups):
        role = set_made_by([tiles[member] for member in members])
        if role and all(role in costs[member] for member in members):
            links = [-math.log(opinion.same_set[pair] + 1e-7) for pair in combinations(members, 2)]
            cost = sum(costs[member][role] for member in members) + sum(links) / (len(members) - 1)
            yield Use(role, members, cost + _UNSEEN_BACK * (role is Role.CONCEALED_KONG and len(members) < 4))


def _unmarked_kongs(tiles: Sequence[Tile | None], costs: dict[int, dict[Role, float]]) -> Iterator[Use]:
    """Four alike in the row are a kong if only that makes the count right."""
    alike = defaultdict(list)
    for number, its_costs in costs.items():
        if (tile := tiles[number]) and Role.CLAIMED in its_costs and its_costs[Role.CONCEALED] < 1:
            alike[tile.kind].append(number)
    return (Use(Role.CLAIMED, tuple(four), _OUT_OF_THE_QUESTION) for four in alike.values() if len(four) == 4)


def set_made_by(tiles: Sequence[Tile | None]) -> Role | None:
    """A joker stands for any tile, and a face-down tile makes a concealed kong."""
    kinds = sorted(tile.kind for tile in tiles if tile is not None and not tile.is_joker)
    if len(set(kinds)) <= 1:
        return Role.CONCEALED_KONG if None in tiles else Role.CLAIMED
    low, high = kinds[0], kinds[-1]
    is_chow = low.is_number and low.suit is high.suit and high - low <= 2 and len(set(kinds)) == len(kinds)
    return Role.CLAIMED if is_chow and len(tiles) == 3 and None not in tiles else None


def _continued(so_far: Arrangement, tile: int, uses: Sequence[Use]) -> list[Arrangement]:
    if tile in so_far.taken:
        return [so_far]
    return [
        so_far.plus(use)
        for use in uses
        if so_far.taken.isdisjoint(use.members) and not (so_far.has_win and use.role is Role.WIN)
    ]


def _likeliest(found: list[Arrangement]) -> list[Arrangement]:
    """A few of each count, since the count is weighed only at the end."""
    found.sort(key=lambda arrangement: arrangement.cost)
    kept: dict[int, list[Arrangement]] = defaultdict(list)
    for arrangement in found:
        if arrangement.cost < found[0].cost + 2 * _OUT_OF_THE_QUESTION:
            kept[arrangement.size].append(arrangement)
    return [arrangement for alike in kept.values() for arrangement in alike[:_KEPT_FOR_EACH_COUNT]]
