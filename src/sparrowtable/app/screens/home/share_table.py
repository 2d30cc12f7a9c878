"""Lets phones join the table, and shows who has."""

from functools import partial

from sparrowtable.app.screens.parts import Button, Card, Column, Field, Icon, Part, QrCode, Row, Text, theme
from sparrowtable.app.screens.shell import Message, Screen
from sparrowtable.app.screens.shell.sharing import Guest, Sharing
from sparrowtable.app.words import _


class ShareTable(Screen):
    def __init__(self, sharing: Sharing) -> None:
        self._sharing = sharing

    def title(self) -> str:
        return _("Share this table")

    def body(self) -> Part:
        if not (link := self._sharing.link):
            return self._invitation()
        code = Card(
            QrCode(link, 250, label=_("QR code")),
            Text(
                _("Join the same Wi-Fi, then scan this with the phone's camera.")
                if self._sharing.is_on_the_network
                else _("To share it, start the program again with --share."),
                align="center",
            ),
            Text(link, size=theme.SMALL, tone="muted", align="center", label=_("Link")),
            align="center",
            justify="center",
            gap=4,
            pad=10,
            grow=self.wide,
        )
        guests = [*map(self._line, self._sharing.guests)] or [Text(_("Nobody yet"), tone="muted")]
        stop = Button(_("Stop sharing"), self._sharing.turn_off, kind="danger")
        joined = Card(
            Field(_("Who has joined"), *guests, grow=1),
            stop if self._sharing.can_switch else None,
            grow=self.wide,
        )
        return (Row if self.wide else Column)(code, joined)

    def _invitation(self) -> Part:
        offer = _("Players can follow the score and record a win on their own phones. They install nothing.")
        return Card(
            Icon("share", 56, "accent"),
            Text(offer, align="center"),
            Button(_("Start sharing"), self._turn_on, kind="primary", height=60),
            align="center",
            justify="center",
            gap=16,
        )

    def _turn_on(self) -> None:
        try:
            self._sharing.turn_on()
        except OSError as fault:
            advice = _("Connect this computer to the Wi-Fi, and try again.")
            self.open(Message(_("The table cannot be shared"), advice, detail=str(fault)))

    def _line(self, guest: Guest) -> Part:
        name = guest.name or _("Spectator")
        note = guest.address if guest.is_here else f"{guest.address} · {_('Away')}"
        words = Column(
            Text(name, bold=True, lines=1), Text(note, size=theme.SMALL, tone="muted", lines=1), gap=0, grow=1
        )
        return Row(words, Button(_("Turn out"), partial(self._sharing.turn_out, guest)), label=name)
