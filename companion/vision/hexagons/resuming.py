"""Name a freshly found lattice's cells so that they agree with a game that is under way."""

from collections.abc import Mapping

import numpy as np

from calibration.arrays import Array
from calibration.errors import CalibrationError, Trouble
from calibration.lattice.geometry import Axial, centres, rigid, turned_cell
from calibration.lattice.model import Lattice
from companion.games.pieces import UNKNOWN_SIDE, Hexagon

LEAST_AGREEMENT = 0.65  # Of the digits that are compared. Another game's agree on about a fifth.
CHANCE = 0.4  # A tile that agrees less than this counts against an alignment.
LEAST_OVERLAP = 0.5  # Of the known tiles. The rest may be hidden.


def align(lattice: Lattice, digits: Mapping[Axial, Array], known: Mapping[Axial, Hexagon]) -> Lattice:
    """`digits` holds, for each tile found, each side's chance of showing each digit."""
    cells = list(known)
    truths = np.array([[side.digit for side in tile.sides] for tile in known.values()]).clip(0, 9)
    entered = np.array([[side != UNKNOWN_SIDE for side in tile.sides] for tile in known.values()])
    votes: dict[tuple[int, int, int], list[float]] = {}
    for sixths in range(6):
        for cell, chances in digits.items():
            q, r = turned_cell(cell, sixths)
            each_side = np.roll(chances, sixths, axis=0)[range(6), truths]
            agreements = np.where(entered, each_side, LEAST_AGREEMENT).mean(axis=1)
            for (known_q, known_r), agreement in zip(cells, agreements.tolist(), strict=True):
                votes.setdefault((sixths, known_q - q, known_r - r), []).append(agreement)
    best = max(votes, key=lambda motion: sum(votes[motion]) - CHANCE * len(votes[motion]))
    if np.mean(votes[best]) < LEAST_AGREEMENT or len(votes[best]) < LEAST_OVERLAP * len(known):
        raise CalibrationError(Trouble.OTHER_TABLE)
    return renamed(lattice, best[0], best[1:])


def renamed(lattice: Lattice, sixths: int, shift: Axial) -> Lattice:
    """Turn every cell's name clockwise about the origin, then shift it."""
    corners = {}
    for cell, outline in lattice.corners.items():
        q, r = turned_cell(cell, sixths)
        corners[q + shift[0], r + shift[1]] = np.roll(outline, sixths, axis=0)
    x, y = centres([shift])[0]
    return Lattice(lattice.frame @ np.linalg.inv(rigid(x, y, 60 * sixths)), corners, lattice.width)
