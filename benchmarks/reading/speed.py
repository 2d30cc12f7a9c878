"""The time for a photo, beside PyPI's `mahjong-detector`, and the memory for a 48-megapixel one."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import onnxruntime
from mahjong_detector import detect_tiles
from mahjong_detector.predict import model_path, threadlocal
from PIL import Image

from benchmarks.reading import SHARED
from sparrowtable.models import network_file
from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.games.game import Game
from sparrowtable.models.training.games.view import View
from sparrowtable.models.training.render.games import game_in_play
from sparrowtable.models.training.render.inks import Designs
from sparrowtable.scoring import load_rules
from sparrowtable.vision import TileReader, open_photo
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.hand_photo import read_hand
from sparrowtable.vision.outline import Picture

ROUNDS, TILES, FACES = 3, 120, 90
LARGE = (8000, 6000)
MEASURE_MEMORY = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "sparrowtable", "read", sys.argv[1]], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


def quickest(action: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - started))
    return min(times)


def whole_table() -> Picture:
    """From above, with that many tiles in sight, most of them face up."""
    designs, chance = Designs(SHARED / "tiles", left_out=True), Chance(0)
    while True:
        game = Game(chance)
        if (
            sum(not piece.tip for piece in game.pieces) >= FACES
            and (view := View(game, chance)).is_from_above
        ):
            with contextlib.suppress(LookupError):  # The left-out designs lack some faces.
                picture, labels = game_in_play(view, designs, [], chance)
                if len(labels) >= TILES and sum(label.kind is Kind.FACE for label in labels) >= FACES:
                    return picture


def compare(name: str, pictures: Sequence[Picture], reader: TileReader) -> None:
    """Ours goes on to pick out the hand, and to decide whether it is sure of it."""
    rules, ours, theirs = load_rules("riichi"), [], []

    def read(picture: Picture) -> bool:
        return read_hand(reader, picture, rules).is_sure

    for picture in pictures:
        ours.append(quickest(partial(read, picture)))
        theirs.append(quickest(partial(detect_tiles, Image.fromarray(picture))))
    mean, their_mean = statistics.fmean(ours), statistics.fmean(theirs)
    print(f"{name}: {mean:.0f} ms; mahjong-detector {their_mean:.0f} ms; ratio {mean / their_mean:.2f}")


def keep_to_one_core() -> None:
    """The peer's threads would choose their own cores, and spin in vain on a busy one. Linux only."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    threadlocal.session = onnxruntime.InferenceSession(model_path, options)


def main() -> None:
    keep_to_one_core()
    reader = TileReader()
    photos, tables = (sorted((SHARED / "hands" / folder).glob("*.jpg")) for folder in ("images", "tables"))
    compare("a photo of a hand", [open_photo(path).picture for path in photos], reader)
    compare("a photo of a real table", [open_photo(path).picture for path in tables], reader)
    compare(f"a rendered table of {TILES} tiles", [whole_table()], reader)
    with tempfile.TemporaryDirectory() as folder:
        large = Image.open(photos[0]).resize(LARGE)
        for name, options in (("large.jpg", {}), ("large.png", {"compress_level": 1})):
            large.save(Path(folder, name), **options)
            peak = subprocess.check_output(
                [sys.executable, "-c", MEASURE_MEMORY, Path(folder, name)], text=True
            )
            print(f"48 megapixels, {name}: {peak.strip()} MB at most")
    size = sum(path.stat().st_size for path in network_file("finder").parent.glob("*.onnx"))
    print(f"shipped models: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
