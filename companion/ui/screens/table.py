"""The screen that lies beside the board for the whole game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kivy.core.window import Window
from kivy.metrics import sp
from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.widget import Widget

from companion.games.pieces import Cell
from companion.games.questions import Doubt
from companion.match.clock import ClockKind, TimeControl
from companion.match.events import ClockPaused, ClockResumed, Ended, Redone, TimedOut, Undone
from companion.match.journal import MemoryJournal
from companion.match.refusal import StoreError
from companion.match.setup import Setup
from companion.referee.commands import Choice, Choose, Command, HoldClocks, InputLost, Tick
from companion.referee.referee import Referee
from companion.referee.state import TableState
from companion.referee.turn import TIME_IS_UP
from companion.ui import theme
from companion.ui.announcer import Announcer
from companion.ui.box.confirmed import Confirmed
from companion.ui.drawing.scene import Mark, Scene
from companion.ui.hints.hint import HintScreen
from companion.ui.hints.permission import hints_allowed
from companion.ui.inputs.counting import CountingPanel
from companion.ui.inputs.panel import Input, InputPanel
from companion.ui.inputs.registry import input_of, remember_input
from companion.ui.language import _, ngettext
from companion.ui.phones.sharing import Sharing
from companion.ui.plan import numbered_player
from companion.ui.players.animals import seat_icons
from companion.ui.polling import Ticker
from companion.ui.screens.dispute import DisputeScreen
from companion.ui.screens.results import ResultsScreen
from companion.ui.screens.sheet import SheetScreen
from companion.ui.screens.table_menu import open_menu
from companion.ui.screens.table_report import (
    about_the_last_move,
    about_the_turn,
    first_to_play,
    second_try_card,
)
from companion.ui.shell import Page, Shell
from companion.ui.speaker import Tune
from companion.ui.widgets.board import BoardPane
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.containers import fill
from companion.ui.widgets.rulings import scene_after
from companion.ui.widgets.scoreboard import Scoreboard
from companion.ui.widgets.touches import is_being_touched
from companion.web.addresses import Role

_TICK = 0.1  # Seconds.
_EARLIER_LINES = 2
_RETRY_SAVING = 15.0  # Seconds without ticks after one failed to save, or its message could never be closed.


class TableScreen(Page):
    """The clocks run only while it is in view."""

    has_tiles = BooleanProperty(True)
    has_scores = BooleanProperty(True)
    drafting = BooleanProperty(False)
    crowded = BooleanProperty(False)  # The players' cards take two rows.
    report_height = NumericProperty()  # For a panel's layout, which would never be freed if it read `ids`.
    panel: InputPanel
    kind: Input
    facing: bool

    def __init__(self, shell: Shell, referee: Referee, kind: Input) -> None:
        super().__init__(shell)
        self.referee, self.match = referee, referee.match
        self.stage = BoardPane(tapped=self._cell_tapped)
        self._hint = PushButton(text=_("A hint"), icon="hint", size_hint_x=None, width=sp(132))
        self._hint.action = lambda: shell.open(HintScreen(shell, referee, self.kind.types_moves))
        self._announcer = Announcer(shell.speaker, self.match)
        self.scoreboard = Scoreboard(self.match, tapped=lambda player: self.panel.player_tapped(player))
        self._in_view = self._warned = self._was_in_play = False
        self._drawn: object = None
        self._icons: Sequence[str] = theme.PLAYER_ICONS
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

    def send(self, command: Command) -> None:
        self.referee.send(command)
        self.refresh()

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
        open_menu(self, self.kind, self.facing, self.switch_facing)

    def show_codes(self) -> None:
        from companion.ui.phones.qr_code import TableCodesScreen

        roles = [*Role] if self.kind.from_phones else [Role.WATCHER]
        self.shell.open(TableCodesScreen(self.sharing, self.kind.codes_title, roles))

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
                self.shell.replace(
                    ResultsScreen(self.shell, self.referee, self._table_for, self._was_in_play)
                )
            return
        self._was_in_play = True
        ids.undo.disabled, ids.redo.disabled = not match.can_undo, not match.can_redo
        ids.dispute.disabled = match.last_move is None
        self.crowded = len(match.totals) > 2
        self._icons = seat_icons(self.shell.store, match)
        scores = self.kind.has_scores or match.setup.clock.kind is ClockKind.NONE
        self.scoreboard.show_scores(self._icons, scores=scores, facing=self.facing and len(match.totals) > 1)
        left = match.tiles_to_draw
        bag = ngettext("{count} tile to draw", "{count} tiles to draw", left or 0).format(count=left)
        self.stage.caption = "" if left is None else bag
        self.stage.tools.remove_widget(self._hint)
        if hints_allowed(self.shell.store, match) and not match.uncounted:
            self.stage.tools.add_widget(self._hint, len(self.stage.tools.children) - 1)
        self.panel.refresh()
        self._show_controls()
        self.show_draft()
        self._announcer.follow(self.kind.has_scores)

    def show_draft(self) -> None:
        draft, state = self.panel.scene, self.referee.state
        self._drawn = self._on_show(state)
        self.stage.scene = draft or self.panel.marked(self._scene())
        self.drafting = draft is not None or self.stage.scene.drafting
        self.scoreboard.arrange(roomy=not self.kind.has_tiles, low=self.drafting)
        report = (second_try_card(self.match), *self.panel.report()) if draft else self._report(state)
        fill(self.ids.report, report)
        self._show_pause(state)
        self.ids.scroller.scroll_y = 1

    def switch_facing(self) -> None:
        self.facing = not self.facing
        self.shell.store.set_setting(_facing_key(self.kind), "yes" if self.facing else "no")
        self.refresh()

    def _table_for(self, referee: Referee) -> "TableScreen":
        return TableScreen(self.shell, referee, self.kind)

    def _use(self, kind: Input) -> None:
        self.sharing.use_input(kind.from_phones, kind.has_tiles, kind.has_scores)
        self.kind, self.has_tiles, self.panel = kind, kind.has_tiles, kind.panel(self)
        self.has_scores = kind.has_scores
        self.facing = self.shell.store.setting(_facing_key(kind), "no" if kind.has_scores else "yes") == "yes"
        self.ids.scores.clear_widgets()
        fill(self.ids.main, [self.stage if kind.has_tiles else self.scoreboard])
        fill(self.ids.scores, [self.scoreboard if kind.has_tiles else None])

    def _show_controls(self) -> None:
        """A learner's count waits for any doubt about the tiles to be settled."""
        shown = next(iter(self.ids.controls.children), None)
        asked = self.match.pressing_question
        if self.match.uncounted and (asked is None or asked[1].doubt is Doubt.JOKER):
            if not isinstance(shown, CountingPanel):
                fill(self.ids.controls, [CountingPanel(self)])
        elif shown is not self.panel:
            fill(self.ids.controls, [self.panel])

    def _cell_tapped(self, cell: Cell) -> None:
        if self.panel.parent:
            self.panel.cell_tapped(cell)

    def _scene(self) -> Scene:
        match = self.match
        scene = Scene.of(match.game.surface, match.position)
        if match.first_try and match.first_try.ruling:
            scene = scene.with_move(match.first_try.ruling)
        elif match.entries:
            scene = scene_after(match, match.entries[-1])
        asked = match.pressing_question
        return replace(scene, shows_places=True).marking(
            dict.fromkeys(asked[1].cells if asked else (), Mark.ASKED)
        )

    def _report(self, state: TableState) -> Iterator[Widget | None]:
        match = self.match
        yield second_try_card(match)
        yield from about_the_turn(self, self.panel, state)
        has_begun = match.state.moves or match.state.turns or match.first_try or state.laid or self.drafting
        if self.kind.has_scores and not has_begun:
            yield first_to_play(match)
        if match.entries and self.kind.has_scores:
            has_room = self.kind.has_tiles and not (self.portrait or self.crowded or match.pressing_question)
            yield from about_the_last_move(self, self.panel, _EARLIER_LINES * has_room, self._icons)

    def _on_show(self, state: TableState) -> object:
        return state, self.panel.details, self.match.uncounted

    def _may_stop_to_type(self, state: TableState) -> bool:
        return (self.drafting or state.typed is not None) and Choice.STOP_CLOCK in state.choices

    def _show_pause(self, state: TableState) -> None:
        running = _("Stop to type") if self._may_stop_to_type(state) else _("Pause")
        self.ids.pause.icon, self.ids.pause.text = (
            ("play", _("Go!") if self.match.awaits_go else _("Resume"))
            if state.paused
            else ("pause", running)
        )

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
        if before.phase not in TIME_IS_UP and (timed_out or state.phase in TIME_IS_UP):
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
        # A camera sees the hand that answers a question. Drawing that at once would take the button away.
        can_wait = (state.turn, state.entries) == (before.turn, before.entries)
        is_stale = self.shell.page is self and self._on_show(state) != self._drawn
        if is_stale and not (can_wait and is_being_touched(self.ids.scroller)):
            self.refresh()
        self.scoreboard.show_clocks()


def _facing_key(kind: Input) -> str:
    """A clock lies between its players, and a score sheet more often beside them."""
    return "ui.facing" if kind.has_scores else "ui.facing.clock"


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
