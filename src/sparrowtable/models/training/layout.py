"""Trains the layout network, on simulated games and on photos in which only the hand is boxed."""

from collections import deque
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.descent import Batch, Course, descend, padded
from sparrowtable.models.training.games.game import FIRST_WALL, Game
from sparrowtable.models.training.games.view import View
from sparrowtable.models.training.layout_network import LayoutNetwork
from sparrowtable.models.training.layout_samples import UNKNOWN, LayoutSample, Sight, photographed
from sparrowtable.models.training.workshop import Workshop
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.reader import TileReader
from sparrowtable.vision.roles import ROLES

_PHOTO_SHARE = 0.02
_SAMPLES_A_GAME, _BATCHES_AT_ONCE = 3, 6


def train_layout(workshop: Workshop, course: Course) -> None:
    network, photos = LayoutNetwork(), workshop.kept("hands-in-photos", lambda: _photos(workshop))
    sights: deque[Sight] = deque(maxlen=3000)
    waiting: list[list[LayoutSample]] = []

    def draw(chance: Chance) -> Batch:
        """Tables of like size go together, since the work grows with the square of the largest."""
        if not waiting:
            wanted = _BATCHES_AT_ONCE * course.batch
            samples = chance.choices(photos, k=round(_PHOTO_SHARE * wanted) if photos else 0)
            while len(samples) < wanted:
                if len(sights) < wanted or chance.odds(1 / _SAMPLES_A_GAME):
                    sights.append(_any_sight(chance))
                samples += filter(None, [chance.choice(sights).sample(chance)])
            samples.sort(key=lambda sample: len(sample.answers))
            waiting.extend(samples[start : start + course.batch] for start in range(0, wanted, course.batch))
        return _as_batch(waiting.pop(chance.randrange(len(waiting))))

    def losses(batch: Batch) -> dict[str, Tensor]:
        return _losses(network(batch["described"]).float(), batch)

    descend(network, draw, losses, course, muon_rate=0.015, adam_rate=0.004)


def _any_sight(chance: Chance) -> Sight:
    game = Game(chance)
    if chance.odds(0.5):
        game.stack_concealed_kongs()
    return Sight(View(game, chance))


def _photos(workshop: Workshop) -> list[LayoutSample]:
    reader = TileReader()
    scenes = [scene for scene in workshop.photos()["cmd-hk-play"] if Kind.FACE not in scene.complete]
    return list(filter(None, (photographed(scene, reader.read(scene.picture())) for scene in scenes)))


def _as_batch(samples: Sequence[LayoutSample]) -> Batch:
    return {
        "described": padded([sample.description for sample in samples]),
        "answers": padded([sample.answers for sample in samples]).long(),
    }


def _losses(output: Tensor, batch: Batch) -> dict[str, Tensor]:
    there, (role, owner, group) = batch["described"][..., 0] > 0, batch["answers"].unbind(2)
    scores, shown, links = output.tensor_split([len(ROLES), len(ROLES) + 1], dim=2)
    same_hand, same_set = links.chunk(2, dim=2)
    weight = there * torch.where(owner == 0, 1, 0.3)
    surprise = nn.functional.binary_cross_entropy_with_logits

    def linked(scores: Tensor, names: Tensor, rows: Tensor) -> Tensor:
        is_same = (names[:, None] == names[..., None]).float()
        return (
            surprise(scores, is_same, reduction="none") * (rows * weight)[..., None] * there[:, None]
        ).sum()

    roles = nn.functional.cross_entropy(scores.mT, role, ignore_index=UNKNOWN, reduction="none")
    losses = {
        "role": (roles * weight).sum(),
        "shown": 0.3 * (surprise(shown[..., 0], (owner == 0).float(), reduction="none") * there).sum(),
        "hand": linked(same_hand, owner, owner >= 0) / 14,
        "set": linked(same_set, group, (group >= 0) & (group < FIRST_WALL)) / 3,
    }
    return {name: loss / len(output) for name, loss in losses.items()}
