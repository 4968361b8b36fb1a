"""What is kept about one board and camera from game to game."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from calibration.arrays import Points
from calibration.grid.finding import find_grid, snapped
from calibration.grid.geometry import LARGEST_SIZE, SMALLEST_SIZE, Grid
from calibration.lattice.marks import Marks
from calibration.profile_files import FieldError, ProfileFormat
from calibration.warp import Pyramid

Pixel = tuple[float, float]


@dataclass(frozen=True)
class Corners:
    """The squares' outer corners, as the user picked them in a picture of this width and height."""

    picture_size: tuple[int, int]
    points: tuple[Pixel, Pixel, Pixel, Pixel]

    def points_in(self, picture_shape: tuple[int, ...]) -> Points | None:
        """In another picture from the same camera, unless that has another shape."""
        zoom = np.divide(picture_shape[1::-1], self.picture_size)
        return np.array(self.points) * zoom if abs(zoom[0] / zoom[1] - 1) < 0.01 else None


@dataclass(frozen=True)
class Lesson:
    """A small picture of one tile's face, and what the players say that it is."""

    face: str
    pixels: bytes
    corrected: bool  # The reader had it wrong, or had to ask.


@dataclass(frozen=True)
class Profile:
    size: int | None = None  # Columns.
    board: tuple[str, ...] = ()  # One string a row, as the players confirmed it.
    corners: Corners | None = None  # For a grid that can't be found unaided.
    starting_tiles: Marks | None = None  # The centres of the two first hexagons, likewise.
    lessons: tuple[Lesson, ...] = ()
    rows: int | None = None  # Of an oblong board.

    def __post_init__(self) -> None:
        size = self.size or 0
        rows = self.rows or size
        for field, count in (("size", size), ("rows", rows)):
            if rows and not SMALLEST_SIZE <= count <= LARGEST_SIZE:
                raise FieldError(field, "the board has no usual size")
        if len(self.board) not in (0, rows) or any(
            len(row) != size or set(row) - set(".rgyb") for row in self.board
        ):
            raise FieldError("board", "the board isn't a rectangle of known colours")
        if self.corners and (not size or min(self.corners.picture_size) < 1):
            raise FieldError("corners", "corners need the size of the board and of the picture")
        if self.corners:
            try:
                Grid.within(np.array(self.corners.points), size, rows)
            except ValueError as error:
                raise FieldError("corners", str(error)) from error

    @classmethod
    def load(cls, path: Path) -> "Profile":
        """Raises `ProfileError` or `OSError`."""
        return _FORMAT.load(path)

    def save(self, path: Path) -> None:
        _FORMAT.save(self, path)

    def find_grid(self, picture: Pyramid) -> Grid:
        """The user's corners if they gave some for such a picture, or else a search."""
        if self.size and self.corners and (points := self.corners.points_in(picture.shape)) is not None:
            return snapped(picture, Grid.within(points, self.size, self.rows or self.size))
        return find_grid(picture, self.size)


_FORMAT = ProfileFormat(Profile, "companion-profile", version=1)
