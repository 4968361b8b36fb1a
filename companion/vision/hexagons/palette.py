"""The box's colours, learnt one by one as tiles show them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array
from companion.games.pieces import WHITE_SIDE
from companion.vision.hexagons.colours import Colouring, ColourModel
from companion.vision.hexagons.light import Swatches
from companion.vision.hexagons.naming import colour_name, whiteness

FEWEST_COLOURS, MOST_COLOURS = 3, 6  # White apart.
LEAST_SPREAD = 0.018  # Of a palette's colour: cameras don't render it quite the same under each lamp.
LEARNING_RATE = 0.3  # For a colour that is already well known.
RIVALS = 2  # How many of the nearest known colours are tried on each side.
SPARE_LABELS = 7  # After the known ones: a white that is yet to be seen, then a new colour for each side.
LOOKALIKE = (0.06, 0.16)  # Distances between sides that may be one colour, in even light and in uneven.
# A colour that first shows after this many sides may well be a reflection, so it is asked about.
LATE_SIDES, LATE_COLOUR = 48, 0.8
MOST_ROUNDS = 8
NEGLIGIBLE = 1e-4


@dataclass(frozen=True, eq=False)
class KnownSides:
    """Sides of accepted tiles near the one being read, in the same picture."""

    swatches: Swatches
    names: Sequence[str]


class Palette:
    def __init__(self) -> None:
        self._names: list[str] = []
        self._means, self._variances = np.zeros((0, 3)), np.zeros((0, 3))
        self._sides_seen = 0

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._names)

    def colourings(self, sides: Swatches, known: KnownSides, printing: Array) -> dict[tuple[str, ...], float]:
        """The chance of each likely list of six names. `printing` is `DigitOdds.evidence`."""
        model = self._model(sides, known, SPARE_LABELS)
        rivals, groups = self._rivals(model.corrected), _lookalikes(model.corrected)
        scored: dict[Colouring, tuple[float, Array]] = {}
        best = self._tidy(
            tuple(options[0] if self._names else 1 + side for side, options in enumerate(rivals))
        )
        for _ in range(MOST_ROUNDS):
            fresh = sorted(
                {best, *map(self._tidy, _variations(best, rivals, groups, len(self._names)))} - scored.keys()
            )
            if fresh:
                fit = model.fit(fresh)
                for colouring, evidence, colours in zip(fresh, fit.evidence, fit.colours, strict=True):
                    scored[colouring] = evidence + self._prior(colouring, colours, printing), colours
            best, last = max(scored, key=lambda colouring: scored[colouring][0]), best
            if best == last:
                break
        total = np.logaddexp.reduce([score for score, _ in scored.values()])
        chances: dict[tuple[str, ...], float] = {}
        for colouring, (score, colours) in scored.items():
            if (chance := float(np.exp(score - total))) > NEGLIGIBLE:
                names = self._name(colouring, colours)
                late = self._sides_seen > LATE_SIDES and max(colouring) > len(self._names)
                chances[names] = chances.get(names, 0) + chance * (LATE_COLOUR if late else 1)
        return chances

    def learn(self, sides: Swatches, known: KnownSides, names: Sequence[str]) -> None:
        """Take in a tile whose colours the players stand by."""
        new = [name for name in dict.fromkeys(names) if name not in self._names]
        every = self._names + new
        fit = self._model(sides, known, len(new)).fit([tuple(map(every.index, names))])
        colours, old = fit.colours[0], len(self._names)
        rate = np.where(self._variances > 2 * LEAST_SPREAD**2, 1, LEARNING_RATE)
        colours[:old] = self._means + rate * (colours[:old] - self._means)
        self._names, self._means = every, colours
        self._variances = np.maximum(fit.variances[0], LEAST_SPREAD**2)
        self._sides_seen += len(names)

    def keep_only(self, names: Collection[str]) -> None:
        """Forget colours that a correction or an undo has taken off the table."""
        kept = [n for n, name in enumerate(self._names) if name in names]
        self._names = [self._names[n] for n in kept]
        self._means, self._variances = self._means[kept], self._variances[kept]

    def _model(self, sides: Swatches, known: KnownSides, spare: int) -> ColourModel:
        labels = np.array([self._names.index(name) for name in known.names], int)
        return ColourModel(
            self._means, self._variances, len(self._names) + spare, known.swatches, labels, sides
        )

    def _rivals(self, corrected: Array) -> list[list[int]]:
        """The labels worth trying on each side, nearest first."""
        nearest = np.linalg.norm(corrected[:, None] - self._means, axis=-1).argsort(axis=1)[:, :RIVALS]
        # White is always tried, because overexposure takes it far from where it should be.
        white = [*self._names, WHITE_SIDE].index(WHITE_SIDE)
        return [[*labels, white] for labels in nearest.tolist()]

    def _tidy(self, colouring: Colouring) -> Colouring:
        """Label each new colour by the first side that shows it, so that equal colourings compare equal."""
        white = len(self._names)
        return tuple(label if label <= white else white + 1 + colouring.index(label) for label in colouring)

    def _prior(self, colouring: Colouring, colours: Array, printing: Array) -> float:
        count = len(self._names)
        white = self._names.index(WHITE_SIDE) if WHITE_SIDE in self._names else count
        score = sum(
            float(np.log(printing[int(label == white), side])) for side, label in enumerate(colouring)
        )
        coloured = count - (white < count)
        for extra in range(len({label for label in colouring if label > count})):
            score += _novelty(coloured + extra, self._sides_seen)
        if count in colouring:
            others = sorted({*range(count), *colouring} - {count})
            score += whiteness(colours[count], colours[others])
        return score

    def _name(self, colouring: Colouring, colours: Array) -> tuple[str, ...]:
        names = dict(enumerate([*self._names, WHITE_SIDE]))
        for label in colouring:
            if label not in names:
                names[label] = colour_name(colours[label], list(names.values()))
        return tuple(names[label] for label in colouring)


def _novelty(colours: int, sides_seen: int) -> float:
    """The logarithm of the odds of one more colour. The longer it has stayed away, the less likely it is."""
    if colours >= MOST_COLOURS:
        return float(np.log(1e-3))
    absence = max((colours / (colours + 1)) ** sides_seen, 0.003)
    return float(np.log(absence if colours >= FEWEST_COLOURS else max(absence, 0.3)))


def _lookalikes(corrected: Array) -> set[frozenset[int]]:
    """Each side alone, and with the sides most like it: the groups that may share a colour."""
    apart = np.linalg.norm(corrected[:, None] - corrected, axis=-1)
    return {frozenset(np.flatnonzero(row <= reach).tolist()) for row in apart for reach in (0, *LOOKALIKE)}


def _variations(
    colouring: Colouring, rivals: list[list[int]], groups: set[frozenset[int]], known: int
) -> Iterator[Colouring]:
    """Relabel a group of lookalikes, or all the sides that share a label."""
    new = {label for label in colouring if label >= known} | {known + SPARE_LABELS}
    sharing = {frozenset(side for side in range(6) if colouring[side] == label) for label in colouring}
    for group in groups | sharing:
        for other in new.union(rivals[min(group)]):
            yield tuple(other if side in group else label for side, label in enumerate(colouring))
