"""A board's printed squares: as the players confirmed them, or else as the pictures show them."""

from collections.abc import Callable

import numpy as np

from calibration.arrays import Array
from calibration.board_matching import UNSEEN, Board, match_board, turned
from calibration.errors import CalibrationError, Trouble
from calibration.grid.labels import CellLabels
from calibration.grid.square_colours import SquareColours
from calibration.profile import Profile
from companion.games.pieces import Cell


class PrintedSquares:
    def __init__(self, labels: CellLabels, bare: Array, profile: Profile, glare: Array) -> None:
        """Raises `CalibrationError` if the board was confirmed in a picture, and this one is another."""
        self._confirmed, self._glare = profile.board, glare
        self._colours = SquareColours.unseen(bare.shape).with_picture(labels, bare)
        if profile.board:
            fit = match_board(self.surely_seen, profile.board, profile.as_read)
            if fit is None or (profile.as_read and fit.other_board):
                raise CalibrationError(Trouble.OTHER_GAME)
            self._confirmed = turned(profile.board, fit.quarters)

    @property
    def board(self) -> Board:
        return self._confirmed or _board(self._colours.letters)

    @property
    def surely_seen(self) -> Board:
        """What the pictures show, less the squares that are covered or in doubt."""
        return _board(np.where(self._colours.unsure, UNSEEN, self._colours.letters))

    @property
    def unsure(self) -> dict[Cell, tuple[str, ...]]:
        """With their possible letters, likeliest first."""
        squares = [] if self._confirmed else np.argwhere(self._colours.unsure).tolist()
        return {Cell(column, row): self._colours.choices(row, column) for row, column in squares}

    def certainty(self, cell: Cell) -> float:
        return float(self._colours.certainty[cell.row, cell.column])

    def look_again(self, label: Callable[[], CellLabels], bare: Array, glare: Array) -> None:
        """Only at unsure squares, so that a shadow or a missed tile can't unsettle the others.

        What was seen through glare is dropped once the square is seen without.
        """
        clear = self._glare & bare & ~glare
        if clear.any():
            self._colours, self._glare = self._colours.without(clear), self._glare & ~clear
        if not self._confirmed and (wanted := bare & self._colours.worth_another_picture).any():
            self._colours = self._colours.with_picture(label(), wanted)

    def turn(self, quarters: int) -> None:
        self._colours, self._confirmed = self._colours.turned(quarters), turned(self._confirmed, quarters)
        self._glare = np.rot90(self._glare, quarters)


def _board(letters: Array) -> Board:
    return tuple(map("".join, letters))
