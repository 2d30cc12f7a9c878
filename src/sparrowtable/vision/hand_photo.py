"""Reads the hand in one picture, and searches again if it comes out short or doubtful."""

import math
import statistics
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from sparrowtable.scoring import RuleSet
from sparrowtable.vision.outline import Picture, how_far_out
from sparrowtable.vision.questions import Questions, draft_under
from sparrowtable.vision.reader import TileReader
from sparrowtable.vision.reading import Detection, Reading

_SAME_PLACE = 0.5
_FOR_EACH_FLAW = 0.2


def read_hand(reader: TileReader, picture: Picture, rules: RuleSet) -> Questions:
    """The layout leaves out most false finds, so the finder need not run twice to settle them."""
    reading = reader.name(picture, reader.find(picture), rules.tiles.copies, twice=False)
    first = Questions(draft_under(reading, rules), rules)
    may_lack_a_tile = first.hand.size < first.draft.size and (reading.possible or not first.is_sure)
    return search_again(reader, picture, first) if may_lack_a_tile or first.doubtful else first


def search_again(reader: TileReader, picture: Picture, first: Questions) -> Questions:
    """Only the picture chooses between the two searches, and not the rules, so a false win stays one."""
    rules, in_hand = first.rules, first.draft.proposal.in_hand
    if not in_hand:
        return first
    finds = reader.find_closely(picture, statistics.median(seen.outline.size for seen in in_hand))
    closer = reader.name(picture, finds, rules.tiles.copies, twice=False)
    closer = replace(closer, detections=tuple(_doubting_the_news(closer, first.draft.reading)))
    second = Questions(draft_under(closer, rules, ready=first.draft.ready), rules)
    is_better = _credibility(second) > _credibility(first) and not _loses_a_plain_face(closer, in_hand)
    return second if is_better else first


def _credibility(questions: Questions) -> float:
    """Roughly the chance that every tile has the right name and role."""
    draft = questions.draft
    # The tile beneath a kong is supposed, and has no confidence of its own.
    names = math.prod(seen.confidence or 1 for seen in questions.doubtful)
    roles = 1 / (1 + sum(other.odds for other in draft.others))
    flaws = abs(draft.size - draft.ready - questions.hand.size) + draft.is_strained
    return names * roles * _FOR_EACH_FLAW**flaws


def _loses_a_plain_face(second: Reading, hand: Iterable[Detection]) -> bool:
    """A hand with a tile too many must not be made whole by overlooking one."""
    plain = (seen.outline for seen in hand if seen.tile is not None and not seen.doubtful)
    return not (how_far_out((seen.outline for seen in second.detections), plain) < 1).any(axis=0).all()


def _doubting_the_news(second: Reading, first: Reading) -> Iterator[Detection]:
    """A face is asked about unless both searches were sure of it."""
    plain = [seen for seen in first.detections if not seen.doubtful]
    distances = how_far_out((seen.outline for seen in second.detections), (seen.outline for seen in plain))
    for seen, row in zip(second.detections, distances, strict=True):
        agree = any(plain[number].tile is seen.tile for number in np.flatnonzero(row < _SAME_PLACE))
        yield seen if agree or seen.tile is None else replace(seen, doubtful=True)
