"""The mapping from a flat table, measured in cells, to a picture of it."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.robust_fit import robust_fit

_POWERS = np.array([(x, y) for x in range(4) for y in range(4 - x)])
_BEND_SPAN = 8.0  # Cells. Scales the cubic so that its terms are of a size.
_STIFFNESS = 0.05  # How many measured points it takes to bend the table by their own error.
STRAY = 0.25  # Cells. A point that far from a flat fit is a mismatch, whatever the lens.
_SCATTER = 0.06  # Cells. Points count for less beyond this distance from the fit.
_FOCAL = 0.8  # Picture widths: a phone's main camera. Only the lean of thick tiles depends on it.

Window = tuple[int, int, int, int]  # Left, top, right and bottom, in cells.


@dataclass(frozen=True, eq=False)
class Warp:
    """A homography, after a slight cubic bend that takes up lens distortion and a board's fold.

    Pixel (0, 0) is the top left corner of the picture, not the centre of its first pixel.
    """

    homography: Array
    middle: Points = field(default_factory=lambda: np.zeros(2))
    bend: Array = field(default_factory=lambda: np.zeros((len(_POWERS), 2)))

    @classmethod
    def fit(cls, cells: Points, pixels: Points, weights: Array | None = None) -> "Warp | None":
        """The warp that takes most of `cells` to their `pixels`, ignoring mismatches."""
        if len(cells) < 4:
            return None
        inverse, _ = cv2.findHomography(pixels, cells, cv2.RANSAC, STRAY, maxIters=200)
        if inverse is None or abs(np.linalg.det(inverse)) < 1e-15:
            return None
        middle = cells.mean(axis=0)
        terms, errors = _terms(cells - middle), project(inverse, pixels) - cells
        bend = robust_fit(
            terms,
            lambda bend: errors - terms @ bend,
            np.zeros((len(_POWERS), 2)),
            1 if weights is None else weights,
            _STIFFNESS * np.eye(len(_POWERS)),
            (STRAY, 2 * _SCATTER, _SCATTER, _SCATTER),
        )
        return cls(np.linalg.inv(inverse), middle, bend)

    def to_pixels(self, cells: Points) -> Points:
        return project(self.homography, cells + _terms(cells - self.middle) @ self.bend)

    def zoomed(self, factor: float) -> "Warp":
        """For the same picture at another size."""
        return Warp(np.diag([factor, factor, 1.0]) @ self.homography, self.middle, self.bend)

    def cell_pixels(self, cells: Points) -> Array:
        """The side of a square with the area that one cell has in the picture."""
        here, right, below = self.to_pixels(np.stack([cells, np.add(cells, (1, 0)), np.add(cells, (0, 1))]))
        across, down = right - here, below - here
        return np.asarray(np.sqrt(np.abs(across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0])))

    def lean(self, cells: Points, picture_shape: tuple[int, ...]) -> Points:
        """How far the top of something one cell tall seems displaced from its foot."""
        height, width = picture_shape[:2]
        focal = _FOCAL * max(width, height)
        lens = np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
        across, down, origin = np.linalg.solve(lens, self.homography).T
        normal = np.cross(across, down)
        axes = np.column_stack([across, down, normal / np.sqrt(np.linalg.norm(normal))])
        camera = np.linalg.solve(axes, -origin)
        return np.asarray((cells - camera[:2]) / abs(camera[2]))

    def rectify(self, picture: Image, window: Window, scale: int) -> Image:
        """The table seen from straight above, at `scale` pixels a cell."""
        source = self.sources(window, scale)
        return cv2.remap(picture, source, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def sources(self, window: Window, scale: int) -> Points:
        """For each pixel of the rectified table, the index of the picture's pixel that it shows."""
        # Computed exactly once a cell, at a ring of cells more than is needed, and interpolated between.
        centres = centres_of(widened(window, 1))
        mesh = np.clip(self.to_pixels(centres) - 0.5, -30_000, 30_000).astype(np.float32)
        return np.asarray(cv2.resize(mesh, None, fx=scale, fy=scale)[scale:-scale, scale:-scale], np.float32)


class Pyramid:
    """A picture and its halvings, so that rectifying it small doesn't lose thin lines."""

    def __init__(self, picture: Image) -> None:
        self._levels = [picture]

    @property
    def shape(self) -> tuple[int, ...]:
        return self._levels[0].shape

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.shape[1], self.shape[0]

    def level(self, halvings: int) -> Image:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(halved(even))
        return self._levels[halvings]

    def rectify(self, warp: Warp, window: Window, scale: int) -> Image:
        middle = np.reshape(window, (2, 2)).mean(axis=0)
        surplus = np.log2(np.clip(np.nan_to_num(warp.cell_pixels(middle)) / scale, 1, 16))
        halvings = int(surplus + 0.3)
        return warp.zoomed(0.5**halvings).rectify(self.level(halvings), window, scale)

    def seen(self, warp: Warp, window: Window, scale: int) -> Array:
        """A mask of the pixels of a rectified table that are in the picture."""
        return np.asarray(cv2.inRange(warp.sources(window, scale), (0, 0), self.size) > 0)

    def holds(self, pixels: Points) -> Array:
        return np.asarray(((pixels >= 0) & (pixels <= self.size)).all(axis=-1))


def halved(picture: Image) -> Image:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def project(homography: Array, points: Points) -> Points:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def corners_of(window: Window) -> Points:
    """Every corner of every cell in a window, as rows and columns of x, y."""
    left, top, right, bottom = window
    return np.stack(np.meshgrid(np.arange(left, right + 1.0), np.arange(top, bottom + 1.0)), axis=-1)


def centres_of(window: Window) -> Points:
    """The centre of every cell in a window, as rows and columns of x, y."""
    return corners_of(window)[:-1, :-1] + 0.5


def widened(window: Window, cells: int) -> Window:
    return window[0] - cells, window[1] - cells, window[2] + cells, window[3] + cells


def sides_of(window: Window) -> tuple[int, int]:
    """Its width and height."""
    return window[2] - window[0], window[3] - window[1]


def _terms(offsets: Points) -> Array:
    # Held at its last value far outside, where a cubic would run away.
    scaled = np.clip(offsets / _BEND_SPAN, -2.5, 2.5)
    powers = np.ones((*scaled.shape, 4))
    for power in (1, 2, 3):
        powers[..., power] = powers[..., power - 1] * scaled
    return np.asarray(powers[..., 0, _POWERS[:, 0]] * powers[..., 1, _POWERS[:, 1]])
