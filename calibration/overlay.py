"""Draws a calibration over its photo, for the user to check."""

from collections.abc import Collection

import cv2
import numpy as np

from calibration.arrays import Image, Points
from calibration.grid.geometry import Grid

_PAINTS = {"r": (40, 40, 230), "g": (60, 180, 40), "y": (30, 215, 250), "b": (230, 110, 30)}
_LINE, _BLACK, _WHITE = (255, 0, 255), (0, 0, 0), (255, 255, 255)


def grid_overlay(
    picture: Image, grid: Grid, board: tuple[str, ...], unsure: Collection[tuple[int, int]] = ()
) -> Image:
    """The lines, a lettered dot on each coloured square, and a "?" at each `unsure` column and row."""
    nodes = grid.nodes
    overlay = outlined(picture, [*nodes, *nodes.swapaxes(0, 1)], closed=False)
    centres, sizes = grid.warp.to_pixels(grid.centres()), grid.warp.cell_pixels(grid.centres())
    for row, letters in enumerate(board):
        for column, letter in enumerate(letters):
            if letter in _PAINTS or (column, row) in unsure:
                (x, y), radius = (
                    centres[row, column].round().astype(int).tolist(),
                    round(0.28 * sizes[row, column]),
                )
                cv2.circle(overlay, (x, y), radius + 2, _WHITE, -1, cv2.LINE_AA)
                cv2.circle(overlay, (x, y), radius, _PAINTS.get(letter, _WHITE), -1, cv2.LINE_AA)
                corner = (x - radius // 2, y + radius // 2)
                cv2.putText(
                    overlay,
                    "?" if (column, row) in unsure else letter.upper(),
                    corner,
                    cv2.FONT_HERSHEY_SIMPLEX,
                    radius / 20,
                    _BLACK,
                    2,
                    cv2.LINE_AA,
                )
    return overlay


def outlined(picture: Image, paths: list[Points], closed: bool = True) -> Image:
    lines = [path.round().astype(np.int32) for path in paths]
    return cv2.polylines(picture.copy(), lines, closed, _LINE, max(1, max(picture.shape) // 900), cv2.LINE_AA)
