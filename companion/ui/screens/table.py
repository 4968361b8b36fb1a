"""The screen that lies beside the board for the whole game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kivy.core.window import Window
from kivy.properties import BooleanProperty
from kivy.uix.widget import Widget

from companion.games.pieces import Cell
from companion.match.clock import ClockKind, TimeControl
from companion.match.events import ClockPaused, ClockResumed, Event, Moved, Play, Redone, Undone
from companion.match.match import Match
from companion.match.refusal import StoreError
from companion.match.setup import Setup
from companion.ui import theme
from companion.ui.box.confirmed import Confirmed
from companion.ui.drawing.scene import Mark, Scene
from companion.ui.inputs.panel import Input
from companion.ui.inputs.registry import input_of, remember_input
from companion.ui.language import _, ngettext
from companion.ui.plan import numbered_player
from companion.ui.screens.amending import edit_position
from companion.ui.screens.dispute import DisputeScreen, last_move
from companion.ui.screens.racks import end_game
from companion.ui.screens.results import ResultsScreen
from companion.ui.screens.sheet import SheetScreen
from companion.ui.screens.table_menu import open_menu
from companion.ui.shell import Page, Shell
from companion.ui.speaker import Tune
from companion.ui.ticker import Ticker
from companion.ui.unsaved import Unsaved
from companion.ui.widgets.board import Stage
from companion.ui.widgets.boxes import fill
from companion.ui.widgets.buttons import Listed
from companion.ui.widgets.choices import note
from companion.ui.widgets.question import pressing_question, question_card
from companion.ui.widgets.rulings import Banner, entry_card, entry_line, scene_after
from companion.ui.widgets.scoreboard import Scoreboard
from companion.words import advice_text

_TICK = 0.1  # Seconds.
_EARLIER_LINES = 2
_RETRY_SAVING = 15.0  # Seconds without ticks after one failed to save, or its message could never be closed.


class TableScreen(Page):
    """The clocks run only while it is in view."""

    has_tiles = BooleanProperty(True)
    drafting = BooleanProperty(False)
    crowded = BooleanProperty(False)  # The players' cards take two rows.

    def __init__(self, shell: Shell, match: Match, kind: Input) -> None:
        super().__init__(shell, crowded=len(match.totals) > 2)
        self.match = match
        self.stage = Stage(tapped=self._cell_tapped)
        self.scoreboard = Scoreboard(match, tapped=lambda player: self.panel.player_tapped(player))
        self._held = self._warned = False
        self._silent_until = float("-inf")
        self._ticker = Ticker(shell, self.tick, _TICK)
        if match.setup.clock.kind is ClockKind.NONE:
            self.ids.tools.remove_widget(self.ids.pause)
        self._use(kind)

    def shown(self) -> None:
        Window.allow_screensaver = False
        self._ticker.start()
        self._run_clocks()
        self.refresh()
        if self.shell.page is self:
            self.panel.shown()
            self.release_clock()

    def hidden(self) -> None:
        self._ticker.stop()
        self.panel.hidden()
        self.hold_clock()

    def closed(self) -> None:
        Window.allow_screensaver = True

    def tick(self) -> None:
        self._run_clocks()
        if self.shell.page is self and self.match.now() >= self._silent_until:
            try:
                self.panel.tick()
            except StoreError as error:
                self._fall_silent(error)

    def record(self, event: Event) -> None:
        self.match.record(event)
        self.refresh()

    def press(self, play: Play) -> bool:
        recorded = self.match.press(play)
        self.refresh()
        return recorded

    def hold_clock(self) -> None:
        if self.match.clock.running:
            self._held = self._note(ClockPaused())

    def release_clock(self) -> None:
        if self._held and not self.match.state.over:
            self._note(ClockResumed())
        self._held = False
        self._show_pause()

    def undo(self) -> None:
        self.record(Undone())

    def redo(self) -> None:
        self.record(Redone())

    def pause_or_resume(self) -> None:
        self.record(ClockPaused() if self.match.clock.running else ClockResumed())

    def dispute(self, index: int) -> None:
        self.shell.open(DisputeScreen(self.shell, self.match, index))

    def dispute_last_move(self) -> None:
        if entry := last_move(self.match):
            self.dispute(entry.index)

    def sheet(self) -> None:
        self.shell.open(SheetScreen(self.shell, self.match))

    def menu(self) -> None:
        open_menu(self, self.kind)

    def change_input(self, kind: Input, confirmed: Confirmed = None) -> None:
        remember_input(self.shell.store, self.match, kind)
        self.panel.hidden()
        self.release_clock()
        self._use(kind)
        self.refresh()
        self.panel.shown()
        self.panel.start_from(confirmed)

    def refresh(self) -> None:
        match, ids = self.match, self.ids
        if match.state.over:
            if self.shell.page is self:
                table = partial(TableScreen, self.shell, match, self.kind)
                self.shell.replace(ResultsScreen(self.shell, match, table))
            return
        ids.undo.disabled, ids.redo.disabled = not match.can_undo, not match.can_redo
        ids.dispute.disabled = last_move(match) is None
        self.scoreboard.show_scores(scores=self.kind.has_scores or match.setup.clock.kind is ClockKind.NONE)
        self._show_pause()
        left = match.tiles_to_draw
        bag = ngettext("{count} tile to draw", "{count} tiles to draw", left or 0).format(count=left)
        self.stage.caption = "" if left is None else bag
        self.panel.refresh()
        self.show_draft()

    def show_draft(self) -> None:
        draft = self.panel.scene
        self.stage.scene, self.drafting = draft or self.panel.marked(self._scene()), draft is not None
        fill(self.ids.report, self.panel.report() if draft else self._report())
        self.ids.scroller.scroll_y = 1

    def _use(self, kind: Input) -> None:
        self.kind, self.has_tiles, self.panel = kind, kind.has_tiles, kind.panel(self)
        self.ids.scores.clear_widgets()
        self.scoreboard.arrange(roomy=not kind.has_tiles)
        fill(self.ids.main, [self.stage if kind.has_tiles else self.scoreboard])
        fill(self.ids.scores, [self.scoreboard if kind.has_tiles else None])
        fill(self.ids.controls, [self.panel])

    def _scene(self) -> Scene:
        match = self.match
        scene = scene_after(match, match.entries[-1]) if match.entries else None
        scene = replace(scene or Scene.of(match.game.surface, match.position), shows_places=True)
        asked = pressing_question(match)
        return scene.marking(dict.fromkeys(asked[1].cells if asked else (), Mark.ASKED))

    def _report(self) -> Iterator[Widget]:
        match = self.match
        if match.setup.clock.kind is not ClockKind.NONE and not match.clock.running and not self._held:
            yield Listed(
                icon="▶", tone="primary", text=_("The clocks are paused. Resume"), action=self.pause_or_resume
            )
        yield from self.panel.notices()
        if match.may_end:
            ending = partial(end_game, self.shell, match, self.refresh)
            yield Listed(icon="⚑", tone="primary", text=_("Nobody can play on? End the game"), action=ending)
        if asked := pressing_question(match):
            yield question_card(match, *asked, self.record, partial(self._review, asked[0]))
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
            edit_position(self.shell, self.match, entry, cell)

    def _show_pause(self) -> None:
        running = self.match.clock.running or self._held
        self.ids.pause.icon, self.ids.pause.text = ("❚❚", _("Pause")) if running else ("▶", _("Resume"))

    def _cell_tapped(self, cell: Cell) -> None:
        self.panel.cell_tapped(cell)

    def _note(self, event: Event) -> bool:
        """A full disk is reported, and doesn't keep the players from going from screen to screen."""
        try:
            self.match.record(event)
        except StoreError as error:
            self.shell.report(error)
            return False
        return True

    def _fall_silent(self, error: StoreError) -> None:
        self._silent_until = self.match.now() + _RETRY_SAVING
        self.shell.report(error)

    def _run_clocks(self) -> None:
        match, was_running = self.match, self.match.clock.running
        timeout = None
        if match.now() >= self._silent_until:
            try:
                timeout = match.tick()
            except StoreError as error:
                self._fall_silent(error)
        warns = match.clock.warns(match.now())
        if timeout or (warns and not self._warned):
            self.shell.speaker.play(Tune.TIME_UP if timeout else Tune.WARNING)
        self._warned = warns
        if timeout:
            # An open dialog was about the turn that has just been lost.
            for dialog in self.shell.dialogs:
                dialog.close()
        if timeout or was_running != match.clock.running:
            self.refresh()
        self.scoreboard.show_clocks()


def saved_table(shell: Shell, match: Match) -> TableScreen:
    return TableScreen(shell, match, input_of(shell.store, match))


def demo_table(shell: Shell, game: str) -> TableScreen:
    from companion.ui.inputs.demo import DEMO

    players = (numbered_player(0), numbered_player(1))
    match = Match(Setup(game, players, clock=TimeControl(ClockKind.STOPWATCH)), Unsaved(), shell.now)
    match.record(ClockResumed())
    return TableScreen(shell, match, DEMO)


theme.load_layout(__file__)
