"""What the watching camera adds to the table: a sign that it is on, and the forms that it fills in."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from sparrowtable.app.core import EditPoint
from sparrowtable.app.core.drafts.win import WinDraft
from sparrowtable.app.screens.camera.review import HandReview
from sparrowtable.app.screens.camera.watch_settings import WatchSettings
from sparrowtable.app.screens.entries.draw import DrawDialog
from sparrowtable.app.screens.entries.event_dialog import EventDialog
from sparrowtable.app.screens.parts import Button, Column, Flow, IconButton, Part, Row, Text, Toggle, theme
from sparrowtable.app.screens.shell import View
from sparrowtable.app.screens.win.dialog import WinDialog
from sparrowtable.app.system import android
from sparrowtable.app.words import _, wording
from sparrowtable.ledger import Player, RefusedError, Session, State, events
from sparrowtable.scoring import Hand, Tile

if TYPE_CHECKING:
    from sparrowtable.app.sensing.watch import Watch, WatchedWin

_TICK_SECONDS = 0.15


class Watching:
    """It runs for as long as the table's screen is open, and opens a form only when that screen is on top."""

    def __init__(self, table: View, session: Session) -> None:
        self._table, self._session = table, session
        self._watch: Watch | None = None
        self._shown: object = None
        self._has_asked = self._may_start = False
        if table.stage.equipment and table.keeper.allows(session.id, Hand):
            table.every(_TICK_SECONDS, self._tick)

    def stop(self) -> None:
        if self._watch:
            self._watch.stop()
        self._watch = None

    def sign(self) -> Part | None:
        if not (watch := self._watch):
            return None
        for player in self._riichi(watch)[:1]:
            declare = partial(self._table.sender.submit, events.Riichi(player))
            words = f"{_declares(self._session.state, player)}?"
            return Row(
                Button(words, declare, kind="primary", icon="camera", size=18, grow=1, height=theme.TARGET),
                IconButton("close", _("No riichi"), partial(watch.settle_riichi, player), "plain"),
                gap=4,
            )
        words, warns = watch.status
        settings = partial(self._table.open, WatchSettings(watch))
        return Button(words, settings, icon="warning" if warns else "camera", size=18, height=theme.TARGET)

    def _tick(self) -> None:
        stage = self._table.stage
        if stage.settings.watches and not self._has_asked:
            self._has_asked = True
            android.ask_permission(android.CAMERA, partial(setattr, self, "_may_start", True))
        try:
            self._follow() if stage.settings.watches and self._may_start else self.stop()
        except Exception as error:
            stage.configure(watches=False)
            stage.report(error)
        watch = self._watch
        if (shown := watch and (watch.status, watch.riichi)) != self._shown:
            self._shown = shown
            stage.follow()

    def _follow(self) -> None:
        stage, state = self._table.stage, self._session.state
        if self._watch is None:
            from sparrowtable.app.sensing.watch import Watch  # The readers are slow to import.

            self._watch = Watch(self._table.equipment.camera, state)
        watch, top = self._watch, stage.top
        watch.follow(state, stage.settings.watched_edge)
        if isinstance(top, SuggestedWin | SuggestedDraw):
            top.keep_up(watch)
        elif top is self._table and (win := watch.take_win()):
            stage.act(top, partial(self._suggest_win, watch, win))
        elif top is self._table and (ready := watch.take_draw()) is not None:
            stage.act(top, lambda: top.open(SuggestedDraw(self._point(watch), events.Draw(ready), watch)))

    def _riichi(self, watch: Watch) -> list[Player]:
        """Of those that were seen, the ones that the rules allow."""
        allowed = []
        for player in watch.riichi:
            try:
                self._session.preview(events.Riichi(player))
            except RefusedError:
                continue
            allowed.append(player)
        return allowed

    def _point(self, watch: Watch) -> EditPoint:
        return EditPoint(self._session, declaring=tuple(self._riichi(watch)))

    def _suggest_win(self, watch: Watch, win: WatchedWin) -> None:
        table, check, camera = self._table, win.check, self._table.equipment.camera
        seat, draft = self._session.state.seats.index(win.player), WinDraft.by(win.player)
        if win.knows_who_pays:
            draft.choose_discarder(win.discarder)

        def accept(typed: Hand | None = None) -> None:
            if typed is None and (lessons := check.appraisal.draft.lessons):
                table.stage.errand(partial(camera.readers.learn, check.picture, lessons))
            table.stage.close(review)
            win.fill_in(draft, self._session.state.rules, typed)
            table.open(SuggestedWin(self._point(watch), draft, win, watch), seat)

        def take_again() -> None:
            review.close()
            table.open(WinDialog(self._point(watch), draft, by_camera=True), seat)

        review: HandReview = HandReview(check, accept, lambda: review.close(), None, take_again)
        if win.is_sure and not camera.placement().always_check:
            accept()
        else:
            table.open(review, seat)


class SuggestedWin(WinDialog):
    def __init__(self, point: EditPoint, draft: WinDraft, win: WatchedWin, watch: Watch) -> None:
        super().__init__(point, draft)
        self._declarations, self._win = _Declarations(self, watch), win
        self._ura: tuple[Tile, ...] = ()

    def keep_up(self, watch: Watch) -> None:
        """With the tiles that are turned up after the hand, and with a second winner on the same tile."""
        draft, first = self.draft, self.draft.claims[0]
        if (ura := watch.ura_of(self._win.player)) and ura != self._ura == first.answers.ura:
            self._ura = ura
            for claim in draft.claims:
                claim.answers = replace(claim.answers, ura=ura)
            self.refresh()
        further = draft.further_winners(self.state) if draft.reviewed else []
        if win := watch.take_win(
            lambda w: w.is_sure and w.player in further and w.discarder == draft.discarder
        ):
            draft.add_winner(win.player)
            win.fill_in(draft, self.state.rules)
            self.refresh()

    def body(self) -> Part:
        is_unclear = self._win.check.appraisal.indicator_question and not self._win.has_plain_indicators
        return Column(
            _warning(_("The indicator was not seen clearly. Check it.")) if is_unclear else None,
            self._declarations.switches(),
            super().body(),
            gap=6,
        )


class SuggestedDraw(DrawDialog):
    def __init__(self, point: EditPoint, start: events.Draw, watch: Watch) -> None:
        super().__init__(point, start)
        self._declarations, self._seen_ready = _Declarations(self, watch), set(start.ready or ())

    def keep_up(self, watch: Watch) -> None:
        """Hands are shown one after another."""
        for player in set(watch.ready) - self._seen_ready:
            self._seen_ready.add(player)
            self._draft.tell(player, "ready")
            self.refresh()

    def form(self) -> Part:
        return Column(super().form(), self._declarations.switches(), gap=6)


class _Declarations:
    """Those that were seen and nobody confirmed. They are recorded with the form, unless switched off."""

    def __init__(self, form: EventDialog, watch: Watch) -> None:
        self._form, self._seen, self._is_faint = form, form.point.declaring, watch.has_a_faint_riichi

    def switches(self) -> Part | None:
        state, chosen = self._form.state, self._form.point.declaring
        switches = [Toggle(_declares(state, p), p in chosen, partial(self._switch, p)) for p in self._seen]
        warning = _warning(_("A riichi was not seen clearly. Check it.")) if self._is_faint else None
        return Column(warning, Flow(switches, gap=6), gap=6) if switches else None

    def _switch(self, player: Player, on: bool) -> None:
        point = self._form.point
        chosen = tuple(p for p in self._seen if (on if p == player else p in point.declaring))
        self._form.point = replace(point, declaring=chosen)


def _warning(words: str) -> Part:
    return Text(words, size=theme.SMALL, tone="loss", bold=True)


def _declares(state: State, player: Player) -> str:
    return f"{state.players[player]} · {wording.declare_name(state.rules)}"
