"""Whether a picture of a board is good enough to read."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Image
from calibration.errors import CalibrationError, Trouble
from calibration.grid.geometry import MARGIN, Grid
from calibration.warp import Pyramid

_FEWEST_PIXELS = 16  # A square's side, below which digits can't be made out.
_FEW_PIXELS = 28  # And below which they are often doubtful.
_DARKEST, _DARK = 22, 55  # Grey levels of the board's brighter parts.
_MOST_BLUR = 0.085  # Cells. At this radius the holes in an 8 close up.
_GLARE_SHARE = 0.9  # Of a square and its lines that is burnt out.
_SCALE = 24


@dataclass(frozen=True)
class Quality:
    cell_pixels: float  # Of the farthest squares.
    brightness: float
    blur: float  # Cells.
    glare: bool
    in_view: bool
    near_edge: bool

    @classmethod
    def measure(cls, picture: Pyramid, grid: Grid, rectified: Image) -> "Quality":
        side = (grid.size + 2 * MARGIN) * _SCALE
        grey = cv2.resize(
            cv2.cvtColor(rectified, cv2.COLOR_BGR2GRAY), (side, side), interpolation=cv2.INTER_AREA
        )
        board = grey[MARGIN * _SCALE : -MARGIN * _SCALE, MARGIN * _SCALE : -MARGIN * _SCALE]
        burnt = cv2.resize(
            cv2.inRange(board, np.array(250), np.array(255)), (grid.size,) * 2, interpolation=cv2.INTER_AREA
        )
        return cls(
            cell_pixels=float(np.quantile(grid.warp.cell_pixels(grid.centres()), 0.1)),
            brightness=float(np.quantile(board[::5, ::5], 0.9)),
            blur=_blur(board),
            glare=bool(burnt.max() > 255 * _GLARE_SHARE),
            in_view=bool(picture.holds(grid.warp.to_pixels(grid.centres())).mean() > 0.8),
            near_edge=not picture.holds(grid.nodes).all(),
        )

    @property
    def far(self) -> bool:
        return self.cell_pixels < _FEW_PIXELS

    @property
    def dark(self) -> bool:
        return self.brightness < _DARK

    def require_readable(self) -> None:
        for failing, trouble in (
            (self.cell_pixels < _FEWEST_PIXELS, Trouble.TOO_FAR),
            (not self.in_view, Trouble.CUT_OFF),
            (self.brightness < _DARKEST, Trouble.TOO_DARK),
            (self.blur > _MOST_BLUR, Trouble.BLURRED),
        ):
            if failing:
                raise CalibrationError(trouble)


def _blur(board: Image) -> float:
    """The radius of the blur, in the worse direction, from how much more blur weakens the steepest edges."""
    added = 2.0
    sharp = board.astype(np.float32)
    soft = cv2.GaussianBlur(sharp, (0, 0), added)
    ratios = []
    for axis in (0, 1):
        steep, gentle = (
            np.sum(np.square(np.square(np.diff(view, axis=axis)))) ** (1 / 3) for view in (sharp, soft)
        )
        ratios.append(steep / (gentle + 1e-6))
    return float(added / np.sqrt(max(min(ratios) ** 2 - 1, 1e-3)) / _SCALE)
