"""Iteratively reweighted least squares, for fits in which some of the measurements are outliers."""

from collections.abc import Callable, Iterable

import numpy as np

from calibration.arrays import Array


def robust_fit(
    design: Array,
    residuals: Callable[[Array], Array],
    start: Array,
    weights: Array | float,
    prior: Array,
    scales: Iterable[float],
    power: int = 2,
) -> Array:
    """The parameters after a Gauss-Newton step for each of the `scales`. The `prior` pulls them to zero.

    `residuals` gives a row for each measurement. One that is longer than the scale loses weight, by the
    Geman-McClure loss, or by Cauchy's if `power` is 1. An infinite scale weighs all alike.
    """
    found = start
    for scale in scales:
        errors = residuals(found)
        trust = weights / (1 + (errors**2).sum(axis=1) / scale**2) ** power
        weighted = design.T * np.repeat(trust, len(design) // len(errors))
        pull = weighted @ errors.reshape(len(design), *found.shape[1:]) - prior @ found
        found = found + np.linalg.solve(weighted @ design + prior, pull)
    return found
