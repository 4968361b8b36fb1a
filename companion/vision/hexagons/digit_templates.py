"""This box's own digits, averaged from accepted tiles, as a second opinion on the face reader's.

The players' corrections land here too, so a font's look-alikes are confused less as the game goes on.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from calibration.arrays import Array, Image
from calibration.lattice.geometry import rigid, warp
from companion.vision.faces import CROP_SIZE, ink_maps

HEIGHT, WIDTH, SLACK = 22, 16, 3  # Crop pixels: a digit's box, and how far off centre it may be.
MEMORY = 8  # Samples in a digit's running average.
SHARPNESS = 35.0  # Logarithm of the odds for each unit of correlation.
MARGIN = 0.1  # A digit that matches this much worse than is usual counts no more than one never seen.
MOST_SAY = 2.5  # Logarithm of the odds, either way. The face reader overrules it when sure.
NO_NINE_YET = 0.7  # The odds that a box has any 9 fall by this for each 6 that shows first.

_TOP, _LEFT = (CROP_SIZE - HEIGHT) // 2 - SLACK, (CROP_SIZE - WIDTH) // 2 - SLACK
# The box's corners may reach into the next side's colour.
_WEIGHTS = (
    np.sqrt(np.outer(np.hanning(HEIGHT + 4)[2:-2], np.hanning(WIDTH + 4)[2:-2])).ravel().astype(np.float32)
)


@dataclass
class _Template:
    mean: Array
    count: int = 1


class DigitTemplates:
    def __init__(self) -> None:
        self._digits: dict[int, _Template] = {}
        self._usual, self._matches = 0.85, 1

    def weights(self, windows: Array, surely_upright: bool) -> Array:
        """For each side, what each digit's chance is to be multiplied by."""
        say = np.zeros((len(windows), 10))
        for digit, template in self._digits.items():
            say[:, digit] = SHARPNESS * ((windows @ _unit(template.mean)).max(axis=1) - self._usual + MARGIN)
        say = np.maximum(say - np.maximum(say.max(axis=1, keepdims=True) - MOST_SAY, 0), -MOST_SAY)
        if not surely_upright:
            # The windows were turned on a guess, which must not be what tells a 6 from a 9.
            say[:, [6, 9]] = say[:, [6, 9]].max(axis=1, keepdims=True)
            if 6 in self._digits and 9 not in self._digits:
                say[:, 9] += self._digits[6].count * np.log(NO_NINE_YET)
        return np.asarray(np.exp(say))

    def learn(self, windows: Array, digit: int) -> None:
        """From one side's windows."""
        if digit not in self._digits:
            self._digits[digit] = _Template(windows[len(windows) // 2].copy())
            return
        template = self._digits[digit]
        likeness = windows @ _unit(template.mean)
        template.count, self._matches = min(template.count + 1, MEMORY), min(self._matches + 1, 3 * MEMORY)
        template.mean += (windows[likeness.argmax()] - template.mean) / template.count
        self._usual += (float(likeness.max()) - self._usual) / self._matches


def digit_windows(crops: Image, turns: Array) -> Array:
    """For each crop, its ink turned upright and seen at every shift within the slack, as unit rows."""
    middle, boxes = (CROP_SIZE - 1) / 2, []
    for lighter, turn in zip(ink_maps(crops)[:, 1], turns.tolist(), strict=True):
        upright = rigid(middle, middle, turn) @ rigid(_LEFT - middle, _TOP - middle)
        box = warp(cv2.GaussianBlur(lighter, (3, 3), 0.6), upright, (WIDTH + 2 * SLACK, HEIGHT + 2 * SLACK))
        # Ink is light on some colours and dark on others. Whatever differs the other way is not ink.
        ink = np.sign((box[SLACK:-SLACK, SLACK:-SLACK].ravel() * _WEIGHTS**4).sum())
        boxes.append(np.clip(ink * box, -0.1, 1.1))
    windows = sliding_window_view(np.array(boxes), (HEIGHT, WIDTH), axis=(1, 2)).reshape(
        len(crops), -1, HEIGHT * WIDTH
    )
    mean = windows @ (_WEIGHTS**2 / (_WEIGHTS**2).sum())
    return _unit((windows - mean[..., None]) * _WEIGHTS)


def _unit(rows: Array) -> Array:
    return np.asarray(rows / (np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None] + 1e-3))
