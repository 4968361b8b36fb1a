"""Sample a picture through a frame, from whichever of its halvings avoids aliasing."""

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.lattice.geometry import cell_pixels, resizing, rigid, warp
from calibration.warp import Pyramid, project

LONGEST_STEP_PIXELS = 1.9  # Bilinear sampling skips no pixel while its steps are shorter than this.
MOST_HALVINGS = 5


def view(picture: Pyramid, frame: Array, size: tuple[int, int]) -> Image:
    """`frame` leads from the result's pixels to the full picture's."""
    level, to_level = _level(picture, cell_pixels(frame @ rigid(size[0] / 2, size[1] / 2)))
    return warp(level, to_level @ frame, size)


def sample(picture: Pyramid, frame: Array, points: Points, spacing: float) -> Array:
    """The colours at an array of points in the frame, which lie about `spacing` cells apart."""
    level, to_level = _level(picture, cell_pixels(frame) * spacing)
    return values_at(level, project(to_level @ frame, points)).astype(np.float32)


def values_at(picture: Image, pixels: Points) -> Array:
    """Interpolated values in the shape of `pixels`, whose last axis is replaced by the picture's channels."""
    grid = pixels.reshape(len(pixels), -1, 2).astype(np.float32)
    found = cv2.remap(picture, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return found.reshape(*pixels.shape[:-1], -1)


def square_grid(reach: float, count: int) -> Points:
    """Rows and columns of points about the origin."""
    return np.stack(np.meshgrid(*[np.linspace(-reach, reach, count)] * 2), axis=-1)


def _level(picture: Pyramid, step: float) -> tuple[Image, Array]:
    most = min(MOST_HALVINGS, int(np.log2(min(picture.size))))
    halvings = sum(step / 2**n > LONGEST_STEP_PIXELS for n in range(most))
    return picture.level(halvings), resizing(0.5**halvings)
