"""A reading, and what a person has said about it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sparrowtable.scoring import Tile
from sparrowtable.vision.doubt import with_plain_fives
from sparrowtable.vision.layout import Candidate, Expected, candidates
from sparrowtable.vision.outline import Outline
from sparrowtable.vision.proposal import OUTSIDE, SETS, Assumption, Part, Proposal, Role
from sparrowtable.vision.reading import Detection, Reading

_LEAST_ODDS = 0.02
"""Beside the likeliest reading, for another to be worth a thought."""

_ABOUT = {
    Assumption.WIN_APART: Role.WIN,
    Assumption.WIN_SIDEWAYS: Role.WIN,
    Assumption.WIN_AT_END: Role.WIN,
    Assumption.SETS_CLAIMED: Role.CLAIMED,
    Assumption.SETS_CONCEALED: Role.CONCEALED,
    Assumption.INDICATORS: Role.INDICATOR,
    Assumption.LEFT_OUT: Role.ELSEWHERE,
}


def is_pictured(seen: Detection) -> bool:
    """A tile that a person added has an outline of no size, which serves only to tell it from others."""
    return seen.outline.size > 0


@dataclass(frozen=True)
class Draft:
    """Each correction gives a new draft. The layout is proposed afresh, and the person's moves go on top.

    So putting one tile right also mends the set that it had spoiled.
    """

    reading: Reading
    expected: Expected
    ready: bool = False
    """A ready hand is wanted: one tile fewer, and no winning tile."""
    _names: tuple[tuple[Outline, Tile | None], ...] = ()
    _moves: tuple[tuple[tuple[Outline, ...], Role], ...] = ()
    _chosen: Proposal | None = None

    @property
    def size(self) -> int:
        """Of a winning hand."""
        return self.expected.size

    def settled_on(self, proposal: Proposal) -> Draft:
        """A person has chosen between two readings."""
        return replace(self, _chosen=proposal)

    def named(self, seen: Detection, tile: Tile) -> Draft:
        """Corrects a tile, or confirms it. All that shows of a concealed kong is named at once."""
        part = self.part_of(seen)
        faces = [
            other for other in part.detections if other.tile is not None and other.tile.kind != tile.kind
        ]
        along = [(other.outline, tile.kind) for other in faces if part.role is Role.CONCEALED_KONG]
        return replace(self, _names=(*self._names, *along, (seen.outline, tile)))

    def without(self, seen: Detection) -> Draft:
        return replace(self, _names=(*self._names, (seen.outline, None)))

    def added(self, tile: Tile, *, wins: bool = False) -> Draft:
        nowhere = Outline(len(self._names), 0, 0)
        draft = replace(self, _names=(*self._names, (nowhere, tile)))
        return draft.moved([Detection(nowhere, tile)], Role.WIN) if wins else draft

    def moved(self, tiles: Sequence[Detection], role: Role) -> Draft:
        """Into the concealed tiles, out of the hand, or together as a new set. Any backs are turned up."""
        kind = next((seen.tile.kind for seen in tiles if seen.tile is not None), None)
        turned_up = [(seen.outline, kind) for seen in tiles if seen.tile is None]
        move = (tuple(seen.outline for seen in tiles), role)
        return replace(self, _names=(*self._names, *turned_up), _moves=(*self._moves, move))

    @cached_property
    def detections(self) -> tuple[Detection, ...]:
        current = {
            seen.outline: seen if self.expected.has_red_fives else with_plain_fives(seen)
            for seen in (*self.reading.detections, *self.reading.possible)
        }
        for outline, tile in self._names:
            if tile is None:
                current.pop(outline, None)
            else:
                current[outline] = Detection(outline, tile)
        return tuple(current.values())

    @property
    def proposal(self) -> Proposal:
        return self._candidates[0].proposal

    @property
    def is_strained(self) -> bool:
        return self._candidates[0].is_strained

    @property
    def others(self) -> list[Candidate]:
        """The other hands that the picture may show, the likeliest first."""
        return self._candidates[1:]

    @cached_property
    def _candidates(self) -> list[Candidate]:
        added = [seen for seen in self.detections if not is_pictured(seen)]
        aside = [seen for seen in added if self.expected.is_aside(seen.tile)]
        held = [seen for seen in added if seen not in aside]
        pictured = [seen for seen in self.detections if is_pictured(seen)]
        faint = {seen.outline for seen in self.reading.possible}
        possible = tuple(seen for seen in pictured if seen.doubtful and seen.outline in faint)
        reading = Reading(tuple(seen for seen in pictured if seen not in possible), possible=possible)
        expected = replace(self.expected, out_of_sight=self.ready + len(held))
        found = list(candidates(reading, expected, 0 if self._chosen else _LEAST_ODDS))
        if chosen := self._chosen:
            found = [min(found, key=lambda each: len(_roles(each.proposal) ^ _roles(chosen)))]
        hands: dict[Hashable, Candidate] = {}
        for candidate in found:
            proposed = candidate.proposal
            parts = _move(_move(proposed.parts, held, Role.CONCEALED), aside, Role.BONUS)
            for outlines, role in self._moves:
                parts = _move(parts, [seen for seen in self.detections if seen.outline in outlines], role)
            proposal = self._with_open_assumptions(
                self._with_a_fitting_win(Proposal(parts, proposed.assumptions))
            )
            hands.setdefault(_gist(proposal), candidate._replace(proposal=proposal))
        return [each for each in hands.values() if each.proposal.in_hand] or [*hands.values()][:1]

    @property
    def lessons(self) -> list[Detection]:
        """If a face was corrected or confirmed, every face of the hand as it now stands; otherwise none."""
        found = (*self.reading.detections, *self.reading.possible)
        faces = {seen.outline for seen in found if seen.tile and seen.confidence}
        told = {outline for outline, tile in self._names if tile is not None} & faces
        return [
            seen
            for part in self.proposal.parts
            for seen in part.detections
            if told and seen.outline in (told if part.role in OUTSIDE else faces)
        ]

    def part_of(self, seen: Detection) -> Part:
        return next(part for part in self.proposal.parts if seen in part.detections)

    def sets_with(self, seen: Detection, *, odd: bool = False) -> list[tuple[Detection, ...]]:
        """The chows, the pung and the kong that this tile makes with its nearest fellows in the hand.

        Where a set may be `odd`, as with a wild tile in it, also whatever it makes with its two neighbours.
        """
        if seen.tile is None:
            return []
        part, kind = self.part_of(seen), seen.tile.kind
        sources = [p for p in self.proposal.parts if p is part or p.role in (Role.CONCEALED, Role.WIN)]
        fellows = sorted(
            (other for source in sources for other in source.detections if other != seen),
            key=lambda other: (other not in part.detections, abs(other.outline.centre - seen.outline.centre)),
        )
        lows = range(max(kind.rank - 2, 1), min(kind.rank, 7) + 1) if kind.is_number else ()
        chows = [
            [Tile.of(kind.suit, rank) for rank in range(low, low + 3) if rank != kind.rank] for low in lows
        ]
        found = [_pick(fellows, kinds) for kinds in (*chows, [kind] * 2, [kind] * 3)]
        if odd and len(fellows) > 1 and set(fellows[:2]) not in map(set, found):
            found.append(fellows[:2])
        return [(seen, *others) for others in found if others]

    def _with_a_fitting_win(self, proposal: Proposal) -> Proposal:
        """A full hand has a winning tile, and a ready hand has none unless a person has named it."""
        hand, parts = proposal.hand, proposal.parts
        held = {role: [s for p in parts if p.role is role for s in p.detections] for role in Role}
        if self.ready or (hand.size == self.size - 1 and not self._was_placed(Role.WIN, parts)):
            return replace(proposal, parts=_move(parts, held[Role.WIN], Role.CONCEALED))
        if hand.win is None and hand.size >= self.size and held[Role.CONCEALED]:
            guessed = {hint for hint in proposal.assumptions if _ABOUT.get(hint) is not Role.WIN}
            parts = _move(parts, held[Role.CONCEALED][-1:], Role.WIN)
            return Proposal(parts, frozenset({*guessed, Assumption.WIN_AT_END}))
        return proposal

    def _with_open_assumptions(self, proposal: Proposal) -> Proposal:
        def is_open(assumption: Assumption) -> bool:
            if role := _ABOUT.get(assumption):
                return bool(proposal.tiles(role)) and not self._was_placed(role, proposal.parts)
            return any(not part.tiles for part in proposal.parts)

        return replace(proposal, assumptions=frozenset(filter(is_open, proposal.assumptions)))

    def _was_placed(self, role: Role, parts: Sequence[Part]) -> bool:
        """A person put there every tile that has this role."""
        placed = {outline for outlines, given in self._moves if given is role for outline in outlines}
        return all(seen.outline in placed for part in parts if part.role is role for seen in part.detections)


def _roles(proposal: Proposal) -> set[tuple[Outline, Role]]:
    is_guessed = Assumption.WIN_AT_END in proposal.assumptions
    return {
        (seen.outline, Role.CONCEALED if is_guessed and part.role is Role.WIN else part.role)
        for part in proposal.parts
        for seen in part.detections
    }


def _gist(proposal: Proposal) -> Hashable:
    """Equal for two proposals of one hand, whichever of like tiles they take."""
    hand = proposal.hand_as_shown
    melds = sorted((sorted(meld.tiles), meld.concealed) for meld in hand.melds)
    return str((sorted(hand.concealed), hand.win, melds, sorted(hand.bonus)))


def _pick(fellows: Sequence[Detection], kinds: Sequence[Tile]) -> list[Detection]:
    picked: list[Detection] = []
    for kind in kinds:
        picked += [seen for seen in fellows if seen.tile and seen.tile.kind == kind and seen not in picked][
            :1
        ]
    return picked if len(picked) == len(kinds) else []


def _move(parts: Sequence[Part], tiles: Sequence[Detection], role: Role) -> tuple[Part, ...]:
    """What is left of a broken set, and a former winning tile, go back among the concealed tiles."""
    if not tiles:
        return tuple(parts)
    rest = [Part(part.role, tuple(seen for seen in part.detections if seen not in tiles)) for part in parts]
    concealed: list[Detection] = []
    others = []
    for part in (*rest, Part(role, tuple(tiles))):
        is_broken = part.role in SETS and len(part.detections) < (3 if part.role is Role.CLAIMED else 4)
        is_replaced = part.role is role is Role.WIN and part.detections != tuple(tiles)
        if part.role is Role.CONCEALED or is_broken or is_replaced:
            concealed += [seen for seen in part.detections if seen.tile is not None]
        else:
            others.append(part)
    return tuple(part for part in (Part(Role.CONCEALED, tuple(concealed)), *others) if part.detections)
