"""What lies on a table, in the terms that the rules and the readers share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from typing import NamedTuple


class Cell(NamedTuple):
    """A square's column and row from 0 at the top left, or a hexagon's axial q and r."""

    column: int
    row: int

    def step(self, by: "Cell", times: int = 1) -> "Cell":
        return Cell(self.column + by.column * times, self.row + by.row * times)


def reading_order(cell: Cell) -> tuple[int, int]:
    return cell.row, cell.column


ACROSS = Cell(1, 0)
DOWN = Cell(0, 1)
SQUARE_STEPS = (ACROSS, DOWN, Cell(-1, 0), Cell(0, -1))


class Surface(Enum):
    """What a game is played on. Readers and drawings are chosen by this, never by the game's name."""

    SQUARES = "squares"
    HEXAGONS = "hexagons"


class Colour(StrEnum):
    RED = "red"
    GREEN = "green"
    YELLOW = "yellow"
    BLUE = "blue"
    WHITE = "white"
    JOKER = "joker"


@dataclass(frozen=True)
class Tile:
    """A tile of a square grid. A joker has no face until its meaning is known.

    The colour is `None` in a game without colours, or where nobody has entered it.
    """

    face: str | None
    colour: Colour | None = None


WHITE_SIDE = "white"


@dataclass(frozen=True)
class Side:
    """One side of a hexagon. Colours are free names, because each box has its own palette."""

    colour: str
    digit: int


# A side that nobody has entered yet: by touch, only the sides that touch are asked for.
UNKNOWN_SIDE = Side("", 0)

# The neighbour that each side faces, clockwise.
HEXAGON_STEPS = (Cell(1, 0), Cell(0, 1), Cell(-1, 1), Cell(-1, 0), Cell(0, -1), Cell(1, -1))


@dataclass(frozen=True)
class Hexagon:
    """Six sides, in the order of `HEXAGON_STEPS`."""

    sides: tuple[Side, ...]


UNKNOWN_HEXAGON = Hexagon((UNKNOWN_SIDE,) * len(HEXAGON_STEPS))

Piece = Tile | Hexagon


@dataclass(frozen=True)
class Placement:
    cell: Cell
    piece: Piece


@dataclass(frozen=True)
class Layout:
    """The table before the first move: a board's rows and the tiles already down.

    A square is `.` if plain, `r g y b` if coloured, or a letter of the game's own.
    """

    board: tuple[str, ...] = ()
    start: tuple[Placement, ...] = ()

    def square(self, cell: Cell) -> str | None:
        """The square's letter, or `None` off the board."""
        if 0 <= cell.row < len(self.board) and 0 <= cell.column < len(self.board[cell.row]):
            return self.board[cell.row][cell.column]
        return None

    @property
    def centre(self) -> Cell:
        return Cell(len(self.board[0]) // 2, len(self.board) // 2)

    @property
    def corner_squares(self) -> tuple[Cell, ...]:
        if not self.board:
            return ()
        return tuple(Cell(x, y) for y in (0, len(self.board) - 1) for x in (0, len(self.board[y]) - 1))

    def with_squares(self, letters: Mapping[Cell, str]) -> "Layout":
        """The same table with other letters on some squares of its board."""
        board = (
            "".join(letters.get(Cell(column, row), old) for column, old in enumerate(squares))
            for row, squares in enumerate(self.board)
        )
        return replace(self, board=tuple(board))


SQUARE_COLOURS = {"r": Colour.RED, "g": Colour.GREEN, "y": Colour.YELLOW, "b": Colour.BLUE}
