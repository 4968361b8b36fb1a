"""Who won, and how the scores got there."""

from collections.abc import Callable, Mapping, Sequence

from kivy.properties import BooleanProperty, NumericProperty, StringProperty

from companion.match.events import Ended, Reopened, TimedOut, TurnEnded
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.language import _
from companion.ui.screens.exporting import offer_exports
from companion.ui.screens.replay import ReplayScreen
from companion.ui.screens.sheet import SheetScreen
from companion.ui.shell import Page, Shell, TitledPage
from companion.ui.widgets.chart import ScoreChart
from companion.ui.widgets.containers import RoundedBox, fill
from companion.words import entry_text, result_text
from companion.words.pieces import number_text
from companion.words.summaries import duration


class Placing(RoundedBox):
    player = NumericProperty(0)
    name = StringProperty()
    total = StringProperty()
    won = BooleanProperty(False)


class ResultsScreen(TitledPage):
    def __init__(self, shell: Shell, referee: Referee, table: Callable[[], Page]) -> None:
        """`table` makes the screen to go back to, should the game turn out not to be over."""
        self._referee, match = referee, referee.match
        super().__init__(shell, title=match.game.title)
        self.match, self._table = match, table

    def shown(self) -> None:
        match = self.match
        if not match.state.over:
            self.shell.replace(self._table())
            return
        ending = entry_text(next(entry for entry in match.entries if entry.after.over))
        plays = {type(entry.play) for entry in match.entries}
        if TurnEnded in plays and plays <= {TurnEnded, TimedOut, Ended}:
            self._show_times(ending)
            return
        self.title = f"{match.game.title}  ·  {ending}"
        self.ids.verdict.text = result_text(match) or _("Well played!")
        ranked = sorted(range(len(match.totals)), key=lambda player: -match.totals[player])
        self._place({player: number_text(match.totals[player]) for player in ranked}, match.winners)
        fill(self.ids.chart, [ScoreChart(match)])

    def _show_times(self, ending: str) -> None:
        """For a table that kept no score."""
        self.title, self.ids.verdict.text = ending, _("Time used")
        self._place(
            {player: duration(int(used)) for player, used in enumerate(self.match.clock.times.used)}, ()
        )
        self.ids.chart.fill = theme.CLEAR

    def _place(self, figures: Mapping[int, str], winners: Sequence[int]) -> None:
        names = self.match.setup.players
        placings = (
            Placing(player=p, name=names[p], total=total, won=p in winners) for p, total in figures.items()
        )
        fill(self.ids.placings, placings)

    def replay(self) -> None:
        self.shell.open(ReplayScreen(self.shell, self.match))

    def sheet(self) -> None:
        self.shell.open(SheetScreen(self.shell, self._referee))

    def export(self) -> None:
        offer_exports(self.shell, self.match)

    def reopen(self) -> None:
        self._referee.send(Reopened(next(entry.index for entry in self.match.entries if entry.after.over)))
        self.shown()


theme.load_layout(__file__)
