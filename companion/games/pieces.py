"""What lies on a table, in the terms that the rules and the readers share."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import NamedTuple


class Cell(NamedTuple):
    """A square's column and row from 0 at the top left, or a hexagon's axial q and r."""

    column: int
    row: int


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
    """A tile of a square grid. A joker has no face until its meaning is known."""

    face: str | None
    colour: Colour | None = None


WHITE_SIDE = "white"


@dataclass(frozen=True)
class Side:
    """One side of a hexagon. Colours are free names, because each box has its own palette."""

    colour: str
    digit: int


# The neighbour that each side faces, clockwise.
HEXAGON_STEPS = (Cell(1, 0), Cell(0, 1), Cell(-1, 1), Cell(-1, 0), Cell(0, -1), Cell(1, -1))


@dataclass(frozen=True)
class Hexagon:
    """Six sides, in the order of `HEXAGON_STEPS`."""

    sides: tuple[Side, ...]


Piece = Tile | Hexagon


@dataclass(frozen=True)
class Placement:
    cell: Cell
    piece: Piece


@dataclass(frozen=True)
class Layout:
    """The table before the first move: a board's rows (`.` plain, `r g y b` coloured) and tiles already down."""

    board: tuple[str, ...] = ()
    start: tuple[Placement, ...] = ()
