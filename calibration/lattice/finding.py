"""Find the tiles that are in play: those that share one lattice, as the players' own and the stock don't."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from calibration.arrays import Array
from calibration.errors import CalibrationError, Trouble
from calibration.lattice.detection import find_hexagons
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
from calibration.lattice.outline import Outline
from calibration.lattice.sampling import size_of
from calibration.lattice.stencil import ALIKE, SOMEWHAT_ALIKE, Placing, Stencil
from calibration.warp import Pyramid, project

# How many sides of the hexagon in a frame bear a marking. A tile's back and a table's pattern have none.
Markings = Callable[[Array], float]

LEAST_SUPPORT = 0.45  # Of an outline. Sides against a neighbour or a table of their own colour are lost.
FAINTEST_SUPPORT = 0.25  # Of one that is plainly marked. Spokes and strips crowd out its edge.
SHAPELY_SEED = 0.8  # A fainter outline is grown from only if it is marked, and nothing better is known.
CLEAR_SUPPORT = 0.85
BARELY_MARKED, WELL_MARKED, PLAINLY_MARKED = 0.9, 2.3, 4.0  # Sides. Some are blank, and some are missed.
SIZES = (0.82, 1.15)  # Of another tile, in cells: perspective is unknown at first.
WIDTHS = (0.65, 1.12)  # Of a group's tiles, in its cells. Wider ones would lie on each other.
OVERLAP = 0.8  # Cells between the centres of two hexagons that can't both be tiles.
WITHIN_TILE = 0.35  # Cells from its centre.
RACK_SIZE = 3  # A group no larger than this may be a player's own tiles, pushed together.
FURTHEST_START = 3.2  # Cells between starting tiles that don't touch.
PARTNERS_TRIED = 3
MOST_TILES_APART = 12  # The groups that grow from such tiles have met by the time either is this large.
OFF_LATTICE = 0.11  # Cells, for each cell of distance.
OFF_TURN = 9.0  # Degrees.
# Doubt is the share of the way from the picture's centre to its border, where players keep their own tiles.
NOT_A_PAIR, POORLY_MARKED, UNMARKED = 0.1, 0.15, 0.3  # What each adds to it.
DOUBTFUL, IMPOSSIBLE = 0.45, 0.9
MOST_TILES = 120  # Stops the growth across a table that is itself patterned with hexagons.


@dataclass(frozen=True, eq=False)
class _Group:
    lattice: Lattice
    markings: Array  # Of each tile.
    doubt: float

    @property
    def is_layout(self) -> bool:
        return len(self.markings) > RACK_SIZE and bool(self.markings.mean() >= BARELY_MARKED)

    def rules_out(self, frame: Array) -> bool:
        """A layout that is plainly marked has shown how large the tiles are."""
        size = cell_pixels(np.linalg.inv(self.lattice.frame) @ frame)
        return self.is_layout and self.markings.mean() >= PLAINLY_MARKED and not SIZES[0] < size < SIZES[1]

    def outweighs(self, other: "_Group") -> bool:
        """Whether it lies in the other's place and is better marked."""
        theirs = np.array(list(other.lattice.corners.values())).mean(axis=1)
        places = project(np.linalg.inv(self.lattice.frame), theirs)
        apart = np.linalg.norm(self.lattice.middles(list(self.lattice.corners))[:, None] - places, axis=-1)
        return self.weight > other.weight and bool(apart.min() < OVERLAP)

    @property
    def weight(self) -> float:
        return float((self.markings**2).sum())

    @property
    def rank(self) -> tuple[float, float]:
        # Three tiles' wedges make a false hexagon around their shared corner. The false ones hold the same
        # markings as the true, but spread over more hexagons, because those at the rim are part table.
        return self.weight * self.is_layout, -self.doubt


def find_lattice(picture: Pyramid, markings: Markings) -> Lattice:
    """Tiles come in the order found, so each but the first lies near an earlier one."""
    hexagons = [found for found in find_hexagons(picture) if found.support >= FAINTEST_SUPPORT]
    groups: list[_Group] = []
    for seed in hexagons:
        settled = any(_is_convincing(group, groups) for group in groups)
        if any(_contains(group.lattice, seed.frame) or group.rules_out(seed.frame) for group in groups):
            continue
        # Hexagons with unknown artwork are still worth asking the players about.
        needed = BARELY_MARKED if seed.support >= LEAST_SUPPORT else PLAINLY_MARKED
        if seed.support >= SHAPELY_SEED or (not settled and markings(seed.frame) >= needed):
            lattice = _grow_from(picture, seed.frame, hexagons, markings)
            if WIDTHS[0] < lattice.width < WIDTHS[1]:
                groups.append(_judged(picture, lattice, markings))
    possible = [group for group in groups if _is_possible(group, groups)]
    if not possible:
        raise CalibrationError(Trouble.NO_STARTING_TILES)
    best = max(possible, key=lambda group: group.rank)
    if best.is_layout:
        # The best may itself be false, with no true tile among the seeds. Its corners are then the centres.
        frame = best.lattice.tile_frame(list(best.lattice.corners)[int(best.markings.argmax())])
        for x, y in CORNERS[:2] / best.lattice.width:
            if not any(_contains(group.lattice, frame @ rigid(x, y)) for group in possible):
                possible.append(
                    _judged(picture, _grow_from(picture, frame @ rigid(x, y), hexagons, markings), markings)
                )
    return max(possible, key=lambda group: group.rank).lattice


def _is_possible(group: _Group, groups: list[_Group]) -> bool:
    if group.is_layout:
        # The corners of a player's three tiles, pushed together, make four false hexagons.
        return not any(other.outweighs(group) for other in groups)
    return group.doubt < IMPOSSIBLE


def _is_convincing(group: _Group, groups: list[_Group]) -> bool:
    """Whether faint hexagons can be passed over. A cloth's pattern is no reason to, as it bears no marks."""
    if group.is_layout:
        return _is_possible(group, groups)
    return group.doubt < DOUBTFUL and bool(group.markings.mean() >= WELL_MARKED)


def _judged(picture: Pyramid, lattice: Lattice, markings: Markings) -> _Group:
    counts = np.array([markings(lattice.tile_frame(cell)) for cell in lattice.corners])
    if len(counts) > RACK_SIZE and counts[0] < BARELY_MARKED and counts.mean() >= WELL_MARKED:
        # The seed was a hole between tiles.
        lattice, counts = replace(lattice, corners=dict(list(lattice.corners.items())[1:])), counts[1:]
    # Parts of the artwork can pass for a smaller pair of tiles in the same place, but they bear fewer digits.
    poorly_marked = POORLY_MARKED * max(0, 1 - counts.mean() / PLAINLY_MARKED)
    unmarked = UNMARKED if counts.mean() < BARELY_MARKED else poorly_marked
    return _Group(lattice, counts, doubt_about(picture, lattice) + unmarked)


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
    return float(abs(2 * middle / size_of(picture) - 1).max())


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


def _grow_from(picture: Pyramid, seed: Array, hexagons: list[Outline], markings: Markings) -> Lattice:
    """The seed's group, and at most one other on the same lattice: the starting tiles need not touch."""
    group = grow(picture, Lattice.around(seed), markings)
    if len(group.corners) >= MOST_TILES_APART:
        return group
    stencil = Stencil(picture, [seed])
    for cell, frame in _on_lattice(group, hexagons):
        if _is_tile(placing := stencil.place(picture, frame), markings):
            both = grow(picture, group.with_tiles({cell: placing.corners}).refitted(), markings)
            other = {at: corners for at, corners in both.corners.items() if at not in group.corners}
            return both if len(other) < MOST_TILES_APART else replace(both, corners=other).refitted()
    alone_in_the_middle = len(group.corners) == 1 and _off_centre(picture, group) < DOUBTFUL
    if alone_in_the_middle and markings(seed) >= WELL_MARKED:
        return _with_partner(picture, group, stencil, markings)
    return group


def _with_partner(picture: Pyramid, lone: Lattice, stencil: Stencil, markings: Markings) -> Lattice:
    """Try every cell within reach, because a patterned cloth can hide a tile from the search for hexagons."""
    cells = set(lone.corners)
    for _ in range(int(FURTHEST_START)):
        cells.update(ring_around(cells))
    placings = {cell: stencil.place(picture, lone.tile_frame(cell)) for cell in sorted(cells - {(0, 0)})}
    for cell in sorted(placings, key=lambda cell: -placings[cell].likeness)[:PARTNERS_TRIED]:
        if _is_tile(placings[cell], markings) and markings(placings[cell].frame) >= WELL_MARKED:
            return lone.with_tiles({cell: placings[cell].corners}).refitted()
    return lone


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
