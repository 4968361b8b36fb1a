"""Compares the squares seen in a picture with those of a confirmed board, whichever way round it lies."""

from dataclasses import dataclass

Board = tuple[str, ...]  # One string a row.
Square = tuple[int, int]  # Column, then row.

PLAIN = "."
LETTERS = ".rgyb"  # All that a square can be, in the order of the board network's outputs.
UNSEEN = "?"  # A square that is covered, or whose colour is in doubt.

# Of the squares that are coloured on either board. Two designs may share their diagonals and little else.
_LEAST_AGREEMENT = 2 / 3
_LEAST_IN_VIEW = 0.3  # Of the confirmed board's coloured squares.


@dataclass(frozen=True)
class BoardMatch:
    quarters: int  # The turn that makes the confirmed board lie as the one seen does.
    agreement: float
    differences: frozenset[Square]  # In the board seen.
    enough_in_view: bool

    @property
    def same_board(self) -> bool:
        return self.enough_in_view and self.agreement >= _LEAST_AGREEMENT

    @property
    def other_board(self) -> bool:
        return self.enough_in_view and self.agreement < _LEAST_AGREEMENT


def turned(board: Board, quarters: int) -> Board:
    """Anticlockwise, like `numpy.rot90`."""
    for _quarter in range(quarters % 4):
        board = tuple(map("".join, zip(*board, strict=True)))[::-1]
    return board


def size_of(board: Board) -> tuple[int, int]:
    """Columns, then rows."""
    return len(board[0]) if board else 0, len(board)


def same_squares(first: Board, second: Board) -> bool:
    return any(turned(first, quarters) == second for quarters in range(4))


def unseen_squares(seen: Board) -> frozenset[Square]:
    return frozenset((x, y) for y, row in enumerate(seen) for x, letter in enumerate(row) if letter == UNSEEN)


def filled(seen: Board, others: Board) -> Board:
    """With each unseen square taken from the other board."""
    rows = (zip(*pair, strict=True) for pair in zip(seen, others, strict=True))
    return tuple("".join(other if letter == UNSEEN else letter for letter, other in row) for row in rows)


def match_board(seen: Board, board: Board, as_read: Board = (), first_turn: int = 0) -> BoardMatch | None:
    """The turn at which they agree best, starting from `first_turn`, or `None` if their sizes differ.

    A square also agrees if it looks as it did `as_read`, when the players confirmed or corrected it.
    """
    turns = (quarters % 4 for quarters in range(first_turn, first_turn + 4))
    matches = [
        compare_boards(seen, board, as_read, quarters)
        for quarters in turns
        if size_of(turned(board, quarters)) == size_of(seen)
    ]
    return max(matches, key=lambda match: (match.enough_in_view, match.agreement), default=None)


def compare_boards(seen: Board, board: Board, as_read: Board = (), quarters: int = 0) -> BoardMatch:
    """At one turn, at which their sizes must be the same."""
    board, as_read = turned(board, quarters), turned(as_read or board, quarters)
    compared = {
        (column, row): letter in (board[row][column], as_read[row][column])
        for row, letters in enumerate(seen)
        for column, letter in enumerate(letters)
        if letter != UNSEEN and {letter, board[row][column]} != {PLAIN}
    }
    differences = frozenset(square for square, agrees in compared.items() if not agrees)
    coloured = sum(letter != PLAIN for row in board for letter in row)
    agreement = 1 - len(differences) / max(1, len(compared))
    return BoardMatch(quarters, agreement, differences, len(compared) >= _LEAST_IN_VIEW * coloured)
