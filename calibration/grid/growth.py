"""Grows a seed into the whole stretch of squares around it."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array
from calibration.grid.geometry import LARGEST_SIZE, SMALLEST_SIZE
from calibration.grid.lines import SCALE, Lines
from calibration.grid.seeds import Seed
from calibration.warp import Pyramid, Warp, Window, centres_of, corners_of, sides_of, widened

_FIRST_WINDOW = (-2, -2, 2, 2)
_STRIDES = (1, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3)  # Cells. A fit to few squares can't be trusted far from them.
_FAINTEST_OUTLINE = 0.015  # Edge strength, from 0 to 1. Bare tables stay below this.
_LEAST_EVENNESS = 0.5
_OUTLINED = 0.36  # Of the usual outline. Rows that average less are off the board.


@dataclass(frozen=True, eq=False)
class SquareLattice:
    warp: Warp
    window: Window  # The cells that are outlined, which may take in a board's margin.

    @property
    def endless(self) -> bool:
        """As a checked cloth is."""
        return max(sides_of(self.window)) > LARGEST_SIZE + 3


def grow(
    picture: Pyramid, seed: Seed, size: int | None = None, may_double: bool = True
) -> SquareLattice | None:
    """Knowing the board's `size` spares the last survey, which only shows that the squares end."""
    shift = np.eye(3)
    shift[:2, 2] = _measure(picture, seed.warp, _FIRST_WINDOW).phase()
    warp: Warp | None = Warp(seed.warp.homography @ shift)
    window = _FIRST_WINDOW
    for stride in _STRIDES:
        if warp is None:
            return None
        surveyed = widened(window, stride)
        lines = _measure(picture, warp, surveyed)
        outlines = lines.squares() * picture.holds(warp.to_pixels(centres_of(surveyed)))
        usual = np.median(outlines[stride:-stride, stride:-stride])
        faint, enough_lines = usual < _FAINTEST_OUTLINE, min(outlines.shape) - 2 * stride >= SMALLEST_SIZE
        if (faint or enough_lines) and (halved := lines.evenness(stride) < _LEAST_EVENNESS).any():
            # Print in the middle of the squares repeats at half their size.
            doubled = Warp(warp.homography @ np.diag([*(1.0 + halved), 1]))
            return grow(picture, Seed(seed.strength, doubled), size, False) if may_double else None
        if faint:
            return None
        evidence = (np.minimum(outlines / usual, 1) - _OUTLINED) / (1 - _OUTLINED)
        grown = _best_rectangle(evidence, surveyed)
        warp = _snapped(warp, lines, surveyed, grown)
        if min(sides_of(grown)) < 3 or warp is None:
            return None
        lattice = SquareLattice(warp, grown)
        if (grown == window and stride > 1) or sides_of(grown) == (size, size) or lattice.endless:
            break
        window = grown
    return lattice


def snap(picture: Pyramid, warp: Warp, window: Window) -> Warp:
    """Move a nearly right warp onto the lines, if they show."""
    return _snapped(warp, _measure(picture, warp, window), window, window) or warp


def lines_in_place(picture: Pyramid, warp: Warp, window: Window) -> float:
    return _measure(picture, warp, window).in_place()


def _measure(picture: Pyramid, warp: Warp, window: Window) -> Lines:
    return Lines.measure(picture.rectify(warp, widened(window, 1), SCALE))


def _snapped(warp: Warp, lines: Lines, surveyed: Window, window: Window) -> Warp | None:
    offsets, clarity = lines.crossings()
    nodes = corners_of(surveyed)
    inside = ((nodes >= window[:2]) & (nodes <= window[2:])).all(axis=-1)
    weights = np.minimum(clarity / (np.median(clarity[inside]) + 1e-6), 1)
    used = inside & (weights > 0.3)
    return Warp.fit(nodes[used], warp.to_pixels((nodes + offsets)[used]), weights[used])


def _best_rectangle(evidence: Array, surveyed: Window) -> Window:
    sums = np.pad(evidence.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    # Every rectangle that holds the seed, as top, bottom, left and right.
    row, column = np.clip((-surveyed[1], -surveyed[0]), 0, np.array(evidence.shape) - 1)
    bands = sums[None, row + 1 :] - sums[: row + 1, None]
    totals = bands[..., None, column + 1 :] - bands[..., : column + 1, None]
    top, bottom, left, right = (int(n) for n in np.unravel_index(totals.argmax(), totals.shape))
    x, y = surveyed[:2]
    return x + left, y + top, x + int(column) + 1 + right, y + int(row) + 1 + bottom
