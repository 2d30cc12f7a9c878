"""What a table knows about its tiles. Each hint is bounded: it settles close calls, and no plain one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from sparrowtable.scoring import Tile
from sparrowtable.scoring.tiles import TILES
from sparrowtable.vision.classifier import normalised
from sparrowtable.vision.house_tiles import HouseTiles
from sparrowtable.vision.sightings import ANY_FACE, FACE_DOWN, Sighting

COPIES = 4
_NUDGE = 1.5
_PLAIN = 0.9
_ALIKE, _MOST_VOTES = (0.87, 0.92), 2
_RED_INK, _FOR_GREY_INK, _MOST_FOR_GREY_INK = 0.18, 50, 6
_KNOWN, _WELL_KNOWN = 0.85, 0.97


def favour_tiles_in_play(sightings: Sequence[Sighting], in_play: Collection[Tile]) -> None:
    if not sightings:
        return
    scores = np.stack([sighting.scores for sighting in sightings])
    scores[:, [tile for tile in TILES if tile not in in_play and tile.kind not in in_play]] -= _NUDGE
    for sighting, row in zip(sightings, normalised(scores), strict=True):
        sighting.scores = row


def weigh_the_ink_of_fives(sightings: Sequence[Sighting]) -> None:
    """In warm light grey ink looks red to the network, though not beside the tile's own white."""
    for sighting in sightings:
        if sighting.best < FACE_DOWN and TILES[sighting.best].is_red and not sighting.looks.is_light_on_dark:
            red = TILES[sighting.best]
            lack = min(_MOST_FOR_GREY_INK, _FOR_GREY_INK * max(0, _RED_INK - sighting.looks.redness))
            both = np.logaddexp(sighting.scores[red], sighting.scores[red.kind])
            sighting.scores = sighting.scores.copy()
            sighting.scores[[red, red.kind]] = both + normalised(
                sighting.scores[[red, red.kind]] - np.array([lack, 0])
            )


def favour_lookalikes(sightings: Sequence[Sighting]) -> None:
    """Equal tiles in one picture look alike, so an unclear tile is likely what its twins seem to be."""
    chances, features = np.exp([s.scores for s in sightings]), np.array([s.features for s in sightings])
    for number, sighting in enumerate(sightings):
        if chances[number].max() < _PLAIN:
            twinship = np.interp(features @ sighting.features, _ALIKE, (0, 1))
            twinship[number] = 0
            votes = np.minimum(twinship @ chances[:, ANY_FACE], _MOST_VOTES)
            sighting.favour(ANY_FACE, _NUDGE * votes)


def disfavour_fifth_copies(sightings: Sequence[Sighting]) -> None:
    copies: dict[Tile, list[Sighting]] = defaultdict(list)
    for sighting in sightings:
        if sighting.best < FACE_DOWN:
            copies[TILES[sighting.best].kind].append(sighting)
    for claimants in copies.values():
        for sighting in sorted(claimants, key=lambda claimant: -claimant.chances.max())[COPIES:]:
            sighting.favour(sighting.best, -_NUDGE)


def disfavour_second_flowers(sightings: Sequence[Sighting], in_play: Collection[Tile]) -> None:
    """Most boxes have one of each, so the less plain of two alike is likely another."""
    left = Counter(in_play)
    flowers = [s for s in sightings if s.best < FACE_DOWN and TILES[s.best].is_bonus]
    for flower in sorted(flowers, key=lambda flower: -flower.chances.max()):
        taken: list[int] = [tile for tile, count in left.items() if count < 1]
        flower.favour(taken, -2 * _NUDGE)
        if flower.best < FACE_DOWN and TILES[flower.best].is_bonus and TILES[flower.best] in left:
            left[TILES[flower.best]] -= 1


def favour_house_tiles(sightings: Sequence[Sighting], house: HouseTiles) -> None:
    """The more a crop looks like an example, the more the examples count beside the trained network."""
    if not sightings or not house.tiles:
        return
    likeness = house.likeness(np.stack([sighting.features for sighting in sightings]))
    for sighting, alike in zip(sightings, np.stack(list(likeness.values()), axis=1), strict=True):
        trust = 0.99 * float(np.clip((alike.max() - _KNOWN) / (_WELL_KNOWN - _KNOWN), 0, 1))
        votes = np.exp(60 * (alike - alike.max()))
        chances = sighting.chances * (1 - trust)
        chances[list(likeness)] += trust * votes / votes.sum()
        sighting.scores = np.log(chances)
