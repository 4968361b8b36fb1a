"""Where this box's tiles have edges, averaged over tiles and over their six turns.

Colours differ from tile to tile, but the rim, hub, lines and digits are always in the same places. They
place a tile even where its outline is lost against a neighbour or a table of its own colour.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.lattice.geometry import (
    APOTHEM,
    CORNERS,
    NORMALS,
    cell_pixels,
    origin_of,
    patch_frame,
    rigid,
    warp,
)
from calibration.lattice.outline import edge_support, fit_outline
from calibration.lattice.sampling import square_grid, view
from calibration.warp import Pyramid, project

SCALE = 40  # Pixels a cell.
REACH = 0.625  # Cells from a template's centre to its border: past the tile's corners.
SEARCH_SHIFT = 0.25  # Cells. A tile further from its place than this is not laid against its neighbours.
TURNS = (-12.0, -6.0, 0.0, 6.0, 12.0)  # Degrees.
RIM = 0.05  # Cells on either side of the outline.
SHAPELY = 0.6  # The support with which an outline is trusted.
_WIDE_SEARCH = (0.15, 0.08, 0.04)  # Cells from each side, in successive fits.
_PLAIN_OUTLINE = 0.75
SOMEWHAT_ALIKE, ALIKE = 0.2, 0.55  # A tile's likeness to the template. Bare table gives less than the first.
_SAME_SIZE = 0.08  # A share. Perspective that the lattice doesn't yet know makes up to this much.
MOST_WEIGHT = 10  # Tiles. The template keeps following the light and the focus.

_SIZE = patch_frame(REACH, SCALE)[1]
_OUTWARDS = (square_grid((_SIZE - 1) / 2 / SCALE, _SIZE) @ NORMALS.T).max(axis=-1)
_WHOLE, _INSIDE = _OUTWARDS < APOTHEM + RIM, _OUTWARDS < APOTHEM - 1.6 * RIM


@dataclass(frozen=True, eq=False)
class TemplateMatch:
    frame: Array
    likeness: float  # The correlation inside the rim, which a hole between other tiles doesn't give.
    support: float  # Of the outline.

    @property
    def corners(self) -> Points:
        return project(self.frame, CORNERS)


class EdgeTemplate:
    def __init__(self, picture: Pyramid, frames: Sequence[Array]) -> None:
        self._mean, self._weight = np.zeros((_SIZE, _SIZE), np.float32), 0
        self._turned: list[Image] = []
        for frame in frames:
            self.learn(picture, frame)

    def learn(self, picture: Pyramid, frame: Array) -> None:
        edges = edge_map(picture, frame, REACH)
        symmetric = np.mean([_turn(edges, 60 * sixths) for sixths in range(6)], axis=0)
        self._weight = min(self._weight + 1, MOST_WEIGHT)
        self._mean += (symmetric / (symmetric[_WHOLE].mean() + 1e-3) - self._mean) / self._weight
        centred = (self._mean - self._mean[_WHOLE].mean()) * _WHOLE
        self._turned = [_turn(centred.astype(np.float32), degrees) for degrees in TURNS]

    def place(self, picture: Pyramid, frame: Array) -> TemplateMatch:
        """Shift and turn a frame onto the nearest tile."""
        return next(self.placings(picture, frame))

    def placings(self, picture: Pyramid, frame: Array) -> Iterator[TemplateMatch]:
        """Where the nearest tile may lie, likeliest first. The later ones are worked out only on demand."""
        matched = self._matched(picture, frame)
        if matched.support >= SHAPELY:
            yield matched
        alone = fit_outline(picture, frame, _WIDE_SEARCH)
        outlined = self._placing(picture, _as_large(alone.frame, frame), alone.support)
        # A tile unlike those learnt so far, such as a mostly white one, leads the template astray.
        if matched.support >= SHAPELY:
            yield outlined
        elif alone.support >= _PLAIN_OUTLINE and matched.likeness < ALIKE:
            yield from (outlined, matched)
        else:
            yield from (matched, outlined)
        yield self._placing(picture, frame, edge_support(picture, frame))

    def _matched(self, picture: Pyramid, frame: Array) -> TemplateMatch:
        edges = edge_map(picture, frame, REACH + SEARCH_SHIFT)
        scores = np.array([cv2.matchTemplate(edges, turned, cv2.TM_CCORR) for turned in self._turned])
        turn, row, column = _peak(scores)
        middle = (scores.shape[1] - 1) / 2
        degrees = float(np.interp(turn, range(len(TURNS)), TURNS))
        placed = frame @ rigid((column - middle) / SCALE, (row - middle) / SCALE, degrees)
        outline = fit_outline(picture, placed)
        if outline.support >= SHAPELY:
            # The outline tells the tile's shape, but a shadow or the tile's flank pulls it off centre.
            x, y = origin_of(np.linalg.inv(outline.frame) @ placed)
            placed = _as_large(outline.frame @ rigid(x, y), frame)
        return self._placing(picture, placed, outline.support)

    def _placing(self, picture: Pyramid, frame: Array, support: float) -> TemplateMatch:
        likeness = _correlation(edge_map(picture, frame, REACH)[_INSIDE], self._mean[_INSIDE])
        return TemplateMatch(frame, likeness, support)


def _as_large(fitted: Array, expected: Array) -> Array:
    """All tiles are one size. An outline of another is a hexagon printed inside the edge, or a shadow."""
    size = cell_pixels(np.linalg.inv(expected) @ fitted)
    return fitted if abs(np.log(size)) < _SAME_SIZE else fitted @ rigid(scale=1 / size)


def edge_map(picture: Pyramid, frame: Array, reach: float) -> Image:
    from_patch, size = patch_frame(reach, SCALE)
    patch = view(picture, frame @ from_patch, (size, size))
    across, down = (cv2.Sobel(patch, cv2.CV_32F, dx, 1 - dx) for dx in (1, 0))
    # The fourth root of the energy lets many faint edges outvote a few strong ones.
    return np.asarray(np.sqrt(np.sqrt((across * across + down * down) @ np.ones(3, np.float32))))


def _turn(patch: Image, degrees: float) -> Image:
    middle = (_SIZE - 1) / 2
    return warp(patch, rigid(middle, middle, -degrees) @ rigid(-middle, -middle), (_SIZE, _SIZE))


def _peak(scores: Array) -> list[float]:
    """The place of the maximum, refined along each axis by a parabola."""
    index = [int(n) for n in np.unravel_index(scores.argmax(), scores.shape)]
    places = []
    for axis, at in enumerate(index):
        line = np.moveaxis(scores, axis, -1)[tuple(index[:axis] + index[axis + 1 :])]
        before, peak, after = line[at - 1 : at + 2] if 0 < at < len(line) - 1 else (0, 1, 0)
        places.append(at + float((after - before) / (2 * (2 * peak - before - after) + 1e-6)))
    return places


def _correlation(first: Array, second: Array) -> float:
    first, second = first - first.mean(), second - second.mean()
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-3))
