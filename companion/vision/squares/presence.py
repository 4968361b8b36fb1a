"""The chance that a new tile lies on each square: the network's word, weighed with all else that is known."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.errors import CalibrationError, Trouble
from calibration.grid.labels import CellLabels
from calibration.grid.symmetry import covered_given_symmetry
from companion.games.pieces import ACROSS, DOWN, Cell
from companion.observation import SURE, Reading
from companion.vision.squares.changes import Change, Changes, beside_a_hand
from companion.vision.squares.rectified import RectifiedBoard
from companion.vision.squares.tile_matching import weight_for_kept

# The networks see the same square, so each one's odds count only to these powers. They are rounded from
# logistic regressions on rendered boards.
_CHANGES_POWER, _LABELLER_POWER = 0.45, 0.8
_WORTH_READING = 0.003  # The chance of a new tile above which a square's face is read.
_MOST_DOUBTFUL_READ = 12
_SETTLED = 0.999  # Above this chance, a face is no further evidence.
_RARE_CHANGE = 0.05  # Tiles are swapped or lie unseen far more rarely at a table than in training.
_MOST_FOR_OLD_TILE = 100  # The first picture may have taken print for a tile.
_HINT_WEIGHT = 15.0  # Of what a face, or the tiles round it, say for or against a tile.
_LIKE_NO_TILE = 0.3  # Confidence, summed over the box.
_MOST_UPHEAVAL = 0.3  # The share of squares that can change between two pictures of one game.
_ARRIVED, _WAS_THERE = (Change.GAINED, Change.REPLACED), (Change.LOST, Change.KEPT)


@dataclass(frozen=True, eq=False)
class ReferenceView:
    """The picture that is compared with, and what is known to lie in it."""

    view: RectifiedBoard
    tiles: Array  # A mask. It includes tiles that no move accounts for.
    recorded: bool  # The players stand by `tiles`. Otherwise they are a guess, and may be print.


def covered_in_one_picture(changes: Changes, labels: CellLabels) -> Array:
    """With no earlier picture, both networks have a say, and so has the board's symmetry."""
    odds = _odds(changes.covered) ** _CHANGES_POWER * _odds(labels.covered) ** _LABELLER_POWER
    return covered_given_symmetry(replace(labels, covered=odds / (1 + odds)))


def chances_of_new_tiles(
    view: RectifiedBoard,
    changes: Changes,
    earlier: ReferenceView,
    known: Array,
    first: Changes,
    label: Callable[[], CellLabels],
) -> Array:
    """`known` masks the tiles of the game. On those, it is the chance that the tile has been swapped.

    Where a bare square is in doubt, `label` tells whether it is covered now, and `first` whether it looked
    so in the first picture.
    """
    odds, bare = changes.odds.astype(float), ~(known | earlier.tiles)
    odds[~bare, Change.REPLACED] *= _RARE_CHANGE
    if not earlier.recorded:
        # Seen from another side, a thick tile that was already there can pass for a new one.
        odds[..., _WAS_THERE] *= np.sqrt(_odds(first.covered)).clip(1, _MOST_FOR_OLD_TILE)[..., None]
        for row, column in np.argwhere(odds[..., Change.GAINED] > _WORTH_READING).tolist():
            cell, top = Cell(column, row), changes.tops[row, column]
            odds[row, column, Change.KEPT] *= weight_for_kept(view, earlier.view, cell, top)
    if np.mean(_share(odds, *_ARRIVED, Change.LOST) > 0.5) > _MOST_UPHEAVAL:
        raise CalibrationError(Trouble.OTHER_TABLE)
    # A blank tile on print looks like a tile taken away, but a bare square had none to lose.
    odds[bare, Change.LOST] *= _RARE_CHANGE
    arrived = np.array([_share(each, *_ARRIVED) for each in (odds, changes.odds)])
    in_doubt = ((arrived > _WORTH_READING) & (arrived < _SETTLED)).any(axis=0)
    doubtful = in_doubt & bare & ~beside_a_hand(changes.odds)
    if doubtful.any():
        now = np.where(doubtful, _odds(label().covered) ** _LABELLER_POWER, 1)
        before = np.where(doubtful, _odds(first.covered).clip(max=1), 1)
        odds[..., [*_ARRIVED, Change.KEPT, Change.HIDDEN]] *= now[..., None]
        odds[..., _WAS_THERE] *= before[..., None]
    unaccounted = _share(odds, Change.KEPT) * (earlier.tiles & ~known & earlier.recorded)
    return np.asarray(_given_neighbours(_share(odds, *_ARRIVED), doubtful) + unaccounted)


def _given_neighbours(chances: Array, doubtful: Array) -> Array:
    """Tiles are laid in rows, so a faint one beside a new tile is worth a question.

    It is never taken for a tile on that ground, because a tile's shadow lies there too.
    """
    beside = cv2.dilate((chances > SURE).astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    raised = np.maximum(chances, _weighted(chances, _HINT_WEIGHT).clip(max=0.5))
    return np.where(doubtful & (beside > 0), raised, chances)


def worth_reading(chances: Array) -> list[Cell]:
    order = np.argsort(-chances, axis=None)[: np.count_nonzero(chances > 0.5) + _MOST_DOUBTFUL_READ]
    rows, columns = np.unravel_index(order[chances.flat[order] > _WORTH_READING], chances.shape)
    return sorted(map(Cell, columns.tolist(), rows.tolist()))


def given_its_face(
    chance: float,
    cell: Cell,
    readings: tuple[Reading, ...],
    earlier: ReferenceView | None,
    taken: Collection[Cell],
) -> float:
    """The chance of a new tile, once its face has been read. `taken` is where the other tiles seem to be."""
    if chance >= _SETTLED:
        return chance
    touches = any(cell.step(way, count) in taken for way in (ACROSS, DOWN) for count in (-1, 1))
    weight = 1 / _HINT_WEIGHT if sum(reading.confidence for reading in readings) < _LIKE_NO_TILE else 1.0
    if earlier and earlier.recorded and not touches:
        # Print under a shadow's edge can pass for a tile, but few lay one apart from all the others.
        weight /= _HINT_WEIGHT
    return float(_weighted(np.array(chance), weight))


def _weighted(chances: Array, weight: float) -> Array:
    return np.asarray(chances * weight / (chances * weight + 1 - chances))


def _odds(chances: Array) -> Array:
    chances = chances.astype(float).clip(1e-6, 1 - 1e-6)
    return np.asarray(chances / (1 - chances))


def _share(odds: Array, *changes: Change) -> Array:
    return np.asarray(odds[..., list(changes)].sum(axis=-1) / odds.sum(axis=-1))
