"""The app in a browser's worker (`page/worker.js`)."""

import asyncio
import random
import sys
from functools import cached_property
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from sparrowtable.app.art.shapes import Pixels
from sparrowtable.app.core import Scorekeeper
from sparrowtable.app.core.demo import play_demo_evening
from sparrowtable.app.screens.parts import Action
from sparrowtable.app.screens.stages import TableStage
from sparrowtable.app.sensing.equipment import Equipment
from sparrowtable.app.web.painter import WebPainter
from sparrowtable.app.web.standalone import darkroom, png
from sparrowtable.app.web.standalone.darkroom import browser
from sparrowtable.app.web.workshop import LoopWorkshop
from sparrowtable.app.words import LANGUAGES
from sparrowtable.app.words.refusals import NotLoadedError
from sparrowtable.app.words.translation import catalogue
from sparrowtable.scoring import Language, load_rules, rule_ids

if TYPE_CHECKING:
    from sparrowtable.app.web.standalone.camera import PageCamera

_STAND_INS = {"cv2": "opencv", "onnxruntime": "networks"}


def prepare() -> None:
    """Whatever is done here, later visits find done."""
    import_module("babel.dates")
    for language in LANGUAGES:
        catalogue(language)
    for rule_id in rule_ids():
        load_rules(rule_id)
    with TemporaryDirectory() as folder, Scorekeeper(Path(folder)) as rehearsal:
        play_demo_evening(rehearsal, "en")
        rehearsal.open()
        rehearsal.take_up()
        rehearsal.view("table")


def _stand_in() -> None:
    for name, stand_in in _STAND_INS.items():
        sys.modules[name] = import_module(f"{__package__}.{stand_in}")


class PageEquipment(Equipment):
    is_a_browser = True

    @cached_property
    def camera(self) -> "PageCamera":
        if not browser().hasReaders():
            raise NotLoadedError
        _stand_in()
        from sparrowtable.app.web.standalone.camera import PageCamera

        return PageCamera(self.data_dir, demo=False)


class App:
    def __init__(self, folder: str, language: Language, is_small: bool) -> None:
        random.seed()  # Or every visit would go on from the snapshot's.
        self.painter = WebPainter(LoopWorkshop(asyncio.get_event_loop(), darkroom, self._work))
        self.painter.stage = self._stage = TableStage(self.painter, Path(folder), equip=PageEquipment)
        if not any(Path(folder).iterdir()):
            self._stage.configure(language=language, upright=is_small)
        self._stage.start()
        self.painter.show_on(self)

    def send(self, message: str | bytes) -> None:
        browser().send(message)

    def image_file(self, pixels: Pixels) -> bytes | None:
        camera = vars(self._stage.equipment).get("camera")
        return None if camera and camera.shows(pixels) else png.encode(pixels)

    def take_file(self, key: str, name: str, content: Any) -> None:
        self.painter.take_file(key, name, content.to_bytes())

    async def load_camera(self) -> None:
        """In steps, between which taps are answered."""
        _stand_in()
        for name in ("sparrowtable.vision", "sparrowtable.app.sensing.camera"):
            await browser().caughtUp()
            import_module(name)
        self._stage.equipment.camera.placement()

    def _work(self, task: Action) -> None:
        """There is no other thread, so the screen is at least shown first."""
        browser().caughtUp().then(lambda _nothing: task())
