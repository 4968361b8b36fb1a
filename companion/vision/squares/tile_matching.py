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
_MISFIT = 0.03  # Cells, between two registered pictures of the board itself.
_SMOOTHING = 0.02  # Cells. Keeps a dim picture's noise out of the comparison.
_SAME_PRINT, _PRINT_SPREAD, _LEAST_FOR_PRINT = 0.84, 0.015, 1 / 15
_SAME_GROUND = 0.12  # Of its brightest channel.
_PRINT = 0.6  # Cells: the middle of a square, where its print is.
_PLAIN_FACE = 4  # Grey levels of spread. A blank is like any pale square, so finding one proves nothing.
_SAME, _SPREAD = 0.7, 0.05  # Correlation at which the check says nothing, and how fast it grows sure.
# Glare or a neighbour's side can spoil a match, but hardly fake one.
_LEAST_WEIGHT, _MOST_WEIGHT = 1 / 3, 300


def weight_for_kept(now: RectifiedBoard, before: RectifiedBoard, cell: Cell, top: Points) -> float:
    """By how much to multiply the odds that the tile on this cell was there before."""
    # As the camera moves, the top of a thick tile slides along one line.
    slide = (before.normalised.lean - now.normalised.lean)[
        :, cell.row + MARGIN, cell.column + MARGIN
    ] * _THICKEST
    if (likeness := _likeness(now, before, np.add(cell, top), slide, _NUDGE, _FACE)) is None:
        return 1.0
    return float(np.clip(np.exp((likeness - _SAME) / _SPREAD), _LEAST_WEIGHT, _MOST_WEIGHT))


def weight_for_print(now: RectifiedBoard, before: RectifiedBoard, cell: Cell, beside_tiles: bool) -> float:
    """For a square that was bare: by how much to multiply the odds that it shows only its own print.

    Print lies flat, so it looks the same from anywhere, and has the same shape under glare. But a tile can
    bear the very sign of its square, so beside other tiles a likeness counts only if the light has changed.
    """
    if (likeness := _likeness(now, before, np.array(cell), np.zeros(2), _MISFIT, _PRINT)) is None:
        return 1.0
    most = 1.0 if beside_tiles and _has_same_ground(now, before, cell) else _MOST_WEIGHT
    return float(np.clip(np.exp((likeness - _SAME_PRINT) / _PRINT_SPREAD), _LEAST_FOR_PRINT, most))


def _has_same_ground(now: RectifiedBoard, before: RectifiedBoard, cell: Cell) -> bool:
    x, y = (np.add(cell, MARGIN + 0.5) * SCALE - 0.5).tolist()
    faces = (
        cv2.getRectSubPix(view.rectified, (round(_PRINT * SCALE),) * 2, (x, y)) for view in (now, before)
    )
    ground, earlier = (np.median(face, axis=(0, 1)) for face in faces)
    return bool(np.abs(ground - earlier).max() < _SAME_GROUND * earlier.max())


def _likeness(
    now: RectifiedBoard, before: RectifiedBoard, place: Points, slide: Points, play: float, span: float
) -> float | None:
    x, y = ((place + MARGIN + 0.5) * SCALE - 0.5).tolist()
    side = round(span * SCALE)
    face, around = (
        cv2.GaussianBlur(
            cv2.getRectSubPix(view.rectified, (width, width), (x, y)), (0, 0), _SMOOTHING * SCALE
        )
        for view, width in ((now, side), (before, side + 2 * SCALE))
    )
    if cv2.meanStdDev(face)[1].max() < _PLAIN_FACE:
        return None
    likeness = cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED)
    path = np.zeros(likeness.shape, np.uint8)
    end = ((1 + slide) * SCALE).round().astype(int).tolist()
    cv2.line(path, (SCALE, SCALE), end, 255, round(2 * play * SCALE))
    return float(likeness[path > 0].max())
