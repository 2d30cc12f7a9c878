"""One line of the sheet in full: the tiles, the photo and the payments, and the ways to correct it."""

from collections.abc import Callable, Sequence
from functools import partial

from sparrowtable.app.art.shapes import Pixels
from sparrowtable.app.screens.books import editing
from sparrowtable.app.screens.entries.payments import outcome_card
from sparrowtable.app.screens.parts import Button, Column, Divider, Part, Photo, Row, Tappable, Text, theme
from sparrowtable.app.screens.shell import Dialog, Screen
from sparrowtable.app.screens.tiles.explanation import explain, read_hand
from sparrowtable.app.words import _, wording
from sparrowtable.ledger import Entry, LedgerError, Session, State, events
from sparrowtable.ledger.play import situation_of, verdict_of
from sparrowtable.ledger.sheet import SheetRow
from sparrowtable.ledger.state import awaits_value
from sparrowtable.scoring import ScoringError
from sparrowtable.scoring.cases import hand_from_case
from sparrowtable.scoring.reading.wilds import wild_kinds

_PHOTO_HEIGHT = 150
_ON_THE_WAY = events.Riichi | events.Side | events.Carry | events.VoidSuit | events.Dice | events.Indicator


def deciding(row: SheetRow) -> list[Entry]:
    """The entries that a line is about, without the dice, declarations and kongs that came before."""
    return [entry for entry in row.entries if not isinstance(entry.event, _ON_THE_WAY)]


def first_version(session: Session, entry: Entry) -> Entry | None:
    """What a corrected entry was at first. A value that was left for later corrects nothing."""
    for version in session.versions(entry.id):
        if not awaits_value(version):
            return version if version.event != entry.event else None
    return None


def deal_name(row: SheetRow) -> str:
    before = row.before
    streak = wording.streak_name(before) if before.streak else ""
    return " · ".join(filter(None, (wording.round_name(before), streak)))


class HandDialog(Dialog):
    """It closes before a correction begins, so that it never shows a hand that is no longer so."""

    width = 860
    light = True

    def __init__(self, session: Session, row: SheetRow) -> None:
        self._session, self._row = session, row
        self._after = {state.entry.id: state for state in row.after.history()}
        self._photos: dict[str, Pixels | None] = {}
        self._photographed: set[str] = set()

    def opened(self) -> None:
        for entry in deciding(self._row):
            if encoded := self.keeper.archive.photo(self._session, entry.id):
                self._photographed.add(entry.id)
                show = partial(self._photos.__setitem__, entry.id)
                self.in_background(partial(self.stage.painter.darkroom.decode, encoded), show, key=entry.id)

    def title(self) -> str:
        row, time = self._row, f"{self._row.entries[-1].at:%H:%M}"
        if not row.number:
            return time
        hand = _("Hand {number}", number=row.number)
        dealer = f"{wording.term(row.before.rules, 'dealer')} {row.before.players[row.before.dealer]}"
        return " · ".join(dict.fromkeys((hand, deal_name(row), dealer)))

    def body(self) -> Part:
        main = deciding(self._row)
        parts = [part for entry in main for part in (self._heading(entry), self._details(entry))]
        for entry in self._row.entries:
            if entry not in main:
                parts += [Divider(), self._heading(entry)]
        return Column(*parts, gap=6)

    def footer(self) -> Sequence[Part | None]:
        if self.stage.viewer == "spectator":
            return ()
        first, is_whole = self._row.entries[0].id, len(self._row.entries) > 1
        strike_all = partial(editing.open_striker, whole_hand=True)
        return [
            Button(
                _("Add something before"), partial(self._leave_for, editing.open_inserter, first), icon="plus"
            ),
            Button(_("Strike out the hand"), partial(self._leave_for, strike_all, first), kind="danger")
            if is_whole
            else None,
        ]

    def _heading(self, entry: Entry) -> Part:
        words = wording.describe_entry(self._after[entry.id], entry)
        if isinstance(entry.event, events.Dice):
            words += " " + " / ".join(" ".join(map(str, faces)) for faces in entry.event.throws)
        is_main = entry in deciding(self._row)
        heading = Text(words, size=theme.LARGE if is_main else theme.BODY, bold=is_main, grow=1)
        if self.stage.viewer == "spectator":
            return heading
        correct = partial(self._leave_for, editing.open_editor, entry.id)
        return Row(
            heading,
            Button(
                _("Strike out"),
                partial(self._leave_for, editing.open_striker, entry.id),
                kind="danger",
                height=48,
            ),
            Button(_("Correct"), correct, kind="primary" if is_main else "plain", height=48)
            if editing.is_editable(entry)
            else None,
            label=words,
        )

    def _details(self, entry: Entry) -> Part | None:
        after = self._after[entry.id]
        before, notes = after.previous or after, [entry.note]
        if original := first_version(self._session, entry):
            notes.append(_("First entered as: {entry}", entry=wording.describe_entry(after, original)))
        told = [
            *_hands(before, entry),
            *(Text(note, size=theme.SMALL, tone="muted") for note in notes if note),
            *self._photo(entry),
        ]
        paid = outcome_card(before, after) if entry.payments or entry.ends_hand else None
        if told and paid and self.wide:
            return Row(Column(*told, grow=3), Column(paid, grow=2), gap=14)
        return Column(*told, paid) if told or paid else None

    def _photo(self, entry: Entry) -> list[Part]:
        if entry.id not in self._photos:
            # Its place is kept, or the buttons would move under a finger when it comes.
            return [Column(height=_PHOTO_HEIGHT)] if entry.id in self._photographed else []
        if not (photo := self._photos[entry.id]):
            return [Text(_("The photo of this hand is damaged."), size=theme.SMALL, tone="loss")]
        enlarge = partial(self.open, _EnlargedPhoto(self.title(), photo))
        return [Tappable(Photo(photo, height=_PHOTO_HEIGHT), on_tap=enlarge, kind="quiet", label=_("Photo"))]

    def _leave_for(self, correction: Callable[..., object], entry_id: str) -> None:
        self.close()
        correction(self, self._session, entry_id)


class _EnlargedPhoto(Screen):
    scrolls = False

    def __init__(self, title: str, photo: Pixels) -> None:
        self._title, self._photo = title, photo

    def title(self) -> str:
        return self._title

    def body(self) -> Part:
        return Photo(self._photo)


def _hands(before: State, entry: Entry) -> list[Part]:
    """The stored value is what counts: patterns are shown only if they still add up to it."""
    if not isinstance(win := entry.event, events.Win):
        return []
    values = {score.player: score.value for score in entry.scores}
    parts: list[Part] = []
    for winner in win.winners:
        try:
            verdict = verdict_of(before, winner, win.counts)
            hand = hand_from_case(winner.hand) if winner.hand and verdict.groups else None
        except (LedgerError, ScoringError):
            continue
        if hand:
            parts.append(read_hand(hand, verdict, wild_kinds(before.rules, situation_of(before, winner))))
        if verdict.patterns and verdict.value == values.get(winner.player):
            parts.append(explain(verdict))
    return parts
