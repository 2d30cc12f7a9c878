"""The labelled photos, and which of them training may see."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from sparrowtable.models import BACK, DIE_CLASSES
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.outline import Outline, Picture

# Whole sources are left out, because each shows the same few tile sets over and over.
LEFT_OUT = frozenset({"cmd-cn", "cmd-jp", "cmd-web", "fatcat", "leomiura", "gl-mahjongtile"})
_DICE_LEFT_OUT_ONE_IN = 4


@dataclass(frozen=True, slots=True)
class Label:
    name: str
    outline: Outline
    clear: bool = True
    """False for a face so hidden or so slanted that finding it is neither right nor wrong."""

    @property
    def kind(self) -> Kind:
        return Kind.BACK if self.name == BACK else Kind.DIE if self.name in DIE_CLASSES else Kind.FACE


@dataclass(frozen=True, slots=True)
class Scene:
    path: Path
    labels: tuple[Label, ...]
    complete: frozenset[Kind]
    """The kinds of which every one in the picture is labelled."""
    exact: bool = False
    """Whether the outlines follow the faces' edges, rather than being upright boxes round them."""

    def picture(self) -> Picture:
        return read_picture(self.path)


def read_picture(path: Path) -> Picture:
    return np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)


def source_folders(parent: Path, *, left_out: bool = False) -> list[Path]:
    return [
        path for path in sorted(parent.iterdir()) if path.is_dir() and (path.name in LEFT_OUT) == left_out
    ]


def tile_photos(folder: Path) -> list[Scene]:
    scenes = []
    for record in _records(folder / "boxes.jsonl"):
        labels = tuple(Label(tile["tile"], Outline.of_box(*tile["box"])) for tile in record["tiles"])
        # Some photos without tiles show dice, and backs are seldom boxed.
        complete = {Kind.FACE} if record["all_faces_boxed"] else set()
        if complete and labels:
            complete.add(Kind.DIE)
        scenes.append(Scene(folder / record["image"], labels, frozenset(complete)))
    return scenes


def loose_crops(data: Path, without: Collection[str] = ()) -> list[tuple[Picture, str]]:
    """The photos of single tiles, and their names. `without` names sources."""
    folders = (folder for folder in source_folders(data / "crops") if folder.name not in without)
    return [(read_picture(path), path.parent.name) for f in folders for path in sorted(f.glob("*/*.jpg"))]


def dice_photos(data: Path, *, left_out: bool = False) -> list[Scene]:
    """There is only one source of dice, so it is split by photo."""
    folder = data / "dice" / "epanemu"
    return [
        Scene(
            folder / record["image"],
            tuple(Label(str(die["pips"]), Outline.of_box(*die["box"])) for die in record["dice"]),
            frozenset(Kind),
        )
        for number, record in enumerate(_records(folder / "boxes.jsonl"))
        if (number % _DICE_LEFT_OUT_ONE_IN == 0) == left_out
    ]


def write_scene(path: Path, picture: Picture, labels: Iterable[Label], quality: int) -> None:
    cv2.imencode(".jpg", picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tofile(path)
    rows = [
        [label.name, label.clear, *(f"{z:.2f}" for z in (o.centre, o.across, o.down))]
        for label in labels
        for o in [label.outline]
    ]
    path.with_suffix(".json").write_text(json.dumps(rows))


def rendered_scenes(folder: Path) -> list[Scene]:
    return [
        Scene(
            path.with_suffix(".jpg"),
            tuple(
                Label(name, Outline(*map(complex, steps)), clear)
                for name, clear, *steps in json.loads(path.read_text())
            ),
            frozenset(Kind),
            exact=True,
        )
        for path in sorted(folder.glob("*.json"))
    ]


def _records(path: Path) -> Iterator[dict[str, Any]]:
    return (json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip())
