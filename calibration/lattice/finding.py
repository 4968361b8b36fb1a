"""Find the tiles that are in play: those that share one lattice, as the players' own and the stock don't."""

from collections.abc import Callable

import numpy as np

from calibration.arrays import Array
from calibration.errors import CalibrationError, Trouble
from calibration.lattice.detector import TileDetector, any_width
from calibration.lattice.edge_template import ALIKE, SOMEWHAT_ALIKE, EdgeTemplate, TemplateMatch
from calibration.lattice.geometry import (
    CORNERS,
    Axial,
    cell_pixels,
    centres,
    nearest_cell,
    origin_of,
    rigid,
    ring_around,
)
from calibration.lattice.model import Lattice
from calibration.warp import Pyramid, project

# How many sides of the hexagon in a frame bear a marking. A tile's back has none.
Markings = Callable[[Array], float]

CLEAR_SUPPORT = 0.85
BARELY_MARKED, WELL_MARKED = 0.9, 2.3  # Sides. Some are blank, and some are missed.
SIZES = (0.8, 1.18)  # Of another tile, in cells: perspective is unknown at first.
RACK_SIZE = 3  # A group no larger than this may be a player's own tiles, pushed together.
FURTHEST_START = 3.2  # Cells between starting tiles that don't touch.
MOST_TILES_APART = 12  # The groups that grow from such tiles have met by the time either is this large.
OFF_LATTICE = 0.13  # Cells, for each cell of distance.
OFF_TURN = 11.0  # Degrees.
# Doubt is the share of the way from the picture's centre to its border, where players keep their own tiles.
NOT_A_PAIR = 0.1  # What that adds to it.
DOUBTFUL, IMPOSSIBLE = 0.45, 0.9
MOST_TILES = 120  # Stops the growth across a table that is itself patterned with hexagons.


def find_lattice(picture: Pyramid, detector: TileDetector, markings: Markings) -> Lattice:
    """Tiles come in the order found, so each but the first lies near an earlier one."""
    free, groups = detector.find(picture, any_width(picture))[:MOST_TILES], []
    while free:
        group, free = _with_touching(Lattice.around(free[0]), free[1:])
        groups.append(_with_partner(group, free))
    if not groups:
        raise CalibrationError(Trouble.NO_STARTING_TILES)
    best = min(groups, key=lambda group: (doubt_about(picture, group), -len(group.corners)))
    if doubt_about(picture, best) > IMPOSSIBLE:
        raise CalibrationError(Trouble.NO_STARTING_TILES)
    return grow(picture, best, markings)


def doubt_about(picture: Pyramid, lattice: Lattice) -> float:
    """How much these look like a player's own tiles: 0 for two that touch in the picture's middle."""
    first, *others = lattice.corners
    if len(others) >= RACK_SIZE:
        return 0.0
    if not others:
        return np.inf
    off_centre = _off_centre(picture, lattice)
    touching_pair = len(others) == 1 and others[0] in ring_around([first])
    return off_centre if touching_pair else 2 * off_centre + NOT_A_PAIR


def _off_centre(picture: Pyramid, lattice: Lattice) -> float:
    middle = np.mean(list(lattice.corners.values()), axis=(0, 1))
    return float(abs(2 * middle / picture.size - 1).max())


def grow(picture: Pyramid, lattice: Lattice, markings: Markings) -> Lattice:
    """Add every tile that touches the lattice's, and every tile that touches those."""
    edge_template = EdgeTemplate(picture, [lattice.tile_frame(cell) for cell in lattice.corners])
    tried: set[Axial] = set()
    while len(lattice.corners) < MOST_TILES and (ring := set(ring_around(lattice.corners)) - tried):
        for cell in sorted(ring):
            tried.add(cell)
            placing = edge_template.place(picture, lattice.tile_frame(cell))
            if picture.holds(origin_of(placing.frame)) and _is_tile(placing, markings):
                lattice = lattice.with_tiles({cell: placing.corners}).refitted()
                edge_template.learn(picture, placing.frame)
                # Its neighbours can now be placed better, so they earn another try.
                tried -= set(ring_around([cell]))
    return lattice


def _is_tile(placing: TemplateMatch, markings: Markings) -> bool:
    if placing.support >= CLEAR_SUPPORT:
        return placing.likeness >= ALIKE or markings(placing.frame) >= BARELY_MARKED
    return placing.likeness >= SOMEWHAT_ALIKE and markings(placing.frame) >= WELL_MARKED


def _with_touching(group: Lattice, free: list[Array]) -> tuple[Lattice, list[Array]]:
    """With every tile that a chain of touching ones leads to, and then the tiles that are left."""
    while touching := _on_lattice(group, free, 1):
        group = group.with_tiles(dict(touching.values())).refitted()
        free = [frame for n, frame in enumerate(free) if n not in touching]
    return group, free


def _with_partner(group: Lattice, free: list[Array]) -> Lattice:
    """With at most one other group on the same lattice: the starting tiles need not touch."""
    apart = _on_lattice(group, free, FURTHEST_START) if len(group.corners) < MOST_TILES_APART else {}
    for n, (cell, corners) in apart.items():
        both = _with_touching(group.with_tiles({cell: corners}).refitted(), free[:n] + free[n + 1 :])[0]
        if len(both.corners) - len(group.corners) < MOST_TILES_APART:
            return both
    return group


def _on_lattice(group: Lattice, frames: list[Array], reach: float) -> dict[int, tuple[Axial, Array]]:
    """By number, the cells and corners of those that lie on the lattice within `reach`, nearest first."""
    cells, to_lattice, fits = list(group.corners), np.linalg.inv(group.frame), []
    middles = group.middles(cells)
    for n, frame in enumerate(frames):
        local = to_lattice @ frame
        ways = origin_of(local) - middles
        nearest = int(np.linalg.norm(ways, axis=1).argmin())
        if np.linalg.norm(ways[nearest]) > reach + 1:
            continue
        q, r = nearest_cell(ways[nearest])
        distance = float(np.linalg.norm(step := centres([(q, r)])[0]))
        turn = float(np.degrees(np.arctan2(local[1, 0] - local[0, 1], local[0, 0] + local[1, 1])))
        sixths = round(turn / 60)
        if (
            0 < round(distance, 2) <= reach
            and np.linalg.norm(ways[nearest] - step) < OFF_LATTICE * (distance + 0.5)
            and abs(turn - 60 * sixths) < OFF_TURN
            and SIZES[0] < cell_pixels(local) < SIZES[1]
        ):
            cell = cells[nearest][0] + q, cells[nearest][1] + r
            fits.append((distance, n, cell, project(frame @ rigid(degrees=-60 * sixths), CORNERS)))
    return {n: (cell, corners) for _, n, cell, corners in sorted(fits, key=lambda fit: fit[:2])}
