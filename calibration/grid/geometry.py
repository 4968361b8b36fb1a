"""The place of a board of squares in one picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Image, Points
from calibration.warp import Pyramid, Warp, Window, centres_of, corners_of, widened

SMALLEST_SIZE, LARGEST_SIZE = 9, 25
MARGIN = 1  # Cells of the surroundings that a rectified board keeps.


@dataclass(frozen=True, eq=False)
class Grid:
    """The board's top left corner is at (0, 0), and its bottom right at (columns, rows)."""

    columns: int
    rows: int
    warp: Warp

    @classmethod
    def through(cls, nodes: Points) -> "Grid":
        """From the pixel of every corner of every square, in rows and columns."""
        rows, columns = nodes.shape[0] - 1, nodes.shape[1] - 1
        warp = Warp.fit(corners_of((0, 0, columns, rows)).reshape(-1, 2), nodes.reshape(-1, 2))
        if warp is None:
            raise ValueError("the points don't form a grid")
        return cls(columns, rows, warp)

    @classmethod
    def within(cls, corners: Points, columns: int, rows: int) -> "Grid":
        """From the four outer corners of the squares, in any order. Columns are counted along the top."""
        hull = cv2.convexHull(corners.astype(np.float32)).reshape(-1, 2)
        if len(hull) != 4:
            raise ValueError("the four corners don't enclose a board")
        clockwise = np.roll(hull, -hull.sum(axis=1).argmin(), axis=0)
        board = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32)
        return cls(columns, rows, Warp(cv2.getPerspectiveTransform(board, clockwise)))

    @property
    def shape(self) -> tuple[int, int]:
        """That of an array with a value for each square."""
        return self.rows, self.columns

    @property
    def squares(self) -> Window:
        return 0, 0, self.columns, self.rows

    @property
    def window(self) -> Window:
        return widened(self.squares, MARGIN)

    @property
    def nodes(self) -> Points:
        return self.warp.to_pixels(corners_of(self.squares))

    @property
    def corners(self) -> Points:
        """The squares' outer corners, clockwise from the top left."""
        return np.asarray(self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]])

    @property
    def cell_pixels(self) -> float:
        """The side of the middle square."""
        return float(self.warp.cell_pixels(np.array([self.columns, self.rows]) / 2))

    @property
    def same_shape_turns(self) -> range:
        """The quarter turns that leave the board as wide as it is."""
        return range(0, 4, 1 if self.columns == self.rows else 2)

    def centres(self, margin: int = 0) -> Points:
        """Of the squares, in cells."""
        return centres_of(widened(self.squares, margin))

    def turned(self, quarters: int) -> "Grid":
        """The grid that rectifies to this one's picture turned anticlockwise, like `numpy.rot90`."""
        return Grid.through(np.rot90(self.nodes, quarters)) if quarters % 4 else self

    def rectify(self, picture: Pyramid, scale: int) -> Image:
        return picture.rectify(self.warp, self.window, scale)


def without_margin(rectified: Image, scale: int) -> Image:
    """The squares alone, of a board rectified at `scale` pixels a cell."""
    margin = MARGIN * scale
    return rectified[margin:-margin, margin:-margin]
