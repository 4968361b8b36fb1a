"""What a board looks like, in forms that light hardly changes, and how to compare two views of it."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Image
from calibration.grid.geometry import Grid, without_margin
from calibration.registration import detail
from calibration.warp import Pyramid

SCALE = 16  # Pixels a cell, for fine registration.
PATTERN_SCALE = 4  # And for telling one square from another.
_SHADOWS = 0.75  # The share of brightness that a board's pattern leaves out.


@dataclass(frozen=True, eq=False)
class BoardLandmarks:
    """What a board looked like, for finding it again."""

    fine: Image
    pattern: Array

    @classmethod
    def of(cls, picture: Pyramid, grid: Grid) -> "BoardLandmarks":
        rectified = grid.rectify(picture, SCALE)
        return cls(
            detail(rectified, SCALE),
            pattern_of(cv2.resize(rectified, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)),
        )

    def turned(self, quarters: int) -> "BoardLandmarks":
        return BoardLandmarks(
            *(np.ascontiguousarray(np.rot90(view, quarters)) for view in (self.fine, self.pattern))
        )


def pattern_of(rectified: Image) -> Array:
    """What sets each square apart: the picture less the light, and less what all squares share."""
    shades: Array = cv2.log(rectified.astype(np.float32) + 16)
    # A shadow's edge changes brightness alone, and may lie anywhere in the next picture.
    shades -= _SHADOWS * shades.mean(axis=2, keepdims=True)
    shades -= cv2.blur(shades, (3 * PATTERN_SCALE + 1,) * 2)
    cells = shades.reshape(len(shades) // PATTERN_SCALE, PATTERN_SCALE, -1, PATTERN_SCALE, 3)
    return np.asarray(np.tanh(4 * (cells - cells.mean(axis=(0, 2), keepdims=True))).reshape(shades.shape))


def in_step(now: Image, before: Image) -> bool:
    """A fit that is half a square out still matches one set of lines, and so passes at many corners."""
    shades, earlier = (fine.astype(np.float32) - 128 for fine in (now, before))
    shifted = (np.roll(shades, SCALE // 2, axis) for axis in (0, 1))
    return all(np.vdot(shades, earlier) > np.vdot(other, earlier) for other in shifted)


def middles_of(fine: Image) -> Array:
    """What is printed in the squares, without the lines between them, scaled to unit length."""
    board = without_margin(cv2.GaussianBlur(fine, (0, 0), 0.8), SCALE)
    down, across = (np.abs(np.arange(n) % SCALE - (SCALE - 1) / 2) < 0.35 * SCALE for n in board.shape)
    middles = board[np.ix_(down, across)].astype(np.float32)
    middles -= middles.mean()
    return np.asarray(middles / (np.linalg.norm(middles) + 1e-6))


def shifted_matches(seen: Array, pattern: Array) -> Array:
    """The correlation at every shift by whole cells."""
    views = np.lib.stride_tricks.sliding_window_view(seen, pattern.shape)[::PATTERN_SCALE, ::PATTERN_SCALE, 0]
    stack = views.reshape(*views.shape[:2], -1)
    return np.asarray(
        stack
        @ pattern.ravel()
        / (np.sqrt(np.einsum("yxn,yxn->yx", stack, stack)) * np.linalg.norm(pattern) + 1e-6)
    )
