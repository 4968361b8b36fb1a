"""Whether a picture of a board is good enough to read."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Image
from calibration.colours import DARKEST, DIM, OVEREXPOSED
from calibration.errors import CalibrationError, Trouble
from calibration.grid.geometry import MARGIN, Grid, without_margin
from calibration.warp import Pyramid, halved

_FEWEST_PIXELS = 16  # A square's side, below which digits can't be made out.
_FEW_PIXELS = 28  # And below which they are often doubtful.
_MOST_BLUR = 0.09  # Cells. At this radius the holes in an 8 close up.
_SOFT = 0.05  # Cells. From this radius on, faint tiles begin to be missed.
_SOFTER = 1.4  # Times an earlier picture's blur, which more tiles or less light don't account for.
_WASHED_OUT = 240  # The grey level of a square's darkest part, its lines included.
_MOST_WASHED_OUT = 3  # Squares.
_GLARE_SHARE = 0.9  # Of a square and its lines that is overexposed.
_ALIKE_FROM_AFAR = 0.6
_SCALE = 24


@dataclass(frozen=True)
class Quality:
    cell_pixels: float  # Of the farthest squares.
    brightness: float
    blur: float  # Cells.
    glare: bool
    washed_out: int  # Overexposed squares in which nothing is left to see.
    in_view: bool
    near_edge: bool

    @classmethod
    def measure(cls, picture: Pyramid, grid: Grid, rectified: Image) -> "Quality":
        size = ((grid.columns + 2 * MARGIN) * _SCALE, (grid.rows + 2 * MARGIN) * _SCALE)
        grey = cv2.resize(cv2.cvtColor(rectified, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
        board = without_margin(grey, _SCALE)
        overexposed = cv2.resize(
            cv2.threshold(board, OVEREXPOSED - 1, 255, cv2.THRESH_BINARY)[1],
            (grid.columns, grid.rows),
            interpolation=cv2.INTER_AREA,
        )
        darkest = board.reshape(grid.rows, _SCALE, grid.columns, _SCALE).min(axis=1).min(axis=2)
        return cls(
            cell_pixels=float(np.quantile(grid.warp.cell_pixels(grid.centres()), 0.1)),
            brightness=_brightness(board),
            blur=_blur(board),
            glare=bool(overexposed.max() > 255 * _GLARE_SHARE),
            washed_out=int(np.sum((darkest > _WASHED_OUT) & (overexposed > 255 / 2))),
            in_view=bool(picture.holds(grid.warp.to_pixels(grid.centres())).mean() > 0.8),
            near_edge=not picture.holds(grid.nodes).all(),
        )

    @property
    def far(self) -> bool:
        return self.cell_pixels < _FEW_PIXELS

    @property
    def dark(self) -> bool:
        return self.brightness < DIM

    def is_blurred(self, earlier: "Quality | None") -> bool:
        """A camera that is always soft gives the best that there is."""
        return self.blur > max(_SOFT, _SOFTER * earlier.blur if earlier else 0)

    def is_sharper(self, earlier: "Quality") -> bool:
        return earlier.blur > max(_SOFT / _SOFTER, _SOFTER * self.blur)

    def is_washed_out(self, earlier: "Quality | None") -> bool:
        return self.washed_out > _MOST_WASHED_OUT + (2 * earlier.washed_out if earlier else 0)

    def require_readable(self) -> None:
        for failing, trouble in (
            (self.cell_pixels < _FEWEST_PIXELS, Trouble.TOO_FAR),
            (not self.in_view, Trouble.CUT_OFF),
            (self.brightness < DARKEST, Trouble.TOO_DARK),
            (self.blur > _MOST_BLUR, Trouble.BLURRED),
        ):
            if failing:
                raise CalibrationError(trouble)


def require_light_and_focus(rectified: Image, when_clear: Image) -> None:
    """For a picture in which the board can't be found: raise if it is there, but dark or blurred."""
    now, before = (halved(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)) for view in (rectified, when_clear))
    if _brightness(now) < DARKEST:
        raise CalibrationError(Trouble.TOO_DARK)
    # A bare table has no sharp edges either, but nor does it look like the board from afar.
    first, second = (cv2.resize(view, (12, 12), interpolation=cv2.INTER_AREA) for view in (now, before))
    if (
        _blur(now) > _MOST_BLUR
        and cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED).item() > _ALIKE_FROM_AFAR
    ):
        raise CalibrationError(Trouble.BLURRED)


def _brightness(board: Image) -> float:
    """On a black board, only a few coloured squares show how much light there is."""
    return float(np.quantile(board[::5, ::5], 0.98))


def _blur(board: Image) -> float:
    """The blur's radius in cells, in the worse direction, from how little more blur weakens the edges."""
    added, edge = 2.0, _SCALE // 2  # Blurring invents a crease at the picture's ends.
    sharp, ratios = board.astype(np.float32), []
    for rows in (sharp[::3], np.ascontiguousarray(sharp[:, ::3].T)):
        slopes = (np.diff(view[:, edge:-edge]) for view in (rows, cv2.GaussianBlur(rows, (13, 1), added)))
        steep, gentle = (np.square(np.square(slope)).sum() ** (1 / 3) for slope in slopes)
        ratios.append(steep / (gentle + 1e-6))
    return float(added / np.sqrt(max(min(ratios) ** 2 - 1, 1e-3)) / _SCALE)
