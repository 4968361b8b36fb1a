"""The colours of one box's tiles, learnt as they are played."""

from collections import deque

import numpy as np

from calibration.arrays import Array
from calibration.colours import HUES, OVEREXPOSED, degrees_apart, hue_and_saturation, paper_tint, tint
from companion.games.pieces import Colour

COLOURS = (Colour.RED, Colour.YELLOW, Colour.GREEN, Colour.BLUE, Colour.WHITE)
_USUAL_HUES = dict(zip(COLOURS, (HUES[letter] for letter in "rygb"), strict=False))

_WHITEST_COLOUR = 0.3  # Saturation that parts white from a colour, until a white tile has been seen.
_WHITEST_COLOUR_ONCE_LEARNT = 0.17  # Low, because glare washes a colour out.
_HUE_SCATTER = 9.0  # Degrees, between tiles of one colour.
_NEW_LAMP = 0.1  # Change in a white tile's tint, which only a dark board's squares fail to follow.
_REMEMBERED = 15  # Tiles of each colour.


class TileColours:
    """Colours are kept relative to the board's plain squares, so that they outlast a change of lamp."""

    def __init__(self) -> None:
        self._seen: dict[Colour, deque[Array]] = {colour: deque(maxlen=_REMEMBERED) for colour in COLOURS}

    @property
    def has_learnt(self) -> bool:
        return any(self._seen.values())

    def learn(self, colour: Colour, paint: Array, plain: Array) -> None:
        if paint.max() < OVEREXPOSED or not self._seen[colour]:
            self._seen[colour].append(tint(paint) - plain)

    def odds(self, paints: Array, plain: Array, surely_white: Array) -> Array:
        """For each tile, the probability of each of `COLOURS`. `plain` is the plain squares' tint by each."""
        relative = tint(paints) - plain
        whites = [*self._seen[Colour.WHITE], *relative[surely_white]]
        white = np.median(whites, axis=0) if whites else -paper_tint(plain)
        learnt_white = np.median(self._seen[Colour.WHITE], axis=0) if self._seen[Colour.WHITE] else white
        if surely_white.any() and np.linalg.norm((now := relative[surely_white][0]) - white) > _NEW_LAMP:
            white = now
        hue, saturation = hue_and_saturation(relative - white)
        # A white tile that the sensor clips loses the lamp's tint, and would seem the opposite colour.
        for washed in (0.33, 0.66, 1.0):
            paler = hue_and_saturation(relative - white + washed * (plain + white))[1]
            saturation = np.where(
                paints.max(axis=1) >= OVEREXPOSED, np.minimum(saturation, paler), saturation
            )
        limit = _WHITEST_COLOUR_ONCE_LEARNT if whites else _WHITEST_COLOUR
        # With no white tile to go by, white is only a guess from the board, so a near thing is asked about.
        coloured = 1 / (1 + np.exp((limit - saturation) / ((0.13 if whites else 0.3) * limit)))
        fits = np.stack([self._hue_fit(colour, hue, learnt_white) for colour in _USUAL_HUES], axis=1)
        return np.column_stack([coloured[:, None] * fits / fits.sum(axis=1, keepdims=True), 1 - coloured])

    def _hue_fit(self, colour: Colour, hue: Array, white: Array) -> Array:
        middle, reach = _USUAL_HUES[colour]
        usual = 1 / (1 + (degrees_apart(hue, middle) / (0.8 * reach)) ** 8)
        if not self._seen[colour]:
            return np.asarray(usual)
        learnt = hue_and_saturation(np.median(self._seen[colour], axis=0) - white)[0]
        return np.asarray(0.2 * usual + np.exp(-0.5 * (degrees_apart(hue, learnt) / _HUE_SCATTER) ** 2))
