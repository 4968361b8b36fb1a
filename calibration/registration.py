"""Finds where the details of one rectified picture have gone in another."""

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points

_FAINTEST_DETAIL = 0.02  # Log brightness. Less contrast than this is noise, and isn't magnified.


def detail(rectified: Image, scale: int) -> Image:
    """A grey picture of local contrast, which light and exposure hardly change."""
    shades = cv2.log(cv2.cvtColor(rectified, cv2.COLOR_BGR2GRAY).astype(np.float32) + 8)
    fine = shades - cv2.blur(shades, (scale // 2 | 1,) * 2)
    spread = cv2.blur(np.abs(fine), (scale | 1,) * 2) + _FAINTEST_DETAIL
    return np.asarray(np.clip(128 + 45 * fine / spread, 0, 255), np.uint8)


def follow(before: Image, now: Image, points: Points, scale: int) -> tuple[Points, Array]:
    """Where each point of one `detail` picture is in the other, and how alike the two look there, up to 1.

    Points are in cells from the pictures' top left corner, and may have moved by about a third of a cell.
    """
    starts = (points * scale - 0.5).astype(np.float32)
    window = (scale + scale // 4 | 1,) * 2
    until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.05)
    ends, found, _ = cv2.calcOpticalFlowPyrLK(
        before, now, starts, starts.copy(), winSize=window, maxLevel=1, criteria=until
    )
    ends = np.asarray(ends, np.float32).reshape(-1, 2)
    first, second = _patches(before, starts, scale), _patches(now, ends, scale)
    return (ends + 0.5) / scale, np.asarray((first * second).sum(axis=1) * found.ravel())


def _patches(picture: Image, centres: Points, side: int) -> Array:
    """One row for each centre, of zero mean and unit length."""
    offsets = np.indices((side, side), np.float32).reshape(2, -1) - (side - 1) / 2
    samples = cv2.remap(
        picture, centres[:, :1] + offsets[1], centres[:, 1:] + offsets[0], cv2.INTER_LINEAR
    ).astype(np.float32)
    samples -= samples.mean(axis=1, keepdims=True)
    return np.asarray(samples / (np.linalg.norm(samples, axis=1, keepdims=True) + 1))
