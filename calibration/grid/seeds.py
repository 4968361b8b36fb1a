"""Finds patches of a picture that repeat in two directions: places from which to grow a grid."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.warp import Pyramid, Warp

_PATCH = 96  # Pixels: four to twelve squares, at the size of picture that suits them.
_SHORTEST_STEP, _LONGEST_STEP = 7, 25  # Pixels between lines that a patch can show.
_REACH = 2 * _LONGEST_STEP + 1
_SPECTRUM = 160  # Padded, so that shifts up to `_REACH` don't wrap round.
_WIDEST_PICTURE = 1300  # Pixels. Finer than this, a square would be under 1/180 of the picture.
_MOST_OBLIQUE = 0.62  # Cosine of the angle between the two sets of lines, at about 60° of tilt.
_FAINTEST_REPEAT = 0.05
_TAPER = np.outer(*[np.hanning(_PATCH + 2)[1:-1] ** 0.5] * 2).astype(np.float32)
_SHIFTS = np.hypot(*(np.indices((2 * _REACH + 1,) * 2) - _REACH))
_STEPS = (_SHIFTS >= _SHORTEST_STEP) & (_SHIFTS <= _LONGEST_STEP) & (np.indices(_SHIFTS.shape)[0] >= _REACH)


@dataclass(frozen=True, eq=False)
class Seed:
    strength: float
    warp: Warp  # Right about the steps between lines near (0, 0), but not yet about where the lines lie.

    @property
    def place(self) -> Points:
        return self.warp.homography[:2, 2]


def seeds_everywhere(picture: Pyramid) -> Iterator[Seed]:
    """The strongest of each size first, or a cloth's weave or a video's blocks could crowd out the board.

    The finest size takes longest and is seldom the board's, so it is searched only when it is reached.
    """
    finest = max(0, int(np.ceil(np.log2(max(picture.shape[:2]) / _WIDEST_PICTURE))))
    sizes = range(finest + 1, int(np.log2(min(picture.shape[:2]) / _PATCH)) + 1)
    coarser = [_seeds_of_level(picture, halvings) for halvings in sizes]
    yield from _strongest_first(seeds[0] for seeds in coarser if seeds)
    for equals in zip_longest(_seeds_of_level(picture, finest), *(seeds[1:] for seeds in coarser)):
        yield from _strongest_first(equals)


def _seeds_of_level(picture: Pyramid, halvings: int) -> list[Seed]:
    if min((level := picture.level(halvings)).shape[:2]) < _PATCH:
        return []
    edges = _edges(level)
    tops, lefts = (np.linspace(0, n - _PATCH, 1 + round((n - _PATCH) / 64)).astype(int) for n in edges.shape)
    patches = ((edges[y : y + _PATCH, x : x + _PATCH], (x, y)) for y in tops for x in lefts)
    return _strongest_first(_seed(patch, origin, halvings) for patch, origin in patches)


def seeds_near(picture: Pyramid, places: Points, cell_pixels: float) -> list[Seed]:
    """Where a board is expected, with squares of about this size. Strongest first."""
    halvings = max(0, round(np.log2(cell_pixels / 13)))
    level = picture.level(halvings)
    if min(level.shape[:2]) < _PATCH:
        return []
    origins = np.clip(places / 2**halvings - _PATCH / 2, 0, np.array(level.shape[1::-1]) - _PATCH).astype(int)
    seeds = [_seed(_edges(level[y : y + _PATCH, x : x + _PATCH]), (x, y), halvings) for x, y in origins]
    return _strongest_first(seeds)


def _strongest_first(seeds: Iterable[Seed | None]) -> list[Seed]:
    return sorted(filter(None, seeds), key=lambda seed: -seed.strength)


def _edges(picture: Image) -> Array:
    """Edge strength that saturates, so that faint lines count beside bold tiles."""
    shades = cv2.log(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) + 16)
    # The last bit of `cv2.magnitude` changes from run to run, which is enough to reorder the seeds.
    slope = np.sqrt(cv2.Sobel(shades, -1, 1, 0) ** 2 + cv2.Sobel(shades, -1, 0, 1) ** 2)
    edges = cv2.GaussianBlur(slope / (slope + 0.2), (0, 0), 1.0)
    return np.asarray(edges - cv2.blur(edges, (_LONGEST_STEP,) * 2))


def _seed(edges: Array, origin: tuple[int, int], halvings: int) -> Seed | None:
    likeness = _likeness_to_shifted_self(edges)
    peaks = np.argwhere(
        (likeness == cv2.dilate(likeness, np.ones((5, 5)))) & _STEPS & (likeness > _FAINTEST_REPEAT)
    )
    steps = (peaks[np.argsort(-likeness[tuple(peaks.T)])[:8]] - _REACH)[:, ::-1]
    if len(steps) < 2:
        return None

    def at(shifts: Array) -> Array:
        x, y = np.moveaxis(np.rint(shifts).astype(int) + _REACH, -1, 0)
        return np.asarray(likeness[y, x])

    # True steps land on a crossing, their halves on a line, and half their diagonal inside a square.
    a, b = steps[:, None], steps[None]
    along = at(steps) - at(steps / 2)
    across = (at(a) + at(b) + at(a + b) + at(a - b)) / 4 - np.maximum(at((a + b) / 2), at((a - b) / 2))
    lengths = np.linalg.norm(steps, axis=1)
    plausible = (np.abs(steps @ steps.T) < _MOST_OBLIQUE * np.outer(lengths, lengths)) & (
        lengths[:, None] <= lengths
    )
    plausible &= lengths < 1.9 * lengths[:, None]
    strengths = np.minimum(np.minimum.outer(along, along), 0.6 * across) * plausible
    if strengths.max() < _FAINTEST_REPEAT:
        return None
    first, second = (
        _summit(likeness, steps[n]) for n in np.unravel_index(strengths.argmax(), strengths.shape)
    )
    if first[0] * second[1] < first[1] * second[0]:
        first, second = second, first
    affine = np.column_stack([first, second, np.add(origin, _PATCH / 2)])
    return Seed(float(strengths.max()), Warp(np.vstack([affine, (0, 0, 1)])).zoomed(2**halvings))


def _likeness_to_shifted_self(edges: Array) -> Array:
    padded = np.zeros((_SPECTRUM, _SPECTRUM), np.float32)
    padded[:_PATCH, :_PATCH] = edges * _TAPER
    spectrum = cv2.dft(padded)
    likeness = cv2.idft(cv2.mulSpectrums(spectrum, spectrum, 0, conjB=True))
    centred = np.roll(likeness, (_REACH, _REACH), axis=(0, 1))[: 2 * _REACH + 1, : 2 * _REACH + 1]
    return np.asarray(centred / (likeness[0, 0] + 1e-3))


def _summit(likeness: Array, step: Array) -> Points:
    """A peak's place to a fraction of a pixel."""
    x, y = step + _REACH
    lines = np.stack([likeness[y, x - 1 : x + 2], likeness[y - 1 : y + 2, x]])
    return np.asarray(step + parabola_peak(*lines.T))


def parabola_peak(before: Array, at: Array, after: Array) -> Array:
    return np.asarray(np.clip((after - before) / (2 * (2 * at - before - after) + 1e-9), -0.5, 0.5))
