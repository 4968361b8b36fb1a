"""The names that players give to cells: `H8` on a board, `(2, -1)` among hexagons."""

import re
from string import ascii_uppercase

from companion.games.pieces import Cell, Surface

_SQUARE_NAME = re.compile(r"([A-Z]{1,3})\s*(-?[0-9]{1,6})")


def column_name(column: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    if column < 0:
        return "?"
    earlier, last = divmod(column, len(ascii_uppercase))
    return (column_name(earlier - 1) if earlier else "") + ascii_uppercase[last]


def cell_name(cell: Cell, surface: Surface = Surface.SQUARES) -> str:
    if surface is Surface.HEXAGONS:
        return f"({cell.column}, {cell.row})"
    return f"{column_name(cell.column)}{cell.row + 1}"


def square_named(name: str) -> Cell:
    """The cell called `name`, whether or not a board reaches that far. Raises `ValueError`."""
    parts = _SQUARE_NAME.fullmatch(name.strip().upper())
    if parts is None:
        raise ValueError(name)
    column = 0
    for letter in parts[1]:
        column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return Cell(column - 1, int(parts[2]) - 1)
