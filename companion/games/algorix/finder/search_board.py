"""The board as the finder sees it: numbered squares, sets of them as bits, and room for equations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.algorix.box import FACE_POINTS
from companion.games.algorix.finder.expressions import BLANK
from companion.games.pieces import SQUARE_COLOURS, Cell, Colour, Tile
from companion.games.position import Position

Squares = int  # One bit for each square's number.

OPEN_JOKER = "?"
_SHORTEST_EQUATION = len("1+1=2")
_HOPELESS = re.compile(r"^[-+x/=]|[-+x/=]$|[-+x/=]{2}|=.*=")


@dataclass(frozen=True, eq=False)
class Span:
    """The place of one whole equation. Its empty squares get new tiles, and its `ends` must stay empty."""

    squares: range
    pattern: str
    new: Squares
    old: Squares
    ends: Squares
    blanks: int


class SearchBoard:
    """Squares are numbered row by row, with a border of unused numbers so that a step never wraps."""

    def __init__(self, position: Position) -> None:
        board = position.layout.board
        self._stride = len(board[0]) + 2
        self.steps = (1, self._stride)
        self._first_row = 2**self._stride - 1
        self._first_column = sum(1 << row * self._stride for row in range(len(board) + 1))
        self.centre = self.square(position.layout.centre)
        self.slots: dict[int, str] = {}
        self.points: dict[int, int] = {}  # Of each older tile.
        self.doubling: dict[Colour, Squares] = dict.fromkeys(SQUARE_COLOURS.values(), 0)
        tiles = {self.square(placement.cell): placement.piece for placement in position.tiles.placements}
        for row, letters in enumerate(board):
            for square, letter in enumerate(letters, self.square(Cell(0, row))):
                if isinstance(tile := tiles.get(square), Tile):
                    self.slots[square] = tile.face or OPEN_JOKER
                    scores = tile.face and tile.colour is not Colour.JOKER
                    self.points[square] = FACE_POINTS[self.slots[square]] if scores else 0
                else:
                    self.slots[square] = BLANK
                    if position.rules.doubling and letter in SQUARE_COLOURS:
                        self.doubling[SQUARE_COLOURS[letter]] |= 1 << square
        self.taken: Squares = sum(1 << square for square in self.points)

    def square(self, cell: Cell) -> int:
        return (cell.row + 1) * self._stride + cell.column + 1

    def cell(self, square: int) -> Cell:
        row, column = divmod(square, self._stride)
        return Cell(column - 1, row - 1)

    def line(self, square: int, step: int) -> Squares:
        """The square's whole row or column."""
        row, column = divmod(square, self._stride)
        return self._first_row << row * self._stride if step == 1 else self._first_column << column

    def runs_through(self, square: int, step: int, most_blanks: int) -> list[range]:
        """Every stretch through the square that is long enough, and that no older tile would lengthen."""
        lasts, counted_twice = list(self._stops(square, step, most_blanks)), self.slots[square] == BLANK
        return [
            range(first, last + step, step)
            for first, before in self._stops(square, -step, most_blanks)
            for last, after in lasts
            if 0 < before + after - counted_twice <= most_blanks
            and last - first >= (_SHORTEST_EQUATION - 1) * step
        ]

    def span(self, run: range) -> Span | None:
        """`None` where the older signs alone rule out an equation."""
        pattern = "".join([self.slots[square] for square in run])
        if _HOPELESS.search(pattern):
            return None
        squares, ends = sum([1 << square for square in run]), 1 << run.start - run.step | 1 << run.stop
        return Span(run, pattern, squares & ~self.taken, squares & self.taken, ends, pattern.count(BLANK))

    def _stops(self, square: int, step: int, most_blanks: int) -> Iterator[tuple[int, int]]:
        blanks = 0
        while square in self.slots and (blanks := blanks + (self.slots[square] == BLANK)) <= most_blanks:
            if square + step not in self.points:
                yield square, blanks
            square += step


def members(squares: Squares) -> Iterator[int]:
    """In reading order."""
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest
