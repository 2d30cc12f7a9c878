"""Reads the hand in one photo, and searches again if it comes out short."""

import statistics
from dataclasses import replace
from functools import partial

from sparrowtable.scoring import RuleSet
from sparrowtable.vision.outline import Picture, how_far_out
from sparrowtable.vision.questions import Questions, draft_under
from sparrowtable.vision.reader import TileReader
from sparrowtable.vision.reading import Reading

_SAME_PLACE = 0.5


def read_hand(reader: TileReader, picture: Picture, rules: RuleSet) -> Questions:
    """Only the count and the layout choose between the two searches, so a false win stays one."""
    # The layout leaves out most false finds, so the finder need not run twice to settle them.
    name = partial(reader.name, picture, in_play=rules.tiles.copies, twice=False)
    reading = name(reader.find(picture))
    first = Questions(draft_under(reading, rules), rules)
    sizes = [seen.outline.size for seen in first.draft.proposal.in_hand]
    if not sizes or first.hand.size >= first.draft.size or (first.is_sure and not reading.possible):
        return first
    closer = name(reader.find_closely(picture, statistics.median(sizes)))
    second = Questions(draft_under(_with_news_in_doubt(closer, reading), rules), rules)
    return second if second.hand.size > first.hand.size and not second.draft.is_strained else first


def _with_news_in_doubt(second: Reading, first: Reading) -> Reading:
    """A face that only the second search found is asked about."""
    places = ([seen.outline for seen in reading.detections] for reading in (second, first))
    on_old_ones = how_far_out(*places) < _SAME_PLACE
    detections = tuple(
        seen if is_on.any() or seen.tile is None else replace(seen, doubtful=True)
        for seen, is_on in zip(second.detections, on_old_ones, strict=True)
    )
    return replace(second, detections=detections)
