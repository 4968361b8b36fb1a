"""Find the tiles' true shape from their artwork, which looks the same after a sixth of a turn.

An outline can follow a printed hexagon on some sides and the edge on others. Symmetry needs no outline.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from calibration.arrays import Array
from calibration.lattice.geometry import rigid
from calibration.lattice.stencil import symmetry
from calibration.warp import Pyramid

STEPS = (0.04, 0.04, 0.02, 0.02, 0.01)  # Cells of shift, and shares of squash.
WIDE = (0, -0.04, 0.04, -0.08, 0.08)
_MOVES = [(0, 0), *(move for move in product((-1, 0, 1), repeat=2) if any(move))]


def most_symmetric(picture: Pyramid, frames: Sequence[Array]) -> list[Array]:
    """The frames, each shifted and all squashed alike."""

    def score(frames: Sequence[Array]) -> float:
        return float(np.mean([symmetry(picture, frame) for frame in frames]))

    # Two rings of artwork can each pull a small step towards themselves, so the first look is a wide one.
    best = max(([frame @ _squash(*wide) for frame in frames] for wide in product(WIDE, WIDE)), key=score)
    for step in STEPS:
        best = [
            max((frame @ rigid(x * step, y * step) for x, y in _MOVES), key=lambda moved: score([moved]))
            for frame in best
        ]
        best = max(([frame @ _squash(a * step, b * step) for frame in best] for a, b in _MOVES), key=score)
    return best


def _squash(along: float, aslant: float) -> Array:
    return np.array([[1 + along, aslant, 0], [aslant, 1 - along, 0], [0, 0, 1]])
