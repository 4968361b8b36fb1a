"""The layout and its surroundings seen from straight above, which is where two pictures are compared."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.lattice.geometry import centres, rigid
from calibration.lattice.model import Lattice
from calibration.lattice.sampling import square_grid, values_at, view
from calibration.registration import detail
from calibration.warp import Pyramid, project

PLAN_SCALE = 24  # Pixels a cell: enough to see that a digit is there, though not to read it.
MARGIN = 2.5  # Cells beyond the outermost tiles' centres: two rings of free cells.
PATCH = square_grid(0.35, 16)  # Within one tile, however it is turned.
TURNED_PATCHES = np.array([project(rigid(degrees=60 * sixths), PATCH) for sixths in range(6)])


@dataclass(frozen=True, eq=False)
class TopView:
    pixels: Image
    origin: Points  # The lattice's coordinates of the first pixel's centre.

    @classmethod
    def of(cls, picture: Pyramid, lattice: Lattice) -> "TopView":
        places = centres(list(lattice.corners))
        origin = places.min(axis=0) - MARGIN
        width, height = ((places.max(axis=0) + MARGIN - origin) * PLAN_SCALE).astype(int).tolist()
        return cls(view(picture, lattice.frame @ _placing(origin), (width, height)), origin)

    def again(self, picture: Pyramid, frame: Array) -> "TopView":
        """The same part of the table in another picture, where the lattice has this frame."""
        height, width = self.pixels.shape[:2]
        return TopView(view(picture, frame @ _placing(self.origin), (width, height)), self.origin)

    @cached_property
    def detail(self) -> Image:
        return detail(self.pixels, PLAN_SCALE)

    def to_pixels(self, points: Points) -> Points:
        return np.asarray((points - self.origin) * PLAN_SCALE)

    def patches(self, middles: Points, patch: Points = PATCH) -> Array:
        return values_at(self.pixels, self.to_pixels(middles[:, None, None] + patch)).astype(np.float32)


def unit_patches(patches: Array) -> Array:
    """One row for each colour patch, such that the product of two rows is their correlation."""
    pixels = patches.reshape(len(patches), -1, 3)
    mean = np.full(pixels.shape[1], 1 / pixels.shape[1], np.float32) @ pixels
    rows = (pixels - mean[:, None]).reshape(len(patches), -1)
    return np.asarray(rows / (np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1))


def _placing(origin: Points) -> Array:
    return rigid(origin[0], origin[1], scale=1 / PLAN_SCALE)
