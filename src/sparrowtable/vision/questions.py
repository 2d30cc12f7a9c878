"""What a person should be asked about a draft. The rules never change it: they only tell what matters."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from sparrowtable.scoring import Hand, Refusal, RuleSet, ScoringError, Situation, Tile, Verdict, score
from sparrowtable.scoring.engine import completions
from sparrowtable.scoring.situation import Question
from sparrowtable.vision.close_calls import COPIES
from sparrowtable.vision.corrections import Draft, is_pictured
from sparrowtable.vision.doubt import are_cut_off, are_too_small
from sparrowtable.vision.layout import Expected
from sparrowtable.vision.proposal import SETS, Assumption, Proposal, Role
from sparrowtable.vision.reading import Detection, Problem, Reading
from sparrowtable.vision.spoiled_sets import with_sets_mended

_CLOSE = 0.12
"""The odds, beside the likeliest reading, from which another is offered. A less likely one must alone win."""


class Difference(Enum):
    """What two readings disagree on."""

    WHOSE_HAND = auto()
    WHICH_TILES = auto()
    CLAIMED_OR_NOT = auto()
    WINNING_TILE = auto()


@dataclass(frozen=True)
class Rival:
    proposal: Proposal
    difference: Difference
    alone_wins: bool
    """It is a win, and the likeliest reading is not."""


def indicator_question(rules: RuleSet) -> Question | None:
    """None in a game that turns no tile up on the wall."""
    questions = {question.key: question for question in rules.questions}
    return questions.get("indicator") or questions.get("dora")


def draft_under(reading: Reading, rules: RuleSet, *, ready: bool = False) -> Draft:
    """Where the rules have two sizes of hand, for the one that the tiles fit."""
    tiles, sizes = rules.tiles, filter(None, (rules.win.hand_size, rules.win.other_hand_size))
    expected = Expected(0, tiles.set_aside, tiles.may_set_aside, bool(rules.hand_card), bool(tiles.red_fives))
    drafts = [Draft(reading, replace(expected, size=size), ready) for size in sizes]
    fitting = [draft for draft in drafts if draft.proposal.hand.size == draft.size - ready]
    draft = next(iter(fitting + [d for d in drafts if d.proposal.hand.size == d.size - 1]), drafts[0])
    is_spoiled = draft.is_strained and not expected.loose
    mended = with_sets_mended(reading, draft.expected) if is_spoiled else reading
    return draft if mended == reading else replace(draft, reading=mended)


@dataclass(frozen=True)
class Questions:
    draft: Draft
    rules: RuleSet

    @property
    def situation(self) -> Situation:
        return Situation()

    @cached_property
    def hand(self) -> Hand:
        return self.draft.proposal.hand

    @property
    def is_ready(self) -> bool:
        """By its count alone."""
        return self.hand.size == self.draft.size - 1 and self.hand.win is None

    @property
    def is_sure(self) -> bool:
        """Of the tiles, the sets and the flowers, and of the winning tile if the picture shows one."""
        proposal = self.draft.proposal
        return (
            self._is_counted(self.hand)
            and not self.foreign_tiles
            and not (self.doubtful or self.problems or self.lacks_flowers or self.draft.is_strained)
            and Assumption.HIDDEN_KONG_UNSEEN not in proposal.assumptions
            and not (self.rival or any(candidate.odds > _CLOSE for candidate in self.draft.others))
        )

    @property
    def doubtful(self) -> list[Detection]:
        return [seen for seen in self.draft.proposal.in_hand if seen.doubtful]

    @property
    def foreign_tiles(self) -> list[Tile]:
        """Those of the hand that the game is played without."""
        return [tile for tile in self.hand.tiles if tile.kind not in self.rules.tiles.copies]

    @cached_property
    def problems(self) -> frozenset[Problem]:
        """Those of the picture that touch the hand."""
        reading = self.draft.reading
        outlines = [seen.outline for seen in self.draft.proposal.in_hand if is_pictured(seen)]
        copies = Counter(tile.kind for tile in self.hand.tiles if not (tile.is_joker or tile.is_bonus))
        is_short = self.hand.size < self.draft.size
        found = {
            Problem.TOO_SMALL: bool(outlines) and are_too_small(outlines),
            Problem.CUT_OFF: are_cut_off(
                outlines, [cut for cut in reading.cut_off if is_short or cut not in outlines]
            ),
            Problem.FIFTH_COPY: max(copies.values(), default=0) > COPIES,
            Problem.MAYBE_MORE: Problem.MAYBE_MORE in reading.problems
            and self.hand.size < self.draft.size - 1,
        }
        return frozenset(problem for problem in Problem if found.get(problem, problem in reading.problems))

    @cached_property
    def rival(self) -> Rival | None:
        """The likeliest other reading that would be paid differently. Another player's hand comes first."""
        is_a_win, rivals = self._is_a_win(self.hand), []
        for proposal, odds, _ in self.draft.others:
            alone_wins = not is_a_win and self._is_a_win(proposal.hand)
            rival = Rival(proposal, _difference(self.draft.proposal, proposal), alone_wins)
            if (alone_wins and not self.is_ready) or (odds > _CLOSE and self._matters(rival)):
                rivals.append(rival)
        return max(rivals, key=lambda rival: rival.difference is Difference.WHOSE_HAND, default=None)

    def _matters(self, rival: Rival) -> bool:
        if rival.difference is Difference.WHOSE_HAND:
            return True
        hand = rival.proposal.hand
        # A hand that is miscounted is no answer, unless it shows tiles that a whole one would leave out.
        is_an_answer = self._is_counted(hand) or rival.difference is Difference.WHICH_TILES
        is_paid_alike = self._own_worth and self._worth(hand) == self._own_worth
        return self._is_counted(self.hand) and is_an_answer and not is_paid_alike

    def _is_counted(self, hand: Hand) -> bool:
        return hand.size == self.draft.size - (hand.win is None)

    @cached_property
    def possible_wins(self) -> list[Tile]:
        """The tiles that may have won, if the picture does not show which did and it changes the payment."""
        if Assumption.WIN_AT_END not in self.draft.proposal.assumptions or not self._may_win(self.hand):
            return []
        held = self.hand.held
        hands = {
            tile: replace(self.hand, concealed=held[:n] + held[n + 1 :], win=tile)
            for n, tile in enumerate(held)
        }
        worths = {self._worth(hand) for hand in hands.values()}
        return sorted(hands) if len(worths) > 1 or None in worths else []

    @cached_property
    def lacks_flowers(self) -> bool:
        """None was seen, and that is worth something: one may lie outside the picture."""
        flowers = [tile for tile in self.rules.tiles.copies if tile.is_bonus]
        if self.hand.bonus or self.draft.expected.loose:
            return False
        for self_draw in (False, True):
            without = self._verdict(self.hand, self_draw)
            with_one = (self._verdict(replace(self.hand, bonus=(tile,)), self_draw) for tile in flowers[:2])
            if without and without.valid and any(v and _lost_a_pattern(without, v) for v in with_one):
                return True
        return False

    @cached_property
    def waits(self) -> list[Tile] | None:
        """None if it is no ready hand by its count, or if the tiles alone cannot tell."""
        return self._waits(self.hand) if self.is_ready else None

    @property
    def is_false_win(self) -> bool:
        return self.hand.size == self.draft.size and not self._may_win(self.hand)

    def _may_win(self, hand: Hand) -> bool:
        verdict = self._verdict(hand, False)
        return verdict is None or verdict.refusal not in (Refusal.SHAPE, Refusal.CLAIM)

    def _is_a_win(self, hand: Hand) -> bool:
        return self._verdict(hand, False) is not None and self._may_win(hand)

    @cached_property
    def _own_worth(self) -> Hashable:
        return self._worth(self.hand)

    def _worth(self, hand: Hand) -> Hashable:
        """Equal for two hands that would be paid alike. None if the rules cannot tell."""
        if hand.win is None:
            tiles = self._waits(hand)
            return None if tiles is None else ("ready", *(self._worth(replace(hand, win=t)) for t in tiles))
        verdicts = [self._verdict(hand, self_draw) for self_draw in (False, True)]
        return tuple((v.refusal, v.value, v.fu) for v in verdicts if v) or None

    def _waits(self, hand: Hand) -> list[Tile] | None:
        try:
            return (
                [wait.tile for wait in completions(hand, self.rules, self.situation)]
                if self._knows_the_wilds
                else None
            )
        except ScoringError:
            return None

    def _verdict(self, hand: Hand, self_draw: bool) -> Verdict | None:
        if hand.win is None or not self._knows_the_wilds:
            return None
        try:
            return score(hand, self.rules, replace(self.situation, self_draw=self_draw))
        except ScoringError:
            return None

    @property
    def _knows_the_wilds(self) -> bool:
        return len(self.situation.indicator) >= self.rules.wild.indicators


def _lost_a_pattern(before: Verdict, after: Verdict) -> bool:
    return bool({line.key for line in before.patterns} - {line.key for line in after.patterns})


def _difference(first: Proposal, second: Proposal) -> Difference:
    ours, theirs = set(first.in_hand), set(second.in_hand)
    if 2 * len(ours & theirs) < len(ours):
        return Difference.WHOSE_HAND
    if ours != theirs:
        return Difference.WHICH_TILES
    sets = [
        {part for part in proposal.parts if part.role in (*SETS, Role.BONUS)} for proposal in (first, second)
    ]
    return Difference.CLAIMED_OR_NOT if sets[0] != sets[1] else Difference.WINNING_TILE
