"""Whether a draft is the hand that the table wants, and whether a person should look at it."""

from dataclasses import dataclass, replace

from sparrowtable.app.core.drafts.hand import are_in_the_box
from sparrowtable.app.sensing.terms import Wanted, situation_with
from sparrowtable.scoring import RuleSet, Situation, Tile
from sparrowtable.scoring.situation import Question
from sparrowtable.vision import Assumption, Detection, Reading, Role
from sparrowtable.vision.questions import Questions, draft_under, indicator_question


@dataclass(frozen=True)
class Appraisal(Questions):
    wanted: Wanted

    @staticmethod
    def of(reading: Reading, rules: RuleSet, wanted: Wanted) -> "Appraisal":
        return Appraisal(draft_under(reading, rules, ready=wanted is Wanted.READY), rules, wanted)

    def under(self, rules: RuleSet) -> "Appraisal":
        """The same tiles and corrections, under other rules."""
        expected = Appraisal.of(self.draft.reading, rules, self.wanted).draft.expected
        return replace(self, draft=replace(self.draft, expected=expected), rules=rules)

    @property
    def wanted_size(self) -> int:
        return self.draft.size - (
            self.wanted is Wanted.READY or (self.wanted is Wanted.EITHER and self.is_ready)
        )

    @property
    def is_whole(self) -> bool:
        return self.hand.size == self.wanted_size

    @property
    def doubtful(self) -> list[Detection]:
        parts = [part for part in self.draft.proposal.parts if self.is_used(part.role)]
        return [seen for part in parts for seen in part.detections if seen.doubtful]

    def is_used(self, role: Role) -> bool:
        return bool(self.indicators) if role is Role.INDICATOR else role is not Role.ELSEWHERE

    @property
    def indicator_question(self) -> Question | None:
        return indicator_question(self.rules)

    @property
    def indicators(self) -> tuple[Tile, ...]:
        question, tiles = self.indicator_question, self.draft.proposal.tiles(Role.INDICATOR)
        return tiles if question and len(tiles) <= question.most else ()

    @property
    def situation(self) -> Situation:
        return situation_with(self.indicators, self.rules)

    @property
    def is_in_the_box(self) -> bool:
        return are_in_the_box(self.rules, [*self.hand.tiles, *self.indicators])

    @property
    def needs_a_look(self) -> bool:
        """Nobody is accused of a false win before the table has seen the picture.

        A ready hand at a draw is shown nowhere else, so it is always shown here, with its waits.
        """
        assumed = self.draft.proposal.assumptions
        return bool(
            self.wanted is Wanted.READY
            or not (self.is_whole and self.is_in_the_box)
            or (self.doubtful or self.problems or self.indicators or self.draft.is_strained)
            or assumed & {Assumption.HIDDEN_KONG_UNSEEN, Assumption.SETS_CONCEALED}
            or (self.is_false_win or self.waits == [])
            or (self.rival or self.possible_wins or self.lacks_flowers)
        )
