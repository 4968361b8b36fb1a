"""Tints, and the colour of the light as a board's plain squares show it."""

import cv2
import numpy as np

from calibration.arrays import Array, Image

# Degrees: the middle and half the width of what people call by each name.
HUES = {"r": (355.0, 30.0), "y": (48.0, 23.0), "g": (123.0, 52.0), "b": (220.0, 45.0)}
OVEREXPOSED = 250  # A channel at this level or above may truly be much brighter.
DARKEST, DIM = 20, 55  # Grey levels of the brighter parts of a board or of tiles: too dark to read, and poor.

_NOT_PLAIN = 0.26  # Log ratio between channels, beyond which a square says nothing of the light.
_STRONGEST_CAST = 0.33  # Of a lamp and a tinted paper together. Beyond it, plain squares have a colour.
_GREEN, _GREEN_IS_PAPER = np.array([-0.35, 1, -0.65]) / 1.243, 0.7  # At right angles to a lamp's warmth.
_LIGHT_REACH = 3.0  # Cells over which the colour of the light is averaged.
_DARK_BOARD = 0.36  # The usual square's share of the brightest one's light. A shadow takes less than this.


def square_paints(rectified: Image, shape: tuple[int, int]) -> Array:
    """The BGR colour of each cell of a rectified picture, whatever is printed in its middle."""
    rows, columns = shape
    small = cv2.resize(rectified, (8 * columns, 8 * rows), interpolation=cv2.INTER_AREA)
    inner = (
        small.reshape(rows, 8, columns, 8, 3)[:, 1:-1, :, 1:-1]
        .transpose(0, 2, 4, 1, 3)
        .reshape(rows, columns, 3, -1)
    )
    return np.asarray(np.sort(inner, axis=-1)[..., 17:19].mean(axis=-1), np.float32)


def tint(paints: Array) -> Array:
    """Colour apart from brightness: the log of each channel, less their mean."""
    logs = np.log(paints + 4)
    return np.asarray(logs - logs.mean(axis=-1, keepdims=True))


def hue_and_saturation(tints: Array) -> tuple[Array, Array]:
    hsv = cv2.cvtColor(np.exp(tints).astype(np.float32).reshape(-1, 1, 3), cv2.COLOR_BGR2HSV).reshape(
        tints.shape
    )
    return hsv[..., 0], hsv[..., 1]


def degrees_apart(first: Array | float, second: Array | float) -> Array:
    return np.asarray(np.abs((np.subtract(first, second) + 180) % 360 - 180))


def plain_tint(paints: Array, plain: Array) -> Array:
    """For every square, the tint that a plain one would have there, given where bare plain ones lie."""
    usable = plain & (paints.max(axis=-1) < OVEREXPOSED)
    usable = usable if usable.sum() > plain.sum() / 4 else plain
    tints = tint(paints)
    overall = np.median(tints[usable] if usable.any() else tints.reshape(-1, 3), axis=0)
    weights = (usable & (np.linalg.norm(tints - overall, axis=-1) < _NOT_PLAIN)).astype(np.float32)
    nearby = cv2.GaussianBlur((tints - overall) * weights[..., None], (0, 0), _LIGHT_REACH)
    return np.asarray(overall + nearby / (cv2.GaussianBlur(weights, (0, 0), _LIGHT_REACH)[..., None] + 0.02))


def paper_tint(plain: Array) -> Array:
    """How much of the plain squares' tint is their own, as far as can be told with no white to compare."""
    seen = np.median(plain.reshape(-1, 3), axis=0)
    cast = float(np.linalg.norm(seen))
    own = seen * np.clip(cast / _STRONGEST_CAST - 1, 0.15, 1)
    # Lamps are warm or cold, and seldom green or mauve.
    return np.asarray(own + _GREEN_IS_PAPER * ((seen - own) @ _GREEN) * _GREEN)


def is_dark_board(paints: Array, bare: Array) -> bool:
    """Whether its plain squares are too dark to show the colour of the light."""
    usual = np.median((paints[bare] if bare.any() else paints).max(axis=-1))
    return bool(usual < _DARK_BOARD * paints.max())
