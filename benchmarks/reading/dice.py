"""Dice totals, in photos that training never saw and in rendered throws of Chinese dice."""

from collections import Counter
from collections.abc import Iterable

import torch

from benchmarks.reading import SHARED
from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.lighting import relit
from sparrowtable.models.training.render.inks import Designs
from sparrowtable.models.training.render.tables import Rendering, throw_in_a_hub, throw_of_dice
from sparrowtable.models.training.sources import dice_photos
from sparrowtable.vision import DiceReader
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.outline import Picture

THROWS = 400
MOST_IN_A_GAME = 3


def measure(title: str, reader: DiceReader, throws: Iterable[Rendering]) -> None:
    count = Counter[str]()
    for picture, labels in throws:
        dice = reader.read(picture)
        right = sum(die.pips for die in dice) == sum(int(label.name) for label in labels)
        count.update(all=1, right=right, wrong_and_sure=not right and not any(die.doubtful for die in dice))
    share = count["right"] / count["all"]
    print(f"{title}: {count['right']}/{count['all']} ({share:.1%}), wrong and sure {count['wrong_and_sure']}")


def in_poor_light(picture: Picture, seed: int) -> Picture:
    torch.manual_seed(seed)
    return relit(torch.from_numpy(picture)[None], negatives=0)[0].permute(1, 2, 0).byte().numpy()


def chinese_throw(seed: int) -> Rendering:
    chance = Chance(1_000_000 + seed)
    picture, labels = throw_of_dice([], chance, chance.randint(2, MOST_IN_A_GAME), chinese=True)
    return in_poor_light(picture, seed), labels


def throw_under_a_window(designs: Designs, seed: int) -> Rendering:
    chance = Chance(1_000_000 + seed)
    picture, labels = throw_in_a_hub(designs, [], chance, chance.randint(2, MOST_IN_A_GAME), chinese=True)
    return in_poor_light(picture, seed), [label for label in labels if label.kind is Kind.DIE]


def is_whole(throw: Rendering) -> bool:
    picture, labels = throw
    return all(label.outline.share_inside(*picture.shape[1::-1]) == 1 for label in labels)


def main() -> None:
    reader = DiceReader()
    photos = [(photo.picture(), list(photo.labels)) for photo in dice_photos(SHARED / "tiles", left_out=True)]
    measure("left-out photos", reader, photos)
    measure(
        "those of up to three dice", reader, (photo for photo in photos if len(photo[1]) <= MOST_IN_A_GAME)
    )
    throws = [chinese_throw(seed) for seed in range(THROWS)]
    measure("rendered Chinese dice", reader, throws)
    measure("those with every die in the picture", reader, filter(is_whole, throws))
    designs = Designs(SHARED / "tiles")
    hubs = (throw_under_a_window(designs, seed) for seed in range(THROWS))
    measure("rendered Chinese dice under a table's window", reader, hubs)


if __name__ == "__main__":
    main()
