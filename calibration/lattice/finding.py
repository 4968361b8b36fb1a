"""Find the tiles that are in play: those that share one lattice, as the players' own and the stock don't."""

from collections.abc import Callable

import numpy as np

from calibration.arrays import Array
from calibration.errors import CalibrationError, Trouble
from calibration.lattice.detection import find_hexagons
from calibration.lattice.geometry import (
    Axial,
    cell_pixels,
    centres,
    nearest_cell,
    origin_of,
    rigid,
    ring_around,
)
from calibration.lattice.model import Lattice
from calibration.lattice.outline import Outline
from calibration.lattice.sampling import size_of
from calibration.lattice.stencil import Placing, Stencil
from calibration.warp import Pyramid, project

# How many sides of the hexagon in a frame bear a marking. A tile's back and a table's pattern have none.
Markings = Callable[[Array], float]

LEAST_SUPPORT = 0.45  # Of an outline. Sides against a neighbour or a table of their own colour are lost.
SHAPELY_SEED = 0.8  # Once tiles have been found, fainter outlines are not worth growing from.
CLEAR_SUPPORT = 0.85
SOMEWHAT_ALIKE, ALIKE = 0.2, 0.55  # A tile's likeness to the stencil. Bare table gives less than the first.
BARELY_MARKED, WELL_MARKED = 0.9, 2.3  # Sides. Some are blank, and some markings are missed.
SIZES = (0.82, 1.15)  # Of another tile, in cells: perspective is unknown at first.
WITHIN_TILE = 0.35  # Cells from its centre.
RACK_SIZE = 3  # A group no larger than this may be a player's own tiles, pushed together.
FURTHEST_START = 3.2  # Cells between starting tiles that don't touch.
MOST_TILES_APART = 12  # The groups that grow from such tiles have met by the time either is this large.
OFF_LATTICE = 0.11  # Cells, for each cell of distance.
OFF_TURN = 9.0  # Degrees.
MIDDLE = 0.55  # Of the way from the picture's centre to its border. Players keep their tiles further out.
MOST_TILES = 120  # Stops the growth across a table that is itself patterned with hexagons.


def find_lattice(picture: Pyramid, markings: Markings) -> Lattice:
    """Tiles come in the order found, so each but the first lies near an earlier one."""
    hexagons = [found for found in find_hexagons(picture) if found.support >= LEAST_SUPPORT]
    lattice = _best_group(picture, hexagons, markings, WELL_MARKED)
    if lattice is None:
        # Hexagons with unknown artwork are still worth asking the players about.
        clear = [found for found in hexagons if found.support >= CLEAR_SUPPORT]
        lattice = _best_group(picture, clear, lambda _: 0, 0)
    if lattice is None:
        raise CalibrationError(Trouble.NO_STARTING_TILES)
    return lattice


def grow(picture: Pyramid, lattice: Lattice, markings: Markings) -> Lattice:
    """Add every tile that touches the lattice's, and every tile that touches those."""
    stencil = Stencil(picture, [lattice.tile_frame(cell) for cell in lattice.corners])
    tried: set[Axial] = set()
    while len(lattice.corners) < MOST_TILES and (ring := set(ring_around(lattice.corners)) - tried):
        for cell in sorted(ring):
            tried.add(cell)
            placing = stencil.place(picture, lattice.tile_frame(cell))
            if picture.holds(origin_of(placing.frame)) and _is_tile(placing, markings):
                lattice = lattice.with_tiles({cell: placing.corners}).refitted()
                stencil.learn(picture, placing.frame)
                # Its neighbours can now be placed better, so they earn another try.
                tried -= set(ring_around([cell]))
    return lattice


def _is_tile(placing: Placing, markings: Markings) -> bool:
    if placing.support >= CLEAR_SUPPORT:
        return placing.likeness >= ALIKE or markings(placing.frame) >= BARELY_MARKED
    return placing.likeness >= SOMEWHAT_ALIKE and markings(placing.frame) >= WELL_MARKED


def _best_group(
    picture: Pyramid, hexagons: list[Outline], markings: Markings, least_markings: float
) -> Lattice | None:
    groups: list[Lattice] = []
    for seed in hexagons:
        if seed.support < SHAPELY_SEED and any(_could_be_in_play(picture, group) for group in groups):
            continue
        if (
            not any(_contains(group, seed.frame) for group in groups)
            and markings(seed.frame) >= least_markings
        ):
            group = grow(picture, Lattice.around(seed.frame), markings)
            if len(group.corners) < MOST_TILES_APART:
                stencil = Stencil(picture, [seed.frame])
                for cell, frame in _on_lattice(group, hexagons):
                    if _is_tile(placing := stencil.place(picture, frame), markings):
                        group = grow(picture, group.with_tiles({cell: placing.corners}).refitted(), markings)
                        break
            groups.append(group)
    playable = [group for group in groups if _could_be_in_play(picture, group)]
    # Three tiles' wedges make a false hexagon around their shared corner, but always fewer than the true.
    return max(
        playable,
        key=lambda group: (max(len(group.corners), RACK_SIZE), -_doubtfulness(picture, group)),
        default=None,
    )


def _contains(group: Lattice, frame: Array) -> bool:
    """Whether a hexagon is one of the group's tiles, or part of one's artwork."""
    place = project(np.linalg.inv(group.frame), origin_of(frame))
    apart = np.linalg.norm(group.middles(list(group.corners)) - place, axis=1).min()
    return bool(apart < WITHIN_TILE and cell_pixels(np.linalg.inv(group.frame) @ frame) < SIZES[1])


def _on_lattice(group: Lattice, others: list[Outline]) -> list[tuple[Axial, Array]]:
    """The hexagons that lie on the group's lattice, though apart from it, nearest first."""
    fits = []
    for other in others:
        local = np.linalg.inv(group.frame) @ other.frame
        place = origin_of(local)
        cell = nearest_cell(place)
        distance = float(np.linalg.norm(centres(list(group.corners)) - centres([cell]), axis=1).min())
        turn = float(np.degrees(np.arctan2(local[1, 0] - local[0, 1], local[0, 0] + local[1, 1])))
        sixths = round(turn / 60)
        if (
            0 < distance <= FURTHEST_START
            and np.linalg.norm(place - centres([cell])[0]) < OFF_LATTICE * (distance + 0.5)
            and abs(turn - 60 * sixths) < OFF_TURN
            and SIZES[0] < cell_pixels(local) < SIZES[1]
        ):
            fits.append((distance, cell, other.frame @ rigid(degrees=-60 * sixths)))
    return [fit[1:] for fit in sorted(fits, key=lambda fit: fit[0])]


def _could_be_in_play(picture: Pyramid, group: Lattice) -> bool:
    count = len(group.corners)
    return count > 1 and (count > RACK_SIZE or _is_pair(group) or _off_centre(picture, group) < MIDDLE)


def _is_pair(group: Lattice) -> bool:
    first, *others = group.corners
    return len(others) == 1 and others[0] in ring_around([first])


def _doubtfulness(picture: Pyramid, group: Lattice) -> float:
    return _off_centre(picture, group) + (0 if _is_pair(group) else MIDDLE / 4)


def _off_centre(picture: Pyramid, group: Lattice) -> float:
    middle = np.mean(list(group.corners.values()), axis=(0, 1))
    return float(abs(2 * middle / size_of(picture) - 1).max())
