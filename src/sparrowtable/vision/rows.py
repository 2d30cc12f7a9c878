"""Sorts tiles into the rows that they lie in."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from sparrowtable.vision.outline import Outline, Points, as_array

_WIDEST_GAP = 1.7
_MOST_DRIFT = 0.75
_MOST_GROWTH = 1.45

Numbers = NDArray[np.intp]
_Facing = tuple[int, int]
"""A thing's number, and the quarter turns that point its outline along a line."""
_Followers = dict[_Facing, list[tuple[_Facing, float]]]
"""What may come next in a line, the nearest first, and after what gap."""


class Placed(Protocol):
    @property
    def outline(self) -> Outline: ...


T = TypeVar("T", bound=Placed)


@dataclass(frozen=True)
class Row(Generic[T]):
    """Tiles in line, from the left or the top, with gaps of a tile or so at most."""

    members: tuple[T, ...]
    outlines: tuple[Outline, ...]
    """The members' outlines, each turned so that `across` points along the row."""

    @property
    def gaps(self) -> list[float]:
        """The space after each tile but the last, in tile widths."""
        return [_gap(first, second) for first, second in pairwise(self.outlines)]


def find_rows(things: Sequence[T]) -> list[Row[T]]:
    """Each thing in one row, the upper rows first. Where lines cross, the longer has the tile."""
    followers = _followers([thing.outline for thing in things])
    free, rows = set(range(len(things))), []
    while free:
        lines, crossed = [], set[_Facing]()
        for start in ((number, turns) for number in sorted(free) for turns in (0, 1)):
            if start not in crossed:
                line, worth = _line_through(start, followers, free)
                crossed.update((number, turns % 2) for number, turns in line.items())
                facing = things[start[0]].outline.turned(start[1])
                # Tiles lie side by side more often than end to end.
                lines.append((line, worth + 0.01 * (abs(facing.across) < abs(facing.down))))
        for line, _ in sorted(lines, key=lambda each: -each[1]):
            if free.isdisjoint(line):
                continue
            if not line.keys() <= free:
                break
            free -= line.keys()
            rows.append(_as_row({n: things[n].outline.turned(turns) for n, turns in line.items()}, things))
    return sorted(rows, key=lambda row: statistics.fmean(outline.centre.imag for outline in row.outlines))


def gap_between(first: Outline, second: Outline) -> float:
    """In tiles, whichever way the second lies from the first."""
    place, reach = first.place(second.centre), first.extent_of(second)
    return (max(abs(place.real) - reach.real, abs(place.imag) - reach.imag) - 1) / 2


def stretch_between(first: Outline, second: Outline) -> float:
    """1 for two tiles that lie the same way round, and near 1.8 if one is sideways."""
    reach = first.extent_of(second)
    return max(reach.real / reach.imag, reach.imag / reach.real)


def _followers(outlines: Sequence[Outline]) -> _Followers:
    centre, across, down = as_array(outlines).T
    size = 2 * np.sqrt(np.abs((across.conj() * down).imag))
    steps = np.column_stack([across, down, -across, -down])
    apart = np.abs(centre - centre[:, None])
    is_alike = (size < _MOST_GROWTH * size[:, None]) & (size[:, None] < _MOST_GROWTH * size)
    pairs = np.nonzero((apart > 0) & (apart < 3.5 * size[:, None]) & is_alike)
    first, second, turns = *(np.repeat(n, 4) for n in pairs), np.tile(range(4), len(pairs[0]))

    def place(offset: Points, number: Numbers, quarters: Numbers | int) -> Points:
        ahead, aside = steps[number, quarters], steps[number, (quarters + 1) % 4]
        return np.asarray(
            ((offset.conj() * aside).imag + 1j * (ahead.conj() * offset).imag) / (size[number] / 2) ** 2
        )

    heading, offset = steps[first, turns], centre[second] - centre[first]
    its_turns = np.rint(np.angle(place(heading, second, 0)) / (np.pi / 2)).astype(int) % 4
    there, back = place(offset, first, turns), place(-offset, second, its_turns)
    halves = np.abs(heading), np.abs(steps[second, its_turns])
    gaps = (there.real * halves[0] - halves[0] - halves[1]) / (2 * np.minimum(*halves))
    drift = np.minimum(np.abs(there.imag), np.abs(back.imag))
    follows = np.flatnonzero((there.real > 1) & (drift < _MOST_DRIFT) & (gaps < _WIDEST_GAP))
    followers: _Followers = defaultdict(list)
    order = follows[np.abs(there[follows]).argsort()]
    columns = (column[order].tolist() for column in (first, turns, second, its_turns, gaps))
    for number, quarters, follower, its_quarters, gap in zip(*columns, strict=True):
        followers[number, quarters].append(((follower, its_quarters), gap))
    return followers


def _line_through(start: _Facing, followers: _Followers, free: set[int]) -> tuple[dict[int, int], float]:
    """And its worth, to which touching tiles add more than spaced ones."""
    line, worth = dict([start]), 0.0
    for _ in range(2):
        end = next(reversed(line.items()))
        while step := next((s for s in followers[end] if s[0][0] in free and s[0][0] not in line), None):
            end, gap = step
            line[end[0]], worth = end[1], worth + 1 - 0.5 * max(0.0, gap)
        line = {number: (turns + 2) % 4 for number, turns in reversed(line.items())}
    return line, worth


def _gap(first: Outline, second: Outline) -> float:
    halves = abs(first.across), abs(second.across)
    return (first.place(second.centre).real * halves[0] - sum(halves)) / (2 * min(halves))


def _as_row(line: dict[int, Outline], things: Sequence[T]) -> Row[T]:
    heading = sum(outline.across for outline in line.values())
    if (heading.real if abs(heading.real) > abs(heading.imag) / 2 else heading.imag) < 0:
        line = {n: outline.turned(2) for n, outline in reversed(line.items())}
    return Row(tuple(things[n] for n in line), tuple(line.values()))
