"""Finds the hexagonal tiles that lie face up in a picture, with a small network."""

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.arrays import Array, Image
from calibration.lattice.geometry import cell_pixels, origin_of, resizing, rigid, squash
from calibration.lattice.sampling import view
from calibration.network import Network
from calibration.warp import Pyramid

USUAL_PIXELS = 23  # A tile's width as the network sees it. It also finds those half an octave either side.
STRIDE = 8  # Pixels between its outputs.
_MOST_TILES_ACROSS = 34  # The long side of the picture, at `USUAL_PIXELS`.


class TileDetector:
    def __init__(self) -> None:
        self._network = Network("calibration", "hexagons")

    def find(self, picture: Pyramid, widths: Iterable[float]) -> list[Array]:
        """The frames of tiles that are about so many pixels wide, surest first."""
        found = sorted(
            (tile for width in widths for tile in self._tiles(picture, width)), key=lambda t: -t[0]
        )
        frames = np.array([frame for _, frame in found]).reshape(-1, 3, 3)
        middles, sizes = origin_of(frames), np.array([cell_pixels(frame) for frame in frames])
        kept: list[int] = []
        for n, middle in enumerate(middles):
            if (np.linalg.norm(middles[kept] - middle, axis=1) > np.maximum(sizes[kept], sizes[n]) / 2).all():
                kept.append(n)
        return list(frames[kept])

    def _tiles(self, picture: Pyramid, width: float) -> list[tuple[float, Array]]:
        shrink = width / USUAL_PIXELS
        to_picture = resizing(shrink)
        columns, rows = (STRIDE * int(np.ceil(extent / shrink / STRIDE)) for extent in picture.size)
        outputs = self._network.run(network_input(view(picture, to_picture, (columns, rows)))[None])[0]
        return [
            (float(outputs[0, row, column]), to_picture @ _frame(outputs[1:, row, column], column, row))
            for row, column in np.argwhere(outputs[0] > 0).tolist()
        ]


def any_width(picture: Pyramid) -> list[float]:
    """Widths an octave apart, which between them find tiles of every size."""
    narrowest = max(max(picture.size) / _MOST_TILES_ACROSS, USUAL_PIXELS)
    return [width for n in range(5) if (width := narrowest * 2**n) < min(picture.size) / 2]


def network_input(picture: Image) -> Array:
    """Each colour against its surroundings, which discounts the light."""
    shades = cv2.log(picture.astype(np.float32) + 16)
    return np.asarray(2 * (shades - cv2.blur(shades, (2 * USUAL_PIXELS + 1,) * 2)).transpose(2, 0, 1))


def pose_of(frame: Array) -> Array:
    """What the network says of a tile, after the way to its centre: its size, its squash and its turn."""
    (a, b), (c, d) = frame[:2, :2]
    turn, mirror = complex(a + d, c - b) / 2, complex(a - d, c + b) / 2
    squashed, sixfold = 4 * mirror / turn.conjugate(), (turn / abs(turn)) ** 6
    return np.array(
        [3 * np.log(abs(turn) / USUAL_PIXELS), squashed.real, squashed.imag, sixfold.real, sixfold.imag]
    )


def _frame(outputs: Array, column: int, row: int) -> Array:
    across, down, size, along, aslant, cosine, sine = outputs.tolist()
    x, y = STRIDE * (np.array([column + across, row + down]) + 0.5) - 0.5
    turn = rigid(degrees=np.degrees(np.arctan2(sine, cosine)) / 6, scale=USUAL_PIXELS * np.exp(size / 3))
    return np.asarray(rigid(x, y) @ squash(along / 4, aslant / 4) @ turn)
