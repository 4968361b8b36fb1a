"""Measures grid lines in a nearly rectified picture: dark, light or only a change of colour."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.grid.seeds import parabola_peak

SCALE = 16  # Pixels a cell.
_SEARCH = 5  # Pixels either side of where a line is expected.
# Sobel of log brightness at which an edge counts half, so bold tiles don't drown faint lines.
_BOLD_EDGE = 0.25
_LINE_BLUR = 1.4  # Pixels. Merges the two edges of a line up to a sixth of a cell wide.
_PARTS_OF_A_SIDE = np.s_[1:4, 4:12, 12:15]


@dataclass(frozen=True, eq=False)
class Lines:
    """For each side of each square, the edge strength along a cut across it, one cell long.

    The picture must reach half a cell or more beyond the squares measured, so its outer ring is left out.
    """

    upright: Array  # Rows of squares, lines, then the cut from left to right.
    level: Array  # Columns of squares, lines, then the cut from top to bottom.

    @classmethod
    def measure(cls, rectified: Image) -> "Lines":
        shades = cv2.log(rectified.astype(np.float32) + 16)
        return cls(_cuts(shades), _cuts(cv2.transpose(shades)))

    def phase(self) -> Points:
        """How far all the lines are from where they are expected, in cells."""
        peaks: Array = np.array([cuts.sum(axis=(0, 1)).argmax() for cuts in (self.upright, self.level)])
        return (peaks + 0.5) / SCALE - 0.5

    def crossings(self) -> tuple[Points, Array]:
        """For each corner: how far it is from where it is expected, in cells, and how clearly it shows."""
        (x, upright), (y, level) = _line_offsets(self.upright), _line_offsets(self.level)
        return np.stack([x, y.T], axis=-1), np.minimum(upright, level.T)

    def in_place(self) -> float:
        """The share of the lines that are where expected, in the worse direction. By chance it is 0.25."""
        offsets = (_line_offsets(cuts)[0] for cuts in (self.upright, self.level))
        return min(float(np.mean(np.abs(each) * SCALE < _SEARCH / 3)) for each in offsets)

    def squares(self) -> Array:
        """How clearly each square is outlined, going by its two faintest sides.

        A stretch of a board's frame has two good sides, and so has wood grain.
        """
        upright, level = _contrast(self.upright)[1:-1], _contrast(self.level)[1:-1].T
        sides = np.stack([upright[:, :-1], upright[:, 1:], level[:-1], level[1:]])
        return np.asarray(np.sort(sides, axis=0)[:2].mean(axis=0))

    def evenness(self, inset: int) -> Array:
        """Across and down: how clearly every other line shows. About 1, unless half of them are imagined."""
        ratios = []
        for cuts in (self.upright, self.level):
            contrast = _contrast(cuts)[inset:-inset, inset:-inset]
            fainter, clearer = sorted(float(np.median(contrast[:, first::2])) for first in (0, 1))
            ratios.append(fainter / (clearer + 1e-6))
        return np.array(ratios)


def _cuts(shades: Array) -> Array:
    rows, columns = len(shades) // SCALE, shades.shape[1] // SCALE
    # Averaging along a side before taking the size of the slope leaves straight edges, and little else.
    bands = shades.reshape(rows, SCALE, -1)
    strips = np.concatenate([bands[:, part].mean(axis=1) for part in _PARTS_OF_A_SIDE])
    slopes = np.abs(cv2.Sobel(strips.reshape(len(strips), -1, 3), -1, 1, 0, ksize=1)).max(axis=2)
    # A line shows in every part. The stroke of a digit doesn't reach the ends.
    slope = 4 * slopes.reshape(len(_PARTS_OF_A_SIDE), rows, -1).min(axis=0)
    edges: Array = cv2.GaussianBlur(slope / (slope + _BOLD_EDGE), (9, 1), _LINE_BLUR)
    return edges[:, SCALE // 2 : -SCALE // 2].reshape(rows, columns - 1, SCALE)


def _contrast(cuts: Array) -> Array:
    middle = SCALE // 2
    beside = np.minimum(cuts[..., : middle - 4].mean(axis=-1), cuts[..., middle + 4 :].mean(axis=-1))
    return np.asarray(
        np.maximum(cuts[..., middle - 2 : middle + 2].max(axis=-1) - (beside + cuts.mean(axis=-1)) / 2, 0)
    )


def _line_offsets(cuts: Array) -> tuple[Array, Array]:
    through = (cuts[:-1] + cuts[1:]) / 2
    first = SCALE // 2 - _SEARCH
    peak = through[..., first : first + 2 * _SEARCH].argmax(axis=-1)[..., None] + first
    before, at, after = (np.take_along_axis(through, peak + step, axis=-1)[..., 0] for step in (-1, 0, 1))
    offsets = (peak[..., 0] + parabola_peak(before, at, after) + 0.5) / SCALE - 0.5
    return offsets, (at - through.mean(axis=-1)) * (at >= np.maximum(before, after))
