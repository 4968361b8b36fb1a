"""Reads the number or sign in a small crop, and which way it faces."""

import numpy as np

from calibration.arrays import Array, Image
from calibration.network import Network, softmax

CROP_SIZE = 32
TURNS = 8  # Eighths of a turn, clockwise.
BLANK, OTHER = "", "?"
SIGNS = ("+", "-", "x", "/", "=")
FACES = (*map(str, range(100)), *SIGNS, BLANK, OTHER)
SIX, NINE = FACES.index("6"), FACES.index("9")
# Faces that become each other when they are turned.
HALF_TURNS, EIGHTH_TURNS = {"6": "9", "9": "6"}, {"+": "x", "x": "+"}

# For each turn, the network gives the turn's own odds, then the last character, then the tens (0 for none).
LAST_CHARACTERS = (*"0123456789", *SIGNS, BLANK, OTHER)
OUTPUTS = 1 + len(LAST_CHARACTERS) + 10

# Grey levels. Weaker marks are left faint, or a blank tile's noise would look like print.
_FAINTEST_INK = 24.0
_RADII = np.hypot(*(np.indices((CROP_SIZE, CROP_SIZE)) - (CROP_SIZE - 1) / 2))
_FACE_DISC = _RADII < 0.36 * CROP_SIZE  # Inside the smallest tile, and mostly free of ink.


class FaceReader:
    def __init__(self) -> None:
        self._network = Network("companion.vision", "faces")

    def read(self, crops: Image) -> Array:
        """For BGR crops of `CROP_SIZE`, the joint probability of each of `TURNS` and each of `FACES`."""
        if len(crops) == 0:
            return np.zeros((0, TURNS, len(FACES)), np.float32)
        return face_probabilities(self._network.run(ink_maps(crops)))


def ground_colours(crops: Image) -> Array:
    return np.asarray(np.median(crops[:, _FACE_DISC], axis=1), np.float32)


def ink_maps(crops: Image) -> Array:
    """How much each pixel differs from the tile's ground, and whether it is lighter, in any light."""
    difference = crops - ground_colours(crops)[:, None, None]
    distance = np.sqrt(np.einsum("nyxc,nyxc->nyx", difference, difference) / 3)
    lighter = difference @ np.array([0.114, 0.587, 0.299], np.float32)
    contrast = np.maximum(np.quantile(distance[:, _FACE_DISC], 0.97, axis=1), _FAINTEST_INK)
    maps = np.stack([distance, lighter], axis=1) / contrast[:, None, None, None]
    return np.asarray(np.clip(maps, -1.5, 1.5), np.float32)


def face_probabilities(outputs: Array) -> Array:
    outputs = outputs.reshape(-1, TURNS, OUTPUTS)
    turn = softmax(outputs[..., :1], axis=1)
    last, tens = softmax(outputs[..., 1:-10], axis=2), softmax(outputs[..., -10:], axis=2)
    numbers = (tens[..., :, None] * last[..., None, :10]).reshape(-1, TURNS, 100)
    return np.asarray(turn * np.concatenate([numbers, last[..., 10:]], axis=2))
