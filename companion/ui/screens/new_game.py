"""Who plays, and how moves are entered. Everything is remembered, so Start is the only tap needed."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.metrics import dp
from kivy.properties import StringProperty
from kivy.uix.gridlayout import GridLayout
from kivy.uix.widget import Widget

from calibration.profile import Profile
from companion.games.interface import Game
from companion.games.pieces import Layout
from companion.games.registry import GAMES
from companion.inputs.box.saved import Box
from companion.match.clock import ClockKind
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.box.chooser import with_a_board
from companion.ui.box.confirmed import Confirmed
from companion.ui.box.saving import saved_boxes, try_saving
from companion.ui.hints.permission import allow_hints
from companion.ui.inputs.drawings import PICTURED, InputPicture
from companion.ui.inputs.registry import CLOCK, INPUTS, TOUCH, inputs_for, remember_input
from companion.ui.language import _
from companion.ui.plan import LAST_CLOCK, LAST_GAME, Plan
from companion.ui.players.seating import keep_players, reseat
from companion.ui.screens.how_to_play import HowToPlayScreen
from companion.ui.screens.options import OptionsScreen
from companion.ui.screens.seats import Seats
from companion.ui.screens.table import TableScreen
from companion.ui.sections.box import BoxSection
from companion.ui.sections.clock import ClockSection
from companion.ui.sections.input import InputSection
from companion.ui.sections.players import PlayersSection
from companion.ui.sections.referee import RefereeSection
from companion.ui.sections.rules import RulesSection
from companion.ui.sections.section import Section
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.buttons import Pressable, PushButton
from companion.ui.widgets.containers import Column, Scroller, fill, holding
from companion.ui.widgets.text import dotted


class InputCard(Pressable):
    text = StringProperty()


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
        self._key, self._begin = LAST_GAME if game else LAST_CLOCK, begin
        self.plan = shell.store.recall(self._key, Plan) or (Plan() if game else Plan(clock=ClockKind.BANK))
        reseat(shell.store, self.plan)
        self.plan.game = game.name if game else next(iter(GAMES))
        self.plan.input = inputs_for(game).get(self.plan.input, TOUCH).name if game else CLOCK.name
        if game:
            try_saving(shell, partial(self._move_painted_board, game))
        if adjust:
            adjust(self.plan)
        self._game, self._seats = game, Seats(shell, self.plan, self.shown)
        self.ids.players.add_widget(self._seats)
        self._choices = GridLayout(cols=2, spacing=theme.GAP) if game else Column(spacing=dp(12))
        self.ids.inputs.add_widget(self._choices if game else holding(Scroller(), self._choices))
        self.ids.question.text = _("How will you enter moves?") if game else _("Clock")
        if game:
            rules = PushButton(text=_("How to play"), icon="help", size_hint_x=None, width=dp(230))
            rules.action = lambda: shell.open(HowToPlayScreen(shell, game))
            self.bar.add_widget(rules)

    def shown(self) -> None:
        self._seats.show()
        fill(
            self._choices,
            self._input_cards(self._game) if self._game else self._section(ClockSection).controls(),
        )
        kinds: list[type[Section]] = [RefereeSection, ClockSection] if self._game else [PlayersSection]
        if self._game and self.plan.input not in PICTURED:
            kinds.insert(0, InputSection)
        self.ids.options.detail = dotted(*(self._section(kind).summary() for kind in kinds))

    def options(self) -> None:
        self.shell.open(OptionsScreen(self.shell, self.plan, list(self._kinds(self._game)), self.start))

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
        keep_players(store, self.plan)
        match = store.create(self.plan.setup(layout), self.shell.now)
        referee = Referee(match)
        remember_input(store, match, kind)
        if self.plan.hints:
            allow_hints(store, match)
        if self._begin:
            self._begin(referee)
        for event in self.plan.opening_events():
            referee.send(event)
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
        yield from (RefereeSection, ClockSection, RulesSection) if game else ()
        yield PlayersSection
        if game:
            yield InputSection
        if game and not self._begin and (game.learns_layout or not game.layout.board):
            yield BoxSection

    def _section(self, kind: type[Section]) -> Section:
        return kind(self.shell, self.plan, lambda: None, self.shown)

    def _input_cards(self, game: Game) -> Iterator[Widget]:
        offered = inputs_for(game)
        for name in [name for name in PICTURED if name in offered]:
            choose = partial(self._section(InputSection).choose, "input", name)
            card = InputCard(text=_(offered[name].title), selected=name == self.plan.input, action=choose)
            card.ids.picture.add_widget(InputPicture(name))
            yield card


theme.load_layout(__file__)
