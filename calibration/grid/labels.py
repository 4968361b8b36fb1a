"""Labels each cell of a lattice as outside the board, plain, coloured or covered, with a small network."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.grid.geometry import Grid
from calibration.network import Network, sigmoid, softmax
from calibration.warp import Pyramid, Warp, Window, centres_of, halved, widened

CELL_PIXELS = 12
SURROUNDINGS = 3  # Cells round a board that the network is shown.
# The network's outputs for each cell. The rest are the odds of each of `board_matching.LETTERS`.
INSIDE, COVERED, OTHER_COLOUR, FIRST_LETTER = range(4)


@dataclass(frozen=True, eq=False)
class CellLabels:
    """Rows and columns of cells."""

    inside: Array  # The log of the odds that it is one of the board's squares.
    covered: Array  # The chance that a tile or a hand hides it.
    other_colour: Array  # If it is coloured, the chance that this is none of red, green, yellow and blue.
    letters: Array  # If it is bare, the chance of each of `LETTERS`.
    in_view: Array  # A mask of those whose centres are in the picture.

    def __getitem__(self, part: tuple[slice, slice]) -> "CellLabels":
        return CellLabels(*(values[part] for values in vars(self).values()))


class CellLabeller:
    def __init__(self) -> None:
        self._network = Network("calibration", "boards")

    def label(self, picture: Pyramid, warp: Warp, window: Window, looks: int) -> CellLabels:
        """Each of the `looks` is at another quarter turn, and their mean is steadier than any one."""
        rectified = halved(picture.rectify(warp, window, 2 * CELL_PIXELS))
        planes = network_input(rectified, picture.seen(warp, window, CELL_PIXELS))
        turned = (self._run(np.rot90(planes, n, (1, 2))) for n in range(looks))
        outputs = np.mean([np.rot90(output, -n, (1, 2)) for n, output in enumerate(turned)], axis=0)
        return CellLabels(
            outputs[INSIDE],
            sigmoid(outputs[COVERED]),
            sigmoid(outputs[OTHER_COLOUR]),
            softmax(outputs[FIRST_LETTER:].transpose(1, 2, 0), axis=2),
            picture.holds(warp.to_pixels(centres_of(window))),
        )

    def label_squares(self, picture: Pyramid, grid: Grid, looks: int = 4) -> CellLabels:
        squares = slice(SURROUNDINGS, -SURROUNDINGS)
        return self.label(picture, grid.warp, widened(grid.squares, SURROUNDINGS), looks)[squares, squares]

    def _run(self, planes: Array) -> Array:
        rows, columns = (pixels // CELL_PIXELS for pixels in planes.shape[1:])
        return self._network.run(planes[None]).reshape(-1, rows, columns)


def network_input(rectified: Array, in_view: Array) -> Array:
    """The picture, the picture against its usual colour, and a mask of the pixels that the camera saw."""
    shades = np.log(np.arange(256, dtype=np.float32) + 12)
    quarter = np.array(in_view.shape) // 4
    middle = np.s_[quarter[0] : -quarter[0] : 3, quarter[1] : -quarter[1] : 3]
    seen = rectified[middle][in_view[middle]]
    usual = np.median(shades[seen], axis=0) if len(seen) else np.zeros(3, np.float32)
    level = shades - np.float32(usual.mean() + np.log(160)) / 2
    # Magnified, since a pale square differs little from a plain one.
    against_usual = np.tanh(3 * (shades - usual[:, None]))
    planes = np.ones((7, *in_view.shape), np.float32)
    for n, channel in enumerate(cv2.split(rectified)):
        cv2.LUT(channel, level, planes[n])
        cv2.LUT(channel, against_usual[n], planes[3 + n])
    if not in_view.all():
        planes *= in_view.astype(np.float32)
    return planes
