"""Who won, the best move, how the scores got there, and a rematch."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.widget import Widget

from companion.formats.charts import score_chart
from companion.match.events import Reopened
from companion.match.journal import MemoryJournal
from companion.match.sheet import Entry
from companion.match.starting import rematch
from companion.match.view import MatchView
from companion.players.player_record import personal_bests
from companion.players.records import fold_changed_games
from companion.referee.referee import BOUNCE, Referee
from companion.ui import theme
from companion.ui.exports import offer_exports
from companion.ui.hints.permission import copy_permission
from companion.ui.inputs.registry import input_of, remember_input
from companion.ui.language import _
from companion.ui.players.seating import with_present_names
from companion.ui.screens.replay import ReplayScreen
from companion.ui.screens.sheet import SheetScreen
from companion.ui.shell import Page, Shell, TitledPage
from companion.ui.speaker import Tune
from companion.ui.steps import Steps
from companion.ui.widgets import confetti  # noqa: F401  The layout uses it.
from companion.ui.widgets.best_move import best_move_card
from companion.ui.widgets.chart import LineChart
from companion.ui.widgets.containers import RoundedBox, fill, holding
from companion.ui.widgets.text import dotted
from companion.words import entry_text, result_text
from companion.words.pieces import number_text
from companion.words.records import personal_best_text, personal_bests_label
from companion.words.summaries import duration, rank_text


class Placing(RoundedBox):
    player = NumericProperty(0)
    name = StringProperty()
    total = StringProperty()
    won = BooleanProperty(False)
    personal_best = StringProperty()


class Rung(RoundedBox):
    name = StringProperty()
    least = StringProperty()
    reached = BooleanProperty(False)
    own = BooleanProperty(False)


class ResultsScreen(TitledPage):
    def __init__(
        self, shell: Shell, referee: Referee, table: Callable[[Referee], Page], just_ended: bool
    ) -> None:
        """`table` makes the screen for a rematch, or for this game should it turn out not to be over."""
        self._referee, match = referee, referee.match
        super().__init__(shell, title=match.game.title)
        self.match, self._table, self._celebrates = match, table, just_ended
        self._opened_at, self._speaks_records = shell.now(), just_ended
        self._folding: Steps[None] | None = None
        self.ids.rematch.text = _("Rematch") if len(match.totals) > 1 else _("Play again")
        if isinstance(match.journal, MemoryJournal):
            self.ids.buttons.remove_widget(self.ids.rematch)

    def shown(self) -> None:
        match = self.match
        if not match.state.over:
            self.shell.replace(self._table(self._referee))
            return
        ending = entry_text(_ending_line(match))
        if match.is_clock_only:
            self._show_times(ending)
            return
        self.title = dotted(match.game.title, ending)
        self.ids.verdict.text = _verdict(match)
        ranked = sorted(range(len(match.totals)), key=lambda player: -match.totals[player])
        placings = self._placings(
            {player: number_text(match.totals[player]) for player in ranked}, match.winners
        )
        chart = holding(RoundedBox(padding=theme.GAP), LineChart(score_chart(match)))
        self._show([*placings, *self._ladder()], [_best_move(match), chart])
        if self._celebrates:
            self._celebrates = False
            self.ids.confetti.throw()
            self.shell.speaker.play(Tune.FANFARE)
            self.shell.speaker.say(self.ids.verdict.text)
        if not isinstance(match.journal, MemoryJournal):
            self._folding = Steps(fold_changed_games(self.shell.store), self._announce_records)
            self._folding.start()

    def hidden(self) -> None:
        if self._folding:
            self._folding.cancel()

    def rematch(self) -> None:
        # The button that ended the game was in this one's place, and a touch may come twice.
        if self.shell.now() - self._opened_at < BOUNCE:
            return
        store, (setup, events) = self.shell.store, rematch(self.match)
        referee = Referee(store.create(with_present_names(store, self.match, setup), self.shell.now))
        remember_input(store, referee.match, input_of(store, self.match))
        copy_permission(store, self.match, referee.match)
        for event in events:
            referee.send(event)
        self.shell.open_from_home(self._table(referee))

    def replay(self) -> None:
        self.shell.open(ReplayScreen(self.shell, self.match))

    def sheet(self) -> None:
        self.shell.open(SheetScreen(self.shell, self._referee))

    def export(self) -> None:
        offer_exports(self.shell, self.match)

    def reopen(self) -> None:
        self._referee.send(Reopened(_ending_line(self.match).index))
        self.shown()

    def _show_times(self, ending: str) -> None:
        """For a table that kept no score."""
        self.title, self.ids.verdict.text = ending, _("Time used")
        times = {player: duration(int(used)) for player, used in enumerate(self.match.clock.times.used)}
        self._show(list(self._placings(times, ())), [])

    def _show(self, placings: Sequence[Widget], pictures: Sequence[Widget | None]) -> None:
        fill(self.ids.placings, placings)
        fill(self.ids.pictures, pictures)

    def _placings(self, figures: Mapping[int, str], winners: Sequence[int]) -> Iterator[Widget]:
        for player, total in figures.items():
            yield Placing(
                player=player, name=self.match.setup.players[player], total=total, won=player in winners
            )

    def _ladder(self) -> Iterator[Widget]:
        match = self.match
        for least, rank in reversed(match.ladder):
            yield Rung(
                name=rank_text(rank),
                least=str(least),
                reached=match.totals[0] >= least,
                own=rank == match.solo_rank,
            )

    def _announce_records(self, _folded: None) -> None:
        bests, names = personal_bests(self.shell.store, self.match), self.match.setup.players
        for placing in (card for card in self.ids.placings.children if isinstance(card, Placing)):
            placing.personal_best = personal_bests_label(
                [own.best for own in bests if own.seat == placing.player]
            )
        lines = [personal_best_text(names[own.seat], own) for own in bests]
        if lines and self._speaks_records:
            self._speaks_records = False
            self.shell.speaker.say(" ".join((self.ids.verdict.text, *lines)))


def _ending_line(match: MatchView) -> Entry:
    return next(entry for entry in match.entries if entry.after.over)


def _best_move(match: MatchView) -> Widget | None:
    if (entry := match.best_move) is None:
        return None
    return best_move_card(match, entry, _("Best move: {name}").format(name=match.setup.players[entry.player]))


def _verdict(match: MatchView) -> str:
    if match.solo_rank:
        return _("Your rank: {rank}").format(rank=rank_text(match.solo_rank))
    return result_text(match) or _("Well played!")


theme.load_layout(__file__)
