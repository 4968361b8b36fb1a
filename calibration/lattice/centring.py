"""Tidy a lattice that has just been found, before anything is learnt from its tiles."""

import numpy as np

from calibration.lattice.finding import LEAST_SUPPORT
from calibration.lattice.geometry import CORNERS, SIDE_LENGTH, centres, rigid
from calibration.lattice.model import USUAL_WIDTH, Lattice
from calibration.lattice.outline import fit_outline
from calibration.lattice.stencil import Stencil
from calibration.warp import Pyramid, project

NARROWEST = 0.88  # A tile's width in cells. Players don't leave wider gaps than that.


def centred(picture: Pyramid, lattice: Lattice) -> tuple[Lattice, Stencil]:
    """Move each tile onto the centre of its artwork, and learn the stencil from them all."""
    lattice = _out_to_edges(picture, lattice)
    for _ in range(2):
        stencil = Stencil(picture, [lattice.tile_frame(cell) for cell in lattice.corners])
        placings = {cell: stencil.place(picture, lattice.tile_frame(cell)) for cell in lattice.corners}
        lattice = lattice.with_tiles({cell: placing.corners for cell, placing in placings.items()}).refitted()
    # One tile's outline may have followed a neighbour's edge. The lattice knows their shape.
    regular = {cell: project(lattice.tile_frame(cell), CORNERS) for cell in lattice.corners}
    return lattice.with_tiles(regular), stencil


def _out_to_edges(picture: Pyramid, lattice: Lattice) -> Lattice:
    """A hexagon printed inside the edge may have been taken for it. The tiles' spacing shows that."""
    cells = list(lattice.corners)
    flat = lattice.seen_through(np.linalg.inv(lattice.frame))
    pitch = np.linalg.norm(lattice.middles(cells).std(axis=0)) / np.linalg.norm(centres(cells).std(axis=0))
    widths = [np.linalg.norm(corners.std(axis=0)) / SIDE_LENGTH / pitch for corners in flat.corners.values()]
    if np.median(widths) > NARROWEST:
        return lattice
    spaced = lattice.frame @ rigid(scale=float(pitch))
    frames = (
        lattice.tile_frame(cell) @ rigid(scale=float(pitch) * USUAL_WIDTH / lattice.width) for cell in cells
    )
    outlines = [fit_outline(picture, frame, (0.06, 0.04)) for frame in frames]
    if np.mean([outline.support for outline in outlines]) < LEAST_SUPPORT:
        return lattice
    corners = {cell: project(outline.frame, CORNERS) for cell, outline in zip(cells, outlines, strict=True)}
    return Lattice(spaced, corners).refitted()
