"""Find the likeliest colourings of some sides without trying them all."""

from collections.abc import Callable, Iterator

import numpy as np

from calibration.arrays import Array
from companion.vision.hexagons.colourings import Colouring, ColourModel

Scored = dict[Colouring, tuple[float, Array]]  # The logarithm of its odds, and each label's colour.
Prior = Callable[[Colouring, Array], float]

RIVALS = 2  # How many of the nearest known colours are tried on each side.
LOOKALIKE = (0.06, 0.16)  # Distances between sides that may be one colour, in even light and in uneven.
SAME_HUE = 0.1  # Radians between sides that may be one colour, in and out of a shadow.
MOST_ROUNDS = 12
FINALISTS, HOPELESS = 16, 18.0  # How many colourings are weighed in full, and the lag that rules one out.


def likeliest_colourings(model: ColourModel, means: Array, white: int, prior: Prior) -> Scored:
    """Climb from a few first guesses. `means` is the known colours, and `white` the label of that one."""

    def weighed(colourings: list[Colouring], shadows: bool) -> Scored:
        fit = model.fit(colourings, shadows)
        return {
            colouring: (evidence + prior(colouring, colours), colours)
            for colouring, evidence, colours in zip(colourings, fit.evidence, fit.colours, strict=True)
        }

    corrected, known = model.corrected, len(means)
    rivals, groups = _rivals(corrected, means, white), _lookalikes(corrected)
    scored: Scored = {}
    for best in dict.fromkeys(_tidy(guess, known) for guess in _first_guesses(corrected, rivals, known)):
        for _ in range(MOST_ROUNDS):
            near = {best, *(_tidy(other, known) for other in _variations(best, rivals, groups, known))}
            if fresh := sorted(near - scored.keys()):
                scored |= weighed(fresh, shadows=False)
            best, last = max(sorted(near), key=lambda colouring: scored[colouring][0]), best
            if best == last:
                break
    ranked = sorted(scored, key=lambda colouring: -scored[colouring][0])[:FINALISTS]
    return weighed([c for c in ranked if scored[c][0] > scored[ranked[0]][0] - HOPELESS], shadows=True)


def _first_guesses(corrected: Array, rivals: list[list[int]], known: int) -> list[Colouring]:
    """By colour and by hue. A shadow's edge splits several colours at once, and mending one gains nothing."""
    if known:
        return [tuple(options[n] for options in rivals) for n in (0, -2)]
    return [*(_grouped(corrected, reach) for reach in LOOKALIKE), _grouped(_hues(corrected), SAME_HUE)]


def _rivals(corrected: Array, means: Array, white: int) -> list[list[int]]:
    """The labels worth trying on each side: the nearest, then the nearest in hue, then white."""
    nearest = np.linalg.norm(corrected[:, None] - means, axis=-1).argsort(axis=1)[:, :RIVALS]
    if len(means):
        # A shadow's edge takes a colour nearer to darker ones, but leaves its hue.
        nearest = np.column_stack([nearest, (_hues(corrected) @ _hues(means).T).argmax(axis=1)])
    # White is always tried, because overexposure takes it far from where it should be.
    return [[*labels, white] for labels in nearest.tolist()]


def _tidy(colouring: Colouring, known: int) -> Colouring:
    """Label each new colour by the first side that shows it, so that equal colourings compare equal."""
    return tuple(label if label <= known else known + 1 + colouring.index(label) for label in colouring)


def _hues(colours: Array) -> Array:
    return np.asarray(colours / (np.linalg.norm(colours, axis=1, keepdims=True) + 1e-3))


def _grouped(colours: Array, reach: float) -> Colouring:
    """A first guess with no palette: each side has the colour of the first that looks like it."""
    apart = np.linalg.norm(colours[:, None] - colours, axis=-1)
    return tuple((1 + (apart <= reach).argmax(axis=1)).tolist())


def _lookalikes(corrected: Array) -> set[frozenset[int]]:
    """Each side alone, and with the sides most like it: the groups that may share a colour."""
    apart = np.linalg.norm(corrected[:, None] - corrected, axis=-1)
    return {frozenset(np.flatnonzero(row <= reach).tolist()) for row in apart for reach in (0, *LOOKALIKE)}


def _variations(
    colouring: Colouring, rivals: list[list[int]], groups: set[frozenset[int]], known: int
) -> Iterator[Colouring]:
    """Relabel a group of lookalikes, or all the sides that share a label."""
    new = {label for label in colouring if label >= known} | {known + len(colouring) + 1}
    sharing = {frozenset(side for side, its in enumerate(colouring) if its == label) for label in colouring}
    for group in groups | sharing:
        for other in new.union(rivals[min(group)]):
            yield tuple(other if side in group else label for side, label in enumerate(colouring))
