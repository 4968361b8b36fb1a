"""Which way this box's digits face, which is what tells a 6 from a 9, and whether its sides may be blank."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array
from companion.games.pieces import WHITE_SIDE, Hexagon
from companion.vision.faces import BLANK, FACES, TURNS

# A way of printing is the turn of each side's digit in its crop, in degrees. A box has one style: feet at
# the edge, heads at the edge, sideways, or all of a tile's digits one way, which each tile may lie in any.
_SIDES = np.arange(6) * 60
_WAYS = np.array(
    [np.full(6, turn) for turn in (0, 180, 90, 270)] + [turn - _SIDES for turn in range(0, 360, 30)]
)
_STYLE_OF_WAY = np.array([0, 1, 2, 3] + [4, 5] * 6)
_STYLE_PRIOR = np.array([0.4, 0.3, 0.02, 0.02, 0.13, 0.13])

ASKEW = 0.002  # The chance that a digit seems to face another way than the box prints it.
SOMETHING_ELSE = 0.1  # Things that are no digit are this much rarer on a tile than in the reader's training.
DIGIT_ERASED = 0.01  # The chance that glare or wear hides a printed digit.
BLANK_AT_FIRST = (0.002, 0.75)  # The share of coloured and of white sides with no digit, until some are seen.
UNMARKED_LEAN = 2.5  # The logarithm of the odds that a font alone may give.
LEGIBLE_DIGITS = 2.5  # On a tile with fewer, a blank coloured side is more likely one that was not made out.
_BLANK = FACES.index(BLANK)


def _turn_weights() -> Array:
    apart = abs((_WAYS[..., None] - np.arange(TURNS) * 360 / TURNS + 180) % 360 - 180)
    return np.asarray(np.maximum(np.clip((60 - apart) / 30, 0, 1), ASKEW))


_TURN_WEIGHTS = _turn_weights()  # By way, side and turn.


@dataclass(frozen=True, eq=False)
class DigitOdds:
    """`digits` and `evidence` are indexed first by whether the side is white, then by side."""

    digits: Array  # The chance of each of 0 to 9. What is left over is the chance that it is none of them.
    blank: Array  # The chance that each side is.
    legible: Array  # The chance that it is a digit or a blank, as the face reader alone has it.
    evidence: Array  # How well what is printed suits a side of that kind.


class DigitStyle:
    def __init__(self) -> None:
        self._styles = _STYLE_PRIOR.copy()
        self._blank, self._seen = np.zeros(2), np.zeros(2)

    def learn_facing(self, faces: Array) -> None:
        """`faces` is what the face reader makes of one tile's six crops."""
        styles = np.bincount(_STYLE_OF_WAY, self._ways(faces))
        # No style is ever ruled out, so one misread tile can't settle the matter.
        self._styles = np.maximum(styles, 1e-5)

    def learn_blanks(self, faces: Array, tile: Hexagon) -> None:
        legible = faces[..., :10].sum() > LEGIBLE_DIGITS
        for side, blank in zip(tile.sides, faces[..., _BLANK].sum(axis=1), strict=True):
            white = int(side.colour == WHITE_SIDE)
            if white or (side.digit == 0 and legible):
                self._seen[white] += 1
                self._blank[white] += blank > 0.5 and side.digit == 0

    def turns(self, faces: Array) -> tuple[Array, bool]:
        """Each side's likeliest clockwise turn within its crop, in degrees, and whether it is sure."""
        ways = self._ways(faces)
        best = _WAYS[ways.argmax()]
        return best, bool(ways[((_WAYS - best) % 360 == 180).all(axis=1)].sum() < ASKEW)

    def odds(self, faces: Array, weights: Array | None = None) -> DigitOdds:
        """`weights` is other evidence for each side's digit."""
        printed = np.einsum("w,wsd->sd", self._ways(faces), _by_way(faces)) * (
            1 if weights is None else weights
        )
        blank, other = _no_digit(faces)
        # A box that leaves its coloured zeros blank does so on about one side in ten.
        trust = np.array([2.0, 0.1])
        share = (self._blank * (0.1, 1) + trust * BLANK_AT_FIRST) / (self._seen + trust)
        share = np.clip(share, BLANK_AT_FIRST[0], 0.99)[:, None]
        printing = 1 - share
        # A box prints on all its white sides or on none, so until one is seen, five cost no more than one.
        printing[1] = printing[1] if self._seen[1] else 1.0
        digits = printing[..., None] * printed
        digits[..., 0] += share * blank
        evidence = digits.sum(axis=-1) + other + DIGIT_ERASED * (1 - share) * blank
        legible = faces[..., :10].sum(axis=(1, 2)) + blank
        return DigitOdds(digits / evidence[..., None], blank, legible, evidence)

    def _ways(self, faces: Array) -> Array:
        fits = _by_way(faces).sum(axis=-1) + sum(_no_digit(faces))
        ways = fits.prod(axis=1) * (self._styles / np.bincount(_STYLE_OF_WAY))[_STYLE_OF_WAY]
        return np.asarray(ways / ways.sum())


def _by_way(faces: Array) -> Array:
    return np.asarray(np.einsum("wst,std->wsd", _TURN_WEIGHTS, _six_or_nine(faces[..., :10].astype(float))))


def _six_or_nine(digits: Array) -> Array:
    """Even out a slight preference for a 6 over an upturned 9, or the reverse. A marked one is far surer.

    The preference comes from the font, so it is the same on every side and must not add up over a tile.
    """
    six, nine = digits[..., 6], np.roll(digits[..., 9], TURNS // 2, axis=1)
    lean = np.log((six.sum(axis=1, keepdims=True) + 1e-9) / (nine.sum(axis=1, keepdims=True) + 1e-9))
    share = 1 / (1 + np.exp(-lean * np.clip(abs(lean) / UNMARKED_LEAN - 1, 0, 1)))
    evened = digits.copy()
    evened[..., 6], evened[..., 9] = (
        (six + nine) * share,
        np.roll((six + nine) * (1 - share), TURNS // 2, axis=1),
    )
    return evened


def _no_digit(faces: Array) -> tuple[Array, Array]:
    blank = faces[..., _BLANK].sum(axis=1).astype(float)
    other = np.maximum(faces[..., 10:].sum(axis=(1, 2)) - blank, 0)
    # The floor makes a digit that faces the wrong way doubtful, however clear it is.
    return blank, SOMETHING_ELSE * other + ASKEW / 2
