"""Finds a board of squares in one picture, with no markers."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.errors import CalibrationError, Trouble
from calibration.grid.extent import Extent, ShapePrior, any_shape, exactly, likeliest_extents
from calibration.grid.geometry import SMALLEST_SIZE, Grid
from calibration.grid.growth import SquareLattice, lines_in_place, snap
from calibration.grid.labels import SURROUNDINGS, CellLabeller
from calibration.grid.lattices import lattices_anywhere
from calibration.profile import Profile
from calibration.warp import Pyramid, Warp, Window, corners_of, sides_of, widened

_CONVINCING, _LIKELY = 0.95, 0.85  # The likeness of a board that ends the search, if seen once and twice.
_MOST_LINES = 0.6
_MOST_SQUASH = 2.6  # Of a square seen from 67°. Narrower cells are strips of the squares.
_CLEAR_LEAD = 3.0  # Log odds. A runner-up that is closer than this is asked about.


@dataclass(frozen=True, eq=False)
class FoundBoard:
    grid: Grid
    rival: Grid | None = None  # Where else its edges may lie.
    likely: bool = True  # Or else it is only the best of several poor fits.

    @property
    def in_doubt(self) -> bool:
        return self.rival is not None or not self.likely


@dataclass(frozen=True, eq=False)
class _Candidate:
    warp: Warp
    extents: list[Extent]
    in_place: float  # The share of its lines. The network can't tell a lattice that is slightly askew.

    @property
    def convincing(self) -> bool:
        return self.extents[0].likeness > _CONVINCING and self.in_place > _MOST_LINES

    def grid(self, squares: Window) -> Grid:
        return Grid.through(self.warp.to_pixels(corners_of(squares)))


def find_board(picture: Pyramid, labeller: CellLabeller, prior: ShapePrior = any_shape) -> FoundBoard:
    """The board, up to a quarter turn, with its top as near the picture's top as can be."""
    candidates: list[_Candidate] = []
    for lattice in lattices_anywhere(picture):
        if min(sides_of(lattice.window)) < SMALLEST_SIZE / 2 or _squash(lattice) > _MOST_SQUASH:
            continue
        if candidate := _board_on(picture, lattice, labeller, prior):
            seen_twice = any(_coincide(candidate, other) for other in candidates)
            candidates.append(candidate)
            if candidate.extents[0].in_view == 1 and (seen_twice or candidate.convincing):
                break
    if not candidates:
        raise CalibrationError(Trouble.NO_BOARD)
    best = max(candidates, key=lambda candidate: candidate.extents[0].score * candidate.in_place)
    first, *others = best.extents
    suspect = first.has_weak_edge or prior(*sides_of(first.squares)) < 0
    has_rival = others and (suspect or first.score - others[0].score < _CLEAR_LEAD)
    rival = _upright(best.grid(others[0].squares)) if has_rival else None
    return FoundBoard(_upright(snapped(picture, best.grid(first.squares))), rival, first.likeness > _LIKELY)


def find_profiled_board(
    picture: Pyramid, labeller: CellLabeller, profile: Profile, prior: ShapePrior
) -> FoundBoard:
    """At the user's corners if they gave some for such a picture, and of their size if they gave one."""
    if not profile.size:
        return find_board(picture, labeller, prior)
    sides = profile.size, profile.rows or profile.size
    if profile.corners and (grid := profile.corners.grid_in(picture.size, *sides)):
        return FoundBoard(snapped(picture, grid))
    return find_board(picture, labeller, exactly(*sides))


def snapped(picture: Pyramid, grid: Grid) -> Grid:
    """Move a nearly right grid onto the board's lines."""
    return replace(grid, warp=snap(picture, snap(picture, grid.warp, grid.squares), grid.squares))


def _board_on(
    picture: Pyramid, lattice: SquareLattice, labeller: CellLabeller, prior: ShapePrior
) -> _Candidate | None:
    """The lattice may have stopped short or run on, so the view is centred on the board until that stays."""
    warp, squares = lattice.warp, lattice.window
    for _ in range(4):
        window = widened(squares, SURROUNDINGS)
        extents = likeliest_extents(labeller.label(picture, warp, window, looks=2), window[:2], prior)
        if not extents:
            return None
        if extents[0].squares == squares:
            break
        squares = extents[0].squares
        warp = snap(picture, warp, squares)
    return _Candidate(warp, extents, lines_in_place(picture, warp, squares))


def _squash(lattice: SquareLattice) -> float:
    """How much longer than wide its middle cell is in the picture."""
    middle = np.reshape(lattice.window, (2, 2)).mean(axis=0)
    return float(np.linalg.cond(lattice.warp.to_pixels(middle + np.eye(2)) - lattice.warp.to_pixels(middle)))


def _coincide(first: _Candidate, second: _Candidate) -> bool:
    """Whether two seeds have led to the same likely board."""
    ours, theirs = (candidate.grid(candidate.extents[0].squares) for candidate in (first, second))
    apart = np.linalg.norm(ours.corners[:, None] - theirs.corners, axis=-1).min(axis=1)
    return bool(apart.max() < ours.cell_pixels / 2 and first.extents[0].likeness > _LIKELY)


def _upright(grid: Grid) -> Grid:
    nodes = grid.nodes
    return grid.turned(min(range(4), key=lambda quarters: np.rot90(nodes, quarters)[0, :, 1].mean()))
