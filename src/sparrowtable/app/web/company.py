"""The browsers at a table, and the keys that let them in. All of it runs on the interface's thread."""

from enum import IntEnum
from typing import Protocol

from sparrowtable.app.screens.shell.painter import Workshop
from sparrowtable.app.screens.shell.stage import Stage
from sparrowtable.app.screens.stages import GuestStage
from sparrowtable.app.web.guards import is_key, new_key
from sparrowtable.app.web.painter import Page, WebPainter
from sparrowtable.scoring import Language

MOST_GUESTS = 16


class Parting(IntEnum):
    """Why a connection is closed, as a WebSocket's code. The page knows these too."""

    STOPPING = 1001
    MISBEHAVED = 1008
    ENDED = 4001
    FULL = 4002
    ELSEWHERE = 4003
    JOINED = 4004


class Connection(Page, Protocol):
    address: str

    def close(self, why: Parting, detail: str = "") -> None: ...


class Visitor:
    """A stage, and whichever one page is showing it."""

    def __init__(self, painter: WebPainter, key: str, address: str = "") -> None:
        self.painter, self.key, self.address = painter, key, address
        self.connection: Connection | None = None

    @property
    def name(self) -> str | None:
        return stage.name if isinstance(stage := self.painter.stage, GuestStage) else None

    @property
    def is_here(self) -> bool:
        return self.connection is not None

    def connect(self, connection: Connection | None) -> None:
        if self.connection:
            self.connection.close(Parting.ELSEWHERE)
        self.connection = connection
        self.painter.show_on(connection)
        self.painter.stage.keeper.company_changed()

    def part(self, why: Parting) -> None:
        if self.connection:
            self.connection.close(why)
        self.connection = None
        self.painter.show_on(None)
        self.painter.empty_inbox()


class Company:
    def __init__(self, table: Stage, workshop: Workshop, host: Visitor | None = None) -> None:
        """`host` shows the table's own stage, where that has no window."""
        self.workshop, self.invitation = workshop, new_key()
        self.guests: tuple[Visitor, ...] = ()
        self._table, self._hosts = table, (host,) if host else ()

    def visitor(self, key: str) -> Visitor | None:
        """Any thread may ask."""
        return next((each for each in (*self._hosts, *self.guests) if is_key(key, each.key)), None)

    def admits(self, key: str) -> bool:
        return is_key(key, self.invitation) or self.visitor(key) is not None

    def arrive(self, key: str, connection: Connection, language: Language) -> Visitor | None:
        if visitor := self.visitor(key):
            visitor.connect(connection)
        elif not is_key(key, self.invitation):
            connection.close(Parting.ENDED)
        elif self._make_room():
            connection.close(Parting.JOINED, f"/{self._join(connection.address, language).key}/")
        else:
            connection.close(Parting.FULL)
        return visitor

    def turn_out(self, guest: Visitor) -> None:
        self.invitation = new_key()
        self._dismiss(guest)

    def disband(self) -> None:
        for host in self._hosts:
            host.part(Parting.STOPPING)
        for guest in self.guests:
            self.turn_out(guest)

    def _join(self, address: str, language: Language) -> Visitor:
        painter = WebPainter(self.workshop)
        painter.stage = stage = GuestStage(painter, self._table.keeper, language, self._taken_names)
        stage.camera = self._table.camera
        stage.start()
        self.guests += (guest := Visitor(painter, new_key(), address),)
        return guest

    def _taken_names(self) -> set[str]:
        return {name for guest in self.guests if (name := guest.name)}

    def _make_room(self) -> bool:
        """A spectator who has gone gives way; a player whose phone sleeps does not."""
        gone = [guest for guest in self.guests if not (guest.is_here or guest.name)]
        if gone and len(self.guests) >= MOST_GUESTS:
            self._dismiss(gone[0])
        return len(self.guests) < MOST_GUESTS

    def _dismiss(self, guest: Visitor) -> None:
        if guest in self.guests:
            self.guests = tuple(other for other in self.guests if other is not guest)
            guest.part(Parting.ENDED)
            guest.painter.stage.stop()
            self._table.keeper.company_changed()
