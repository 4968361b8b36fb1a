"""What is kept about one board and camera from game to game."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from calibration.arrays import Points
from calibration.errors import ProfileError
from calibration.grid.finding import find_grid, snapped
from calibration.grid.geometry import LARGEST_SIZE, SMALLEST_SIZE, Grid
from calibration.lattice.marks import Marks
from calibration.warp import Pyramid

FORMAT, VERSION = "companion-profile", 1
MOST_BYTES = 10_000_000

Pixel = tuple[float, float]

_JSON = make_converter()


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
    size: int | None = None
    board: tuple[str, ...] = ()  # One string a row, as the players confirmed it.
    corners: Corners | None = None  # For a grid that can't be found unaided.
    starting_tiles: Marks | None = None  # The centres of the two first hexagons, likewise.
    lessons: tuple[Lesson, ...] = ()
    format: str = FORMAT
    version: int = VERSION

    def __post_init__(self) -> None:
        size = self.size or 0
        if size and not SMALLEST_SIZE <= size <= LARGEST_SIZE:
            raise ValueError("the board has no usual size")
        if len(self.board) not in (0, size) or any(
            len(row) != size or set(row) - set(".rgyb") for row in self.board
        ):
            raise ValueError("the board isn't a square of known colours")
        if self.corners and (not size or min(self.corners.picture_size) < 1):
            raise ValueError("corners need the size of the board and of the picture")
        if self.corners:
            Grid.within(np.array(self.corners.points), size)

    @classmethod
    def load(cls, path: Path) -> "Profile":
        try:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES)
            header = _JSON.loads(data, _Header)
            if header.format != FORMAT or header.version > VERSION:
                raise ProfileError(path, newer=header.format == FORMAT)
            return _JSON.loads(data, cls)
        except (BaseValidationError, ValueError, TypeError, RecursionError) as error:
            raise ProfileError(path) from error

    def save(self, path: Path) -> None:
        # Written aside first, so that a full disk leaves the old profile whole.
        draft = path.with_name(f".{path.name}.new")
        draft.write_text(_JSON.dumps(self, indent=1), encoding="utf-8")
        draft.replace(path)

    def find_grid(self, picture: Pyramid) -> Grid:
        """The user's corners if they gave some for such a picture, or else a search."""
        if self.size and self.corners and (points := self.corners.points_in(picture.shape)) is not None:
            return snapped(picture, Grid.within(points, self.size))
        return find_grid(picture, self.size)


@dataclass(frozen=True)
class _Header:
    format: str
    version: int
