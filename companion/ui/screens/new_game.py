"""Choosing how to play. Everything has a remembered value, so Start is the only tap needed."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.uix.widget import Widget

from calibration.profile import Profile
from companion.games.pieces import Layout
from companion.games.protocol import Game
from companion.games.registry import GAMES
from companion.inputs.box.saved import Box
from companion.match.clock import ClockKind
from companion.match.events import ClockResumed
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.box.chooser import with_a_board
from companion.ui.box.confirmed import Confirmed
from companion.ui.box.saving import saved_boxes, try_saving
from companion.ui.hints.permission import allow_hints
from companion.ui.inputs.registry import CLOCK, INPUTS, TOUCH, inputs_for, remember_input
from companion.ui.language import _
from companion.ui.plan import Plan
from companion.ui.screens.table import TableScreen
from companion.ui.sections.box import BoxSection
from companion.ui.sections.clock import ClockSection
from companion.ui.sections.input import InputSection
from companion.ui.sections.players import PlayersSection
from companion.ui.sections.rules import RulesSection
from companion.ui.sections.section import Section
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.buttons import ListItem
from companion.ui.widgets.containers import fill

_LAST_GAME = "ui.plan"
_LAST_CLOCK = "ui.plan.clock"  # Kept apart, so that timing a game of chess doesn't change the next game here.


class NewGameScreen(TitledPage):
    def __init__(
        self,
        shell: Shell,
        game: Game | None,
        adjust: Callable[[Plan], object] | None = None,
        begin: Callable[[Referee], object] | None = None,
    ) -> None:
        """No `game` is a clock alone. `adjust` and `begin` carry on from a table that is already laid."""
        super().__init__(shell, title=game.title if game else _("Clock only"))
        self._key, self._begin = _LAST_GAME if game else _LAST_CLOCK, begin
        self.plan = shell.store.recall(self._key, Plan) or (Plan() if game else Plan(clock=ClockKind.BANK))
        self.plan.game = game.name if game else next(iter(GAMES))
        self.plan.input = inputs_for(game).get(self.plan.input, TOUCH).name if game else CLOCK.name
        if game:
            try_saving(shell, partial(self._move_painted_board, game))
        if adjust:
            adjust(self.plan)
        self._sections = [kind(shell, self.plan, self._summarise, self._fill) for kind in self._kinds(game)]
        self._tabs = [
            ListItem(
                text=section.title, icon=section.icon, size_hint_y=1, action=partial(self._open, section)
            )
            for section in self._sections
        ]
        fill(self.ids.tabs, self._tabs)
        self._current = self._sections[0]

    def shown(self) -> None:
        self._fill()

    def start(self) -> None:
        """A game with tiles first needs to know its board."""
        game = self.plan.chosen_game
        if INPUTS[self.plan.input].asks_for_board and not self._begin:
            with_a_board(self.shell, game, self._start, self.plan.input)
        else:
            box = saved_boxes(self.shell, game).chosen()
            self._start(Layout(box.profile.board, game.layout.start) if box else game.layout, None)

    def _start(self, layout: Layout, confirmed: Confirmed) -> None:
        store, kind = self.shell.store, INPUTS[self.plan.input]
        store.remember(self._key, self.plan)
        match = store.create(self.plan.setup(layout), self.shell.now)
        referee = Referee(match)
        remember_input(store, match, kind)
        if self.plan.hints:
            allow_hints(store, match)
        if self._begin:
            self._begin(referee)
        referee.send(ClockResumed())
        table = TableScreen(self.shell, referee, kind)
        self.shell.open_from_home(table)
        table.panel.start_from(confirmed)

    def _move_painted_board(self, game: Game) -> None:
        """An earlier release kept a painted board with the other choices. It becomes the chosen box."""
        if board := self.plan.boards.get(game.name):
            boxes = saved_boxes(self.shell, game)
            box = boxes.with_squares(board) or Box(Profile().with_board(board))
            boxes.choose(boxes.repainted(box, box.profile.board, box.profile.name or boxes.free_name()))
            del self.plan.boards[game.name]
            self.shell.store.remember(self._key, self.plan)

    def _kinds(self, game: Game | None) -> Iterator[type[Section]]:
        yield PlayersSection
        if game:
            yield InputSection
        yield ClockSection
        if game:
            yield RulesSection
        if game and not self._begin and (game.learns_layout or not game.layout.board):
            yield BoxSection

    def _open(self, section: Section) -> None:
        self._current = section
        self.ids.scroller.scroll_y = 1
        self._fill()

    def _fill(self) -> None:
        controls: Iterator[Widget] = self._current.controls()
        fill(self.ids.body, controls)
        self._summarise()

    def _summarise(self) -> None:
        for tab, section in zip(self._tabs, self._sections, strict=True):
            tab.detail, tab.selected = section.summary(), section is self._current


theme.load_layout(__file__)
