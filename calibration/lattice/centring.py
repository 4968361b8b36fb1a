"""Tidy a lattice that has just been found, before anything is learnt from its tiles."""

from collections.abc import Sequence

import numpy as np

from calibration.arrays import Array
from calibration.lattice.geometry import CORNERS, centres, origin_of, rigid
from calibration.lattice.model import Lattice
from calibration.lattice.stencil import Stencil
from calibration.lattice.symmetry import most_symmetric
from calibration.warp import Pyramid, project

NARROWEST = 0.935  # A tile's width in cells. Players seldom leave wider gaps than that.
USUAL_GAP = 0.04  # Cells.
SHAPED_BY_CENTRES = 6  # Tiles. With fewer, the lattice's shape rests on the tiles' own.


def centred(picture: Pyramid, lattice: Lattice) -> tuple[Lattice, Stencil]:
    """Move each tile onto the centre of its artwork, and learn the stencil from them all."""
    lattice = _on_frames(lattice, _frames(lattice))
    for _ in range(2):
        stencil = Stencil(picture, _frames(lattice))
        lattice = _on_frames(lattice, [stencil.place(picture, frame).frame for frame in _frames(lattice)])
    if len(lattice.corners) < SHAPED_BY_CENTRES:
        lattice = _on_frames(lattice, most_symmetric(picture, _frames(lattice)))
    # One tile's outline may have followed a neighbour's edge. The lattice knows their shape.
    regular = {cell: project(lattice.tile_frame(cell), CORNERS) for cell in lattice.corners}
    return lattice.with_tiles(regular), Stencil(picture, _frames(lattice))


def _frames(lattice: Lattice) -> list[Array]:
    return [lattice.tile_frame(cell) for cell in lattice.corners]


def _on_frames(lattice: Lattice, frames: Sequence[Array]) -> Lattice:
    """A hexagon printed inside the edge may have been taken for it. The tiles' spacing shows that."""
    ideal, pixels = centres(list(lattice.corners)), origin_of(np.array(frames))
    widths = []
    for n, frame in enumerate(frames):
        apart = np.linalg.norm(ideal - ideal[n], axis=1)
        nearest = np.where(apart > 0, apart, np.inf).argmin()
        widths.append(apart[nearest] / np.linalg.norm(project(np.linalg.inv(frame), pixels[nearest])))
    width = float(np.median(widths))
    growth = rigid(scale=1 if width > NARROWEST else (1 - USUAL_GAP) / width)
    corners = (project(frame @ growth, CORNERS) for frame in frames)
    return lattice.with_tiles(dict(zip(lattice.corners, corners, strict=True))).refitted()
