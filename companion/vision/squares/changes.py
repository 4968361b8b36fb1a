"""Tells, for every square at once, whether a tile lies there and whether it did before."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from calibration.arrays import Array, Image
from calibration.network import Network, softmax

CELL_PIXELS = 16
_LIGHT_REACH = 1.5  # Cells. Light varies more slowly than this, and tiles faster.
_DOUBTFUL = 0.05
_BLACK_LEVEL = 0.2  # Of the local light. Keeps the noise in dark tiles from being magnified.


class Change(IntEnum):
    EMPTY = 0
    GAINED = 1
    LOST = 2
    KEPT = 3  # Also any tile, where there is no earlier picture.
    REPLACED = 4
    HIDDEN = 5


@dataclass(frozen=True, eq=False)
class NormalisedBoard:
    """A rectified board with one cell of margin, with the light discounted."""

    shades: Array  # Channels, rows, columns.
    lean: Array  # x and y, for each cell: where the top of a tile one cell thick would seem to be.

    @classmethod
    def of(cls, rectified: Image, lean: Array) -> "NormalisedBoard":
        rows, columns = lean.shape[:2]
        small = cv2.resize(
            rectified, (columns * CELL_PIXELS, rows * CELL_PIXELS), interpolation=cv2.INTER_AREA
        )
        coarse = cv2.resize(small, (2 * columns, 2 * rows), interpolation=cv2.INTER_AREA).astype(np.float32)
        light = cv2.resize(cv2.GaussianBlur(coarse, (0, 0), 2 * _LIGHT_REACH) + 4, small.shape[1::-1])
        # Part of each channel's light is the mean of all three, so that a coloured board isn't bleached.
        light = cv2.transform(light, (np.eye(3) * 0.4 + 0.2).astype(np.float32))
        shades = cv2.log(np.asarray(small / light + _BLACK_LEVEL, np.float32))
        return cls(shades.transpose(2, 0, 1), lean.transpose(2, 0, 1).astype(np.float32))

    def part(self, left: int, top: int, width: int, height: int) -> "NormalisedBoard":
        """Those squares, again with one cell of margin."""
        rows, columns = np.array([(top, top + height + 2), (left, left + width + 2)])
        shades = self.shades[:, slice(*rows * CELL_PIXELS), slice(*columns * CELL_PIXELS)]
        return NormalisedBoard(shades, self.lean[:, slice(*rows), slice(*columns)])

    def turned(self, quarters: int) -> "NormalisedBoard":
        """Anticlockwise, like `numpy.rot90`."""
        return NormalisedBoard(
            np.rot90(self.shades, quarters, axes=(1, 2)), _turned_vectors(self.lean, quarters)
        )


@dataclass(frozen=True, eq=False)
class Changes:
    odds: Array  # Rows, columns and `Change`.
    tops: Array  # Rows, columns, then x and y: where the tile's face is, in cells from the square's centre.

    @property
    def covered(self) -> Array:
        """For a picture with no earlier one: the chance that each square isn't bare."""
        return np.asarray(1 - self.odds[..., Change.EMPTY])

    def turned(self, quarters: int) -> "Changes":
        tops = _turned_vectors(self.tops.transpose(2, 0, 1), quarters)
        return Changes(np.rot90(self.odds, quarters).copy(), tops.transpose(1, 2, 0))

    def with_covered(self, covered: Array) -> "Changes":
        """With another chance that each square isn't bare."""
        odds = self.odds + 1e-12
        odds[..., Change.EMPTY] = 0
        odds *= (covered / odds.sum(axis=-1))[..., None]
        odds[..., Change.EMPTY] = 1 - covered
        return Changes(odds, self.tops)


class ChangeReader:
    def __init__(self) -> None:
        self._network = Network("companion.vision", "changes")

    def compare(self, now: NormalisedBoard, before: NormalisedBoard | None) -> Changes:
        """Squares that are in doubt are looked at again upside down, for a second opinion."""
        logits, tops = self._run(now, before)
        if (doubtful := _in_doubt(softmax(logits, axis=2), alone=before is None)).any():
            # With the ring round them, which the network sees beside each.
            part = cv2.boundingRect(cv2.dilate(doubtful.astype(np.uint8), np.ones((3, 3), np.uint8)))
            left, top, width, height = part
            other_logits, other_tops = self._run(
                now.part(*part).turned(2), before.part(*part).turned(2) if before else None
            )
            inner = doubtful[top : top + height, left : left + width]
            logits[doubtful] = (logits[doubtful] + other_logits[::-1, ::-1][inner]) / 2
            tops[doubtful] = (tops[doubtful] - other_tops[::-1, ::-1][inner]) / 2
        return Changes(softmax(logits, axis=2), tops)

    def _run(self, now: NormalisedBoard, before: NormalisedBoard | None) -> tuple[Array, Array]:
        outputs = self._network.run(network_input(now, before)[None])[0].transpose(1, 2, 0)[1:-1, 1:-1]
        return outputs[..., : len(Change)], outputs[..., len(Change) :]


def _in_doubt(odds: Array, alone: bool) -> Array:
    """In a picture that is `alone`, one doubt makes all doubtful: the board's labeller may doubt others."""
    new = odds[..., Change.KEPT if alone else Change.GAINED]
    doubtful = (np.minimum(new, 1 - new) > _DOUBTFUL) & ~beside_a_hand(odds)
    return np.asarray(doubtful | (alone and doubtful.any()))


def beside_a_hand(odds: Array) -> Array:
    """Squares that are hidden or next to hidden ones. They are always in doubt, and will be seen again."""
    hidden = (odds[..., Change.HIDDEN] > 0.5).astype(np.uint8)
    return np.asarray(cv2.dilate(hidden, np.ones((3, 3), np.uint8)), bool)


def network_input(now: NormalisedBoard, before: NormalisedBoard | None) -> Array:
    planes = np.empty((11, *now.shades.shape[1:]), np.float32)
    planes[:3] = now.shades
    planes[3:6] = 2 * (now.shades - before.shades) if before else 0
    per_cell = np.concatenate([now.lean, (before or now).lean, np.full_like(now.lean[:1], before is None)])
    planes[6:] = per_cell.repeat(CELL_PIXELS, axis=2).repeat(CELL_PIXELS, axis=1)
    return planes


def _turned_vectors(vectors: Array, quarters: int) -> Array:
    """They are x and y, then rows and columns."""
    vectors = np.rot90(vectors, quarters, axes=(1, 2))
    for _ in range(quarters % 4):
        vectors = np.stack([vectors[1], -vectors[0]])
    return vectors
