"""Cuts a tile's face out of a rectified board."""

import cv2
import numpy as np

from calibration.arrays import Image, Points
from companion.vision.faces import CROP_SIZE

_CROP_SPAN = 1.0  # Cells.


def face_crop(rectified: Image, centre: Points, cell_pixels: float) -> Image:
    """`centre` is in cells from the picture's top left corner."""
    side = round(_CROP_SPAN * cell_pixels)
    x, y = np.asarray(centre) * cell_pixels - 0.5
    patch = cv2.getRectSubPix(rectified, (side, side), (float(x), float(y)))
    return cv2.resize(patch, (CROP_SIZE, CROP_SIZE), interpolation=cv2.INTER_AREA)
