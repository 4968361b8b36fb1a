"""One picture of a board, seen from straight above."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.colours import square_paints
from calibration.grid.geometry import MARGIN, Grid
from calibration.quality import Quality
from calibration.warp import Pyramid
from companion.games.pieces import Cell
from companion.games.questions import Advice
from companion.observation import Evidence
from companion.vision.faces import CROP_SIZE
from companion.vision.squares.changes import Glance
from companion.vision.squares.crops import face_crop

SCALE = 48  # Pixels a cell.


@dataclass(frozen=True, eq=False)
class BoardView:
    picture: Pyramid
    grid: Grid
    rectified: Image
    glance: Glance
    quality: Quality

    @classmethod
    def of(cls, picture: Pyramid, grid: Grid) -> "BoardView":
        rectified = grid.rectify(picture, SCALE)
        quality = Quality.measure(picture, grid, rectified)
        quality.require_readable()
        glance = Glance.of(rectified, grid.warp.lean(grid.centres(MARGIN), picture.shape))
        return cls(picture, grid, rectified, glance, quality)

    def turned(self, quarters: int) -> "BoardView":
        rectified = np.ascontiguousarray(np.rot90(self.rectified, quarters))
        return replace(
            self, grid=self.grid.turned(quarters), rectified=rectified, glance=self.glance.turned(quarters)
        )

    def paints(self) -> Array:
        return square_paints(self.rectified[(slice(MARGIN * SCALE, -MARGIN * SCALE),) * 2], self.grid.shape)

    def out_of_picture(self) -> Array:
        return ~self.picture.holds(self.grid.warp.to_pixels(self.grid.centres()))

    def crops(self, cells: list[Cell], tops: Array) -> Image:
        centres = (np.add(cell, MARGIN + 0.5) + tops[cell.row, cell.column] for cell in cells)
        crops = [face_crop(self.rectified, centre, SCALE) for centre in centres]
        return np.array(crops, np.uint8).reshape(-1, CROP_SIZE, CROP_SIZE, 3)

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
