"""Tidy a lattice that has just been found, before anything is learnt from its tiles."""

from collections.abc import Sequence
from functools import partial
from itertools import product

import cv2
import numpy as np

from calibration.arrays import Array, Image
from calibration.lattice.edge_template import REACH, RIM, SCALE, SEARCH_SHIFT, EdgeTemplate, edge_map
from calibration.lattice.geometry import (
    APOTHEM,
    CORNERS,
    NORMALS,
    centres,
    origin_of,
    patch_frame,
    rigid,
    squash,
)
from calibration.lattice.model import Lattice
from calibration.lattice.sampling import square_grid
from calibration.warp import Pyramid, project

NARROWEST = 0.935  # A tile's width in cells. Players seldom leave wider gaps than that.
USUAL_GAP = 0.04  # Cells.
SHAPED_BY_CENTRES = 6  # Tiles. With fewer, the lattice's shape rests on the tiles' own.
STEPS = (0.04, 0.04, 0.02, 0.02, 0.01)  # Cells of shift, and shares of squash.
WIDE = (0, -0.04, 0.04, -0.08, 0.08)
_MOVES = [(0, 0), *(move for move in product((-1, 0, 1), repeat=2) if any(move))]
# Aslant to the pixels, so that no turn or shift is blurred less than the others.
_PATCH = project(rigid(degrees=15), square_grid(REACH, patch_frame(REACH, SCALE)[1]))
_FACE = _PATCH[(_PATCH @ NORMALS.T).max(axis=-1) < APOTHEM + RIM / 2]
_FACE_AT_FOUR_TURNS = np.array(
    [project(rigid(degrees=60 * sixths), _FACE) for sixths in range(4)], np.float32
)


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
    edges = [edge_map(picture, frame, REACH + SEARCH_SHIFT) for frame in frames]

    def score(changes: Sequence[Array]) -> float:
        return sum(map(_symmetry, edges, changes))

    # Two rings of artwork can each pull a small step towards themselves, so the first look is a wide one.
    best = max(([squash(*wide)] * len(frames) for wide in product(WIDE, WIDE)), key=score)
    for step in STEPS:
        best = [
            max((change @ rigid(x * step, y * step) for x, y in _MOVES), key=partial(_symmetry, its_edges))
            for change, its_edges in zip(best, edges, strict=True)
        ]
        best = max(([change @ squash(a * step, b * step) for change in best] for a, b in _MOVES), key=score)
    return [frame @ change for frame, change in zip(frames, best, strict=True)]


def _symmetry(edges: Image, change: Array) -> float:
    """How well a tile's edges agree with themselves, turned by one to three sixths in a changed frame."""
    middle = (len(edges) - 1) / 2
    places = cv2.transform(_FACE_AT_FOUR_TURNS, (rigid(middle, middle, scale=SCALE) @ change)[:2])
    turned = cv2.remap(edges, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    turned = turned - turned.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(turned, axis=1)
    return float(np.mean(turned[1:] @ turned[0] / (lengths[1:] * lengths[0] + 1e-3)))
