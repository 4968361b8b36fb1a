"""Most boards are symmetric, so a square's mirror images are evidence of its colour."""

from functools import cache

import numpy as np

from calibration.arrays import Array
from calibration.board_matching import LETTERS
from calibration.grid.labels import CellLabels
from calibration.network import softmax

USUAL_SHARES = np.array([0.8, 0.05, 0.05, 0.05, 0.05])  # Of each of `LETTERS` among a board's squares.
_EXCEPTIONS = 0.02  # The share of a symmetric board's squares that break its symmetry.


def with_symmetry(odds: Array) -> tuple[Array, float]:
    """The odds of each square's letters given all the others, and the log of the evidence for a symmetry.

    `odds` is rows, columns and `LETTERS`, with `USUAL_SHARES` for a square that wasn't seen. Every symmetry
    that the board may have, and having none, is weighed by how well it explains the squares.
    """
    likelihoods = odds.reshape(-1, len(LETTERS)) / USUAL_SHARES
    seen = np.abs(likelihoods - 1).max(axis=1).clip(0, 1)  # 0 for a square that tells nothing.
    posteriors, evidence = [odds.reshape(likelihoods.shape)], [0.0]
    for orbits in _orbits(*odds.shape[:2]):
        for printed_as in _inheritances():
            own = np.log(likelihoods @ printed_as.T)
            shared = np.zeros_like(own)
            np.add.at(shared, orbits, own)
            # One ink is misjudged alike wherever it is printed, so all the images count as one observation.
            images = (shared[orbits] - own) / np.maximum(np.bincount(orbits, seen)[orbits] - seen, 1)[:, None]
            shared += np.log(USUAL_SHARES)
            expected = softmax(images + np.log(USUAL_SHARES), axis=1) @ printed_as
            posteriors.append(_given_images(expected, likelihoods))
            evidence.append(float(np.logaddexp.reduce(shared, axis=1).sum()))
    mean = np.tensordot(softmax(np.array(evidence), axis=0), posteriors, 1)
    return mean.reshape(odds.shape), float(np.logaddexp.reduce(evidence) - np.log(len(evidence)))


def letter_odds(labels: CellLabels) -> Array:
    """What the picture says of each square's letter, which is nothing where it is covered."""
    seen = ((1 - labels.covered) * labels.in_view)[..., None]
    return np.asarray(seen * labels.letters + (1 - seen) * USUAL_SHARES)


def covered_given_symmetry(labels: CellLabels) -> Array:
    """A colour where the mirror images have none is likelier a tile, and one that they share is print."""
    odds = letter_odds(labels) + 1e-9
    return np.asarray((with_symmetry(odds)[0] * USUAL_SHARES / odds).sum(axis=-1) * labels.covered).clip(0, 1)


def _given_images(expected: Array, likelihoods: Array) -> Array:
    """A colour that both a square and its images leave open stays open, since they show the same ink."""
    posterior = _shares(expected * likelihoods)
    left_open = np.minimum(_shares(expected[:, 1:]), _shares(likelihoods[:, 1:]))
    posterior[:, 1:] = _shares(np.maximum(_shares(posterior[:, 1:]), left_open)) * (1 - posterior[:, :1])
    return posterior


def _shares(odds: Array) -> Array:
    odds = odds + 1e-12
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@cache
def _inheritances() -> tuple[Array, Array]:
    """A square's odds given its orbit's letter: if the colours repeat, and if only their places do."""
    same, any_colour = np.eye(len(LETTERS)), np.eye(len(LETTERS))
    any_colour[1:, 1:] = 1 / (len(LETTERS) - 1)
    first, second = ((1 - _EXCEPTIONS) * odds + _EXCEPTIONS / len(LETTERS) for odds in (same, any_colour))
    return first, second


@cache
def _orbits(rows: int, columns: int) -> list[Array]:
    """For each symmetry, a number for each square that its mirror images share."""
    numbers = np.arange(rows * columns).reshape(rows, columns)
    across, down, half_turn = (np.minimum(numbers, np.flip(numbers, axes)) for axes in (1, 0, (0, 1)))
    both = np.minimum(across, across[::-1])
    orbits = [across, down, half_turn, both]
    if rows == columns:
        orbits += [np.minimum(half_turn, np.rot90(half_turn)), np.minimum(both, both.T)]
    return [each.ravel() for each in orbits]
