"""The seam between the table screen and an input."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from kivy.uix.widget import Widget

from companion.games.pieces import Cell, Surface
from companion.match.events import Event, Play
from companion.match.match import Match
from companion.ui import theme
from companion.ui.box.confirmed import Confirmed
from companion.ui.drawing.scene import Scene
from companion.ui.shell import Shell
from companion.ui.widgets.boxes import Column


class Table(Protocol):
    """What an input may ask of the table screen. Call it on the screen's thread."""

    shell: Shell
    match: Match

    def record(self, event: Event) -> None:
        """Record an event and show what came of it."""

    def press(self, play: Play) -> bool:
        """The same for the end-of-turn button, where a touch that arrives twice counts once."""

    def refresh(self) -> None:
        """Show the match again, after recording straight into it."""

    def show_draft(self) -> None:
        """Show the panel's `scene` and `report` again."""

    def hold_clock(self) -> None:
        """Stop the clocks for a while."""

    def release_clock(self) -> None:
        """Start them again, if it was `hold_clock` that stopped them."""

    def change_input(self, kind: "Input", confirmed: Confirmed = None) -> None:
        """Start this input afresh, from the picture that was just `confirmed` if there is one."""

    def dispute(self, index: int) -> None:
        """Open a line of the score sheet."""


class InputPanel(Column):
    """The controls under the scores. The big end-of-turn button is the panel's own."""

    def __init__(self, table: Table) -> None:
        self.table = table
        super().__init__()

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

    def tick(self) -> None:
        """Ten times a second, while the table screen is in view."""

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


theme.load_layout(__file__)
