"""Tables as the reader might report them, slips and all, with what each tile is there for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sparrowtable.models.training.chance import Chance, Floats
from sparrowtable.models.training.games.deal import Region
from sparrowtable.models.training.games.game import FIRST_WALL
from sparrowtable.models.training.games.pieces import Piece
from sparrowtable.models.training.games.view import View
from sparrowtable.models.training.sources import Scene
from sparrowtable.scoring.notation import parse_tiles
from sparrowtable.scoring.tiles import KINDS, WHITE, WINDS, Tile
from sparrowtable.vision.layout import Expected, description_of
from sparrowtable.vision.outline import Points
from sparrowtable.vision.proposal import SETS, Role
from sparrowtable.vision.reading import Reading
from sparrowtable.vision.roles import ROLES, Certainty, describe

UNKNOWN = -1
_MOST_IN_A_SAMPLE = 120
_OUTLINE_ERRORS, _UNEVENNESS = (0.006, 0.04), 0.6
"""In half tiles, for a picture as a whole. A few of its tiles are placed far worse, backs above all."""
_MISREADINGS = (*KINDS, *parse_tiles("12345678f12345678f"))
_NO_PIECE = Piece("")


@dataclass(frozen=True)
class LayoutSample:
    description: Floats
    answers: NDArray[np.int64]
    """For each tile: its role, its owner and its set, any of which may be `UNKNOWN`."""


@dataclass(slots=True)
class Report:
    outline: Points
    tile: Tile | None
    certainty: Certainty
    piece: Piece = _NO_PIECE


class Sides(NamedTuple):
    """One side of each piece."""

    outlines: Points
    slants: Floats


class Sight:
    """What is in sight in a view. Each `sample` of it has other slips."""

    def __init__(self, view: View) -> None:
        self._game = game = view.game
        width, height, depth = (view.axes * game.shape.size / 2).transpose(2, 0, 1)
        self._faces = Sides(*view.outlines(depth, width, -height))
        self._backs = Sides(*view.outlines(-depth, -width, -height))
        self._ends = Sides(*view.outlines(-height, width, -depth))

    def sample(self, chance: Chance) -> LayoutSample | None:
        reports = [*self._faces_found(chance), *self._backs_found(chance)]
        if sum(report.piece.owner == 0 for report in reports) < 3:
            return None
        reports += self._tiles_beneath(reports, chance)
        reports += self._false_finds(reports, chance)
        unsteadiness = np.exp(_UNEVENNESS * chance.noise(len(reports))) * [2 - bool(r.tile) for r in reports]
        outlines = np.array([report.outline for report in reports])
        outlines = _shaken(outlines, chance.spread(*_OUTLINE_ERRORS) * unsteadiness, chance)
        outlines[:, 1:] *= chance.uniform(0.9, 1.06)
        return _sample_of(reports, outlines, self._game.region, self._game.hand_size)

    def _faces_found(self, chance: Chance) -> list[Report]:
        reports = []
        slant_limit, shakiness = chance.uniform(0.15, 0.33), chance.choice((0.003, 0.01, 0.05))
        far_misses = chance.choice((0.01, 0.01, 0.1, 0.5, 0.8))
        for n in np.flatnonzero(self._faces.slants > slant_limit).tolist():
            piece = self._game.pieces[n]
            tile = Tile.parse(piece.name)
            trouble = shakiness * (1 if piece.owner == 0 else 4) * (6 if tile is WHITE else 1)
            if chance.odds(trouble / 5 if piece.owner == 0 else far_misses):
                continue
            certainty = Certainty(chance.odds(2 * trouble) * chance.choice((1, 1, 2)))
            is_misread = chance.odds(0.3 if certainty and tile is not WHITE else shakiness / 8)
            reports.append(
                Report(
                    self._faces.outlines[n],
                    chance.choice(_MISREADINGS) if is_misread else tile,
                    certainty,
                    piece,
                )
            )
        return reports

    def _backs_found(self, chance: Chance) -> list[Report]:
        """The reader reports a wall only if it is short, or in line with a face."""
        pieces = self._game.pieces
        shown = {piece.group for piece in pieces if piece.role is Role.INDICATOR and chance.odds(0.9)}
        shown |= {FIRST_WALL + side for side in range(4) if chance.odds(0.2)}
        others, reports = chance.choice((0, 0.1, 0.9)), []
        for n in np.flatnonzero(self._backs.slants > 0.25).tolist():
            piece = pieces[n]
            is_wall, is_kong = piece.group >= FIRST_WALL, piece.role is Role.CONCEALED_KONG
            if chance.odds(0.94 if is_kong else 0.92 * (piece.group in shown) if is_wall else others):
                reports.append(
                    Report(self._backs.outlines[n], None, Certainty.PLAIN, piece if is_kong else _NO_PIECE)
                )
        return reports

    def _tiles_beneath(self, reports: list[Report], chance: Chance) -> list[Report]:
        """Those that the reader supposes under the fourth tiles of kongs."""
        covered = {r.piece.place for r in reports if r.piece.level and r.piece.role in SETS}
        return [
            Report(self._backs.outlines[n], None, Certainty.DOUBTFUL, piece)
            if piece.tip
            else Report(self._faces.outlines[n], Tile.parse(piece.name).kind, Certainty.DOUBTFUL, piece)
            for n, piece in enumerate(self._game.pieces)
            if piece.place in covered and not piece.level and chance.odds(0.75)
        ]

    def _false_finds(self, reports: list[Report], chance: Chance) -> list[Report]:
        false = []
        ends = np.flatnonzero(self._ends.slants > 0.4).tolist()
        for n in chance.sample(ends, min(len(ends), chance.choice((0, 0, 0, 1, 2, 5)))):
            false.append(Report(self._ends.outlines[n], WHITE, chance.choice(list(Certainty))))
        for _ in range(chance.choice((0, 0, 0, 1, 1, 2, 4))):
            centre, across, down = chance.choice(reports).outline.tolist()
            is_beside = chance.odds(0.35)
            step = chance.choice((2, -2)) + chance.offset(0.2) if is_beside else chance.offset(10)
            centre += step.real * across + step.imag * down
            if all(abs(centre - report.outline[0]) > 1.5 * abs(across) for report in reports):
                size = (
                    chance.uniform(0.75, 1.1) if is_beside else chance.spread(0.5, 1.5) * chance.direction()
                )
                tile = chance.choice(
                    (None, WHITE) if is_beside else (WHITE, *chance.sample(_MISREADINGS, 2), *WINDS[::3])
                )
                certainty = chance.choices(list(Certainty), (0, 1, 5) if is_beside else (1, 2, 3))[0]
                false.append(
                    Report(
                        np.array([centre, across * size, down * size]),
                        tile,
                        certainty if tile else Certainty.PLAIN,
                    )
                )
        if chance.odds(0.04):
            false += _printed_hands(reports, chance)
        return false


def _shaken(outlines: Points, errors: Floats, chance: Chance) -> Points:
    """Each by its own error, in half tiles."""
    steps = chance.noise(len(outlines), 3, 2) * errors[:, None, None]
    return np.asarray(outlines + steps[..., 0] * outlines[:, 1:2] + steps[..., 1] * outlines[:, 2:])


def _sample_of(reports: Sequence[Report], outlines: Points, region: Region, hand_size: int) -> LayoutSample:
    """Of too many tiles, it keeps the hand and those nearest to it."""
    is_other = np.array([report.piece.owner != 0 for report in reports])
    distances = np.abs(outlines[:, 0] - outlines[is_other.argmin(), 0])
    kept = np.lexsort((distances, is_other))[:_MOST_IN_A_SAMPLE]
    reports = [reports[n] for n in kept.tolist()]
    tiles = [report.tile for report in reports]
    aside = [bool(tile and tile.is_bonus) and region is not Region.AMERICA for tile in tiles]
    description = describe(outlines[kept], tiles, aside, [r.certainty for r in reports], hand_size)
    answers = [(ROLES.index(p.role), p.owner, p.group) for report in reports for p in [report.piece]]
    return LayoutSample(description, np.array(answers))


def photographed(scene: Scene, reading: Reading) -> LayoutSample | None:
    """From a photo in which only the hand is boxed. That tells whose each tile is, and no more."""
    seen = [*reading.detections, *reading.possible][:_MOST_IN_A_SAMPLE]
    in_hand = [any(label.outline.holds(one.outline.centre, 0.8) for label in scene.labels) for one in seen]
    size = sum(not label.name.endswith("f") for label in scene.labels)
    if not 13 <= size <= 18 or not len(scene.labels) - 1 <= sum(in_hand) <= len(scene.labels):
        return None
    description = description_of(reading, Expected(14 if size < 16 else 17))[:_MOST_IN_A_SAMPLE]
    return LayoutSample(
        description, np.array([(UNKNOWN, 0 if mine else UNKNOWN, UNKNOWN) for mine in in_hand])
    )


def _printed_hands(reports: list[Report], chance: Chance) -> list[Report]:
    """The small rows of a rules card."""
    centre, across, down = next(report.outline for report in reports if report.piece.owner == 0).tolist()
    size = chance.uniform(0.35, 0.7) * (chance.direction() if chance.odds(0.3) else 1)
    corner, pitch = centre + chance.direction() * abs(across) * chance.uniform(10, 30), chance.uniform(3, 6)
    across, down, found = across * size, down * size, chance.uniform(0.4, 1)
    places = [
        corner + 2 * across * column + pitch * down * row
        for row in range(chance.randint(1, 3))
        for column in range(14)
    ]
    return [
        Report(np.array([place, across, down]), chance.choice(KINDS), chance.choice(list(Certainty)))
        for place in places
        if chance.odds(found) and all(abs(place - report.outline[0]) > 3 * abs(across) for report in reports)
    ]
