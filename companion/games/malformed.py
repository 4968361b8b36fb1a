"""Moves and layouts that can't exist, as opposed to moves that break a rule."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import TypeVar

from companion.games.pieces import Cell, Hexagon, Piece, Placement, Tile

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
    RACK_TOO_LARGE = auto()
    NOT_A_RACK_TILE = auto()
    UNKNOWN_RACK_SIDE = auto()


class MalformedError(ValueError):
    """`detail` is the offending value, as the players would write it."""

    def __init__(self, flaw: Flaw, cell: Cell | None = None, detail: str = "") -> None:
        super().__init__(f"{flaw.name.lower().replace('_', ' ')} {detail}".strip())
        self.flaw = flaw
        self.cell = cell
        self.detail = detail


def rack_of(kind: type[Kind], rack: Sequence[Piece], most: int) -> list[Kind]:
    """The rack's pieces, once sure that they are of this kind and not too many."""
    pieces = [piece for piece in rack if isinstance(piece, kind)]
    if len(pieces) < len(rack):
        raise MalformedError(Flaw.FOREIGN_PIECE)
    if len(pieces) > most:
        raise MalformedError(Flaw.RACK_TOO_LARGE, detail=str(most))
    return pieces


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
