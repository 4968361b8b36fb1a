"""The first screen. It imports each of the others only when asked for it, so that it opens quickly."""

from collections.abc import Callable
from functools import partial

from kivy.properties import ObjectProperty, StringProperty

from companion.games.interface import Game
from companion.games.pieces import Cell, Colour, Hexagon, Layout, Piece, Side, Surface, Tile
from companion.games.registry import GAMES
from companion.match.store import Summary
from companion.samples import sample_photos
from companion.ui import theme
from companion.ui.drawing.geometry import extent_of
from companion.ui.drawing.scene import Scene
from companion.ui.game_labels import players_of, title_of
from companion.ui.language import _, ngettext
from companion.ui.shell import Page, Shell
from companion.ui.widgets import board  # noqa: F401  The layout uses it.
from companion.ui.widgets.buttons import ListItem, Pressable
from companion.ui.widgets.containers import fill

_MOST_OFFERS = 3


class GameCard(Pressable):
    text = StringProperty()
    scene = ObjectProperty(None)


class HomeScreen(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        fill(
            self.ids.games,
            (
                GameCard(text=game.title, scene=emblem(game), action=partial(self.new_game, game))
                for game in GAMES.values()
            ),
        )

    def shown(self) -> None:
        count = self.shell.store.count(unfinished=True)
        shown = self.shell.store.unfinished(_MOST_OFFERS - (count > _MOST_OFFERS))
        offers = list(map(self._offer, shown))
        if others := count - len(shown):
            words = ngettext("{count} more game to resume", "{count} more games to resume", others)
            more = partial(self.history, unfinished=True)
            offers.append(
                ListItem(icon="history", text=words.format(count=others), size_hint_y=1, action=more)
            )
        fill(self.ids.resume, offers)

    def new_game(self, game: Game) -> None:
        from companion.ui.screens.new_game import NewGameScreen

        self.shell.open(NewGameScreen(self.shell, game))

    def clock_alone(self) -> None:
        from companion.ui.screens.new_game import NewGameScreen

        self.shell.open(NewGameScreen(self.shell, None))

    def check_a_board(self) -> None:
        from companion.ui.screens.check_start import start_check

        self._choose_game(_("Check a board"), partial(start_check, self.shell))

    def print_a_box(self) -> None:
        from companion.ui.exports import offer_printing

        self._choose_game(_("Print a box"), partial(offer_printing, self.shell), lambda game: game.contents)

    def history(self, unfinished: bool = False) -> None:
        from companion.ui.screens.history import HistoryScreen

        self.shell.open(HistoryScreen(self.shell, unfinished=unfinished))

    def players(self) -> None:
        from companion.ui.players.roster import RosterScreen

        self.shell.open(RosterScreen(self.shell))

    def standings(self) -> None:
        from companion.ui.players.standings import StandingsScreen

        self.shell.open(StandingsScreen(self.shell))

    def demo(self) -> None:
        self._choose_game(
            _("Demo"), lambda game: self.play_demo(game.name), lambda game: sample_photos(game.name)
        )

    def play_demo(self, game: str) -> None:
        from companion.ui.screens.table import demo_table

        self.shell.open(demo_table(self.shell, game))

    def settings(self) -> None:
        from companion.ui.screens.settings import SettingsScreen

        self.shell.open(SettingsScreen(self.shell, lambda: HomeScreen(self.shell)))

    def _resume(self, summary: Summary) -> None:
        from companion.ui.screens.table import saved_table

        self.shell.open(saved_table(self.shell, summary.id))

    def _offer(self, summary: Summary) -> ListItem:
        return ListItem(
            icon="play",
            tone="accent",
            text=_("Resume: {game}").format(game=title_of(self.shell.store, summary)),
            detail=players_of(self.shell.store, summary),
            size_hint_y=1,
            action=partial(self._resume, summary),
        )

    def _choose_game(
        self, title: str, chosen: Callable[[Game], object], suits: Callable[[Game], object] = bool
    ) -> None:
        self.shell.offer(
            title,
            [(icon_of(game), game.title, partial(chosen, game)) for game in GAMES.values() if suits(game)],
        )


def icon_of(game: Game) -> str:
    return "hexagon" if game.surface is Surface.HEXAGONS else "board"


def emblem(game: Game) -> Scene:
    """A few tiles that show at a glance which game is meant."""
    tiles: dict[Cell, Piece]
    if (surface := game.surface) is Surface.HEXAGONS:
        sides = {
            Cell(0, 0): ("red 4", "blue 3", "green 1", "yellow 6", "white 0", "purple 2"),
            Cell(1, 0): ("orange 5", "green 2", "yellow 1", "red 2", "blue 6", "yellow 3"),
            Cell(0, 1): ("purple 6", "red 1", "orange 3", "green 4", "blue 5", "yellow 4"),
        }
        tiles = {
            cell: Hexagon(tuple(Side(side[:-2], int(side[-1])) for side in six))
            for cell, six in sides.items()
        }
    elif game.layout.start:
        tiles = {placement.cell: placement.piece for placement in game.layout.start}
    else:
        across = zip("7x3=21", ("green", "yellow", "blue", "white", "red", "green"), strict=True)
        down = zip("1+2=3", ("yellow", "red", "blue", "white", "green"), strict=True)
        tiles = {Cell(4, at - 2): Tile(face, Colour(colour)) for at, (face, colour) in enumerate(down)}
        tiles |= {Cell(at, 0): Tile(face, Colour(colour)) for at, (face, colour) in enumerate(across)}
    return Scene(surface, Layout(), tiles, frame=extent_of(tiles, surface, 0.3))


theme.load_layout(__file__)
