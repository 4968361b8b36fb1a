"""What is kept about one box and camera from game to game. Importing it doesn't load OpenCV."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.board_matching import LETTERS, UNSEEN, Board, size_of
from calibration.lattice.palette import Palette
from calibration.profile_files import FieldError, ProfileFormat

if TYPE_CHECKING:
    from calibration.grid.geometry import Grid

BOARD_SIDES = range(5, 26)  # Squares.
LONGEST_NAME = 40
_CLOSEST_MARKS = 0.005  # Of the picture. Closer marks are one tap that arrived twice.

Pixel = tuple[float, float]


@dataclass(frozen=True)
class Corners:
    """The squares' outer corners, as the user picked them in a picture of this width and height."""

    picture_size: tuple[int, int]
    points: tuple[Pixel, Pixel, Pixel, Pixel]

    def grid_in(self, picture_size: tuple[int, ...], columns: int, rows: int) -> "Grid | None":
        """In a picture from the same camera, unless that has another shape. Raises `ValueError`."""
        import numpy as np

        from calibration.grid.geometry import Grid

        zoom = np.divide(picture_size, self.picture_size)
        if abs(zoom[0] / zoom[1] - 1) >= 0.01:
            return None
        return Grid.within(np.array(self.points) * zoom, columns, rows)


@dataclass(frozen=True)
class Marks:
    """The centres of two tiles, as shares of the picture's width and height, so that any resolution suits."""

    first: tuple[float, float]
    second: tuple[float, float]
    apart: tuple[int, int] = (1, 0)  # The second tile's cell, if the first is at the origin.

    def __post_init__(self) -> None:
        if not all(0 <= share <= 1 for share in (*self.first, *self.second)):
            raise ValueError("a mark lies outside the picture")
        if math.dist(self.first, self.second) < _CLOSEST_MARKS or self.apart == (0, 0):
            raise ValueError("the marks must be on two different tiles")


@dataclass(frozen=True)
class UserLabel:
    """A small picture of one tile's face, and what the players say that it is."""

    face: str
    pixels: bytes
    corrected: bool  # The reader had it wrong, or had to ask.


@dataclass(frozen=True)
class Profile:
    size: int | None = None  # Columns.
    board: Board = ()  # As the players confirmed it.
    corners: Corners | None = None  # For a grid that can't be found unaided.
    starting_tiles: Marks | None = None  # The centres of the two first hexagons, likewise.
    lessons: tuple[UserLabel, ...] = ()  # Named as the released file's key is.
    rows: int | None = None  # Of an oblong board.
    name: str = ""
    as_read: Board = ()  # The squares as the reader saw them, before the players corrected any.
    palette: Palette | None = None  # The confirmed colours of hexagons.

    def __post_init__(self) -> None:
        size = self.size or 0
        rows = self.rows or size
        for field, count in (("size", size), ("rows", rows)):
            if rows and count not in BOARD_SIDES:
                raise FieldError(field, "the board has no usual size")
        if self.board and not _is_rectangle(self.board, size, rows, LETTERS):
            raise FieldError("board", "the board isn't a rectangle of known colours")
        if self.as_read and not (self.board and _is_rectangle(self.as_read, size, rows, LETTERS + UNSEEN)):
            raise FieldError("as_read", "the squares as read aren't those of the board")
        if len(self.name) > LONGEST_NAME or not self.name.isprintable():
            raise FieldError("name", "the name isn't one short line")
        if self.corners and (not size or min(self.corners.picture_size) < 1):
            raise FieldError("corners", "corners need the size of the board and of the picture")
        if self.corners:
            try:
                self.corners.grid_in(self.corners.picture_size, size, rows)
            except ValueError as error:
                raise FieldError("corners", str(error)) from error

    @classmethod
    def load(cls, path: Path) -> "Profile":
        """Raises `ProfileError` or `OSError`."""
        return _FORMAT.load(path)

    def save(self, path: Path) -> None:
        _FORMAT.save(self, path)

    def with_board(self, board: Board) -> "Profile":
        """Without what was seen of another board, or the corners of one of another size."""
        if board == self.board:
            return self
        columns, rows = size_of(board)
        corners = self.corners if (columns, rows) == size_of(self.board) else None
        return replace(
            self,
            size=columns,
            rows=rows if rows != columns else None,
            board=board,
            as_read=(),
            corners=corners,
        )


def _is_rectangle(board: Board, columns: int, rows: int, letters: str) -> bool:
    return len(board) == rows and all(len(row) == columns and set(row) <= set(letters) for row in board)


_FORMAT = ProfileFormat(Profile, "companion-profile", version=2)
