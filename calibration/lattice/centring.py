"""Tidy a lattice that has just been found, before anything is learnt from its tiles."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from calibration.arrays import Array
from calibration.lattice.edge_template import EdgeTemplate, symmetry
from calibration.lattice.geometry import CORNERS, centres, origin_of, rigid, squash
from calibration.lattice.model import Lattice
from calibration.warp import Pyramid, project

NARROWEST = 0.935  # A tile's width in cells. Players seldom leave wider gaps than that.
USUAL_GAP = 0.04  # Cells.
SHAPED_BY_CENTRES = 6  # Tiles. With fewer, the lattice's shape rests on the tiles' own.
STEPS = (0.04, 0.04, 0.02, 0.02, 0.01)  # Cells of shift, and shares of squash.
WIDE = (0, -0.04, 0.04, -0.08, 0.08)
_MOVES = [(0, 0), *(move for move in product((-1, 0, 1), repeat=2) if any(move))]


def centred(picture: Pyramid, lattice: Lattice) -> tuple[Lattice, EdgeTemplate]:
    """Move each tile onto the centre of its artwork, and learn the template from them all."""
    lattice = _on_frames(lattice, _frames(lattice))
    for _ in range(2):
        edge_template = EdgeTemplate(picture, _frames(lattice))
        lattice = _on_frames(
            lattice, [edge_template.place(picture, frame).frame for frame in _frames(lattice)]
        )
    if len(lattice.corners) < SHAPED_BY_CENTRES:
        lattice = _on_frames(lattice, _most_symmetric(picture, _frames(lattice)))
    # One tile's outline may have followed a neighbour's edge. The lattice knows their shape.
    regular = {cell: project(lattice.tile_frame(cell), CORNERS) for cell in lattice.corners}
    return lattice.with_tiles(regular), EdgeTemplate(picture, _frames(lattice))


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


def _most_symmetric(picture: Pyramid, frames: Sequence[Array]) -> list[Array]:
    """The frames, each shifted and all squashed alike."""

    def score(frames: Sequence[Array]) -> float:
        return float(np.mean([symmetry(picture, frame) for frame in frames]))

    # Two rings of artwork can each pull a small step towards themselves, so the first look is a wide one.
    best = max(([frame @ squash(*wide) for frame in frames] for wide in product(WIDE, WIDE)), key=score)
    for step in STEPS:
        best = [
            max((frame @ rigid(x * step, y * step) for x, y in _MOVES), key=lambda moved: score([moved]))
            for frame in best
        ]
        best = max(([frame @ squash(a * step, b * step) for frame in best] for a, b in _MOVES), key=score)
    return best
