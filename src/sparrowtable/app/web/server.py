"""The web application of one table. Every address begins with a key; its pages are in `page/`.

It runs on the server's thread, and posts whatever touches a stage to the interface's.
"""

import asyncio
import io
import mimetypes
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TypeVar

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from sparrowtable.app.art.darkroom import image_of
from sparrowtable.app.art.shapes import Pixels
from sparrowtable.app.web.assets import ASSETS, PAGE
from sparrowtable.app.web.company import Company, Parting, Visitor
from sparrowtable.app.web.guards import Allowance, body_within
from sparrowtable.app.web.painter import BadMessageError
from sparrowtable.app.words import LANGUAGES
from sparrowtable.scoring import Language

T = TypeVar("T")

LARGEST_PHOTO, LARGEST_FILE = 20 * 2**20, 200 * 2**20
"""From a guest, and from the table's own screen."""
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 400, 100

_MOST_UNSENT = 100
_WIDEST_IMAGE = 1280
_FILES = {path.name: path.read_bytes for path in PAGE.iterdir() if path.is_file()} | ASSETS
_NO_KEY = "Scan the table's code to join it. 請掃描牌桌上的 QR 碼加入。"


class _Socket:
    """The interface's thread may use it."""

    def __init__(self, socket: WebSocket) -> None:
        self.address = socket.client.host if socket.client else ""
        self._socket, self._loop = socket, asyncio.get_running_loop()
        self._unsent = asyncio.Queue[str | bytes | tuple[Parting, str]]()

    def send(self, message: str | bytes) -> None:
        self._post(message)

    def close(self, why: Parting, detail: str = "") -> None:
        self._post((why, detail))

    def image_file(self, pixels: Pixels) -> bytes:
        image = image_of(pixels)
        image.thumbnail((_WIDEST_IMAGE, image.height))
        image.save(file := io.BytesIO(), "JPEG", quality=85)
        return file.getvalue()

    @property
    def is_backed_up(self) -> bool:
        return self._unsent.qsize() > _MOST_UNSENT

    async def deliver(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while not isinstance(message := await self._unsent.get(), tuple):
                await self._socket.send(
                    {"type": "websocket.send", "text" if isinstance(message, str) else "bytes": message}
                )
            await self._socket.close(*message)

    def _post(self, message: str | bytes | tuple[Parting, str]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._unsent.put_nowait, message)


class TableServer:
    def __init__(self, company: Company) -> None:
        self._company = company
        self._uploading: set[Visitor] = set()
        self.app = Starlette(
            routes=[
                WebSocketRoute("/{key}/socket", self._converse),
                Route("/{key}/upload", self._upload, methods=["POST"]),
                Route("/{key}/{path:path}", self._file),
            ],
            exception_handlers={404: lambda _request, _fault: Response(_NO_KEY, 404, None, "text/plain")},
        )

    def _file(self, request: Request) -> Response:
        path = request.path_params["path"] or "index.html"
        if not self._company.admits(request.path_params["key"]) or path not in _FILES:
            raise HTTPException(404)
        keeping = {"Cache-Control": "private, max-age=86400"} if path.startswith("art/") else None
        return Response(_FILES[path](), 200, keeping, mimetypes.guess_type(path)[0])

    async def _upload(self, request: Request) -> Response:
        key, name = (request.query_params.get(field, "") for field in ("key", "name"))
        if not (visitor := self._company.visitor(request.path_params["key"])):
            raise HTTPException(404)
        if visitor in self._uploading:
            raise HTTPException(429, "One file at a time.")
        self._uploading.add(visitor)
        try:
            if not await self._ask(partial(visitor.painter.awaits_file, key)):
                raise HTTPException(409, "The screen has not asked for a file.")
            limit = LARGEST_FILE if visitor.painter.stage.is_table else LARGEST_PHOTO
            await self._ask(partial(visitor.painter.take_file, key, name, await body_within(request, limit)))
        except ClientDisconnect:
            raise HTTPException(400) from None
        finally:
            self._uploading.remove(visitor)
        return Response(status_code=204)

    async def _converse(self, socket: WebSocket) -> None:
        await socket.accept()
        connection, asked = _Socket(socket), socket.query_params.get("language")
        language: Language = next((code for code in LANGUAGES if code == asked), "en")
        delivery = asyncio.create_task(connection.deliver())
        arrive = partial(self._company.arrive, socket.path_params["key"], connection, language)
        if visitor := await self._ask(arrive):
            try:
                await self._hear(socket, connection, visitor)
            finally:
                connection.close(Parting.MISBEHAVED)
                self._company.workshop.call_soon(
                    lambda: visitor.connect(None) if visitor.connection is connection else None
                )
        await delivery

    async def _hear(self, socket: WebSocket, connection: _Socket, visitor: Visitor) -> None:
        """Until the page goes, or does what none of ours would. One message is handled at a time."""

        def handle(text: str) -> None:
            if visitor.connection is connection:
                visitor.painter.receive(text)

        allowance = Allowance(MESSAGES_AT_ONCE, MESSAGES_A_SECOND)
        with suppress(BadMessageError):
            while (text := (await socket.receive()).get("text")) and allowance.take():
                await self._ask(partial(handle, text))
                if connection.is_backed_up:
                    return

    async def _ask(self, task: Callable[[], T]) -> T:
        """On the interface's thread."""
        answer = Future[T]()

        def run() -> None:
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(task())
                except Exception as error:
                    answer.set_exception(error)

        self._company.workshop.call_soon(run)
        return await asyncio.wrap_future(answer)
