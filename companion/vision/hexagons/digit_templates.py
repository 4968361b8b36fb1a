"""The templates of a hexagon's digits.

They are compared upright. At any angle, as square tiles' are, digits this small are confused in silence.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from calibration.arrays import Array, Image
from calibration.lattice.geometry import rigid, warp
from companion.vision.faces import CROP_SIZE, NINE, SIX, ink_maps
from companion.vision.glyph_templates import GlyphTemplates

HEIGHT, WIDTH, SLACK = 22, 16, 3  # Crop pixels: a digit's box, and how far off centre it may be.
MOST_SAY = 2.5  # Small digits that differ in focus can match the wrong template.
NO_NINE_YET, MOST_SIXES = 0.7, 8  # The odds that a box has any 9 fall by this for each 6 that shows first.

_TOP, _LEFT = (CROP_SIZE - HEIGHT) // 2 - SLACK, (CROP_SIZE - WIDTH) // 2 - SLACK
# The box's corners may reach into the next side's colour.
_WEIGHTS = (
    np.sqrt(np.outer(np.hanning(HEIGHT + 4)[2:-2], np.hanning(WIDTH + 4)[2:-2])).ravel().astype(np.float32)
)


class DigitTemplates(GlyphTemplates):
    """A print is one side's windows, and a template the window that has the digit in its middle."""

    def __init__(self) -> None:
        super().__init__(MOST_SAY)
        self._sixes = 0

    def digit_weights(self, windows: Array, surely_upright: bool) -> Array:
        """For each side, what each digit's chance is to be multiplied by."""
        weights = self.weights(windows)[:, :10]
        if not surely_upright:
            # The windows were turned on a guess, which must not be what tells a 6 from a 9.
            weights[:, [SIX, NINE]] = weights[:, [SIX, NINE]].max(axis=1, keepdims=True)
            if NINE not in self._templates:
                weights[:, NINE] *= NO_NINE_YET ** min(self._sixes, MOST_SIXES)
        return weights

    def learn(self, glyph: Array, name: str) -> None:
        super().learn(glyph, name)
        self._sixes += name == "6"

    def _likeness(self, glyphs: Array, templates: Array) -> Array:
        """With their mean, since one digit this small is mostly noise."""
        return np.asarray((glyphs @ _unit(templates.sum(axis=0))).max(axis=1, keepdims=True))

    def _template(self, glyph: Array, others: Array) -> Array:
        best = (glyph @ others.sum(axis=0)).argmax() if len(others) else len(glyph) // 2
        return np.array(glyph[best])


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
