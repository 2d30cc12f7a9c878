"""Sees a kong whose fourth tile lies on top of a pung, and hides the middle one."""

from collections.abc import Sequence
from dataclasses import replace

from sparrowtable.vision.outline import Outline
from sparrowtable.vision.proposal import Proposal, Role
from sparrowtable.vision.reading import Detection, Reading

_RAISED = 0.36
"""How far up the picture the top tile seems to lie, in tile sizes. From above it shows no such sign."""
_SIDEWAYS, _IN_LINE = 1.2, 0.15
_LIKELY = 0.7


def with_tiles_beneath(reading: Reading, proposal: Proposal) -> Reading:
    """Each is added as a question, since a pung may only be untidy."""
    claimed = (part.detections for part in proposal.parts if part.role is Role.CLAIMED)
    beneath = filter(None, (_tile_beneath(three) for three in claimed if len(three) == 3))
    return replace(reading, detections=(*reading.detections, *beneath))


def _tile_beneath(three: Sequence[Detection]) -> Detection | None:
    kinds = {seen.tile.kind for seen in three if seen.tile is not None}
    middle = sum(seen.outline.centre for seen in three) / 3
    top, first, last = sorted((seen.outline for seen in three), key=lambda each: abs(each.centre - middle))
    place = replace(top, centre=(first.centre + last.centre) / 2)
    is_raised = (place.centre - top.centre).imag > _RAISED * top.size
    if len(kinds) == 1 and is_raised and _lie_alike(top, first, last):
        return Detection(place, kinds.pop(), _LIKELY, doubtful=True)
    return None


def _lie_alike(top: Outline, first: Outline, last: Outline) -> bool:
    """The outer two are squarely in line, and the top one is not a claimed tile turned sideways."""
    step = (last.centre - first.centre) / 2
    steps = [outer.place(outer.centre + step) for outer in (first, last)]
    drift = sum(min(abs(each.real), abs(each.imag)) for each in steps) / 2
    along = step / abs(step)
    return drift < _IN_LINE and 2 * top.reach(along) < _SIDEWAYS * (first.reach(along) + last.reach(along))
