"""Checks whether a tile that seems new was already in the earlier picture, seen from elsewhere.

With no record of the game, the network must guess whether the earlier picture shows a tile or a printed
square. Finding the very same face there settles it.
"""

import cv2
import numpy as np

from calibration.arrays import Points
from calibration.grid.geometry import MARGIN
from companion.games.pieces import Cell
from companion.vision.squares.rectified import SCALE, RectifiedBoard

_FACE = 0.75  # Cells: a tile's top, without its edges.
_THICKEST = 0.55  # Cells.
_NUDGE = 0.12  # Cells by which a tile may have been pushed, or its top misplaced.
_SMOOTHING = 0.02  # Cells. Keeps a dim picture's noise out of the comparison.
_PLAIN_FACE = 4  # Grey levels of spread. A blank is like any pale square, so finding one proves nothing.
_SAME, _SPREAD = 0.7, 0.05  # Correlation at which the check says nothing, and how fast it grows sure.
# Glare or a neighbour's side can spoil a match, but hardly fake one.
_LEAST_WEIGHT, _MOST_WEIGHT = 1 / 3, 300


def weight_for_kept(now: RectifiedBoard, before: RectifiedBoard, cell: Cell, top: Points) -> float:
    """By how much to multiply the odds that the tile on this cell was there before."""
    x, y = ((np.add(cell, top) + MARGIN + 0.5) * SCALE - 0.5).tolist()
    side = round(_FACE * SCALE)
    face, around = (
        cv2.GaussianBlur(
            cv2.getRectSubPix(view.rectified, (width, width), (x, y)), (0, 0), _SMOOTHING * SCALE
        )
        for view, width in ((now, side), (before, side + 2 * SCALE))
    )
    if cv2.meanStdDev(face)[1].max() < _PLAIN_FACE:
        return 1.0
    likeness = cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED)
    # As the camera moves, the top of a thick tile slides along one line.
    slide = (before.normalised.lean - now.normalised.lean)[:, cell.row + MARGIN, cell.column + MARGIN]
    path = np.zeros(likeness.shape, np.uint8)
    end = ((1 + slide * _THICKEST) * SCALE).round().astype(int).tolist()
    cv2.line(path, (SCALE, SCALE), end, 255, round(2 * _NUDGE * SCALE))
    return float(np.clip(np.exp((likeness[path > 0].max() - _SAME) / _SPREAD), _LEAST_WEIGHT, _MOST_WEIGHT))
