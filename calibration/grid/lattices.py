"""The stretches of squares in a picture, in the order in which they are worth trying."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from calibration.grid.growth import SquareLattice, grow
from calibration.grid.seeds import Seed, seeds_everywhere
from calibration.warp import Pyramid, Warp, project, sides_of

_MOST_SEEDS_GROWN = 20
# Bold print and heavy lines repeat too, and can make a seed's step so many times too long or too short.
_STEP_ERRORS = np.array([1 / 3, 1 / 2, 2 / 3, 1, 3 / 2, 2, 3])


def lattices_anywhere(picture: Pyramid) -> Iterator[SquareLattice]:
    """From seeds all over the picture, and then from those that gave oblong cells, made square."""
    grown = []
    for lattice in lattices(picture, seeds_everywhere(picture)):
        grown.append(lattice)
        yield lattice
    yield from lattices(picture, chain.from_iterable(map(_squared, grown)))


def lattices(picture: Pyramid, seeds: Iterable[Seed], size: int | None = None) -> Iterator[SquareLattice]:
    """Grow seeds in turn, passing over those that lie among squares which two seeds have agreed on."""
    grown: list[SquareLattice] = []
    attempts = 0
    for seed in _cloth_last(seeds, grown):
        extents = [sorted(sides_of(lattice.window)) for lattice in grown if _covers(lattice, seed)]
        if any(extents.count(extent) > 1 for extent in extents):
            continue
        if lattice := grow(picture, seed, size):
            grown.append(lattice)
            yield lattice
        attempts += 1
        if attempts == _MOST_SEEDS_GROWN:
            return


def _squared(lattice: SquareLattice) -> Iterator[Seed]:
    """Either of its two steps may be the true one."""
    origin, *ends = lattice.warp.to_pixels(np.array([(0, 0), (1, 0), (0, 1)]))
    across, down = np.linalg.norm(np.subtract(ends, origin), axis=1)
    error = _STEP_ERRORS[np.abs(np.log(_STEP_ERRORS * down / across)).argmin()]
    if error != 1:
        for scales in ((1, error, 1), (1 / error, 1, 1)):
            yield Seed(0, Warp(lattice.warp.homography @ np.diag(scales)))


def _cloth_last(seeds: Iterable[Seed], grown: list[SquareLattice]) -> Iterator[Seed]:
    """A checked cloth gives the strongest seeds, and enough of them to use up every attempt."""
    put_off = []
    for seed in seeds:
        cloths = (lattice for lattice in grown if lattice.endless)
        size = seed.warp.cell_pixels(np.zeros(2))
        if any(0.9 < cloth.warp.cell_pixels(np.zeros(2)) / size < 1.1 for cloth in cloths):
            put_off.append(seed)
        else:
            yield seed
    yield from put_off


def _covers(lattice: SquareLattice, seed: Seed) -> bool:
    cell = project(np.linalg.inv(lattice.warp.homography), seed.place)
    areas = (lattice.warp.cell_pixels(cell) / seed.warp.cell_pixels(np.zeros(2))) ** 2
    return bool(
        (cell > lattice.window[:2]).all() and (cell < lattice.window[2:]).all() and 0.8 < areas < 1.25
    )
