"""Finds a square board in one picture, with no markers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from calibration.errors import CalibrationError, Trouble
from calibration.grid.geometry import LARGEST_SIZE, SMALLEST_SIZE, Grid
from calibration.grid.growth import Lattice, grow, snap, widened
from calibration.grid.seeds import Seed, seeds_everywhere
from calibration.warp import Pyramid, corners_of, project

_MOST_SEEDS_GROWN = 20
_LEAST_EVIDENCE = 0.45  # A square's average, out of 1.
_CONVINCING = 0.75  # With this much on a square that ends inside the picture, no other seed is tried.
_MOST_OBLONG = 2  # Cells. Tiles along an edge can hide a row or two from the first survey.


def find_grid(picture: Pyramid, size: int | None = None) -> Grid:
    """The board, up to a quarter turn, with its top as near the picture's top as can be."""
    best: tuple[float, Grid] | None = None
    convinced = best_is_open = False
    cut_off = 0.0  # The evidence for a board that runs out of the picture.
    for lattice in lattices(picture, seeds_everywhere(picture)):
        left, top, right, bottom = lattice.window
        shorter, longer = sorted((right - left, bottom - top))
        if longer < SMALLEST_SIZE - 1 or longer > LARGEST_SIZE + _MOST_OBLONG:
            continue
        open_sides = _sides_at_picture_edge(picture, lattice)
        if open_sides > 2 and shorter != longer:
            continue  # A tablecloth.
        if longer - shorter > (0 if open_sides else _MOST_OBLONG) and size is None:
            if open_sides and shorter >= SMALLEST_SIZE - 2:
                cut_off = max(cut_off, _best_square(lattice, None)[0], 1.0)
            continue
        evidence, grid = _best_square(lattice, size)
        if grid is None or evidence <= _LEAST_EVIDENCE * grid.columns**2:
            continue
        convinced = evidence > _CONVINCING * grid.columns**2 and shorter == longer and not open_sides
        # Squares that end on every side beat any number that run out of the picture, as a cloth's do.
        if best is None or evidence > best[0] or (convinced and best_is_open):
            best, best_is_open = (evidence, grid), open_sides > 1
            if convinced:
                break
        convinced = False
    if best is None or (cut_off > best[0] and not convinced):
        raise CalibrationError(Trouble.CUT_OFF if cut_off else Trouble.NO_BOARD)
    return _upright(snapped(picture, best[1]))


def snapped(picture: Pyramid, grid: Grid) -> Grid:
    """Move a nearly right grid onto the board's lines."""
    return replace(grid, warp=snap(picture, snap(picture, grid.warp, grid.squares), grid.squares))


def lattices(picture: Pyramid, seeds: Iterable[Seed], size: int | None = None) -> Iterator[Lattice]:
    """Grow seeds in turn, passing over those that lie among squares which two seeds have agreed on."""
    grown: list[Lattice] = []
    attempts = 0
    for seed in _cloth_last(seeds, grown):
        extents = [
            sorted(np.subtract(lattice.window[2:], lattice.window[:2]))
            for lattice in grown
            if _covers(lattice, seed)
        ]
        if any(extents.count(extent) > 1 for extent in extents):
            continue
        if lattice := grow(picture, seed, size):
            grown.append(lattice)
            yield lattice
        attempts += 1
        if attempts == _MOST_SEEDS_GROWN:
            return


def _cloth_last(seeds: Iterable[Seed], grown: list[Lattice]) -> Iterator[Seed]:
    """A checked cloth gives the strongest seeds, and enough of them to use up every attempt."""
    put_off = []
    for seed in seeds:
        cloths = (
            c for c in grown if max(np.subtract(c.window[2:], c.window[:2])) > LARGEST_SIZE + _MOST_OBLONG
        )
        size = seed.warp.cell_pixels(np.zeros(2))
        if any(0.9 < cloth.warp.cell_pixels(np.zeros(2)) / size < 1.1 for cloth in cloths):
            put_off.append(seed)
        else:
            yield seed
    yield from put_off


def _covers(lattice: Lattice, seed: Seed) -> bool:
    cell = project(np.linalg.inv(lattice.warp.homography), seed.place)
    ratio = lattice.warp.cell_pixels(cell) / seed.warp.cell_pixels(np.zeros(2))
    return bool(
        (cell > lattice.window[:2]).all() and (cell < lattice.window[2:]).all() and 0.8 < ratio < 1.25
    )


def _sides_at_picture_edge(picture: Pyramid, lattice: Lattice) -> int:
    """On how many sides the squares could go on outside the picture."""
    seen = picture.holds(lattice.warp.to_pixels(corners_of(widened(lattice.window, 1))[:-1, :-1] + 0.5))
    return sum(side.mean() < 0.5 for side in (seen[0], seen[-1], seen[:, 0], seen[:, -1]))


def _best_square(lattice: Lattice, size: int | None) -> tuple[float, Grid | None]:
    sums = np.pad(lattice.evidence.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    squares = []
    for side in range(SMALLEST_SIZE, min(LARGEST_SIZE, *lattice.evidence.shape) + 1):
        if size in (None, side):
            totals = sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]
            row, column = np.unravel_index(totals.argmax(), totals.shape)
            squares.append(
                (float(totals.max()), side, lattice.surveyed[0] + int(column), lattice.surveyed[1] + int(row))
            )
    if not squares:
        return 0.0, None
    evidence, side, left, top = max(squares)
    return evidence, Grid.through(lattice.warp.to_pixels(corners_of((left, top, left + side, top + side))))


def _upright(grid: Grid) -> Grid:
    nodes = grid.nodes
    return grid.turned(min(range(4), key=lambda quarters: np.rot90(nodes, quarters)[0, :, 1].mean()))
