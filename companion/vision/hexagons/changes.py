"""Which cells look different from the last accepted picture, once the light is discounted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np

from calibration.arrays import Array, Points
from calibration.lattice.geometry import Axial, neighbours
from calibration.lattice.sampling import square_grid, values_at
from calibration.lattice.top_view import PLAN_SCALE, TopView

# Changes are differences between logarithms of brightness, so 0.1 is about a tenth.
BLACK_LEVEL = 16  # Grey levels added first, or noise in dark places would count as change.
LIGHT_REACH = 0.3  # Cells. Light varies more slowly than this, and artwork faster.
WORTH_A_LOOK = 0.015  # Sharp change. A tile of the table's own colour gives twice this, from its digits.
SECOND_TILE = 0.2  # Of the sharpest change. No tile shows so much less than another.
COVERING = 0.018  # Sharp change of hue, which a shadow's edge doesn't give.
NEW_EDGE = 0.02  # Sharp change of any kind.
OTHER_HUE = 0.16  # Overall change of hue, as under the middle of a palm.
ARM_EDGES = 3  # Cells.
ARM_CELLS = 5  # A tile that has been moved disturbs fewer cells than this.

_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + BLACK_LEVEL)
_DISC = square_grid(0.34, 12).reshape(-1, 2)
_DISC = _DISC[np.linalg.norm(_DISC, axis=1) < 0.36]
_HUE = (np.eye(3) - 1 / 3).astype(np.float32)


@dataclass(frozen=True)
class ChangedCells:
    sharp: list[Axial]  # Where a tile may have been laid, likeliest first.
    covered: set[Axial]  # Where the edge of something other than light has come or gone.
    edged: set[Axial]  # Or any edge at all: a sharp shadow's, or a hand's on wood of its own hue.
    tinted: set[Axial]  # Where the hue has changed, which glare can do too.


def find_changes(before: TopView, now: TopView, cells: Sequence[Axial], places: Points) -> ChangedCells:
    """Among free `cells`, whose centres are at `places`."""
    ratio = cv2.LUT(now.pixels, _LOGARITHMS) - cv2.LUT(before.pixels, _LOGARITHMS)
    smooth = cv2.blur(ratio, (round(LIGHT_REACH * PLAN_SCALE) | 1,) * 2)
    pixels = now.to_pixels(places[:, None] + _DISC)
    overall = values_at(smooth, pixels)
    fine = values_at(ratio, pixels) - overall
    sharp, sharp_hue = _size(fine), _size(fine @ _HUE)
    hue = overall.mean(axis=1) @ _HUE
    hue_shift = np.linalg.norm(hue - np.median(hue, axis=0), axis=1)
    # The quieter cells show how much of this is noise and the table's pattern out of register.
    suspects = sharp > max(
        WORTH_A_LOOK, 1.6 * float(np.quantile(sharp, 0.3)), SECOND_TILE * float(sharp.max())
    )
    covered = sharp_hue > COVERING + 2 * np.quantile(sharp_hue, 0.3)
    return ChangedCells(
        [cells[n] for n in np.argsort(-sharp).tolist() if suspects[n]],
        set(compress(cells, covered)),
        set(compress(cells, covered | (sharp > NEW_EDGE + 2 * np.quantile(sharp, 0.3)))),
        set(compress(cells, hue_shift > OTHER_HUE)),
    )


def under_arms(covered: set[Axial], tinted: set[Axial], outer_ring: Collection[Axial]) -> set[Axial]:
    """The cells of each large patch that reaches in from outside the layout and has edges of its own."""
    remaining, found = covered | tinted, set()
    while remaining:
        patch = [remaining.pop()]
        for cell in patch:
            touching = remaining.intersection(neighbours(cell))
            remaining -= touching
            patch.extend(touching)
        edged = len(covered.intersection(patch)) >= ARM_EDGES
        if len(patch) >= ARM_CELLS and edged and any(cell in outer_ring for cell in patch):
            found.update(patch)
    return found


def _size(changes: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("npc,npc->n", changes, changes) / changes[0].size))
