"""How well the picture frames the layout: advice for the players, and the evidence that is kept."""

from collections.abc import Mapping

import cv2
import numpy as np

from calibration.arrays import Points
from calibration.colours import DARKEST, DIM
from calibration.errors import CalibrationError, Trouble
from calibration.lattice.geometry import APOTHEM, CORNERS, Axial, centres, ring_around
from calibration.lattice.model import Lattice
from calibration.lattice.sampling import values_at
from calibration.warp import Pyramid, project
from companion.games.pieces import Cell
from companion.games.questions import Advice
from companion.observation import Evidence

SMALL_DIGIT_PIXELS = 9.0  # Misreadings grow common below this height.
SMALLEST_TILE_PIXELS = 30.0  # No digit on such a tile can be read.
VEILED_BY_GLARE = 170  # Grey levels of a tile's darkest part: neither ink nor colour is left.
PLAY_REACH = 2.0  # Cells from a tile's centre.
EVIDENCE_MARGIN = 0.6  # Cells.


def check_legible(picture: Pyramid, lattice: Lattice) -> None:
    if lattice.tile_pixels < SMALLEST_TILE_PIXELS:
        raise CalibrationError(Trouble.TOO_FAR)
    if np.quantile(_tile_colours(picture, lattice), 0.98) < DARKEST:
        raise CalibrationError(Trouble.TOO_DARK)


def advise(picture: Pyramid, lattice: Lattice, digit_height: float) -> tuple[Advice, ...]:
    colours = _tile_colours(picture, lattice)
    next_tiles = project(lattice.frame, centres(ring_around(lattice.corners))[:, None] + CORNERS)
    applies = {
        Advice.MOVE_CLOSER: lattice.tile_pixels * digit_height < SMALL_DIGIT_PIXELS,
        Advice.TOO_DARK: np.quantile(colours, 0.98) < DIM,
        Advice.GLARE: has_glare(picture, lattice),
        Advice.NEAR_EDGE: not picture.holds(next_tiles).all(),
    }
    return tuple(advice for advice, needed in applies.items() if needed)


def has_glare(picture: Pyramid, lattice: Lattice) -> bool:
    return bool(_tile_colours(picture, lattice).min(axis=(1, 2)).max() > VEILED_BY_GLARE)


def play_area(lattice: Lattice) -> Points:
    """A convex outline in pixels around the layout and wherever its next tile may go."""
    around = centres(list(lattice.corners))[:, None] + CORNERS * (PLAY_REACH / APOTHEM)
    hull = cv2.convexHull(project(lattice.frame, around).reshape(-1, 2).astype(np.float32))
    return np.asarray(hull, np.float32).reshape(-1, 2)


def evidence(picture: Pyramid, lattice: Lattice, outlines: Mapping[Axial, Points]) -> Evidence:
    points, margin = np.concatenate(list(outlines.values())), EVIDENCE_MARGIN * lattice.tile_pixels
    size = np.array(picture.size)
    left, top = np.clip(points.min(axis=0) - margin, 0, size - 1).astype(int)
    right, bottom = np.clip(points.max(axis=0) + margin, (left + 1, top + 1), size).astype(int)
    shifted = {Cell(*cell): outline - (left, top) for cell, outline in outlines.items()}
    return Evidence(picture.level(0)[top:bottom, left:right].copy(), shifted)


def _tile_colours(picture: Pyramid, lattice: Lattice) -> Points:
    """A few pixels from each side of each tile."""
    corners = np.array(list(lattice.corners.values()))
    middles, edges = corners.mean(axis=1, keepdims=True), (corners + np.roll(corners, 1, axis=1)) / 2
    return values_at(
        picture.level(0), np.hstack([middles + share * (edges - middles) for share in (0.5, 0.65, 0.85)])
    )
