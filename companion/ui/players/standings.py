"""Who has won most, over any dates."""

from collections.abc import Sequence
from functools import partial

from kivy.metrics import dp, sp
from kivy.properties import StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.match.roster import Player
from companion.match.selection import EVERY_GAME, Selection
from companion.players.standings import Place, standings
from companion.ui import theme
from companion.ui.drawing import strokes
from companion.ui.language import _
from companion.ui.players.animals import mark_icon
from companion.ui.players.page import PlayerScreen
from companion.ui.players.records_page import RecordsPage
from companion.ui.shell import Shell
from companion.ui.widgets.batches import WHOLE_CLASS, Batches
from companion.ui.widgets.buttons import Pressable, PushButton
from companion.ui.widgets.containers import Column, ControlRow, fill, holding
from companion.ui.widgets.empty import Empty
from companion.ui.widgets.pieces import RedrawnWidget
from companion.ui.widgets.text import Fitted
from companion.words.records import standings_figures, standings_headings

_FIGURES_WIDTH = 2.2  # Times the names'.
_PER_FRAME = 6


class PlaceRow(Pressable):
    rank = StringProperty()
    text = StringProperty()


class Figures(RedrawnWidget):
    """In equal columns. As labels, a page of them would take twice as long to open."""

    def __init__(self, figures: Sequence[str]) -> None:
        super().__init__(size_hint_x=_FIGURES_WIDTH)
        self.figures = figures

    def draw(self) -> None:
        column = self.width / len(self.figures)
        for at, figure in enumerate(self.figures):
            size = min(sp(22), column * 1.4 / len(figure))
            strokes.lettering(figure, (self.x + (at + 0.5) * column, self.center_y), size, theme.INK)


class StandingsScreen(RecordsPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, _("Standings"), EVERY_GAME)
        export = PushButton(
            text=_("Export"), icon="export", size_hint_x=None, width=sp(150), action=self._export
        )
        self.bar.add_widget(export)

    def show(self, selection: Selection) -> None:
        places = [place for place in standings(self.shell.store, selection) if place.totals.games]
        if not places:
            text = _("No games here yet. A game counts once its players have names.")
            fill(self.ids.body, [Empty(icon="standings", text=text)])
            return
        titles = (
            Fitted(text=title, bold=True, largest=sp(17), color=theme.FELT) for title in standings_headings()
        )
        headings = holding(
            ControlRow(height=dp(20) + sp(24), spacing=0, padding=(dp(92), 0, dp(8), 0)),
            Widget(),
            holding(BoxLayout(size_hint_x=_FIGURES_WIDTH), *titles),
        )
        fill(
            self.ids.body,
            (
                headings,
                Batches(
                    map(self._row, places), Column(spacing=dp(4)), size=WHOLE_CLASS, per_frame=_PER_FRAME
                ),
            ),
        )

    def _row(self, place: Place) -> Widget:
        row = PlaceRow(rank=str(place.rank), text=place.player.name, action=partial(self._open, place.player))
        row.tone = "accent" if place.rank == 1 and place.totals.wins else "plain"
        row.add_widget(mark_icon(place.player), index=1)
        row.add_widget(Figures(standings_figures(place)))
        return row

    def _open(self, player: Player) -> None:
        self.shell.open(PlayerScreen(self.shell, player, self.filters.selection))

    def _export(self) -> None:
        from companion.ui.players.exports import save_games_csv, save_pages

        shell, selection = self.shell, self.filters.selection
        shell.offer(
            _("Export"),
            [
                (
                    "print",
                    _("The standings, and a page for each player (HTML)"),
                    partial(save_pages, shell, selection),
                ),
                (
                    "sheet",
                    _("These games, for a spreadsheet (CSV)"),
                    partial(save_games_csv, shell, selection),
                ),
            ],
        )


theme.load_layout(__file__)
