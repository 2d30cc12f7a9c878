"""What each player holds when the picture is taken."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from sparrowtable.models import FLOWERS, JOKER
from sparrowtable.models.training.chance import Chance

NORTH = "4z"
_NUMBERS = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)]
_HONOURS = [f"{rank}z" for rank in range(1, 8)]
_ORPHANS = [name for name in _NUMBERS if name[0] in "19"] + _HONOURS


class Region(Enum):
    JAPAN = auto()
    CHINA = auto()
    AMERICA = auto()


@dataclass
class Holding:
    groups: list[list[str]]
    """The concealed tiles, set by set, without the one that has just come."""
    newest: str | None = None
    claimed: list[list[str]] = field(default_factory=list)
    concealed_kongs: list[list[str]] = field(default_factory=list)
    aside: list[str] = field(default_factory=list)


class Box:
    """One set of tiles, from which everything on the table is taken."""

    def __init__(self, region: Region, chance: Chance) -> None:
        self.region, self._chance = region, chance
        self._left = Counter(4 * (_NUMBERS + _HONOURS))
        self._flowers = chance.sample(FLOWERS, 8) if region is not Region.JAPAN and chance.odds(0.8) else []
        self._reds = {"5m", "5p", "5s"} if region is Region.JAPAN and chance.odds(0.6) else set()
        self._sets_norths_aside = region is Region.JAPAN and chance.odds(0.08)

    def any_tiles(self, count: int) -> list[str]:
        left = list(self._left.elements())
        return self._take(self._chance.sample(left, min(count, len(left)))) or []

    def a_set(self) -> list[str]:
        return self._a_set(_NUMBERS + _HONOURS, 3, chows=0.5)

    def holding(self, size: int, *, is_winner: bool) -> Holding:
        """Many hands that are shown do not win, so that no reader learns to count on it."""
        chance = self._chance
        if self.region is Region.AMERICA:
            holding = self._card_hand()
        elif is_winner and chance.odds(0.1):
            holding = Holding(self._odd_shape(size))
        else:
            holding = self._sets_and_a_pair(size // 3)
        if not is_winner or chance.odds(0.17):
            count = sum(map(len, holding.groups))
            holding.groups = [[name] for name in self.any_tiles(count)] or holding.groups
        elif chance.odds(0.1):
            chance.choice(holding.groups)[-1] = chance.choice(_NUMBERS)
        group = chance.choice(holding.groups)
        newest = group.pop(chance.randrange(len(group))) if sum(map(len, holding.groups)) > 1 else None
        holding.newest = newest if is_winner and chance.odds(0.76) else None
        holding.aside = self._aside()
        return holding

    def _take(self, names: Sequence[str]) -> list[str] | None:
        if any(self._left[name] < names.count(name) for name in names):
            return None
        self._left.subtract(names)
        return [self._maybe_red(name) for name in names]

    def _maybe_red(self, name: str) -> str:
        if name in self._reds and self._chance.odds(0.3):
            self._reds.remove(name)
            return f"0{name[1]}"
        return name

    def _sets_and_a_pair(self, sets: int) -> Holding:
        chance, holding = self._chance, Holding([])
        suit = chance.choice("mps")
        one_suit = [name for name in _NUMBERS if name[1] == suit]
        liked = chance.choice([*[_NUMBERS + _HONOURS] * 4, one_suit, one_suit + _HONOURS, _ORPHANS])
        pungs, kongs = chance.choice((0.15, 0.3, 0.3, 1)), chance.choice((0.07, 0.15, 0.6))
        exposed = min(sets, chance.choices(range(6), (44, 19, 16, 12, 7, 2))[0])
        for number in range(sets):
            is_exposed = number < exposed
            tiles = self._a_set(liked, 3 + (is_exposed and chance.odds(kongs)), chows=1 - pungs)
            if len(tiles) == 4 and chance.odds(0.45):
                holding.concealed_kongs.append(tiles)
            else:
                (holding.claimed if is_exposed else holding.groups).append(tiles)
        holding.groups.append(self._a_set(liked, 2, chows=0))
        return holding

    def _a_set(self, liked: Sequence[str], alike: int, *, chows: float) -> list[str]:
        """A box that is nearly empty gives copies that it does not have."""
        chance = self._chance
        for _ in range(20):
            name = chance.choice(liked if chance.odds(0.95) else _NUMBERS)
            low = min(int(name[0]), 7)
            is_chow = name[1] != "z" and alike == 3 and chance.odds(chows)
            names = [f"{low + n}{name[1]}" for n in range(3)] if is_chow else [name] * alike
            if tiles := self._take(names):
                return tiles
        return names

    def _odd_shape(self, size: int) -> list[list[str]]:
        if size == 14 and self._chance.odds(0.5) and (orphans := self._take(_ORPHANS)):
            return [*([name] for name in orphans), self._a_set(_ORPHANS, 1, chows=0)]
        lengths = [2] * (size // 2 - 1) + [2 + size % 2]
        return [self._a_set(_NUMBERS + _HONOURS, length, chows=0) for length in lengths]

    def _card_hand(self) -> Holding:
        chance, holding, room = self._chance, Holding([]), 14
        while room:
            length = min(room, chance.choice((1, 2, 2, 3, 3, 4, 4, 5)))
            room -= length
            is_flowers = chance.odds(0.15)
            names = (
                chance.choices(FLOWERS, k=length)
                if is_flowers
                else [chance.choice(list(self._left))] * length
            )
            names = [JOKER if length > 2 and chance.odds(0.25) else name for name in names]
            (holding.claimed if length > 2 and room and chance.odds(0.3) else holding.groups).append(names)
        return holding

    def _aside(self) -> list[str]:
        if self._sets_norths_aside:
            return self._take([NORTH] * self._chance.choice((0, 1, 1, 2, 3))) or []
        count = 0 if self.region is Region.AMERICA else self._chance.choice((0, 0, 1, 1, 2, 2, 3, 4, 5))
        taken, self._flowers = self._flowers[:count], self._flowers[count:]
        return taken
