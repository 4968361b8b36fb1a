"""One picture of a board, seen from straight above."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.colours import OVEREXPOSED, square_paints
from calibration.grid.geometry import MARGIN, Grid, without_margin
from calibration.quality import Quality
from calibration.warp import Pyramid
from companion.games.pieces import Cell
from companion.games.questions import Advice
from companion.observation import Evidence, Spoilage
from companion.vision.faces import CROP_SIZE
from companion.vision.squares.changes import NormalisedBoard

SCALE = 48  # Pixels a cell.


@dataclass(frozen=True, eq=False)
class RectifiedBoard:
    picture: Pyramid
    grid: Grid
    rectified: Image
    normalised: NormalisedBoard
    quality: Quality

    @classmethod
    def of(cls, picture: Pyramid, grid: Grid) -> "RectifiedBoard":
        rectified = grid.rectify(picture, SCALE)
        quality = Quality.measure(picture, grid, rectified)
        quality.require_readable()
        normalised = NormalisedBoard.of(rectified, grid.warp.lean(grid.centres(MARGIN), picture.shape))
        return cls(picture, grid, rectified, normalised, quality)

    def turned(self, quarters: int) -> "RectifiedBoard":
        rectified = np.ascontiguousarray(np.rot90(self.rectified, quarters))
        return replace(
            self,
            grid=self.grid.turned(quarters),
            rectified=rectified,
            normalised=self.normalised.turned(quarters),
        )

    def paints(self) -> Array:
        return square_paints(without_margin(self.rectified, SCALE), self.grid.shape)

    def in_glare(self) -> Array:
        """A mask of the squares that are mostly overexposed, or beside one that is."""
        board = without_margin(self.rectified, SCALE)[:: SCALE // 4, :: SCALE // 4]
        white = cv2.resize(
            cv2.inRange(board, np.full(3, OVEREXPOSED), np.full(3, 255)),
            self.grid.shape[::-1],
            interpolation=cv2.INTER_AREA,
        )
        return np.asarray(cv2.dilate(white, np.ones((3, 3), np.uint8)) > 255 / 2)

    def out_of_picture(self) -> Array:
        return ~self.picture.holds(self.grid.warp.to_pixels(self.grid.centres()))

    def crops(self, cells: list[Cell], tops: Array) -> Image:
        centres = (np.add(cell, MARGIN + 0.5) + tops[cell.row, cell.column] for cell in cells)
        crops = [face_crop(self.rectified, centre, SCALE) for centre in centres]
        return np.array(crops, np.uint8).reshape(-1, CROP_SIZE, CROP_SIZE, 3)

    def spoilage(self, earlier: "RectifiedBoard | None") -> Spoilage | None:
        before = earlier.quality if earlier else None
        if self.quality.is_washed_out(before):
            return Spoilage.GLARE
        return Spoilage.BLURRED if self.quality.is_blurred(before) else None

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.rectified, _outlines(*self.grid.shape))

    @property
    def advice(self) -> tuple[Advice, ...]:
        given = {
            Advice.MOVE_CLOSER: self.quality.far,
            Advice.TOO_DARK: self.quality.dark,
            Advice.GLARE: self.quality.glare,
            Advice.NEAR_EDGE: self.quality.near_edge,
        }
        return tuple(advice for advice, applies in given.items() if applies)


@cache
def _outlines(rows: int, columns: int) -> dict[Cell, Points]:
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) + MARGIN
    return {
        Cell(column, row): np.add(square, (column, row)) * SCALE
        for row in range(rows)
        for column in range(columns)
    }


def face_crop(rectified: Image, centre: Points, cell_pixels: float) -> Image:
    """One cell wide. `centre` is in cells from the picture's top left corner."""
    side = round(cell_pixels)
    x, y = np.asarray(centre) * cell_pixels - 0.5
    patch = cv2.getRectSubPix(rectified, (side, side), (float(x), float(y)))
    return cv2.resize(patch, (CROP_SIZE, CROP_SIZE), interpolation=cv2.INTER_AREA)
