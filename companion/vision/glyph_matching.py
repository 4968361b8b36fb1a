"""Compares what is printed on two tiles, whatever their colours and however each is turned."""

import cv2
import numpy as np

from calibration.arrays import Array, Image
from companion.vision.faces import CROP_SIZE, ink_maps

_ANGLES = 96
_MIDDLE = (CROP_SIZE - 1) / 2
_OFFSETS = np.indices((CROP_SIZE, CROP_SIZE), np.float32)[::-1] - _MIDDLE
_FADE = np.clip((0.4 * CROP_SIZE - np.hypot(*_OFFSETS)) / 2.5, 0, 1)  # Leaves out the tile's edge.
_RADII = np.arange(0.5, CROP_SIZE / 2 - 1)[:, None]
_RINGS = _RADII * np.exp(2j * np.pi * np.arange(_ANGLES) / _ANGLES)


def glyph_spectra(crops: Image) -> Array:
    """For each crop, the spectra of rings round its print, in which a turn is only a change of phase."""
    rings = np.array([_rings(ink) for ink in ink_maps(crops)[:, 0]]).reshape(-1, *_RINGS.shape)
    return np.fft.rfft(rings / (np.linalg.norm(rings, axis=(1, 2), keepdims=True) + 1e-6))


def likeness(glyphs: Array, others: Array) -> Array:
    """The correlation of each print with each of the others, at the angle that suits it best."""
    return np.asarray(np.fft.irfft(np.einsum("nra,mra->nma", glyphs, others.conj()), _ANGLES).max(axis=-1))


def _rings(ink: Array) -> Array:
    weights = np.maximum(ink - 0.3, 0) * _FADE + 1e-6
    x, y = (_OFFSETS * weights).sum(axis=(1, 2)) / weights.sum() + _MIDDLE
    # Strokes, more than the blob that they make together, tell a 3 from an 8.
    strokes = cv2.GaussianBlur(ink * _FADE, (0, 0), 0.8) - 0.8 * cv2.GaussianBlur(ink * _FADE, (0, 0), 2.5)
    places = (np.asarray(axis, np.float32) for axis in (x + _RINGS.real, y + _RINGS.imag))
    return np.asarray(cv2.remap(strokes, next(places), next(places), cv2.INTER_CUBIC) * np.sqrt(_RADII))
