"""Hands wholly right at cluttered tables: their tiles, sets, flowers and winning tile.

`photos` and `fatcat` are for reporting only: nothing is trained or tuned on them.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.reading import SHARED
from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.games.deal import Region
from sparrowtable.models.training.games.game import Game
from sparrowtable.models.training.games.view import View
from sparrowtable.models.training.render.games import game_in_play
from sparrowtable.models.training.render.inks import Designs
from sparrowtable.models.training.sources import Label, tile_photos
from sparrowtable.scoring import Hand, Meld, Tile, format_hand, load_rules, parse_tiles
from sparrowtable.scoring.notation import tile_order
from sparrowtable.vision import Role, TileReader, open_photo
from sparrowtable.vision.drawing import draw_reading
from sparrowtable.vision.hand_photo import read_hand
from sparrowtable.vision.outline import Picture
from sparrowtable.vision.proposal import SETS

RENDERED_TABLES, STACKED_KONGS, FIRST_SEED = 300, 100, 2_000_000
SMALLEST_TILE = 22


@dataclass(frozen=True)
class Case:
    name: str
    picture: Picture
    rules: str
    hand: Hand
    judged: Callable[[Hand], Hand] = lambda hand: hand
    """Keeps of a hand what the labels can judge."""


def tidy(hand: Hand) -> str:
    def ordered(tiles: tuple[Tile, ...]) -> tuple[Tile, ...]:
        return tuple(sorted(tiles, key=tile_order))

    melds = sorted((Meld(ordered(meld.tiles), meld.concealed) for meld in hand.melds), key=lambda m: m.tiles)
    return format_hand(Hand(ordered(hand.concealed), hand.win, tuple(melds), ordered(hand.bonus)))


def photos() -> Iterator[Case]:
    for line in (SHARED / "hands" / "tables.jsonl").read_text(encoding="utf-8").splitlines():
        photo = json.loads(line)
        melds = tuple(Meld(parse_tiles(meld.strip("()")), meld[0] == "(") for meld in photo["melds"])
        win = Tile.parse(photo["win"]) if photo["win"] else None
        rest = Counter(parse_tiles(photo["tiles"])) - Counter(
            [win, *(t for meld in melds for t in meld.tiles)]
        )
        held, bonus = (tuple(t for t in rest.elements() if t.is_bonus == is_so) for is_so in (False, True))
        picture = open_photo(SHARED / "hands" / photo["image"]).picture
        yield Case(Path(photo["image"]).stem, picture, photo["rules"], Hand(held, win, melds, bonus))


def fatcat() -> Iterator[Case]:
    """Only the standing tiles are labelled."""
    for scene in tile_photos(SHARED / "tiles" / "scenes" / "fatcat"):
        standing = tuple(tile for label in scene.labels if not (tile := Tile.parse(label.name)).is_bonus)
        yield Case(scene.path.stem, scene.picture(), "taiwan", Hand(standing), lambda hand: Hand(hand.held))


def rendered() -> Iterator[Case]:
    return islice(rendered_games(FIRST_SEED), RENDERED_TABLES)


def stacked() -> Iterator[Case]:
    return islice(rendered_games(FIRST_SEED, stacked=True), STACKED_KONGS)


def rendered_games(first_seed: int, *, stacked: bool = False) -> Iterator[Case]:
    """Of left-out designs, and only those in which a person could read the hand and tell which it is.

    If `stacked`, each has a kong with its fourth tile on top, and the tile beneath that need not show.
    """
    designs = Designs(SHARED / "tiles", left_out=True)
    for seed in count(first_seed):
        chance = Chance(seed)
        game = Game(chance)
        is_beneath = _tiles_beneath(game)
        if stacked and not is_beneath.any():
            continue
        view, hand = View(game, chance), _hand_of(game)
        if hand is None or not game.shows_its_sets or (view.is_from_above and game.others_are_open):
            continue
        try:
            picture, labels = game_in_play(view, designs, [], chance)
        except LookupError:  # The left-out designs lack some faces.
            continue
        if _is_legible(view, labels, view.in_hand & ~is_beneath if stacked else view.in_hand):
            rules = (
                "taiwan" if game.hand_size == 17 else "riichi-3p" if game.region is Region.JAPAN else "mcr"
            )
            is_plain_riichi = rules == "riichi-3p" and not hand.bonus
            yield Case(str(seed), picture, "riichi" if is_plain_riichi else rules, hand)


def _hand_of(game: Game) -> Hand | None:
    """None if it is miscounted, is played to a card, or has a kong that does not show what it is."""

    def tiles(role: Role, group: int = -1) -> tuple[Tile, ...]:
        return tuple(Tile.parse(p.name) for p in game.hand if p.role is role and p.group == group)

    sets = {piece.group: piece.role for piece in game.hand if piece.role in SETS}
    melds = tuple(Meld(tiles(role, group), role is Role.CONCEALED_KONG) for group, role in sets.items())
    bonus = tuple(Tile.parse(piece.name) for piece in game.hand if piece.role is Role.BONUS)
    hand = Hand(tiles(Role.CONCEALED), next(iter(tiles(Role.WIN)), None), melds, bonus)
    hidden = [p for p in game.hand if p.role is Role.CONCEALED_KONG and p.tip]
    is_unseen = 4 in Counter(p.group for p in hidden).values() or any(p.name[0] == "0" for p in hidden)
    is_counted = hand.size == game.hand_size or (hand.size == game.hand_size - 1 and hand.win is None)
    return hand if is_counted and not is_unseen and game.region is not Region.AMERICA else None


def _tiles_beneath(game: Game) -> NDArray[np.bool_]:
    covered = {piece.place for piece in game.hand if piece.level and piece.role is Role.CLAIMED}
    return np.array([piece.place in covered and not piece.level for piece in game.pieces])


def _is_legible(view: View, labels: list[Label], tiles: NDArray[np.bool_]) -> bool:
    """Each of those tiles shows a side that is clear and large enough."""
    legible = np.array(
        [label.outline.centre for label in labels if label.clear and label.outline.size > SMALLEST_TILE]
    )
    outward = view.axes[tiles, :, 2] * view.game.shape.depth / 2
    sides = [view.camera.flatten(view.centres[tiles] + sign * outward)[0] @ (1, 1j) for sign in (1, -1)]
    return len(legible) > 0 and bool(
        (np.abs(np.array(sides)[..., None] - legible).min(axis=(0, 2)) < 2).all()
    )


def measure(source: str, cases: Iterator[Case], reader: TileReader, draw: Path | None) -> None:
    tally = Counter[str]()
    for case in cases:
        questions = read_hand(reader, case.picture, load_rules(case.rules))
        found, wanted = tidy(case.judged(questions.draft.proposal.hand_as_shown)), tidy(case.hand)
        is_right, is_sure = found == wanted, questions.is_sure
        tally.update(hands=1, right=is_right, sure=is_sure, wrong_and_sure=is_sure and not is_right)
        if not is_right:
            print(f"  {case.name} {'SURE' if is_sure else 'unsure'}: {found}, not {wanted}")
        if draw and not is_right:
            draw_reading(case.picture, questions.draft.reading).save(draw / f"{source}-{case.name}.png")
    print(
        f"{source}: wholly right {tally['right']}/{tally['hands']} ({tally['right'] / tally['hands']:.1%}),"
        f" sure {tally['sure']}, wrong and sure {tally['wrong_and_sure']}"
    )


def main() -> None:
    sources = {source.__name__: source for source in (photos, fatcat, rendered, stacked)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", default=list(sources))
    parser.add_argument("--draw", type=Path, help="a folder for the pictures that were misread")
    options, reader = parser.parse_args(), TileReader()
    for name in options.sources:
        measure(name, sources[name](), reader, options.draw)


if __name__ == "__main__":
    main()
