"""What a hand that has been laid down amounts to, given the discards that came before it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sparrowtable.scoring import Refusal, RuleSet, Situation, Tile
from sparrowtable.scoring.tiles import WHITE, Wind
from sparrowtable.vision.corrections import Draft
from sparrowtable.vision.outline import Outline, as_array
from sparrowtable.vision.proposal import Assumption, Role, with_win
from sparrowtable.vision.questions import Questions, draft_under
from sparrowtable.vision.reading import Detection, Reading
from sparrowtable.vision.table.box import with_every_flower
from sparrowtable.vision.table.plane import TILE_HEIGHT, squareness
from sparrowtable.vision.table.seating import Side, Table
from sparrowtable.vision.watching.discards import Discards, Thrown

_MOST_MISSED, _MORE_THAN_A_SET = 2, 5
_SQUARE = 0.7
_WORTH_A_TRY, _MOST_TRIES = 0.004, 6


@dataclass(frozen=True)
class _Judged(Questions):
    indicators: tuple[Tile, ...] = ()
    wind: Wind = Wind.SOUTH

    @property
    def situation(self) -> Situation:
        indicator = self.indicators[: self.rules.wild.indicators]
        return Situation(seat=self.wind, round=self.wind, indicator=indicator)

    @property
    def is_too_cheap(self) -> bool:
        """To win on a discard, whichever its wind, unless something counts that the tiles do not show."""
        verdicts = (replace(self, wind=wind)._verdict(self.hand, False) for wind in Wind)
        refusals = {verdict.refusal for verdict in verdicts if verdict}
        return bool(refusals) and refusals <= {Refusal.MINIMUM, Refusal.NO_PATTERN}


@dataclass(frozen=True)
class OpenHand:
    draft: Draft
    """With the winning tile, even if that was left where it was thrown."""
    wins: bool = False
    discarder: Side | None = None
    knows_who_pays: bool = False
    """Then, with no discarder, it is a self-draw."""
    is_sure: bool = False
    """Of the tiles."""
    is_a_guess: bool = False
    """It wins only on a discard that is gone, or seems not to be the last."""
    is_too_cheap: bool = False


def tiles_short(table: Table, side: Side, rules: RuleSet) -> int | None:
    """Of a ready hand, by a rough count. None unless the seat's tiles lie tidily, and are nearly enough."""
    seat = table.seats[side]
    faces = [tile for tile in seat.own.tiles if rules.hand_card or not tile.is_bonus]
    if len(faces) < _MORE_THAN_A_SET:
        return None
    count = len(faces) + sum(3 - len(meld.tiles) + 2 * meld.concealed for meld in seat.sets)
    short = min(filter(None, (rules.win.hand_size, rules.win.other_hand_size))) - 1 - count
    flat = table.plane.flat(as_array(seen.outline for seen in seat.own.detections))
    return short if short <= _MOST_MISSED and abs(squareness(flat).mean()) > _SQUARE else None


def judge(
    reading: Reading, side: Side, discards: Discards, rules: RuleSet, indicators: tuple[Tile, ...]
) -> OpenHand | None:
    """None if the tiles are only claimed sets.

    Where the tiles as read do not win and a tile's second reading does, that is offered, as a question.
    """
    draft = with_every_flower(draft_under(reading, rules))
    short, held = draft.size - draft.proposal.hand.size, len(draft.proposal.hand.held)
    if short > 1 + _MOST_MISSED * (held >= _MORE_THAN_A_SET):
        return None
    first = _judge(_Judged(draft, rules, indicators), side, discards)
    if first.wins:
        return first
    readings = (*_with_other_blanks(draft), *_second_readings(draft))
    others = (with_every_flower(draft_under(other, rules)) for other in readings)
    judged = (_judge(_Judged(other, rules, indicators), side, discards) for other in others)
    return next((each for each in judged if each.wins), first)


def _judge(asked: _Judged, side: Side, discards: Discards) -> OpenHand:
    newest = [thrown for thrown in discards.newest if thrown.side is not side]
    if asked.is_ready:
        if (hand := _won_on_a_discard(asked, newest)).wins:
            return hand
        hand = _won_on_a_discard(asked, [thrown for thrown in discards.recent if thrown.side is not side])
        return replace(hand, knows_who_pays=False, is_sure=False, is_a_guess=True)
    draft, proposal = asked.draft, asked.draft.proposal
    is_shown = Assumption.WIN_AT_END not in proposal.assumptions
    kinds = {tile.kind for tile in (proposal.tiles(Role.WIN) if is_shown else asked.hand.held)}
    taken = [thrown for thrown in newest if not thrown.is_there and _tile(thrown).kind in kinds]
    if taken and not is_shown and (settled := with_win(proposal, _tile(taken[0]))):
        asked = replace(asked, draft=draft.settled_on(settled))
    sides = {thrown.side for thrown in taken or [each for each in discards.newest if each.is_there]}
    wins = asked.hand.size == draft.size and not asked.is_false_win
    return OpenHand(
        asked.draft,
        wins,
        discarder=taken[0].side if taken else None,
        knows_who_pays=len(sides) == 1 and None not in sides and bool(taken or not discards.has_lost_sight),
        is_sure=wins and _is_plain(asked) and not asked.possible_wins,
    )


def _won_on_a_discard(asked: _Judged, newest: Sequence[Thrown]) -> OpenHand:
    waits = {tile.kind for tile in asked.waits or ()}
    fitting = [thrown for thrown in newest if _tile(thrown).kind in waits]
    fitting = [thrown for thrown in fitting if thrown.is_there] or fitting
    if not fitting:
        return OpenHand(asked.draft)
    thrown = fitting[0]
    won = replace(asked, draft=asked.draft.added(_tile(thrown), wins=True))
    return OpenHand(
        won.draft,
        wins=True,
        discarder=thrown.side,
        knows_who_pays={each.side for each in fitting} == {thrown.side} != {None},
        is_sure=_is_plain(asked) and len({_tile(each) for each in fitting}) == 1 and not thrown.seen.doubtful,
        is_a_guess=not thrown.is_there,
        is_too_cheap=won.is_too_cheap,
    )


def _is_plain(asked: Questions) -> bool:
    is_hidden = Assumption.HIDDEN_KONG_UNSEEN in asked.draft.proposal.assumptions
    is_in_doubt = asked.doubtful or asked.problems or asked.rival or asked.draft.is_strained
    return not (is_hidden or is_in_doubt or any(tile.is_bonus for tile in _perhaps_missed(asked.draft)))


def _perhaps_missed(draft: Draft) -> Iterator[Tile]:
    """The faint finds, and the other readings of doubtful tiles that were left out of the hand."""
    yield from (seen.tile for seen in draft.reading.possible if seen.tile)
    left_out = (
        seen for part in draft.proposal.parts if part.role is Role.ELSEWHERE for seen in part.detections
    )
    yield from (tile for seen in left_out if seen.doubtful for tile in seen.alternatives)


def _second_readings(draft: Draft) -> Iterator[Reading]:
    """Each with one tile read otherwise, and marked as doubtful."""
    reading = draft.reading
    options = [
        (chance, number, tile)
        for number, seen in enumerate(reading.detections)
        for tile, chance in seen.alternatives.items()
        if chance > _WORTH_A_TRY and seen.tile is not None and tile.kind is not seen.tile.kind
    ]
    for _, number, tile in sorted(options, reverse=True)[:_MOST_TRIES]:
        other = reading.detections[number].read_as(tile)
        yield replace(
            reading, detections=(*reading.detections[:number], other, *reading.detections[number + 1 :])
        )


def _with_other_blanks(draft: Draft) -> Iterator[Reading]:
    """A faint blank may be a white dragon, or glare on the back of a kong."""
    reading = draft.reading
    if draft.proposal.hand.size < draft.size:
        yield from _with_another_blank(reading)
    if faint := [seen for seen in reading.possible if seen.tile is WHITE]:
        rest = tuple(seen for seen in reading.possible if seen not in faint)
        backs = (Detection(seen.outline, None, doubtful=True) for seen in faint)
        yield replace(reading, detections=(*reading.detections, *backs), possible=rest)
        dragons = (replace(seen, doubtful=True) for seen in faint)
        with_dragons = replace(reading, detections=(*reading.detections, *dragons), possible=rest)
        yield with_dragons
        yield from _with_another_blank(with_dragons)


def _with_another_blank(reading: Reading) -> Iterator[Reading]:
    """Of blank white dragons that touch, the finder often misses one."""
    blanks = [seen.outline for seen in reading.detections if seen.tile is WHITE]
    for blank in blanks if len(blanks) < 3 else ():
        width = blank.size / math.sqrt(TILE_HEIGHT)
        step = (blank.reach(1) + width / 2) * 1.02
        for centre in (blank.centre - step, blank.centre + step):
            if not any(seen.outline.holds(centre, 1.3) for seen in reading.detections):
                missed = Detection(Outline(centre, width / 2, 0.5j * TILE_HEIGHT * width), WHITE, 0, True)
                yield replace(reading, detections=(*reading.detections, missed))


def _tile(thrown: Thrown) -> Tile:
    assert thrown.seen.tile is not None
    return thrown.seen.tile
