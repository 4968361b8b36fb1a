"""The fallback for a table where the tiles can't be found: the user points at the starting tiles."""

import numpy as np

from calibration.lattice.geometry import CORNERS, centres, rigid
from calibration.lattice.model import USUAL_WIDTH, Lattice
from calibration.lattice.outline import fit_outline
from calibration.profile import Marks
from calibration.warp import Pyramid, project

LEAST_SUPPORT = 0.45  # Of an outline. Sides against a neighbour or a table of their own colour are lost.
# The marks give a tile's size only roughly: fingers are blunt, and a tilt squashes one direction.
SIZES_TRIED = (0.8, 0.9, 1.0, 1.1, 1.22)
TURNS_TRIED = (0, -8, 8)  # Degrees.


def lattice_from_marks(picture: Pyramid, marks: Marks) -> Lattice:
    """Each mark moves onto its tile's edges where they show, and stands as given where they don't."""
    first, second = np.array([marks.first, marks.second]) * picture.size
    step = ((second - first) @ (1, 1j)) / (centres([marks.apart])[0] @ (1, 1j))
    frame = rigid(first[0], first[1], float(np.angle(step, deg=True)), abs(step))
    corners = {}
    for cell in ((0, 0), marks.apart):
        x, y = centres([cell])[0]
        marked = frame @ rigid(x, y, scale=USUAL_WIDTH)
        starts = (marked @ rigid(degrees=turn, scale=size) for size in SIZES_TRIED for turn in TURNS_TRIED)
        fits = (fit_outline(picture, start, (0.16, 0.09, 0.04)) for start in starts)
        best = max(fits, key=lambda outline: outline.support)
        corners[cell] = project(best.frame if best.support >= LEAST_SUPPORT else marked, CORNERS)
    return Lattice(frame, corners).refitted()
