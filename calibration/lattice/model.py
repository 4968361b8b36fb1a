"""A lattice as one picture shows it: an ideal grid in perspective, and where each real tile lies on it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from calibration.arrays import Array, Points
from calibration.lattice.geometry import CORNERS, Axial, cell_pixels, centres, neighbours, rigid
from calibration.robust_fit import robust_fit
from calibration.warp import project

USUAL_WIDTH = 0.97  # Of a tile, in cells: hands leave gaps.
WIDTH_SPREAD = 0.05
CORNER_SPREAD = 0.035  # Cells between a corner and its ideal place, from drift and from measuring.
FOLLOWING_SPREAD = 0.02  # Cells of error in finding a tile again in another picture.
PERSPECTIVE_SPREAD = 0.025  # Change of scale for each cell: a camera 15 cells away and tilted 20°.


@dataclass(frozen=True, eq=False)
class Lattice:
    frame: Array
    corners: Mapping[Axial, Points]  # Of each tile, in pixels.
    width: float = USUAL_WIDTH

    @classmethod
    def around(cls, tile: Array) -> "Lattice":
        """The lattice that one tile's frame implies, with that tile at its origin."""
        return cls(tile @ rigid(scale=1 / USUAL_WIDTH), {(0, 0): project(tile, CORNERS)})

    @property
    def tile_pixels(self) -> float:
        """How wide a tile is in the middle of the layout."""
        x, y = centres(list(self.corners)).mean(axis=0)
        return cell_pixels(self.frame @ rigid(x, y)) * self.width

    def tile_frame(self, cell: Axial) -> Array:
        """Where a tile lies or, at a free cell, where one would if it were laid against its neighbours."""
        if cell in self.corners:
            return self.rigid_frame(self.corners[cell])
        touching = [other for other in neighbours(cell) if other in self.corners]
        stray = (self.middles(touching) - centres(touching)).mean(axis=0) if touching else 0
        x, y = centres([cell])[0] + stray
        return np.asarray(self.frame @ rigid(x, y, scale=self.width))

    def rigid_frame(self, corners: Points) -> Array:
        """A tile's place and turn from its own corners, and its shape from the whole lattice."""
        flat = project(np.linalg.inv(self.frame), corners)
        x, y = flat.mean(axis=0)
        turn = np.angle((flat @ (1, 1j)) @ (CORNERS @ (1, -1j)), deg=True)
        return np.asarray(self.frame @ rigid(x, y, float(turn), self.width))

    def middles(self, cells: list[Axial]) -> Points:
        """The centres of these tiles, in the lattice's own coordinates."""
        pixels = np.array([self.corners[cell] for cell in cells]).reshape(-1, 6, 2)
        return np.asarray(project(np.linalg.inv(self.frame), pixels).mean(axis=1))

    def places(self, cells: list[Axial]) -> Points:
        """The centres of free cells, each displaced as the nearest tile is."""
        tiles = list(self.corners)
        nearest = ((centres(cells)[:, None] - centres(tiles)) ** 2).sum(axis=-1).argmin(axis=1)
        return np.asarray(centres(cells) + (self.middles(tiles) - centres(tiles))[nearest])

    def outline_of(self, cell: Axial) -> Points:
        return self.corners[cell] if cell in self.corners else project(self.tile_frame(cell), CORNERS)

    def with_tiles(self, corners: Mapping[Axial, Points]) -> "Lattice":
        return replace(self, corners={**self.corners, **corners})

    def seen_through(self, homography: Array) -> "Lattice":
        """The same lattice in another picture."""
        moved = project(homography, np.array(list(self.corners.values())))
        return Lattice(homography @ self.frame, dict(zip(self.corners, moved, strict=True)), self.width)

    def refitted(self) -> "Lattice":
        """Fit the grid to every corner. Two tiles say little about perspective; each new one says more."""
        pixels = np.concatenate(list(self.corners.values()))
        places = centres(list(self.corners))
        middle = places.mean(axis=0)
        spokes = np.tile(CORNERS, (len(places), 1))
        frame, width = self.frame @ rigid(*middle), self.width
        for _ in range(3):
            frame = frame / frame[2, 2]
            ideal = np.repeat(places - middle, 6, axis=0) + width * spokes
            design = np.column_stack([homography_terms(ideal), spokes.ravel()]) / CORNER_SPREAD
            errors = (project(np.linalg.inv(frame), pixels) - ideal).ravel() / CORNER_SPREAD
            prior = np.array([0] * 6 + [PERSPECTIVE_SPREAD**-2] * 2 + [WIDTH_SPREAD**-2])
            pull = prior * np.array([0] * 6 + [-frame[2, 0], -frame[2, 1], USUAL_WIDTH - width])
            change = np.linalg.solve(design.T @ design + np.diag(prior), design.T @ errors + pull)
            frame, width = frame @ near_identity(change[:8]), width + float(change[8])
        return Lattice(frame @ rigid(*-middle), self.corners, width)


def fit_correction(points: Points, found: Points, weights: Array) -> Array:
    """The mild homography that takes most points to where they were found. With none, the identity."""
    x, y = (weights + 1e-9) @ points / (weights + 1e-9).sum()
    points, found = points - (x, y), found - (x, y)
    entries = robust_fit(
        homography_terms(points),
        lambda entries: found - project(near_identity(entries), points),
        np.zeros(8),
        weights / FOLLOWING_SPREAD**2,
        np.diag(np.array([0.15, 0.15, 2, 0.15, 0.15, 2, PERSPECTIVE_SPREAD, PERSPECTIVE_SPREAD]) ** -2),
        (np.inf, 0.2, 0.1, 0.05),
    )
    return np.asarray(rigid(x, y) @ near_identity(entries) @ rigid(-x, -y))


def homography_terms(points: Points) -> Array:
    """How each coordinate of each point moves with the eight entries of a homography near the identity."""
    x, y = points.T
    one, zero = np.ones_like(x), np.zeros_like(x)
    rows = [[x, y, one, zero, zero, zero, -x * x, -x * y], [zero, zero, zero, x, y, one, -x * y, -y * y]]
    return np.array(rows).transpose(2, 0, 1).reshape(-1, 8)


def near_identity(entries: Array) -> Array:
    return np.asarray(np.eye(3) + np.append(entries, 0).reshape(3, 3))
