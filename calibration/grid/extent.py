"""Which rectangle of a lattice's cells is the board, and which comes next."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.grid.geometry import LARGEST_SIZE, SMALLEST_SIZE
from calibration.grid.labels import CellLabels
from calibration.grid.symmetry import letter_odds, with_symmetry
from calibration.network import sigmoid
from calibration.warp import Window

# The log of the odds, before any picture, of a board with so many columns and rows.
ShapePrior = Callable[[int, int], float]

_SUREST = 8.0  # Log odds. No cell counts for more.
_ALIKE_CELLS = 10  # Neighbours err together, so this many count as one observation.
_WEAK_EDGE = 2.0  # A row's mean log odds. On rendered boards, true edges are over 3, and false ones near 0.
_UNLIKELY = -8.0  # Log odds of an oblong board, and of one that the game can't use.


@dataclass(frozen=True)
class Extent:
    squares: Window
    score: float  # The log of its odds against there being no board.
    likeness: float  # The mean chance, among its cells in view, that one is a square.
    in_view: float  # The share of its cells.
    has_weak_edge: bool


def any_shape(columns: int, rows: int) -> float:
    return _UNLIKELY * (columns != rows)


def suiting(fits: Callable[[int, int], bool]) -> ShapePrior:
    """A board that a game can't use is still found if it is plain to see, so that the game can say why."""
    return lambda columns, rows: any_shape(columns, rows) + _UNLIKELY * (not fits(columns, rows))


def exactly(*sides: int) -> ShapePrior:
    return lambda columns, rows: 0.0 if sorted(sides) == sorted((columns, rows)) else -np.inf


def likeliest_extents(labels: CellLabels, origin: tuple[int, int], prior: ShapePrior) -> list[Extent]:
    """The best first, then those that come near it. `origin` is the labels' top left cell."""
    near_view = cv2.dilate(labels.in_view.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    # The network can tell whether the squares go on past the picture's edge, but not how far.
    votes = np.where(near_view, labels.inside.clip(-_SUREST, _SUREST), -1 / _ALIKE_CELLS) / _ALIKE_CELLS
    rectangles = _best_rectangles(votes, prior)
    extents = []
    for (score, (left, top, right, bottom)), lopsided in zip(
        rectangles, _lopsidedness(labels, [window for _, window in rectangles]), strict=True
    ):
        board = labels[top:bottom, left:right]
        likeness = float(sigmoid(board.inside)[board.in_view].sum() / max(1, board.in_view.sum()))
        squares = left + origin[0], top + origin[1], right + origin[0], bottom + origin[1]
        in_view = float(board.in_view.mean())
        weak = _has_weak_edge(labels, (left, top, right, bottom))
        extents.append(Extent(squares, score - lopsided, likeness, in_view, weak))
    return sorted(extents, key=lambda extent: -extent.score)


def _has_weak_edge(labels: CellLabels, board: Window) -> bool:
    """Cells that look alike err alike, so a long row of mild votes, within it or beyond, proves little."""
    left, top, right, bottom = board
    for step, sign in ((0, 1), (1, -1)):
        rows = (labels[row : row + 1, left:right] for row in (top - step, bottom - 1 + step))
        columns = (labels[top:bottom, column : column + 1] for column in (left - step, right - 1 + step))
        votes = (sign * edge.inside[edge.in_view].clip(-_SUREST, _SUREST) for edge in (*rows, *columns))
        if any(len(each) and each.mean() < _WEAK_EDGE for each in votes):
            return True
    return False


def _lopsidedness(labels: CellLabels, rectangles: list[Window]) -> list[float]:
    """The log odds against each, by the symmetry of the colours round its middle.

    A margin that runs all round is symmetric too, so rectangles with one middle are judged alike.
    """
    middles = [(left + right, top + bottom) for left, top, right, bottom in rectangles]
    if len(set(middles)) < 2:
        return [0.0] * len(middles)
    evidence = dict.fromkeys(middles, np.inf)
    for middle, (left, top, right, bottom) in zip(middles, rectangles, strict=True):
        evidence[middle] = min(
            evidence[middle], with_symmetry(letter_odds(labels[top:bottom, left:right]))[1]
        )
    return [(max(evidence.values()) - evidence[middle]) / _ALIKE_CELLS for middle in middles]


def _best_rectangles(votes: Array, prior: ShapePrior) -> list[tuple[float, Window]]:
    sums = np.pad(votes.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    rows, columns = (range(SMALLEST_SIZE, min(LARGEST_SIZE, count) + 1) for count in votes.shape)
    scores = {}
    for height in rows:
        bands = sums[height:] - sums[:-height]
        for width in columns:
            scores[width, height] = bands[:, width:] - bands[:, :-width] + prior(width, height)
    best = max((each.max() for each in scores.values()), default=0.0)
    found = [
        (float(each[top, left]), (left, top, left + width, top + height))
        for (width, height), each in scores.items()
        for top, left in np.argwhere(each > max(best - 3 * _SUREST, 0)).tolist()
    ]
    return sorted(found, reverse=True)[:8]
