"""What the referee asks the players when it is unsure, and the advice that it gives them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from companion.games.pieces import Cell, Piece


class Doubt(StrEnum):
    JOKER = "joker"  # Several meanings fit.
    WHICH_TILE = "which-tile"  # A tile is there, and it may be any of the choices.
    SIX_OR_NINE = "six-or-nine"  # Unmarked, at a table where tiles face several seats.
    UNREADABLE = "unreadable"  # A tile is there, and it looks like nothing in this game's box.
    IS_THERE_A_TILE = "is-there-a-tile"
    HIDDEN = "hidden"  # Something covers the cells, or they are out of the picture.
    MISSING = "missing"  # An older tile has gone or moved.
    CHANGED = "changed"  # An older tile looks like another. It keeps its reading.
    LEFT_IN_PLACE = "left-in-place"  # The tiles of the last illegal move were not taken back.
    SEVERAL_MOVES = "several-moves"  # The new tiles may be those of more than one turn.
    WAY_UP = "way-up"  # The first move's digits don't tell which side of the board is the top.
    WHICH_SIDE = "which-side"  # The side of the first cell's hexagon that faces the second was never entered.
    SQUARE_COLOUR = "square-colour"  # The board's square may be any of the letters.
    WHICH_ORDER = "which-order"  # A turn's tiles would score otherwise if they were laid in another order.
    BOARD_EXTENT = "board-extent"  # The board's edges may lie a row or a column further in or out.
    PASS_OR_SAME_TURN = "pass-or-same-turn"  # A photo shows no change.
    MISSED_TILE = "missed-tile"  # A later picture shows a tile that seems to be this move's.
    SPOILT_PICTURE = "spoilt-picture"  # The move's own picture is spoilt or lost.


MAY_BE_EMPTY = (Doubt.IS_THERE_A_TILE, Doubt.UNREADABLE, Doubt.MISSED_TILE)


@dataclass(frozen=True)
class Question:
    """Choices and letters, where there are any, are for the first cell, likeliest first."""

    doubt: Doubt
    cells: tuple[Cell, ...] = ()
    choices: tuple[Piece, ...] = ()
    letters: tuple[str, ...] = ()  # For a square of the board, as in `Layout.board`.


def square_question(cell: Cell, letters: Iterable[str]) -> Question:
    return Question(Doubt.SQUARE_COLOUR, (cell,), letters=tuple(letters))


class Advice(StrEnum):
    MOVE_CLOSER = "move-closer"
    TOO_DARK = "too-dark"
    GLARE = "glare"
    NEAR_EDGE = "near-edge"  # The board or the layout is about to leave the picture.
    MIRRORED = "mirrored"
