"""The hexagonal lattice. The unit is a cell: the distance between neighbouring centres. y runs down.

A frame is a 3 × 3 matrix from a tile's own coordinates, or from the lattice's, to a picture's pixels.
"""

from collections.abc import Collection, Sequence

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points

Axial = tuple[int, int]

STEPS: tuple[Axial, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
APOTHEM = 0.5
SIDE_LENGTH = 3**-0.5
_ANGLES = np.radians(np.arange(6) * 60.0)
NORMALS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])  # Side k faces the neighbour at STEPS[k].
TANGENTS = np.column_stack([-np.sin(_ANGLES), np.cos(_ANGLES)])
CORNERS = APOTHEM * NORMALS - SIDE_LENGTH / 2 * TANGENTS  # Side k runs from corner k to corner k + 1.


def centres(cells: Sequence[Axial]) -> Points:
    return np.asarray(np.array(cells, dtype=float).reshape(-1, 2) @ NORMALS[:2])


def nearest_cell(point: Points) -> Axial:
    q, r = np.floor(point @ np.linalg.inv(NORMALS[:2])).astype(int).tolist()
    options = [(q, r), (q + 1, r), (q, r + 1), (q + 1, r + 1)]
    return options[int(np.linalg.norm(centres(options) - point, axis=1).argmin())]


def neighbours(cell: Axial) -> list[Axial]:
    return [(cell[0] + q, cell[1] + r) for q, r in STEPS]


def turned_cell(cell: Axial, sixths: int) -> Axial:
    """Clockwise about the origin."""
    q, r = cell
    for _ in range(sixths % 6):
        q, r = -r, q + r
    return q, r


def ring_around(cells: Collection[Axial]) -> list[Axial]:
    """The free cells that touch any of these."""
    return sorted({other for cell in cells for other in neighbours(cell)}.difference(cells))


def rigid(x: float = 0.0, y: float = 0.0, degrees: float = 0.0, scale: float = 1.0) -> Array:
    """A frame that scales, turns clockwise and then shifts."""
    cos, sin = scale * np.cos(np.radians(degrees)), scale * np.sin(np.radians(degrees))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def squash(along: float, aslant: float) -> Array:
    """A frame that stretches along the x axis or a diagonal, and shrinks across it by as much."""
    return np.array([[1 + along, aslant, 0], [aslant, 1 - along, 0], [0, 0, 1]])


def resizing(factor: float) -> Array:
    """From the centres of a picture's pixels to those of a copy `factor` times as large."""
    return rigid((factor - 1) / 2, (factor - 1) / 2, scale=factor)


def origin_of(frame: Array) -> Points:
    return np.asarray(frame[..., :2, 2] / frame[..., 2:, 2])


def cell_pixels(frame: Array) -> float:
    """How wide a cell is at the frame's origin, averaged over directions."""
    return float(np.sqrt(abs(np.linalg.det(frame / frame[2, 2]))))


def patch_frame(reach: float, scale: float) -> tuple[Array, int]:
    """From the pixels of a square patch about the origin to cells, and the patch's width."""
    size = 2 * round(reach * scale)
    corner = -(size - 1) / 2 / scale
    return rigid(corner, corner, scale=1 / scale), size


def warp(picture: Image, frame: Array, size: tuple[int, int]) -> Image:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, frame, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
