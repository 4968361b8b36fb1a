"""One player's record."""

from collections.abc import Iterator
from dataclasses import replace

from kivy.clock import Clock
from kivy.metrics import dp, sp
from kivy.properties import StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.formats.charts import progress_chart
from companion.games.pieces import Tile
from companion.match.roster import Player
from companion.match.selection import EVERY_GAME, Selection
from companion.players.player_record import PlayerRecord, best_move_of, player_record
from companion.ui import theme
from companion.ui.language import _
from companion.ui.players.animals import mark_icon
from companion.ui.players.records_page import RecordsPage
from companion.ui.shell import Shell
from companion.ui.widgets.batches import Batches
from companion.ui.widgets.best_move import best_move_card
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.chart import LineChart
from companion.ui.widgets.choices import heading
from companion.ui.widgets.containers import Card, Column, ControlGrid, ControlRow, RoundedBox, fill, holding
from companion.ui.widgets.empty import Empty
from companion.ui.widgets.icon import Icon
from companion.ui.widgets.pieces import PieceView
from companion.ui.widgets.text import Fitted, Text
from companion.words import records

_LINES_AT_ONCE = 5


class FigureCard(RoundedBox):
    figure = StringProperty()
    label = StringProperty()


class PlayerScreen(RecordsPage):
    def __init__(self, shell: Shell, player: Player, selection: Selection = EVERY_GAME) -> None:
        super().__init__(shell, player.name, replace(selection, player=player.id))
        self.player, self._finish = player, Clock.create_trigger(self._add_details)
        self._mark = Icon(color=theme.AMBER, font_size=dp(42), size_hint_x=None, width=dp(48))
        self.bar.add_widget(self._mark, index=1)
        more = PushButton(text=_("More"), icon="more", size_hint_x=None, width=sp(130))
        more.action = self._offer_changes
        self.bar.add_widget(more)

    def show(self, selection: Selection) -> None:
        with self.shell.store.roster() as roster:
            player = roster.get(self.player.id)
        if player is None:
            self.shell.back()
            return
        self.player = player
        self.title, self._mark.name = self.player.name, self.player.mark
        self._record = record = player_record(self.shell.store, self.player, selection)
        self._finish.cancel()
        if not record.totals.games:
            fill(self.ids.body, [Empty(icon=self.player.mark, text=_("No games here yet."))])
            return
        figures = (
            FigureCard(label=label, figure=figure) for label, figure in records.figures(record).items()
        )
        grid = holding(ControlGrid(cols=3 if self.portrait else 6, line=dp(48) + sp(34)), *figures)
        self._pictures = holding(ControlRow(height=dp(260)), self._chart(record))
        fill(self.ids.body, (grid, self._pictures if record.periods else None))
        self._finish()

    def hidden(self) -> None:
        self._finish.cancel()

    def _offer_changes(self) -> None:
        """Imported here, since it brings in the history and the table, which take longer than this page."""
        from companion.ui.players.editing import offer_changes

        offer_changes(self.shell, self.player, self.filters.selection, self.shown)

    def _add_details(self, _elapsed: float) -> None:
        """A frame after the figures and the chart, since the best move's game has to be replayed."""
        if found := best_move_of(self.shell.store, self._record):
            self._pictures.add_widget(best_move_card(*found, _("Best move")))
        for section in self._details(self._record):
            self.ids.body.add_widget(section)

    def _details(self, record: PlayerRecord) -> Iterator[Widget]:
        cards = [
            card for card in (_head_to_head(record), _arithmetic(record), _false_equations(record)) if card
        ]
        if self.portrait:
            yield from cards
            return
        row = BoxLayout(size_hint_y=None, spacing=theme.GAP)
        row.bind(minimum_height=row.setter("height"))
        for card in cards:
            card.pos_hint = {"top": 1}
        yield holding(row, *cards)

    def _chart(self, record: PlayerRecord) -> Widget | None:
        if not record.periods:
            return None
        title = Fitted(text=_("Points a move"), bold=True, largest=sp(20), size_hint_y=None, height=dp(36))
        frame = RoundedBox(orientation="vertical", padding=theme.GAP, size_hint_x=1 if self.portrait else 1.6)
        return holding(frame, title, LineChart(progress_chart(record.periods)))


def _head_to_head(record: PlayerRecord) -> Widget | None:
    if not record.head_to_head:
        return None
    lines = (
        _line(mark_icon(met.opponent, dp(28)), met.opponent.name, records.head_to_head_text(met))
        for met in record.head_to_head
    )
    return holding(
        Card(), heading(_("Head to head")), Batches(lines, Column(spacing=dp(2)), size=_LINES_AT_ONCE)
    )


def _arithmetic(record: PlayerRecord) -> Widget | None:
    signs = (
        _line(PieceView(Tile(each.sign), size_hint_x=None, width=dp(36)), records.operation_text(each))
        for each in record.operations
    )
    rows = [*signs, *(Text(text=line) for line in records.learning_notes(record))]
    return holding(Card(spacing=dp(4)), heading(_("For a parent or teacher")), *rows) if rows else None


def _false_equations(record: PlayerRecord) -> Widget | None:
    if not record.false_equations:
        return None
    lines = (Text(text=equation, font_size=sp(20)) for equation in records.false_equations(record))
    return holding(Card(), heading(_("False equations")), Batches(lines, size=_LINES_AT_ONCE))


def _line(icon: Widget, *lines: str) -> Widget:
    return holding(
        ControlRow(height=max(dp(38), sp(24) * len(lines))),
        icon,
        Fitted(text="\n".join(lines), halign="left"),
    )


theme.load_layout(__file__)
