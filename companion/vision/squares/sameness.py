"""Checks whether a tile that seems new was already in the earlier picture, seen from elsewhere.

With no record of the game, the network must guess whether the earlier picture shows a tile or a printed
square. Finding the very same face there settles it.
"""

import cv2
import numpy as np

from calibration.arrays import Points
from calibration.grid.geometry import MARGIN
from companion.games.pieces import Cell
from companion.vision.squares.view import SCALE, BoardView

_FACE = 0.75  # Cells: a tile's top, without its edges.
_THICKEST = 0.55  # Cells.
_NUDGE = 0.12  # Cells by which a tile may have been pushed, or its top misplaced.
_PLAIN_FACE = 10  # Grey levels of spread. A blank is like any pale square, so finding one proves nothing.
_SAME, _SPREAD = 0.7, 0.05  # Correlation at which the check says nothing, and how fast it grows sure.
_LEAST_WEIGHT, _MOST_WEIGHT = 1 / 3, 50  # Glare or a neighbour's side can spoil a match, but hardly fake one.


def weight_for_kept(now: BoardView, before: BoardView, cell: Cell, top: Points) -> float:
    """By how much to multiply the odds that the tile on this cell was there before."""
    x, y = (np.add(cell, MARGIN + 0.5) + top) * SCALE - 0.5
    side = round(_FACE * SCALE)
    face = cv2.getRectSubPix(now.rectified, (side, side), (float(x), float(y)))
    if cv2.meanStdDev(face)[1].max() < _PLAIN_FACE:
        return 1.0
    around = cv2.getRectSubPix(before.rectified, (side + 2 * SCALE,) * 2, (float(x), float(y)))
    likeness = cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED)
    # As the camera moves, the top of a thick tile slides along one line.
    slide = (before.glance.lean - now.glance.lean)[:, cell.row + MARGIN, cell.column + MARGIN] * _THICKEST
    path = np.zeros(likeness.shape, np.uint8)
    end = ((1 + slide) * SCALE).round().astype(int).tolist()
    cv2.line(path, (SCALE, SCALE), end, 255, round(2 * _NUDGE * SCALE))
    return float(np.clip(np.exp((likeness[path > 0].max() - _SAME) / _SPREAD), _LEAST_WEIGHT, _MOST_WEIGHT))
