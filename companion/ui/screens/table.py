"""The screen that lies beside the board for the whole game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kivy.core.window import Window
from kivy.properties import BooleanProperty
from kivy.uix.widget import Widget

from companion.games.pieces import Cell
from companion.match.clock import ClockKind, TimeControl
from companion.match.events import ClockPaused, ClockResumed, Ended, Moved, Redone, TimedOut, Undone
from companion.match.memory_journal import MemoryJournal
from companion.match.refusal import StoreError
from companion.match.setup import Setup
from companion.referee.commands import Choice, Choose, Command, HoldClocks, InputLost, Tick
from companion.referee.referee import Referee
from companion.referee.state import TableState
from companion.referee.turn import Phase
from companion.ui import theme
from companion.ui.box.confirmed import Confirmed
from companion.ui.drawing.scene import Mark, Scene
from companion.ui.inputs.panel import Input, InputPanel
from companion.ui.inputs.registry import input_of, remember_input
from companion.ui.inputs.turn_cards import time_up_card
from companion.ui.language import _, ngettext
from companion.ui.phones.sharing import Sharing
from companion.ui.plan import numbered_player
from companion.ui.polling import Ticker
from companion.ui.screens.amending import edit_position
from companion.ui.screens.dispute import DisputeScreen
from companion.ui.screens.racks import end_game
from companion.ui.screens.results import ResultsScreen
from companion.ui.screens.sheet import SheetScreen
from companion.ui.screens.table_menu import open_menu
from companion.ui.shell import Page, Shell
from companion.ui.speaker import Tune
from companion.ui.widgets.board import BoardPane
from companion.ui.widgets.buttons import ListItem
from companion.ui.widgets.choices import note
from companion.ui.widgets.containers import fill
from companion.ui.widgets.question import question_card
from companion.ui.widgets.rulings import Banner, entry_card, entry_line, scene_after
from companion.ui.widgets.scoreboard import Scoreboard
from companion.web.addresses import Role
from companion.words import advice_text

_TICK = 0.1  # Seconds.
_EARLIER_LINES = 2
_TIME_IS_UP = (Phase.EXPIRED, Phase.LATE)
_RETRY_SAVING = 15.0  # Seconds without ticks after one failed to save, or its message could never be closed.


class TableScreen(Page):
    """The clocks run only while it is in view."""

    has_tiles = BooleanProperty(True)
    drafting = BooleanProperty(False)
    crowded = BooleanProperty(False)  # The players' cards take two rows.
    panel: InputPanel

    def __init__(self, shell: Shell, referee: Referee, kind: Input) -> None:
        super().__init__(shell)
        self.referee, self.match = referee, referee.match
        self.stage = BoardPane(tapped=lambda cell: self.panel.cell_tapped(cell))
        self.scoreboard = Scoreboard(self.match, tapped=lambda player: self.panel.player_tapped(player))
        self._in_view = self._warned = False
        self._drawn: object = None
        self._silent_until = float("-inf")
        self._ticker = Ticker(shell, self.tick, _TICK)
        self.sharing = Sharing(shell, referee, self._changed_by_phone)
        if self.match.setup.clock.kind is ClockKind.NONE:
            self.ids.tools.remove_widget(self.ids.pause)
        self._use(kind)

    def shown(self) -> None:
        Window.allow_screensaver = False
        self._in_view = True
        self._ticker.start()
        self._send_anyway(Tick())
        self.hold_clocks(False)
        self.refresh()
        if self.shell.page is self:
            self.panel.shown()

    def hidden(self) -> None:
        self._in_view = False
        self._ticker.stop()
        self.panel.hidden()
        self.hold_clocks(True)
        self._send_anyway(InputLost())

    def closed(self) -> None:
        Window.allow_screensaver = True
        self.sharing.close()

    def tick(self) -> None:
        before = self.referee.state
        try:
            if self.match.now() >= self._silent_until:
                self.referee.send(Tick())
                self.panel.tick()
        except StoreError as error:
            self._silent_until = self.match.now() + _RETRY_SAVING
            self.shell.report(error)
        finally:
            self._follow(before)

    def send(self, command: Command) -> bool:
        turn = self.referee.state.turn
        self.referee.send(command)
        self.refresh()
        return self.referee.state.turn != turn

    def hold_clocks(self, held: bool) -> None:
        self._send_anyway(HoldClocks(held or not self._in_view))

    def undo(self) -> None:
        self.send(Undone())

    def redo(self) -> None:
        self.send(Redone())

    def pause_or_resume(self) -> None:
        state = self.referee.state
        if self._may_stop_to_type(state):
            self.send(Choose(state.turn, Choice.STOP_CLOCK))
        else:
            self.send(ClockResumed() if state.paused else ClockPaused())

    def dispute(self, index: int) -> None:
        self.shell.open(DisputeScreen(self.shell, self.referee, index))

    def dispute_last_move(self) -> None:
        if entry := self.match.last_move:
            self.dispute(entry.index)

    def sheet(self) -> None:
        self.shell.open(SheetScreen(self.shell, self.referee))

    def menu(self) -> None:
        open_menu(self, self.kind)

    def show_codes(self) -> None:
        from companion.ui.phones.codes import TableCodesScreen

        title = _("Connect a phone") if self.kind.from_phones else _("Share the scoreboard")
        self.shell.open(
            TableCodesScreen(self.sharing, title, [*Role] if self.kind.from_phones else [Role.WATCHER])
        )

    def change_input(self, kind: Input, confirmed: Confirmed = None) -> None:
        remember_input(self.shell.store, self.match, kind)
        self.panel.hidden()
        self._send_anyway(InputLost(closed=True))
        self.hold_clocks(False)
        self._use(kind)
        self.refresh()
        self.panel.shown()
        self.panel.start_from(confirmed)

    def refresh(self) -> None:
        match, ids = self.match, self.ids
        if match.state.over:
            if self.shell.page is self:
                table = partial(TableScreen, self.shell, self.referee, self.kind)
                self.shell.replace(ResultsScreen(self.shell, self.referee, table))
            return
        ids.undo.disabled, ids.redo.disabled = not match.can_undo, not match.can_redo
        ids.dispute.disabled = match.last_move is None
        self.crowded = len(match.totals) > 2
        scores = self.kind.has_scores or match.setup.clock.kind is ClockKind.NONE
        self.scoreboard.show_scores(roomy=not self.kind.has_tiles, scores=scores)
        left = match.tiles_to_draw
        bag = ngettext("{count} tile to draw", "{count} tiles to draw", left or 0).format(count=left)
        self.stage.caption = "" if left is None else bag
        self.panel.refresh()
        self.show_draft()

    def show_draft(self) -> None:
        draft, state = self.panel.scene, self.referee.state
        self._drawn = state, self.panel.details
        self.stage.scene, self.drafting = draft or self.panel.marked(self._scene()), draft is not None
        fill(self.ids.report, self.panel.report() if draft else self._report(state))
        self._show_pause(state)
        self.ids.scroller.scroll_y = 1

    def _use(self, kind: Input) -> None:
        self.sharing.use_input(kind.from_phones, kind.has_tiles, kind.has_scores)
        self.kind, self.has_tiles, self.panel = kind, kind.has_tiles, kind.panel(self)
        self.ids.scores.clear_widgets()
        fill(self.ids.main, [self.stage if kind.has_tiles else self.scoreboard])
        fill(self.ids.scores, [self.scoreboard if kind.has_tiles else None])
        fill(self.ids.controls, [self.panel])

    def _scene(self) -> Scene:
        match = self.match
        scene = scene_after(match, match.entries[-1]) if match.entries else None
        scene = replace(scene or Scene.of(match.game.surface, match.position), shows_places=True)
        asked = match.pressing_question
        return scene.marking(dict.fromkeys(asked[1].cells if asked else (), Mark.ASKED))

    def _report(self, state: TableState) -> Iterator[Widget | None]:
        match = self.match
        yield time_up_card(self, state)
        if match.setup.clock.kind is not ClockKind.NONE and state.paused and state.phase not in _TIME_IS_UP:
            yield ListItem(
                icon="▶", tone="primary", text=_("The clocks are paused. Resume"), action=self.pause_or_resume
            )
        yield from self.panel.notices()
        if match.may_end:
            ending = partial(end_game, self.shell, self.referee, self.refresh)
            yield ListItem(
                icon="⚑", tone="primary", text=_("Nobody can play on? End the game"), action=ending
            )
        if asked := match.pressing_question:
            yield question_card(match, *asked, self.send, partial(self._review, asked[0]))
        if not match.entries:
            yield Banner(text=_("First to play: {name}").format(name=match.setup.players[match.player]))
        elif self.kind.has_scores:
            *earlier, last = match.entries[-1 - _EARLIER_LINES :]
            yield entry_card(match, last)
            if isinstance(last.play, Moved):
                yield from (note(advice_text(advice)) for advice in last.play.advice)
            yield from self.panel.offers()
            if self.kind.has_tiles and not (self.portrait or self.crowded or asked):
                yield from (entry_line(match, entry) for entry in reversed(earlier))

    def _review(self, index: int, cell: Cell | None) -> None:
        entry = self.match.entries[index]
        if entry.ruling:
            self.dispute(index)
        else:
            edit_position(self.shell, self.referee, entry, cell)

    def _may_stop_to_type(self, state: TableState) -> bool:
        return (self.drafting or state.typed is not None) and Choice.STOP_CLOCK in state.choices

    def _show_pause(self, state: TableState) -> None:
        running = _("Stop to type") if self._may_stop_to_type(state) else _("Pause")
        self.ids.pause.icon, self.ids.pause.text = ("▶", _("Resume")) if state.paused else ("❚❚", running)

    def _send_anyway(self, command: Command) -> None:
        """A full disk is reported, and doesn't keep the players from going from screen to screen."""
        try:
            self.referee.send(command)
        except StoreError as error:
            self.shell.report(error)

    def _changed_by_phone(self, before: TableState, moved_on: bool) -> None:
        # A screen or a dialog that is open over the table may be about a line that has gone.
        if moved_on:
            self.shell.return_to(self)
        self._follow(before)

    def _follow(self, before: TableState) -> None:
        """Sound and show what has happened with no tap on this screen."""
        state, speaker = self.referee.state, self.shell.speaker
        added, warns = state.entries[len(before.entries) :], self.match.clock.warns(self.match.now())
        timed_out = any(isinstance(entry.play, TimedOut | Ended) for entry in added)
        if before.phase not in _TIME_IS_UP and (timed_out or state.phase in _TIME_IS_UP):
            speaker.play(Tune.TIME_UP)
            # An open dialog was about the turn whose time has gone.
            for dialog in self.shell.dialogs:
                dialog.close()
        elif warns and not self._warned:
            speaker.play(Tune.WARNING)
        elif state.provisional and not before.provisional:
            speaker.play(Tune.ILLEGAL)
        speaker.announce(added)
        self._warned = warns
        if self.shell.page is self and (state, self.panel.details) != self._drawn:
            self.refresh()
        self.scoreboard.show_clocks()


def saved_table(shell: Shell, game_id: int) -> TableScreen:
    match = shell.store.open(game_id, shell.now)
    return TableScreen(shell, Referee(match), input_of(shell.store, match))


def demo_table(shell: Shell, game: str) -> TableScreen:
    from companion.ui.inputs.demo import DEMO

    setup = Setup(game, (numbered_player(0), numbered_player(1)), clock=TimeControl(ClockKind.STOPWATCH))
    referee = Referee.start(setup, MemoryJournal(), shell.now)
    referee.send(ClockResumed())
    return TableScreen(shell, referee, DEMO)


theme.load_layout(__file__)
