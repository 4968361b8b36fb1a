"""Finds the same board again, the same way round, although the camera has moved."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Image
from calibration.errors import CalibrationError, Trouble
from calibration.grid.finding import lattices
from calibration.grid.geometry import MARGIN, Grid
from calibration.grid.growth import widened
from calibration.grid.seeds import Seed, seeds_everywhere, seeds_near
from calibration.registration import detail, follow
from calibration.warp import Pyramid, Warp, Window, corners_of

_SCALE = 16  # Pixels a cell, for fine registration.
_PATTERN_SCALE = 4  # And for telling one square from another.
_SHADOWS = 0.75  # The share of brightness that a board's pattern leaves out.
_SLIP = 2  # Cells by which a set of lines may have been mistaken for its neighbours.
_ALIKE = 0.5  # Correlation above which two views of a corner are taken for the same.
_LEAST_SHARE_ALIKE = 0.3  # Of the corners. An arm may hide many, but a wrong fit matches few.
_SHARE_ALIKE_IF_STILL = 0.55  # Asked of the last place before any search is spared.
_LEAST_PATTERN_MATCH = 0.3
_SETTLED = 0.08  # Cells. After a smaller correction than this, another pass gains nothing.
_ON_THE_LINES = 0.1  # Cells from the fit, for a corner to count as agreeing with it.


@dataclass(frozen=True, eq=False)
class Landmarks:
    """What a board looked like, for finding it again."""

    fine: Image
    pattern: Array

    @classmethod
    def of(cls, picture: Pyramid, grid: Grid) -> "Landmarks":
        rectified = grid.rectify(picture, _SCALE)
        return cls(
            detail(rectified, _SCALE),
            _pattern(cv2.resize(rectified, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)),
        )

    def turned(self, quarters: int) -> "Landmarks":
        return Landmarks(
            *(np.ascontiguousarray(np.rot90(view, quarters)) for view in (self.fine, self.pattern))
        )


class GridFollower:
    """Matches each picture with the last accepted one, and with the first so that errors don't add up."""

    def __init__(self, picture: Pyramid, grid: Grid) -> None:
        self.grid = grid
        self._longer_side = max(picture.shape)
        self._first = self._accepted = Landmarks.of(picture, grid)

    def last_place(self, picture: Pyramid) -> Grid:
        """Where the board would be in this picture, had the camera not moved."""
        return Grid(self.grid.size, self.grid.warp.zoomed(max(picture.shape) / self._longer_side))

    def locate(self, picture: Pyramid) -> Grid:
        for grid in self._candidates(picture, self.last_place(picture)):
            self.grid, self._longer_side = grid, max(picture.shape)
            return grid
        raise CalibrationError(Trouble.OTHER_TABLE)

    def accept(self, picture: Pyramid, grid: Grid) -> None:
        self._accepted = Landmarks.of(picture, grid)

    def turn(self, quarters: int) -> None:
        self.grid = self.grid.turned(quarters)
        self._first, self._accepted = self._first.turned(quarters), self._accepted.turned(quarters)

    def _candidates(self, picture: Pyramid, last: Grid) -> Iterator[Grid]:
        board = (0, 0, last.size, last.size)
        if still := self._refined(picture, last, _SHARE_ALIKE_IF_STILL):
            # Lines look alike, so the camera may yet have moved by whole squares, or turned.
            named = self._identified(picture, still.warp, board)
            if named and np.allclose(named.nodes, still.nodes, atol=1):
                yield still
            elif named and (refined := self._refined(picture, named)):
                yield refined
        for lattice in lattices(picture, self._seeds(picture, last), last.size):
            named = self._identified(picture, lattice.warp, lattice.window)
            if named and (refined := self._refined(picture, named)):
                yield refined

    @staticmethod
    def _seeds(picture: Pyramid, last: Grid) -> Iterator[Seed]:
        spots = last.size * np.array([(0.5, 0.5), (0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)])
        places, cell_pixels = last.warp.to_pixels(spots), float(last.warp.cell_pixels(spots[0]))
        yield from seeds_near(picture, places[:1], cell_pixels)
        yield from seeds_near(picture, places[1:], cell_pixels)[:2]
        yield from seeds_everywhere(picture)

    def _identified(self, picture: Pyramid, warp: Warp, squares: Window) -> Grid | None:
        """The board among these squares, going by its colours, its tiles and its frame."""
        size = self.grid.size
        left, top, right, bottom = squares
        if min(right - left, bottom - top) < size / 2 or max(right - left, bottom - top) > 1.5 * size:
            return None
        span = (
            min(left, right - size),
            min(top, bottom - size),
            max(right, left + size),
            max(bottom, top + size),
        )
        window = widened(span, _SLIP + MARGIN)
        rectified = picture.rectify(warp, window, 2 * _PATTERN_SCALE)
        seen = _pattern(cv2.resize(rectified, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        matches = np.stack(
            [_matches(seen, np.rot90(self._accepted.pattern, -quarters)) for quarters in range(4)]
        )
        if matches.max() < _LEAST_PATTERN_MATCH:
            return None
        quarters, row, column = (int(n) for n in np.unravel_index(matches.argmax(), matches.shape))
        x, y = window[0] + MARGIN + column, window[1] + MARGIN + row
        return Grid.through(np.rot90(warp.to_pixels(corners_of((x, y, x + size, y + size))), quarters))

    def _refined(self, picture: Pyramid, grid: Grid, least_share: float = _LEAST_SHARE_ALIKE) -> Grid | None:
        nodes = corners_of((0, 0, grid.size, grid.size)).reshape(-1, 2)
        # Half of the corners are matched with each picture, like the two colours of a chessboard.
        halves = [(self._accepted, nodes.sum(axis=1) % 2 == 0), (self._first, nodes.sum(axis=1) % 2 == 1)]
        if grid.size < 13:
            halves = [(landmarks, np.ones(len(nodes), bool)) for landmarks, _ in halves]
        cells = np.vstack([nodes[half] for _, half in halves])
        recent = np.count_nonzero(halves[0][1])
        for _ in range(3):
            now = detail(grid.rectify(picture, _SCALE), _SCALE)
            moves = [follow(landmarks.fine, now, nodes[half] + MARGIN, _SCALE) for landmarks, half in halves]
            found, likeness = np.vstack([m[0] for m in moves]) - MARGIN, np.concatenate([m[1] for m in moves])
            alike = likeness > _ALIKE
            pixels = grid.warp.to_pixels(found)
            if alike[:recent].mean() < least_share * 0.7:
                return None
            if (warp := Warp.fit(cells[alike], pixels[alike], likeness[alike] ** 4)) is None:
                return None
            cell_pixels, fitted = grid.warp.cell_pixels(cells), warp.to_pixels(cells)
            agreeing = alike & (np.linalg.norm(fitted - pixels, axis=1) < _ON_THE_LINES * cell_pixels)
            correction = np.linalg.norm(fitted - grid.warp.to_pixels(cells), axis=1) / cell_pixels
            grid = Grid(grid.size, warp)
            if np.quantile(correction, 0.9) < _SETTLED:
                return grid if agreeing[:recent].mean() >= least_share else None
            if agreeing[:recent].mean() < least_share * 0.7:
                return None
        return None


def _pattern(rectified: Image) -> Array:
    """What sets each square apart: the picture less the light, and less what all squares share."""
    shades: Array = cv2.log(rectified.astype(np.float32) + 16)
    # A shadow's edge changes brightness alone, and may lie anywhere in the next picture.
    shades -= _SHADOWS * shades.mean(axis=2, keepdims=True)
    shades -= cv2.blur(shades, (3 * _PATTERN_SCALE + 1,) * 2)
    cells = shades.reshape(len(shades) // _PATTERN_SCALE, _PATTERN_SCALE, -1, _PATTERN_SCALE, 3)
    return np.asarray(np.tanh(4 * (cells - cells.mean(axis=(0, 2), keepdims=True))).reshape(shades.shape))


def _matches(seen: Array, pattern: Array) -> Array:
    """The correlation at every shift by whole cells."""
    side = len(pattern)
    views = np.lib.stride_tricks.sliding_window_view(seen, (side, side, 3))[
        ::_PATTERN_SCALE, ::_PATTERN_SCALE, 0
    ]
    stack = views.reshape(*views.shape[:2], -1)
    return np.asarray(
        stack
        @ pattern.ravel()
        / (np.sqrt(np.einsum("yxn,yxn->yx", stack, stack)) * np.linalg.norm(pattern) + 1e-6)
    )
