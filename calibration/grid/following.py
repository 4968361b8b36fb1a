"""Finds the same board again, the same way round, although the camera has moved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.errors import CalibrationError, Trouble
from calibration.grid import features
from calibration.grid.geometry import MARGIN, Grid
from calibration.grid.landmarks import (
    PATTERN_SCALE,
    SCALE,
    BoardLandmarks,
    in_step,
    middles_of,
    pattern_of,
    shifted_matches,
)
from calibration.grid.lattices import lattices
from calibration.grid.seeds import Seed, seeds_everywhere, seeds_near
from calibration.registration import detail, follow
from calibration.warp import Pyramid, Warp, Window, corners_of, halved, sides_of, widened

_SLIP = 2  # Cells by which a set of lines may have been mistaken for its neighbours.
_ALIKE = 0.5  # Correlation above which two views of a corner are taken for the same.
_LEAST_SHARE_ALIKE = 0.3  # Of the corners. An arm may hide many, but a wrong fit matches few.
_SHARE_ALIKE_IF_STILL = 0.55  # Asked of the last place before any search is spared.
_LEAST_PATTERN_MATCH, _CONVINCING_PATTERN_MATCH = 0.3, 0.62
_NEARLY_SYMMETRIC = 0.08  # Between the pattern's matches at two quarter turns.
_CLEAR_LEAD = 0.03  # And once the print has had its say.
_SLID = 0.3  # The peak of the phase correlation between two views that differ by a shift.
_SETTLED = 0.08  # Cells. After a smaller correction than this, another pass gains nothing.
_ON_THE_LINES = 0.1  # Cells from the fit, for a corner to count as agreeing with it.


@dataclass(frozen=True, eq=False)
class _Match:
    grid: Grid
    likeness: float  # Of its pattern to the last accepted picture's.
    turn_is_sure: bool


class GridFollower:
    """Matches each picture with the last accepted one, and with the first so that errors don't add up."""

    def __init__(self, picture: Pyramid, grid: Grid) -> None:
        self.grid, self._last_picture = grid, picture
        self.turn_is_sure = True  # Not on a symmetric board with no tiles, once the camera has moved.
        self.accept(picture, grid)
        self._first = self._accepted

    def last_place(self, picture: Pyramid) -> Grid:
        """Where the board would be in this picture, had the camera not moved."""
        zoom = max(picture.shape) / max(self._last_picture.shape)
        return replace(self.grid, warp=self.grid.warp.zoomed(zoom))

    def locate(self, picture: Pyramid) -> Grid:
        last = self.last_place(picture)
        found = self._if_still(picture, last)
        # An arm spoils the match too, but then the board is exactly where it was.
        if found is None or not (found.likeness > _CONVINCING_PATTERN_MATCH or _coincide(found.grid, last)):
            found = self._searched(picture, last, found)
        if found is None:
            raise CalibrationError(Trouble.OTHER_TABLE)
        self.grid, self._last_picture, self.turn_is_sure = found.grid, picture, found.turn_is_sure
        return found.grid

    def accept(self, picture: Pyramid, grid: Grid) -> None:
        self._accepted, self._last_accepted = BoardLandmarks.of(picture, grid), (picture, grid)

    def turn(self, quarters: int) -> None:
        self.grid = self.grid.turned(quarters)
        self._first, self._accepted = self._first.turned(quarters), self._accepted.turned(quarters)
        picture, grid = self._last_accepted
        self._last_accepted = picture, grid.turned(quarters)

    def _if_still(self, picture: Pyramid, last: Grid) -> _Match | None:
        if (still := self._refined(picture, last, _SHARE_ALIKE_IF_STILL)) is None:
            return None
        # Lines look alike, so the camera may yet have moved by whole squares, or turned.
        if (named := self._identified(picture, still.warp, last.squares)) is None:
            return None
        turns = range(1) if named.turn_is_sure else last.same_shape_turns
        if any(np.allclose(np.rot90(named.grid.nodes, q), still.nodes, atol=1) for q in turns):
            return replace(named, grid=still, turn_is_sure=True)
        refined = self._refined(picture, named.grid)
        return replace(named, grid=refined) if refined else None

    def _best_of(
        self, picture: Pyramid, guesses: Iterable[tuple[Warp, Window]], best: _Match | None
    ) -> _Match | None:
        """A sheared fit matches the middle of a board, so only a convincing one ends the search."""
        for warp, squares in guesses:
            named = self._identified(picture, warp, squares)
            if named is None or (best and named.likeness <= best.likeness):
                continue
            if refined := self._refined(picture, named.grid):
                best = replace(named, grid=refined)
                if best.likeness > _CONVINCING_PATTERN_MATCH:
                    break
        return best

    def _searched(self, picture: Pyramid, last: Grid, best: _Match | None) -> _Match | None:
        """The quickest way first."""
        guesses = chain(self._knocked(picture, last), _grown_near(picture, last))
        best = self._best_of(picture, guesses, best)
        if best is None or best.likeness < _CONVINCING_PATTERN_MATCH:
            best = self._best_of(picture, self._by_features(picture, last), best)
        return best or self._best_of(
            picture, _grown(picture, seeds_everywhere(picture), max(last.shape)), None
        )

    def _knocked(self, picture: Pyramid, last: Grid) -> Iterator[tuple[Warp, Window]]:
        """A knock that only slides the board in the picture needs no search."""
        now = detail(last.rectify(picture, SCALE), SCALE)
        shift, peak = cv2.phaseCorrelate(self._accepted.fine.astype(np.float32), now.astype(np.float32))
        if peak > _SLID:
            slid = last.warp.to_pixels(corners_of(last.squares) + np.divide(shift, SCALE))
            yield Grid.through(slid).warp, last.squares

    def _by_features(self, picture: Pyramid, last: Grid) -> Iterator[tuple[Warp, Window]]:
        earlier, grid = self._last_accepted
        if warp := features.warp_by_features(
            grid.rectify(earlier, features.SCALE), picture, last.cell_pixels
        ):
            yield warp, last.squares

    def _identified(self, picture: Pyramid, warp: Warp, squares: Window) -> _Match | None:
        """The board among these squares, going by its colours, its tiles and its frame."""
        size = max(self.grid.shape)
        left, top, right, bottom = squares
        if min(sides_of(squares)) < min(self.grid.shape) / 2 or max(sides_of(squares)) > 1.5 * size:
            return None
        span = (
            min(left, right - size),
            min(top, bottom - size),
            max(right, left + size),
            max(bottom, top + size),
        )
        window = widened(span, _SLIP + MARGIN)
        rectified = picture.rectify(warp, window, 2 * PATTERN_SCALE)
        seen = pattern_of(halved(rectified))
        matches = [shifted_matches(seen, np.rot90(self._accepted.pattern, -turn)) for turn in range(4)]
        best = max(range(4), key=lambda turn: matches[turn].max())
        if (likeness := float(matches[best].max())) < _LEAST_PATTERN_MATCH:
            return None
        row, column = (int(n) for n in np.unravel_index(matches[best].argmax(), matches[best].shape))
        x, y = window[0] + MARGIN + column, window[1] + MARGIN + row
        rows, columns = self.grid.shape[:: -1 if best % 2 else 1]
        nodes = np.rot90(warp.to_pixels(corners_of((x, y, x + columns, y + rows))), best)
        turns = self.grid.same_shape_turns
        by_turn = np.array([matches[(best + turn) % 4][row, column] for turn in turns])
        if _lead(by_turn) < _NEARLY_SYMMETRIC:
            by_turn = by_turn + self._print_matches(picture, Grid.through(nodes))
        grid = Grid.through(np.rot90(nodes, turns[int(by_turn.argmax())]))
        return _Match(grid, likeness, _lead(by_turn) > _CLEAR_LEAD)

    def _print_matches(self, picture: Pyramid, grid: Grid) -> Array:
        """For each quarter turn. On a symmetric board, a shadow can outweigh the colours of a few tiles."""
        now, last = (
            middles_of(detail(where.rectify(seen, SCALE), SCALE))
            for seen, where in ((picture, grid), (self._last_picture, self.grid))
        )
        # The last picture has any tiles that are yet to be accepted.
        before = last + middles_of(self._accepted.fine)
        return np.array([(np.rot90(now, quarters) * before).sum() for quarters in grid.same_shape_turns])

    def _refined(self, picture: Pyramid, grid: Grid, least_share: float = _LEAST_SHARE_ALIKE) -> Grid | None:
        nodes = corners_of(grid.squares).reshape(-1, 2)
        # Half of the corners are matched with each picture, like the two colours of a chessboard.
        halves = [(self._accepted, nodes.sum(axis=1) % 2 == 0), (self._first, nodes.sum(axis=1) % 2 == 1)]
        if min(grid.shape) < 13:
            halves = [(landmarks, np.ones(len(nodes), bool)) for landmarks, _ in halves]
        cells = np.vstack([nodes[half] for _, half in halves])
        recent = np.count_nonzero(halves[0][1])
        for _ in range(3):
            now = detail(grid.rectify(picture, SCALE), SCALE)
            moves = [follow(landmarks.fine, now, nodes[half] + MARGIN, SCALE) for landmarks, half in halves]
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
            grid = replace(grid, warp=warp)
            if np.quantile(correction, 0.9) < _SETTLED:
                fits = agreeing[:recent].mean() >= least_share and in_step(now, self._accepted.fine)
                return grid if fits else None
            if agreeing[:recent].mean() < least_share * 0.7:
                return None
        return None


def _coincide(grid: Grid, other: Grid) -> bool:
    return bool(np.abs(grid.nodes - other.nodes).max() < 2 * _ON_THE_LINES * grid.cell_pixels)


def _grown_near(picture: Pyramid, last: Grid) -> Iterator[tuple[Warp, Window]]:
    spots = np.array([(0.5, 0.5), (0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]) * last.shape[::-1]
    # The strongest first, since the middle of a board is where the tiles hide its lines.
    seeds = seeds_near(picture, last.warp.to_pixels(spots), last.cell_pixels)[:3]
    yield from _grown(picture, seeds, max(last.shape))


def _grown(picture: Pyramid, seeds: Iterable[Seed], size: int) -> Iterator[tuple[Warp, Window]]:
    return ((lattice.warp, lattice.window) for lattice in lattices(picture, seeds, size))


def _lead(scores: Array) -> float:
    return float(np.diff(np.sort(scores)[-2:]).item())
