"""Paints a stage for one page, and hands it what the page reports. It does no I/O of its own.

The page sends JSON lists, such as ``["tap", key]``. It is sent frames as JSON, and before each the pictures
and files that are new in it, as bytes that begin with their name.
"""

import json
import zlib
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from sparrowtable.app.art.shapes import Pixels, Point, Size
from sparrowtable.app.screens import parts
from sparrowtable.app.screens.parts import Action, Download, Part, Upload, theme
from sparrowtable.app.screens.shell import View
from sparrowtable.app.screens.shell.painter import Workshop
from sparrowtable.app.screens.shell.stage import Layer, Sight, Stage
from sparrowtable.app.system.places import unused_path
from sparrowtable.app.web import styles
from sparrowtable.app.web.markup import Markup, Measurements

_LEAST_SCALE = 44.1 / theme.TARGET
_LEAST_HEIGHT = {"wide": 440, "tall": 640}
"""In a lower window, the page scrolls."""
_LARGEST_SIDE, _LONGEST_NAME = 8000, 50


class BadMessageError(ValueError):
    """No page of ours sends that."""


class Page(Protocol):
    def send(self, message: str | bytes) -> None: ...

    def image_file(self, pixels: Pixels) -> bytes | None:
        """None for a frame of the page's own camera, which it shows by itself."""


class WebPainter:
    in_browser = True
    stage: Stage

    def __init__(self, workshop: Workshop) -> None:
        self.darkroom, self._workshop = workshop.darkroom, workshop
        self._window: Size = (800, 480)
        self._names, self._serials = WeakKeyDictionary[View, str](), count(1)
        self._measured = WeakKeyDictionary[View, Measurements]()
        self._sight: Sight | None = None
        self._inbox: TemporaryDirectory[str] | None = None
        self._targets: dict[str, tuple[View, Part]] = {}
        """They outlast the connection, which a phone often drops while it takes a photo."""
        self.show_on(None)

    def show_on(self, page: Page | None) -> None:
        """The stage stays as it is while it has no page, so a phone that wakes is back where it was."""
        self._page, self._heard = page, 0
        self._shown: list[Markup] = []
        self._sent: set[str] = set()
        self._speech: dict[str, str] | None = None
        self._is_stale = self._is_waiting = True

    # What a stage asks of its painter.

    def room(self, *, large_type: bool) -> Size:
        width, height = (side / self._scale(large_type=large_type) for side in self._window)
        return width, max(height, _LEAST_HEIGHT["wide" if width > max(height, 600) else "tall"])

    def redraw(self) -> None:
        if not self._is_stale:
            self._is_stale = True
            self.call_soon(self._paint_if_due)

    def speak(self, text: str, bcp47: str) -> None:
        if self._page:
            self._speech = {"text": text, "lang": bcp47}
            self.redraw()

    def call_soon(self, action: Action) -> None:
        self._workshop.call_soon(action)

    def every(self, seconds: float, action: Action) -> Action:
        return self._workshop.every(seconds, action)

    def work(self, task: Action) -> None:
        self._workshop.work(task)

    def _scale(self, *, large_type: bool) -> float:
        is_phone = min(self._window) < 420 and not large_type
        return _LEAST_SCALE if is_phone else theme.scale_for(self._window, large=large_type)

    # What the page reports.

    def receive(self, text: str) -> None:
        try:
            message = json.loads(text, parse_constant=int)
        except (ValueError, RecursionError) as fault:
            raise BadMessageError from fault
        if message == ["shown"]:
            self._is_waiting = False
            self._paint_if_due()
        else:
            self._follow(message)
            self._heard += 1
            self._paint()

    def take_file(self, key: str, name: str, content: bytes) -> None:
        """Only the latest file is kept."""
        view, button = self._target(key)
        if isinstance(button, parts.Tappable) and isinstance(button.on_tap, Upload):
            self.empty_inbox()
            self._inbox = TemporaryDirectory(prefix="sparrowtable-", ignore_cleanup_errors=True)
            (file := unused_path(Path(self._inbox.name), name[-_LONGEST_NAME:])).write_bytes(content)
            self.stage.tap(view, partial(button.on_tap.on_file, file), button.language)

    def empty_inbox(self) -> None:
        if self._inbox:
            self._inbox.cleanup()

    def awaits_file(self, key: str) -> bool:
        return isinstance(getattr(self._target(key)[1], "on_tap", None), Upload)

    def _follow(self, message: object) -> None:
        match message:
            case ["window", int(width), int(height)]:
                self._window = _side(width), _side(height)
                self.stage.restyle()
            case ["back"]:
                self.stage.go_back()
            case ["keys", str(text)]:
                self.stage.type(text)
            case ["ping"]:
                pass
            case ["tap" | "text" | "touch" | "rows" | "room" as deed, str(key), *details]:
                self._follow_at(key, deed, details)
            case _:
                raise BadMessageError

    def _follow_at(self, key: str, deed: str, details: list[Any]) -> None:
        view, part = self._target(key)
        match deed, part, details:
            case "tap", parts.Tappable(on_tap=action, language=language), [] if action:
                self.stage.tap(view, action, language)
            case "tap", parts.Floating(on_dismiss=action), [] if action:
                self.stage.tap(view, action)
            case "text", parts.Entry(on_text=on_text), [str(text)]:
                self.stage.tap(view, partial(on_text, text))
            case "touch", parts.Scene(on_point=on_point), [point] if on_point:
                self.stage.tap(view, partial(on_point, _shares(point)))
            case "touch", parts.Scene(on_drag=on_drag), [start, end] if on_drag:
                self.stage.tap(view, partial(on_drag, _shares(start), _shares(end)))
            case "rows", parts.LongList(), [int(first)]:
                self._measured[view].first_rows[key] = first
                self._mark_up_again(view)
            case "room", parts.Drawing() | parts.Scene(), [int(width), int(height)]:
                self._measured[view].rooms[key] = _side(width), _side(height)
                self._mark_up_again(view)

    def _target(self, key: str) -> tuple[View, Part | None]:
        """None if it has gone since the page was last drawn."""
        return self._targets.get(key, (self.stage.top, None))

    def _mark_up_again(self, view: View) -> None:
        self._shown = [shown for shown in self._shown if shown.layer.view is not view]

    # Painting.

    def _paint_if_due(self) -> None:
        """A slow phone is sent no frame before it has shown the last."""
        if self._is_stale and not self._is_waiting:
            self._paint()

    def _paint(self) -> None:
        while self._page and self._is_stale:
            self._is_stale, self._sight = False, self.stage.in_sight()
        if not (self._page and (sight := self._sight)):
            return
        layers = {role: layer for role, layer in sight._asdict().items() if layer}
        try:
            shown = {role: self._marked_up(role, layer) for role, layer in layers.items()}
        except Exception as error:
            self.stage.abandon(sight.top.view, error)
            return
        self._sent = {name for markup in shown.values() for name in markup.attachments}
        frame = {
            "layers": [self._described(role, markup) for role, markup in shown.items()],
            "attachments": list(self._sent),
            "language": self.stage.language_of(sight.top.view.seat),
            "heard": self._heard,
            "busy": self.stage.errands.busy,
            "canGoBack": self.stage.can_go_back,
            "speech": self._speech,
        }
        self._shown, self._is_waiting, self._speech = list(shown.values()), True, None
        self._targets = {
            key: (markup.layer.view, part) for markup in self._shown for key, part in markup.targets.items()
        }
        self._page.send(json.dumps(frame, separators=(",", ":")))

    def _marked_up(self, role: str, layer: Layer) -> Markup:
        kept = next((shown for shown in self._shown if shown.layer is layer), None)
        measured = self._measured.setdefault(layer.view, Measurements())
        return kept or Markup(layer, self._name(role, layer), measured, self._attach)

    def _name(self, role: str, layer: Layer) -> str:
        if layer.view not in self._names:
            self._names[layer.view] = str(next(self._serials))
        return role if role == "toast" else self._names[layer.view]

    def _described(self, role: str, markup: Markup) -> dict[str, object]:
        large = markup.layer.large_type
        (width, height), scale = self.room(large_type=large), self._scale(large_type=large)
        return {
            "role": role,
            "name": self._name(role, markup.layer),
            "style": f"width:{width:g}px;height:{height:g}px;scale:{scale:g};{styles.colouring(theme.FELT)}",
            "height": height * scale,
            "root": None if markup in self._shown else markup.root,
        }

    def _attach(self, thing: Pixels | Download) -> str:
        assert self._page
        name = f"{zlib.crc32(thing.rgb if isinstance(thing, Pixels) else thing.content):08x}"
        if name not in self._sent:
            content = self._page.image_file(thing) if isinstance(thing, Pixels) else thing.content
            if content is None:
                return ""
            self._page.send(name.encode() + content)
            self._sent.add(name)
        return name


def _side(pixels: int) -> int:
    return min(max(pixels, 1), _LARGEST_SIDE)


def _shares(point: object) -> Point:
    match point:
        case [int() | float() as across, int() | float() as down]:
            return min(max(across, -1), 2), min(max(down, -1), 2)
    raise BadMessageError
