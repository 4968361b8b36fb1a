"""Find known tiles anywhere in a picture, after the camera has been put down and picked up again."""

from collections.abc import Iterator

import numpy as np

from calibration.arrays import Array
from calibration.lattice.detector import TileDetector
from calibration.lattice.geometry import CORNERS, rigid
from calibration.lattice.model import Lattice, fit_correction
from calibration.lattice.sampling import sample
from calibration.lattice.top_view import PLAN_SCALE, TURNED_PATCHES, unit_patches
from calibration.warp import Pyramid, project

# Multiples of the tiles' last size, likeliest first. Each is searched only if those before it fail.
ZOOMS = (1.0, 0.6, 1.7)
HEXAGONS_TRIED = 18  # At each size. The players' own tiles are among them.
RECOGNISED = 0.72  # Correlation with a known tile, before any fine alignment.
GUESSES_AT_EACH_SIZE = 4
AGREEMENT = 0.3  # Cells, for each cell between two recognised tiles: perspective is still unknown.


def recognised_frames(
    picture: Pyramid, detector: TileDetector, lattice: Lattice, known: Array, zoom: float
) -> Iterator[Array]:
    """Guesses at the lattice's frame. `known` has one of `unit_patches` for each of its tiles, in order."""
    cells = list(lattice.corners)
    size = lattice.tile_pixels * zoom
    to_flat = np.linalg.inv(lattice.frame)
    for factor in ZOOMS:
        matches = []
        for frame in detector.find(picture, [size * factor])[:HEXAGONS_TRIED]:
            patches = sample(picture, frame @ rigid(scale=1 / lattice.width), TURNED_PATCHES, 1 / PLAN_SCALE)
            likeness = unit_patches(patches) @ known.T
            sixths, tile = np.unravel_index(likeness.argmax(), likeness.shape)
            if likeness.max() > RECOGNISED:
                own = to_flat @ lattice.tile_frame(cells[tile])
                matches.append((float(likeness.max()), own, frame @ rigid(degrees=60 * int(sixths))))
        matches.sort(key=lambda match: -match[0])
        for _, own, frame in matches[:GUESSES_AT_EACH_SIZE]:
            yield _agreed_frame(own, frame, [match[1:] for match in matches])


def _agreed_frame(own: Array, frame: Array, matches: list[tuple[Array, Array]]) -> Array:
    """The frame that one recognised tile implies, improved by the others that agree with it."""
    guess = frame @ np.linalg.inv(own)
    expected = np.array([project(other, CORNERS) for other, _ in matches])
    found = np.array([project(np.linalg.inv(guess) @ other, CORNERS) for _, other in matches])
    apart = np.linalg.norm(expected - project(own, CORNERS), axis=-1).mean(axis=1)
    agrees = np.linalg.norm(found - expected, axis=-1).max(axis=1) < AGREEMENT * (apart + 0.5)
    points = expected[agrees].reshape(-1, 2)
    return np.asarray(guess @ fit_correction(points, found[agrees].reshape(-1, 2), np.ones(len(points))))
