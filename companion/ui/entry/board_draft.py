"""A board while its size and coloured squares are being edited."""

from calibration.board_matching import PLAIN
from calibration.profile import BOARD_SIDES
from companion.games.interface import Game
from companion.games.pieces import Cell


def board_sides(game: Game) -> list[int]:
    """The numbers of squares that a side of its board may have."""
    return [side for side in BOARD_SIDES if game.fits_board(side, side)]


class BoardDraft:
    """Squares are kept by their distance from the centre, so a board that shrinks and grows loses none."""

    def __init__(self, board: tuple[str, ...]) -> None:
        self.brush = PLAIN
        self.mirrored = True
        self.load(board)

    @property
    def board(self) -> tuple[str, ...]:
        columns, rows = (range(-half, half + 1) for half in self._half)
        return tuple("".join(self._squares.get(Cell(x, y), PLAIN) for x in columns) for y in rows)

    def load(self, board: tuple[str, ...]) -> None:
        self._half = Cell(len(board[0]) // 2, len(board) // 2)
        self._squares = {
            Cell(column, row).step(self._half, -1): letter
            for row, letters in enumerate(board)
            for column, letter in enumerate(letters)
        }

    def set_width(self, width: int) -> None:
        self._half = Cell(width // 2, self._half.row)

    def set_height(self, height: int) -> None:
        self._half = Cell(self._half.column, height // 2)

    def wipe(self) -> None:
        self._squares = {}

    def paint(self, cell: Cell) -> None:
        """A square that already has the brush's colour goes back to plain."""
        x, y = cell.step(self._half, -1)
        if abs(x) > self._half.column or abs(y) > self._half.row:
            return
        letter = PLAIN if self._squares.get(Cell(x, y)) == self.brush else self.brush
        images = ((x, y), (-x, y), (x, -y), (-x, -y)) if self.mirrored else ((x, y),)
        self._squares |= {Cell(*image): letter for image in images}
