"""Look for hexagons of any size and turn in a whole picture, by the directions of their edges."""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from calibration.arrays import Array, Image
from calibration.lattice.geometry import cell_pixels, origin_of, rigid
from calibration.lattice.outline import Outline, fit_outline
from calibration.lattice.sampling import size_of, view
from calibration.warp import Pyramid

SEARCH_WIDTH = 18  # Pixels. The picture is shrunk step by step until tiles of each size are this wide.
SIZE_STEP = 1.15  # A pixel's slack on each side covers this, and the squash of a 30° tilt.
MOST_TILES_ACROSS = 48  # The long side of the picture.
FEWEST_TILES_ACROSS = 2.4  # The short side.
DIRECTIONS = 18
LEAST_SCORE = 0.2  # Below what a table's grain scores, so only blank pictures have no peaks.
KEPT_AT_EACH_SIZE = 16
FITTED_AT_EACH_SIZE = 12
MOST_CANDIDATES = 40
SAME_HEXAGON = 0.12  # Cells between centres, and also the share by which sizes may differ.


def find_hexagons(picture: Pyramid) -> list[Outline]:
    """The most hexagonal things in view, best first. Hubs and the corners between tiles are among them."""
    # Scores don't compare across sizes, because a table's pattern is edge at one size and grain at another.
    peaks = [
        peak for size in _tile_sizes(picture) for peak in hexagon_peaks(picture, size)[:FITTED_AT_EACH_SIZE]
    ]
    fitted = [(score, fit_outline(picture, frame, (0.11, 0.07, 0.04))) for score, frame in peaks]
    found: list[Outline] = []
    for _, outline in sorted(fitted, key=lambda pair: -pair[0] - pair[1].support):
        if len(found) < MOST_CANDIDATES and not any(coincide(outline.frame, other.frame) for other in found):
            found.append(outline)
    return found


def coincide(first: Array, second: Array) -> bool:
    size = cell_pixels(second)
    apart = np.linalg.norm(origin_of(first) - origin_of(second)) / size
    return bool(apart < SAME_HEXAGON and abs(np.log(cell_pixels(first) / size)) < SAME_HEXAGON)


def edge_directions(picture: Image) -> tuple[Array, Array]:
    """Each pixel's edge strength from 0 to 1, and the direction across that edge in degrees."""
    across, down = (cv2.Sobel(picture, cv2.CV_32F, dx, 1 - dx) for dx in (1, 0))
    total = np.ones((1, 3), np.float32)
    xx, yy, xy = (cv2.transform(a * b, total) for a, b in ((across, across), (down, down), (across, down)))
    energy, doubled = cv2.cartToPolar(xx - yy, 2 * xy, angleInDegrees=True)
    strength = np.sqrt(energy)
    # An edge has to stand out from the table's grain. Beyond that, a stronger one is no better.
    grain = 3 * float(np.median(strength[::4, ::4])) + 0.25 * float(picture[::8, ::8].mean()) + 4
    return strength / (strength + grain), (doubled / 2).astype(np.uint8)


def hexagon_scores(picture: Image) -> Array:
    """For each turn and each pixel, how well a hexagon of `SEARCH_WIDTH` centred there lies on edges."""
    strength, direction = edge_directions(picture)
    height, width = strength.shape
    margin = SEARCH_WIDTH // 2
    scores = np.zeros((DIRECTIONS // 3, height, width), np.float32)
    for index in range(DIRECTIONS):
        agreement, line, (x, y) = _direction_filters(index)
        edges = cv2.dilate(strength * cv2.LUT(direction, agreement), np.ones((2, 2), np.uint8))
        # The root favours six fair sides over two perfect ones.
        sides = np.pad(np.sqrt(np.maximum(cv2.filter2D(edges, -1, line), 0)), margin)
        for left, top in ((margin + x, margin + y), (margin - x, margin - y)):
            scores[index % len(scores)] += sides[top : top + height, left : left + width]
    return scores / 6


def hexagon_peaks(picture: Pyramid, tile_pixels: float) -> list[tuple[float, Array]]:
    """The score and rough frame of the best hexagons of one size, best first."""
    shrink = tile_pixels / SEARCH_WIDTH
    to_picture = rigid(scale=shrink)
    width, height = (max(int(extent / shrink), 1) for extent in size_of(picture))
    scores = hexagon_scores(view(picture, to_picture, (width, height)))
    best = scores.max(axis=0)
    rows, columns = np.nonzero((best == cv2.dilate(best, np.ones((7, 7), np.uint8))) & (best > LEAST_SCORE))
    peaks = []
    for peak in np.argsort(-best[rows, columns])[:KEPT_AT_EACH_SIZE]:
        y, x = rows[peak], columns[peak]
        turn = float(scores[:, y, x].argmax()) * 180 / DIRECTIONS
        peaks.append((float(best[y, x]), to_picture @ rigid(x - 0.5, y - 0.5, turn, SEARCH_WIDTH)))
    return peaks


def _tile_sizes(picture: Pyramid) -> Iterator[float]:
    tile = max(max(size_of(picture)) / MOST_TILES_ACROSS, SEARCH_WIDTH)
    while tile < min(size_of(picture)) / FEWEST_TILES_ACROSS:
        yield tile
        tile *= SIZE_STEP


@cache
def _direction_filters(index: int) -> tuple[Array, Array, tuple[int, int]]:
    """Which directions agree with this one, a side-long line across it, and the way from centre to side."""
    degrees = index * 180 / DIRECTIONS
    apart = (np.arange(256) + 0.5 - degrees + 90) % 180 - 90
    normal = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    half = SEARCH_WIDTH // 4
    grid = np.stack(np.meshgrid(*[np.arange(-half, half + 1)] * 2), axis=-1)
    line = np.maximum(1 - abs(grid @ normal), 0) * (np.linalg.norm(grid, axis=-1) <= half + 0.5)
    x, y = np.round(normal * SEARCH_WIDTH / 2).astype(int).tolist()
    return np.exp(-0.5 * (apart / 11) ** 2).astype(np.float32), line / line.sum(), (x, y)
