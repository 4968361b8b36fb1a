"""A square board's place in one picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Image, Points
from calibration.warp import Pyramid, Warp, Window, corners_of

SMALLEST_SIZE, LARGEST_SIZE = 9, 25
MARGIN = 1  # Cells of the surroundings that a rectified board keeps.


@dataclass(frozen=True, eq=False)
class Grid:
    """The board's top left corner is at (0, 0), and its bottom right at (size, size)."""

    size: int
    warp: Warp

    @classmethod
    def through(cls, nodes: Points) -> "Grid":
        """From the pixel of every corner of every square, in rows and columns."""
        size = len(nodes) - 1
        warp = Warp.fit(corners_of((0, 0, size, size)).reshape(-1, 2), nodes.reshape(-1, 2))
        if warp is None:
            raise ValueError("the points don't form a grid")
        return cls(size, warp)

    @classmethod
    def within(cls, corners: Points, size: int) -> "Grid":
        """From the four outer corners of the squares, in any order."""
        hull = cv2.convexHull(corners.astype(np.float32)).reshape(-1, 2)
        if len(hull) != 4:
            raise ValueError("the four corners don't enclose a board")
        clockwise = np.roll(hull, -hull.sum(axis=1).argmin(), axis=0)
        square = np.array([(0, 0), (size, 0), (size, size), (0, size)], np.float32)
        return cls(size, Warp(cv2.getPerspectiveTransform(square, clockwise)))

    @property
    def window(self) -> Window:
        return -MARGIN, -MARGIN, self.size + MARGIN, self.size + MARGIN

    @property
    def nodes(self) -> Points:
        return self.warp.to_pixels(corners_of((0, 0, self.size, self.size)))

    def centres(self, margin: int = 0) -> Points:
        """Of the squares, in cells."""
        return corners_of((-margin, -margin, self.size + margin - 1, self.size + margin - 1)) + 0.5

    def turned(self, quarters: int) -> "Grid":
        """The grid that rectifies to this one's picture turned anticlockwise, like `numpy.rot90`."""
        return Grid.through(np.rot90(self.nodes, quarters)) if quarters % 4 else self

    def rectify(self, picture: Pyramid, scale: int) -> Image:
        return picture.rectify(self.warp, self.window, scale)
