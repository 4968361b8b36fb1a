"""A move while it is being entered. Nothing is recorded until a screen takes its placements."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from companion.games.interface import Game
from companion.games.pieces import Cell, Placement
from companion.games.position import Position
from companion.games.ruling import Ruling
from companion.ui.drawing.scene import Scene


class Draft(ABC):
    def __init__(self, game: Game, position: Position) -> None:
        self.game = game
        self.position = position
        self.shows_verdict = True  # Otherwise nothing about it may tell a true move from a false one.

    @property
    @abstractmethod
    def placements(self) -> Sequence[Placement]: ...

    @property
    def revealed(self) -> tuple[Placement, ...]:
        """Older tiles that the players described on the way."""
        return ()

    @property
    @abstractmethod
    def started(self) -> bool:
        """Whether a cell has been chosen."""

    @property
    @abstractmethod
    def complete(self) -> bool:
        """Whether it has tiles, and all that their score depends on."""

    @property
    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def tap(self, cell: Cell) -> None: ...

    @property
    def ruling(self) -> Ruling:
        return self.game.rule(self.position.knowing(self.revealed), self.placements)
