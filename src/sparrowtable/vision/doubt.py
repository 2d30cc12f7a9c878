"""Turns the evidence into a reading, and says what is in doubt."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sparrowtable.scoring.tiles import TILES
from sparrowtable.vision.close_calls import COPIES
from sparrowtable.vision.outline import Outline, how_far_out
from sparrowtable.vision.presence import Survey
from sparrowtable.vision.reading import Detection, Problem, Reading
from sparrowtable.vision.rows import find_rows, gap_between
from sparrowtable.vision.sightings import ANY_FACE, Sighting

_SURE = 0.8
_MAYBE_A_TILE = 0.2
_KONG, _NEXT_TO = 4, 1.0
_SMALLEST_SIZE = 20
_DARKEST = 45
_ALTERNATIVES = 3


def conclude(survey: Survey) -> Reading:
    faces = [_as_detection(sighting) for sighting in survey.tiles]
    is_covered = (how_far_out((seen.outline for seen in faces), survey.backs) < 1).any(axis=0)
    backs = [Detection(survey.backs[number], None) for number in np.flatnonzero(~is_covered)]
    rows = [row.members for row in find_rows([*faces, *backs])]
    kept = [row for row in rows if len(row) == _KONG or any(seen.tile is not None for seen in row)]
    possible = [_as_detection(sighting) for sighting in survey.possible]
    return Reading(
        tuple(seen for row in kept for seen in row),
        _problems(survey, faces),
        tuple(replace(seen, doubtful=True) for seen in possible),
        tuple(survey.cut_off),
    )


def with_plain_fives(seen: Detection) -> Detection:
    """For a game without red fives, in which a five's colour is nothing to be in doubt about."""
    if seen.tile is None:
        return seen
    kind = seen.tile.kind
    twins = {tile: chance for tile, chance in seen.alternatives.items() if tile.kind is kind}
    if kind is seen.tile and not twins:
        return seen
    confidence = seen.confidence + sum(twins.values())
    others = {tile: chance for tile, chance in seen.alternatives.items() if tile not in twins}
    return Detection(
        seen.outline, kind, confidence, seen.doubtful and not seen.confidence < _SURE <= confidence, others
    )


def are_too_small(outlines: Sequence[Outline]) -> bool:
    return statistics.median(outline.size for outline in outlines) < _SMALLEST_SIZE


def are_cut_off(outlines: Sequence[Outline], cut_off: Sequence[Outline]) -> bool:
    return any(gap_between(outline, cut) < _NEXT_TO for cut in cut_off for outline in outlines)


def _as_detection(sighting: Sighting) -> Detection:
    chances = sighting.chances[ANY_FACE]
    best, *others = np.argsort(-chances)[: 1 + _ALTERNATIVES]
    confidence = float(chances[best])
    alternatives = {TILES[other]: float(chances[other]) for other in others}
    return Detection(sighting.outline, TILES[best], confidence, confidence < _SURE, alternatives)


def _problems(survey: Survey, faces: Sequence[Detection]) -> frozenset[Problem]:
    if not faces:
        return frozenset({Problem.NO_TILES})
    copies = Counter(seen.tile.kind for seen in faces if seen.tile is not None and not seen.tile.is_joker)
    found = {
        Problem.TOO_SMALL: are_too_small([seen.outline for seen in faces]),
        Problem.TOO_DARK: statistics.median(tile.looks.highlight for tile in survey.tiles) < _DARKEST,
        Problem.CUT_OFF: are_cut_off([seen.outline for seen in faces], survey.cut_off),
        Problem.FIFTH_COPY: max(copies.values(), default=0) > COPIES,
        Problem.MAYBE_MORE: any(
            s.face_chance > _MAYBE_A_TILE and s.outline not in survey.cut_off for s in survey.possible
        ),
    }
    return frozenset(problem for problem, holds in found.items() if holds)
