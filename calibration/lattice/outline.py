"""Fit a hexagon to a tile's edge. Nothing is assumed about the colours on either side of it."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from calibration.arrays import Array
from calibration.lattice.geometry import APOTHEM, NORMALS, TANGENTS
from calibration.lattice.sampling import sample
from calibration.robust_fit import robust_fit
from calibration.warp import Pyramid

STEP = 0.0125  # Cells between samples across an edge.
# Each side is measured in three stretches, which stop short of corners that may be rounded.
STRETCHES = np.array([-0.15, 0.0, 0.15])
WITHIN_STRETCH = np.linspace(-0.06, 0.06, 5)
ON_EDGE = 0.03  # Cells. A tile's top edge, its foot and its shadow lie about this far apart.
FAINTEST_EDGE = 2.0  # Grey levels across two steps. Anything less is noise, however plain the table.

_SEGMENT_NORMALS = np.repeat(NORMALS, len(STRETCHES), axis=0)
_SEGMENT_TANGENTS = np.repeat(TANGENTS, len(STRETCHES), axis=0)
_SEGMENT_ALONG = np.tile(STRETCHES, 6)
_SEGMENT_MIDDLES = APOTHEM * _SEGMENT_NORMALS + _SEGMENT_ALONG[:, None] * _SEGMENT_TANGENTS


@dataclass(frozen=True, eq=False)
class FittedHexagon:
    frame: Array  # In which the tile is one unit wide, flat to flat.
    support: float  # The share of the hexagon that lies on an edge.


def edge_profiles(picture: Pyramid, frame: Array, reach: float) -> tuple[Array, Array]:
    """The edge strength across each stretch of each side, and the outward offsets where it is measured."""
    steps = round(reach / STEP)
    strips = sample(picture, frame, _strip_points(steps + 1), STEP).mean(axis=1)
    strength = np.linalg.norm(strips[:, 2:] - strips[:, :-2], axis=-1)
    return strength, np.arange(-steps, steps + 1) * STEP


def fit_outline(picture: Pyramid, frame: Array, reaches: tuple[float, ...] = (0.05,)) -> FittedHexagon:
    """Stretch and skew a frame onto the edges that lie within each of `reaches` in turn."""
    for reach in reaches:
        strength, offsets = edge_profiles(picture, frame, reach)
        nearness = np.exp(-0.5 * (offsets / reach) ** 2)
        peaks = (strength * nearness).argmax(axis=1)
        frame = frame @ _affine_through(offsets[peaks], np.sqrt(strength.max(axis=1) + 1e-3), reach)
    return FittedHexagon(frame, edge_support(picture, frame))


def edge_support(picture: Pyramid, frame: Array) -> float:
    """An edge counts when it stands out from the texture on both sides of it."""
    strength, offsets = edge_profiles(picture, frame, 0.15)
    on_edge = strength[:, abs(offsets) <= ON_EDGE].max(axis=1)
    texture = np.median(strength, axis=1) + FAINTEST_EDGE / 2
    return float(np.clip((on_edge / texture - 1.5) / 1.5, 0, 1).mean())


def _affine_through(offsets: Array, weights: Array, reach: float) -> Array:
    places = np.column_stack([_SEGMENT_MIDDLES, np.ones(len(offsets))])
    design = (_SEGMENT_NORMALS[:, :, None] * places[:, None, :]).reshape(-1, 6)
    change = robust_fit(
        design,
        lambda change: (offsets - design @ change)[:, None],
        np.zeros(6),
        weights / weights.mean(),
        0.02 * np.eye(6),
        (np.inf, *[reach / 3] * 3),
        power=1,
    )
    return np.asarray(np.eye(3) + np.vstack([change.reshape(2, 3), np.zeros(3)]))


@cache
def _strip_points(steps: int) -> Array:
    along = _SEGMENT_TANGENTS[:, None, None] * WITHIN_STRETCH[:, None, None]
    across = _SEGMENT_NORMALS[:, None, None] * (np.arange(-steps, steps + 1) * STEP)[:, None]
    return np.asarray(_SEGMENT_MIDDLES[:, None, None] + along + across)
