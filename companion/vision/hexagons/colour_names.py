"""Name a colour as players would, and say how much it looks like white. Colours are BGR, 0 to 1."""

from collections.abc import Collection, Mapping

import numpy as np

from calibration.arrays import Array

_NAMED = {
    "red": (0.15, 0.15, 0.8),
    "orange": (0.1, 0.5, 0.95),
    "yellow": (0.15, 0.8, 0.95),
    "lime": (0.2, 0.85, 0.62),
    "green": (0.25, 0.6, 0.15),
    "turquoise": (0.72, 0.72, 0.15),
    "blue": (0.8, 0.35, 0.15),
    "purple": (0.65, 0.2, 0.5),
    "pink": (0.68, 0.45, 0.95),
    "brown": (0.13, 0.25, 0.42),
    "grey": (0.5, 0.5, 0.5),
    "black": (0.1, 0.1, 0.1),
}
# How far lamps and cream card take white from neutral, as logarithms of ratios between channels.
WARMTH = (0.12, 0.2)  # Red over blue: mean and spread.
GREEN_CAST, CAST_OF_WARMTH = 0.06, 0.08  # The second is a share of the warmth.
SHORTFALL = 0.08  # White reflects all that any colour does, so it is hardly darker than one in any channel.
WHITEST_ODDS = 6.8  # The logarithm of how much likelier a perfect white is to be white than to be a colour.
PRINTED_WHITE = 0.3  # The odds of a box printing digits on white.
BLANK_COLOUR = 0.001  # The odds of one leaving a colour blank on all its sides.
NO_WHITE = (0.92, 0.02)  # The chance that a side isn't white, and the least that no side yet was.


def colour_name(colour: Array, taken: Collection[str]) -> str:
    """The nearest name that is still free."""
    free = [name for name in _NAMED if name not in taken]
    if not free:
        return next(name for n in range(len(taken) + 1) if (name := f"colour {n + 1}") not in taken)
    return min(
        free,
        key=lambda name: float(np.linalg.norm(_appearance(np.array(_NAMED[name])) - _appearance(colour))),
    )


def whiteness(colour: Array, others: Array) -> float:
    """The logarithm of the odds that a colour is white, beside the box's other colours."""
    blue, green, red = np.log(np.maximum(colour, 0.02))
    warmth, cast = red - blue - WARMTH[0], green - (0.6 * red + 0.4 * blue)
    shortfall = max(float((others - colour).max(initial=0)), 0) / max(float(colour.max()), 0.02)
    misfit = (
        (warmth / WARMTH[1]) ** 2
        + (cast / (GREEN_CAST + CAST_OF_WARMTH * abs(warmth))) ** 2
        + (shortfall / SHORTFALL) ** 2
    )
    # Heavy tails: a blank side can still outvote a strange lamp.
    return float(WHITEST_ODDS - 8 * np.log1p(misfit / 10))


def white_chances(colours: Array, blank: Mapping[int, float], sides_seen: int) -> Array:
    """For each candidate, then for none. `blank` has each one's index, and its share of blank sides."""
    looks = [whiteness(colours[n], np.delete(colours, n, axis=0)) for n in blank]
    scores = looks + np.where(np.array([*blank.values()]) > 0.5, -np.log(BLANK_COLOUR), np.log(PRINTED_WHITE))
    scores = np.append(scores, np.log(max(NO_WHITE[0] ** sides_seen, NO_WHITE[1])))
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores)))


def _appearance(colour: Array) -> Array:
    """Mostly hue, because exposure and ink decide little of what a colour is called."""
    chroma = colour - colour.mean()
    return np.append(chroma / (np.linalg.norm(chroma) + 0.12), 0.8 * colour.mean())
