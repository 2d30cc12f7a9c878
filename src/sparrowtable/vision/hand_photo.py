"""Reads the hand in one picture, and searches again if it comes out short."""

import statistics
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sparrowtable.scoring import RuleSet
from sparrowtable.vision.outline import Picture, how_far_out
from sparrowtable.vision.questions import Questions, draft_under
from sparrowtable.vision.reader import TileReader
from sparrowtable.vision.reading import Detection, Reading

_SAME_PLACE = 0.5


def read_hand(reader: TileReader, picture: Picture, rules: RuleSet) -> Questions:
    """The layout leaves out most false finds, so the finder need not run twice to settle them."""
    reading = reader.name(picture, reader.find(picture), rules.tiles.copies, twice=False)
    first = Questions(draft_under(reading, rules), rules)
    if first.hand.size >= first.draft.size or (first.is_sure and not reading.possible):
        return first
    return search_again(reader, picture, first)


def search_again(reader: TileReader, picture: Picture, short: Questions) -> Questions:
    """Only the count and the layout choose between the two searches, so a false win stays one."""
    rules, sizes = short.rules, [seen.outline.size for seen in short.draft.proposal.in_hand]
    if not sizes:
        return short
    finds = reader.find_closely(picture, statistics.median(sizes))
    closer = reader.name(picture, finds, rules.tiles.copies, twice=False)
    closer = replace(closer, detections=tuple(_doubting_the_news(closer, short.draft.reading)))
    longer = Questions(draft_under(closer, rules, ready=short.draft.ready), rules)
    return longer if longer.hand.size > short.hand.size and not longer.draft.is_strained else short


def _doubting_the_news(second: Reading, first: Reading) -> Iterator[Detection]:
    """A face is asked about unless both searches were sure of it."""
    plain = [seen for seen in first.detections if not seen.doubtful]
    distances = how_far_out((seen.outline for seen in second.detections), (seen.outline for seen in plain))
    for seen, row in zip(second.detections, distances, strict=True):
        agree = any(plain[number].tile is seen.tile for number in np.flatnonzero(row < _SAME_PLACE))
        yield seen if agree or seen.tile is None else replace(seen, doubtful=True)
