"""A shadow with a straight edge, as of a player or a lamp's shade, tried in every place near some sides.

It explains a step in brightness only if all the darker sides lie beyond one line. That is what tells a dark
colour from a light one in shadow.
"""

import numpy as np

from calibration.arrays import Array, Points

REACH = 1.6  # Cells from the sides being read.
EDGES = (
    (0.08, 18, 0.1),
    (0.25, 12, 0.2),
    (0.6, 12, 0.4),
)  # Softness in cells, directions, and cells between places.
DEPTH = 0.45  # The spread of the step in gain.


def _lines() -> Array:
    """Each row times (x, y, 1) is how far a point is beyond one edge, in units of its softness."""
    rows = [
        np.array([np.cos(angle), np.sin(angle), offset]) / softness
        for softness, directions, spacing in EDGES
        for angle in np.arange(directions) * np.pi / directions
        for offset in np.arange(-REACH, REACH + spacing / 2, spacing)
    ]
    return np.array(rows)


_LINES = _lines()


def shades(places: Points) -> Array:
    """For each edge, how far in the shadow each of these places is, less their average."""
    shade = np.tanh(_LINES[:, :2] @ places.T + _LINES[:, 2:]) / 2
    return np.asarray(shade - shade.mean(axis=1, keepdims=True))


def weigh_shadows(shades: Array, pulls: Array, stiffness: Array) -> tuple[Array, Array]:
    """The logarithm of the odds for some edge over none, and the likeliest one's gain on each side.

    `pulls` and `stiffness` are the slope and curvature of the log likelihood in each side's gain.
    """
    along = pulls @ shades.T
    firmness = ((shades @ stiffness) * shades).sum(axis=-1) + DEPTH**-2
    odds = (along**2 / firmness - np.log(firmness * DEPTH**2)) / 2
    best = odds.argmax(axis=-1)[..., None]
    most = np.take_along_axis(odds, best, -1)
    gains = np.take_along_axis(along / firmness, best, -1) * shades[best[..., 0]]
    return most[..., 0] + np.log(np.exp(odds - most).mean(axis=-1)), gains
