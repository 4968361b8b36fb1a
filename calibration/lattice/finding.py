"""Find the tiles that are in play: those that share one lattice, as the players' own and the stock don't."""

from collections.abc import Callable

import numpy as np

from calibration.arrays import Array
from calibration.errors import CalibrationError, Trouble
from calibration.lattice.detection import coincide, find_hexagons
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
from calibration.warp import Pyramid, project

# Whether the hexagon in a frame bears what a tile's face should.
FaceTest = Callable[[Array], bool]

LEAST_SUPPORT = 0.45  # Of an outline. Sides against a neighbour or a table of their own colour are lost.
RACK_SIZE = 3  # A group no larger than this may be a player's own tiles, pushed together.
FURTHEST_START = 3.2  # Cells between starting tiles that don't touch.
MOST_TILES_APART = 12  # The groups that grow from such tiles have met by the time either is this large.
OFF_LATTICE = 0.11  # Cells, for each cell of distance.
OFF_TURN = 9.0  # Degrees.
MIDDLE = 0.55  # Of the way from the picture's centre to its border. Players keep their tiles further out.
MOST_TILES = 120  # Stops the growth across a table that is itself patterned with hexagons.


def find_lattice(picture: Pyramid, is_face: FaceTest) -> Lattice:
    """Tiles come in the order found, so each but the first lies near an earlier one."""
    hexagons = [found for found in find_hexagons(picture) if found.support >= LEAST_SUPPORT]
    faces = [found for found in hexagons if is_face(found.frame)]
    lattice = _best_group(picture, faces, is_face)
    if lattice is None and len(faces) < 2:
        # Hexagons with unknown artwork are still worth asking the players about.
        lattice = _best_group(picture, [found for found in hexagons if found.support > 0.8], lambda _: False)
    if lattice is None:
        raise CalibrationError(Trouble.NO_STARTING_TILES)
    return lattice


def grow(picture: Pyramid, lattice: Lattice, is_face: FaceTest) -> Lattice:
    """Add every tile that touches the lattice's, and every tile that touches those."""
    tried: set[Axial] = set()
    while len(lattice.corners) < MOST_TILES and (ring := set(ring_around(lattice.corners)) - tried):
        for cell in sorted(ring):
            tried.add(cell)
            outline = lattice.search(picture, cell)
            if outline.support >= LEAST_SUPPORT and is_face(outline.frame):
                lattice = lattice.with_tiles({cell: project(outline.frame, CORNERS)}).refitted()
                # Its neighbours can now be placed better, so they earn another try.
                tried -= set(ring_around([cell]))
    return lattice


def _best_group(picture: Pyramid, seeds: list[Outline], is_face: FaceTest) -> Lattice | None:
    groups: list[Lattice] = []
    for seed in seeds:
        if not any(_contains(group, seed.frame) for group in groups):
            group = grow(picture, Lattice.around(seed.frame), is_face)
            if len(group.corners) < MOST_TILES_APART and (joined := _join_nearest(group, seeds)):
                group = grow(picture, joined, is_face)
            groups.append(group)
    playable = [group for group in groups if _could_be_in_play(picture, group)]
    # Three tiles' wedges make a false hexagon around their shared corner, but always fewer than the true.
    return max(
        playable,
        key=lambda group: (max(len(group.corners), RACK_SIZE), -_doubtfulness(picture, group)),
        default=None,
    )


def _contains(group: Lattice, frame: Array) -> bool:
    cell = nearest_cell(project(np.linalg.inv(group.frame), origin_of(frame)))
    return cell in group.corners and coincide(frame, group.tile_frame(cell))


def _join_nearest(group: Lattice, others: list[Outline]) -> Lattice | None:
    """Add a tile that touches none of the group, yet lies on its lattice."""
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
            and 0.8 < cell_pixels(local) < 1.2
        ):
            fits.append((distance, cell, project(other.frame @ rigid(degrees=-60 * sixths), CORNERS)))
    if not fits:
        return None
    _, cell, corners = min(fits, key=lambda fit: fit[0])
    return group.with_tiles({cell: corners}).refitted()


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
