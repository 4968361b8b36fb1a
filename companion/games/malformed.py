"""Moves and layouts that can't exist, as opposed to moves that break a rule."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import TypeVar

from companion.games.pieces import Cell, Hexagon, Placement, Tile

Kind = TypeVar("Kind", Tile, Hexagon)


class Flaw(Enum):
    SHARED_CELL = auto()
    FOREIGN_PIECE = auto()
    UNKNOWN_FACE = auto()
    NO_FACE = auto()
    SIGN_ON_WRONG_COLOUR = auto()
    SEVERAL_HEXAGONS = auto()
    NOT_SIX_SIDES = auto()
    NOT_A_DIGIT = auto()
    NOT_TWO_STARTING_TILES = auto()
    RAGGED_BOARD = auto()
    UNKNOWN_SQUARE = auto()
    NO_CENTRE = auto()
    WRONG_BOARD_SIZE = auto()


class MalformedError(ValueError):
    """`detail` is the offending value, as the players would write it."""

    def __init__(self, flaw: Flaw, cell: Cell | None = None, detail: str = "") -> None:
        super().__init__(f"{flaw.name.lower().replace('_', ' ')} {detail}".strip())
        self.flaw = flaw
        self.cell = cell
        self.detail = detail


def pieces_of(kind: type[Kind], placements: Iterable[Placement]) -> Iterator[tuple[Cell, Kind]]:
    """Each cell and its piece, once sure that the piece is of this kind and alone on the cell."""
    seen: set[Cell] = set()
    for placement in placements:
        if placement.cell in seen:
            raise MalformedError(Flaw.SHARED_CELL, placement.cell)
        if not isinstance(placement.piece, kind):
            raise MalformedError(Flaw.FOREIGN_PIECE, placement.cell)
        seen.add(placement.cell)
        yield placement.cell, placement.piece
