"""The seam between the table screen and an input."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.pieces import Cell, Surface
from companion.match.events import Passed, TurnPlay
from companion.match.view import MatchView
from companion.referee.commands import Command, EndTurn
from companion.referee.referee import Referee
from companion.referee.state import TableState
from companion.ui import theme
from companion.ui.box.confirmed import Confirmed
from companion.ui.drawing.scene import Scene
from companion.ui.language import _
from companion.ui.phones.sharing import Sharing
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.containers import Column, ControlGrid
from companion.ui.widgets.dialog import Answer


class Table(Protocol):
    """What an input may ask of the table screen. Call it on the screen's thread."""

    shell: Shell
    referee: Referee
    match: MatchView
    sharing: Sharing

    def send(self, command: Command) -> None:
        """Send the referee a command and show what came of it."""

    def refresh(self) -> None:
        """Show the referee's state again."""

    def show_draft(self) -> None:
        """Show the panel's `scene` and `report` again."""

    def hold_clocks(self, held: bool) -> None:
        """While a photo is being read."""

    def change_input(self, kind: "Input", confirmed: Confirmed = None) -> None:
        """Start this input afresh, from the picture that was just `confirmed` if there is one."""

    def show_codes(self) -> None:
        """Start serving phones, if it isn't already, and show what they scan."""

    def dispute(self, index: int) -> None:
        """Open a line of the score sheet."""


class InputPanel(Column):
    """The controls under the scores. The big end-of-turn button is the panel's own."""

    def __init__(self, table: Table) -> None:
        self.table = table
        super().__init__()

    @property
    def state(self) -> TableState:
        return self.table.referee.state

    def press(self, play: TurnPlay | None = None) -> None:
        self.table.send(EndTurn(self.state.turn, play))

    def pass_turn(self) -> None:
        """Pass, or exchange in a game whose racks can be."""
        match, turn = self.table.match, self.state.turn

        def record(exchanged: int = 0) -> None:
            self.table.send(EndTurn(turn, Passed(exchanged)))

        counts = ControlGrid(rows=1, line=dp(60), spacing=dp(4))
        dialog = self.table.shell.ask(
            _("Pass the turn?"),
            [_("To exchange tiles as well, say how many."), counts] if match.game.exchanges else [],
            Answer(_("Cancel")),
            Answer(_("Pass"), record, "primary"),
        )
        for count in range(1, match.game.rack_size(match.setup.rules) + 1):
            exchange = partial(dialog.close_then, partial(record, count))
            counts.add_widget(PushButton(text=str(count), largest=sp(24), action=exchange))

    @property
    def scene(self) -> Scene | None:
        """A move in the making, to show in place of the position."""
        return None

    def report(self) -> Iterable[Widget]:
        """What to say of that move, in place of the last one's points."""
        return ()

    def marked(self, scene: Scene) -> Scene:
        """The position, with whatever a device sees on top of it."""
        return scene

    def notices(self) -> Iterable[Widget]:
        """About the turn under way. They come before everything else."""
        return ()

    def offers(self) -> Iterable[Widget]:
        """Repairs to the last move. They come after its points."""
        return ()

    def start_from(self, confirmed: Confirmed) -> None:
        """The picture in which the box was just confirmed. A camera or photos needn't ask for another."""

    @property
    def details(self) -> object:
        """Whatever is on show besides the referee's state. The screen is drawn again when it changes."""
        return None

    def tick(self) -> None:
        """Ten times a second, while the table screen is in view. A device reports to the referee here."""

    def refresh(self) -> None:
        """The match has changed."""

    def cell_tapped(self, cell: Cell) -> None: ...

    def player_tapped(self, player: int) -> None: ...

    def shown(self) -> None:
        """The table screen is in view. A device would be opened here."""

    def hidden(self) -> None:
        """It is covered, closed or in the background, or the players chose another input."""


@dataclass(frozen=True)
class Input:
    name: str  # Stored with the match.
    icon: str
    title: str  # In English, marked with `later`.
    summary: str
    panel: Callable[[Table], InputPanel]
    has_tiles: bool = True
    has_scores: bool = True
    surfaces: tuple[Surface, ...] = tuple(Surface)
    from_phones: bool = False  # Their first photo also says which board the players have.
    types_moves: bool = True  # Whether a move can also be entered on the screen.

    @property
    def asks_for_board(self) -> bool:
        return self.has_tiles and not self.from_phones

    @property
    def codes_title(self) -> str:
        return _("Connect a phone") if self.from_phones else _("Share the scoreboard")


theme.load_layout(__file__)
