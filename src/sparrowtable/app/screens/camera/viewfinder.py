"""A screen with the camera's picture. The camera runs while the screen is on top, and at no other time."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from sparrowtable.app.art.shapes import Pixels
from sparrowtable.app.core import NotAllowedError
from sparrowtable.app.screens.camera.scene import scene
from sparrowtable.app.screens.files import ChooseFile
from sparrowtable.app.screens.parts import Action, Button, Card, Column, Icon, Part, Row, Text, Upload, theme
from sparrowtable.app.screens.shell import Message, Screen
from sparrowtable.app.sensing.terms import Look, Mark, NotAPhotoError, pixels_of
from sparrowtable.app.system import android
from sparrowtable.app.words import _, language

if TYPE_CHECKING:
    from sparrowtable.vision.live import Frame, Live
    from sparrowtable.vision.outline import Picture
    from sparrowtable.vision.region import Region

T = TypeVar("T")

RESTS_AFTER_SECONDS = 120
_PHOTOS = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp")


class CameraPhase(Enum):
    STARTING = auto()
    LOOKING = auto()
    ABSENT = auto()
    RESTING = auto()
    BUSY = auto()


class Viewfinder(Screen, Generic[T]):
    """`T` is what the screen makes of a frame."""

    scrolls = False

    def __init__(self) -> None:
        self.seen: T | None = None
        self.phase = CameraPhase.STARTING
        self._live: Live[T] | None = None
        self._frame: Frame | None = None
        self._may_start = False
        self._rests_at = 0.0

    def region(self) -> Region | None:
        """None keeps the camera off."""
        raise NotImplementedError

    def look(self) -> Look[T]:
        raise NotImplementedError

    def marks(self, seen: T) -> Sequence[Mark]:
        return ()

    def saw(self, seen: T) -> None:
        """Called for each frame that is read."""

    def scene(self, pixels: Pixels) -> Part:
        return scene(pixels, self.marks(self.seen) if self.seen else (), grow=1)

    def caption(self) -> Part:
        """Beneath the picture."""
        raise NotImplementedError

    @property
    def takes_photos_only(self) -> bool:
        """A phone that has joined has no live camera, and may not look through the table's."""
        return self.stage.equipment is None

    def opened(self) -> None:
        if not self.stage.camera:
            raise NotAllowedError
        self.camera = self.stage.camera()
        self.placement = self.camera.placement()
        self.turn_off()
        if self.takes_photos_only:
            return
        self.every(0, self._tick)
        android.ask_permission(android.CAMERA, partial(setattr, self, "_may_start", True))

    def closed(self) -> None:
        self.turn_off()

    def turn_off(self, phase: CameraPhase = CameraPhase.STARTING) -> None:
        """In the phase STARTING, it comes on again as soon as this screen is on top."""
        if self._live:
            self.camera.stop(self._live)
        if self.takes_photos_only and phase is CameraPhase.STARTING:
            phase = CameraPhase.ABSENT
        self.phase, self._live, self._frame, self.seen = phase, None, None, None

    def body(self) -> Part:
        if self._frame:
            return Column(self.scene(pixels_of(self._frame.picture)), self.caption(), gap=6)
        heading, advice = {
            CameraPhase.ABSENT: self._without_a_camera(),
            CameraPhase.RESTING: (_("The camera is off"), _("It turns itself off when it is left alone.")),
            CameraPhase.BUSY: (_("Reading the photo…"), ""),
        }.get(self.phase, (_("Starting the camera…"), ""))
        again = (
            Button(_("Turn it on"), self.turn_off, icon="camera")
            if self.phase is CameraPhase.RESTING
            else None
        )
        return Card(
            Icon("camera", 64, "muted"),
            Text(heading, size=theme.TITLE, bold=True, align="center"),
            Text(advice, tone="muted", align="center") if advice else None,
            again,
            surface=theme.SHADE,
            align="center",
            justify="center",
        )

    def photo_advice(self) -> tuple[str, str]:
        return _("Take a photo of the hand"), _("Hold the phone above the tiles, with all of them in view.")

    def _without_a_camera(self) -> tuple[str, str]:
        if self.takes_photos_only:
            return self.photo_advice()
        if self.equipment.is_a_browser:
            return _("No camera"), _("Allow this page to use the camera, or choose a photo.")
        return _("No camera"), _("Plug one in, and its picture will appear here by itself.")

    def button(self, words: str, on_tap: Action | None, icon: str, *, main: bool = False) -> Button:
        return footer_button(words, on_tap, icon, wide=self.wide, main=main)

    def photo_button(self, read: Callable[[Picture], T], then: Callable[[T], object]) -> Button:
        def chosen(path: Path) -> None:
            self.turn_off(CameraPhase.BUSY)
            self.in_background(lambda: read(self.camera.open_photo(path)), done, failed=failed)

        def done(seen: T) -> None:
            self.turn_off()
            then(seen)

        def failed(error: Exception) -> None:
            self.turn_off()
            if not isinstance(error, NotAPhotoError):
                raise error
            words = _("That file is not a photo that can be read.")
            text, detail = (str(error), "") if language() == "en" else (words, str(error))
            self.open(Message(_("Choose a photo"), text, detail=detail))

        words = _("Choose a photo")
        browse = partial(self.open, ChooseFile(words, _PHOTOS, chosen, preview=self.camera.thumbnail))
        choose: Action = Upload(_PHOTOS, chosen) if self.stage.in_browser else browse
        return self.button(words, choose, "photo", main=self.phase is CameraPhase.ABSENT)

    def _tick(self) -> None:
        if self.phase in (CameraPhase.RESTING, CameraPhase.BUSY):
            return
        if self.stage.top is not self:
            self.turn_off()
        elif self._live is None:
            self._turn_on()
        elif (error := self._live.error) or time.monotonic() > self._rests_at:
            self.turn_off(CameraPhase.RESTING)
            self.stage.report(error) if error else self.refresh()
        else:
            self._follow(self._live)

    def _turn_on(self) -> None:
        self.placement = self.camera.placement()
        if self._may_start and (region := self.region()):
            self._live = self.camera.watch(region, self.look())
            self._rests_at = time.monotonic() + RESTS_AFTER_SECONDS

    def _follow(self, live: Live[T]) -> None:
        frame = None if live.is_absent else live.frame
        seen = live.seen if frame else None
        phase = (
            CameraPhase.LOOKING if frame else CameraPhase.ABSENT if live.is_absent else CameraPhase.STARTING
        )
        is_newly_read = seen is not self.seen
        if is_newly_read or frame is not self._frame or phase is not self.phase:
            self.phase, self._frame, self.seen = phase, frame, seen
            self.refresh()
        if seen is not None and is_newly_read:
            self.saw(seen)


def footer_button(words: str, on_tap: Action | None, icon: str, *, wide: bool, main: bool = False) -> Button:
    """Three of these fit on a narrow screen."""
    size = theme.BODY if wide else 17
    return Button(
        words, on_tap, icon=icon, kind="primary" if main and on_tap else "plain", stacked=not wide, size=size
    )


def hint(words: str, *, warns: bool = False) -> Part:
    """A caption of one height, so that the picture above it does not jump."""
    icon = Icon("warning", 24, "accent") if warns else None
    return Row(icon, Text(words, align="center", lines=2), justify="center", height=44)
