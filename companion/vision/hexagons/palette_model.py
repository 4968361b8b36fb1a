"""The box's colours, learnt one by one as tiles show them, after any that the players confirmed."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from calibration.arrays import Array
from calibration.lattice.palette import NamedColour, Palette, Rgb
from companion.games.pieces import WHITE_SIDE
from companion.vision.hexagons.colour_names import PRINTED_WHITE, colour_name, white_chances, whiteness
from companion.vision.hexagons.colouring_search import likeliest_colourings
from companion.vision.hexagons.colourings import BRIGHTEST, Colouring, ColourModel
from companion.vision.hexagons.light import SideSamples

Names = tuple[str, ...]

FEWEST_COLOURS, MOST_COLOURS = 3, 6  # White apart.
LEAST_SPREAD = 0.018  # Of a palette's colour: cameras don't render it quite the same under each lamp.
LEARNING_RATE = 0.3  # For a colour that is already well known.
LATE_SIDES = 48  # A colour that first shows after so many may well be a reflection.
RARER_WHITE = 0.7  # The odds for each side that shows a new white: boxes have less of it than of a colour.
COLOUR_GAP, CROWDED = 0.1, 6.5  # A distance between colours, and the cost of having none.
SEEN_BEFORE = 0.5  # The weight of how well the known tiles fit: the light on them is seldom new.


@dataclass(frozen=True, eq=False)
class KnownSides:
    """Sides of accepted tiles near the one being read, in the same picture."""

    samples: SideSamples
    names: Sequence[str]


@dataclass(frozen=True, eq=False)
class Printing:
    """What the digits, or their absence, say about which sides are white."""

    evidence: Array  # For a coloured side, then for a white one.
    blank: Array  # The chance that each side is.


class PaletteModel:
    """Each further shade of a merged colour is modelled apart, under a name that `shown` takes back."""

    def __init__(self, confirmed: Palette) -> None:
        shades = [(c.name, n, shade) for c in confirmed.colours for n, shade in enumerate(c.shades)]
        # No confirmed name holds a line break.
        self._confirmed = {f"{name}\n{n}" if n else name: name for name, n, _ in shades}
        self._names = list(self._confirmed)  # Confirmed ones stay first.
        self._means = np.array([shade[::-1] for _, _, shade in shades]).reshape(-1, 3) / 255
        # They were seen under another lamp, perhaps by another camera.
        self._variances = np.full(self._means.shape, (2 * LEAST_SPREAD) ** 2)
        self._sides_seen = confirmed.sides_seen
        self._blanks: dict[str, list[float]] = {}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._names)

    @property
    def palette(self) -> Palette:
        # A white that shows after dark starting tiles may be brighter than a byte can hold.
        levels = 255 * np.maximum(self._means, 0) * BRIGHTEST / self._means.max(initial=BRIGHTEST)
        shades: dict[str, list[Rgb]] = {}
        for name, (blue, green, red) in zip(self.shown(self.names), levels.round().tolist(), strict=True):
            shades.setdefault(name, []).append((int(red), int(green), int(blue)))
        return Palette(tuple(NamedColour(name, tuple(its)) for name, its in shades.items()), self._sides_seen)

    def shown(self, names: Names) -> Names:
        return renamed(names, self._confirmed)

    def colourings(self, sides: SideSamples, known: KnownSides, printing: Printing) -> dict[Names, float]:
        """The logarithm of the odds of each likely list of names, one for each side, best first."""
        # After the known labels: a white that is yet to be seen, then a new colour for each side.
        model = self._model(sides, known, 1 + len(sides.places))
        white = [*self._names, WHITE_SIDE].index(WHITE_SIDE)
        scored = likeliest_colourings(model, self._means, white, partial(self._prior, printing=printing))
        # Only rival palettes are told apart by this. A larger one expects each of its colours less.
        fitness = SEEN_BEFORE * model.known_evidence - len(sides.places) * np.log(max(len(self._names), 1))
        odds: dict[Names, float] = {}
        for colouring in sorted(scored, key=lambda colouring: -scored[colouring][0]):
            score, colours = scored[colouring]
            odds.setdefault(self._name(colouring, colours, next(iter(odds), None)), float(score + fitness))
        return odds

    @property
    def crowding(self) -> float:
        """The logarithm of the odds against its closest two colours being two, unless both are confirmed."""
        found = range(len(self._confirmed), len(self._means))
        return min((_crowding(self._means[n], self._means[:n]) for n in found), default=0.0)

    def is_late(self, names: Names) -> bool:
        return self._sides_seen > LATE_SIDES and not {*self._names, WHITE_SIDE}.issuperset(names)

    def learn(self, sides: SideSamples, known: KnownSides, names: Sequence[str], blank: Array) -> None:
        """Take in sides whose colours the players stand by, with the chance that each is blank."""
        new = [name for name in dict.fromkeys(names) if name not in self._names]
        every = self._names + new
        fit = self._model(sides, known, len(new)).fit([tuple(map(every.index, names))])
        colours, old = fit.colours[0], len(self._names)
        rate = np.where(self._variances > 2 * LEAST_SPREAD**2, 1, LEARNING_RATE)
        colours[:old] = self._means + rate * (colours[:old] - self._means)
        self._names, self._means = every, colours
        self._variances = np.maximum(fit.variances[0], LEAST_SPREAD**2)
        self._sides_seen += len(names)
        for name, chance in zip(names, blank.tolist(), strict=True):
            self._blanks.setdefault(name, []).append(chance)

    def keep_only(self, names: Collection[str]) -> None:
        """Forget colours that a correction or an undo has taken off the table."""
        kept = [n for n, name in enumerate(self._names) if name in names or name in self._confirmed]
        self._names = [self._names[n] for n in kept]
        self._blanks = {name: blanks for name, blanks in self._blanks.items() if name in self._names}
        self._means, self._variances = self._means[kept], self._variances[kept]

    def whites(self) -> list[tuple[dict[str, str], float]]:
        """Each way to rename the colours so that one of them, or none, is the white one, with its chance."""
        found = self._names[len(self._confirmed) :]
        if not found or WHITE_SIDE in self._confirmed:
            return [({}, 1.0)]
        blank = {self._names.index(name): float(np.mean(self._blanks[name])) for name in found}
        chances = white_chances(self._means, blank, self._sides_seen).tolist()
        demotion = {}
        if WHITE_SIDE in self._names:
            demotion = {WHITE_SIDE: colour_name(self._means[self._names.index(WHITE_SIDE)], self._names)}
        renamings = [{} if name == WHITE_SIDE else demotion | {name: WHITE_SIDE} for name in found]
        return list(zip([*renamings, demotion], chances, strict=True))

    def rename(self, renaming: Mapping[str, str]) -> None:
        self._names = list(renamed(self.names, renaming))
        self._blanks = {renaming.get(name, name): blanks for name, blanks in self._blanks.items()}

    def _model(self, sides: SideSamples, known: KnownSides, spare: int) -> ColourModel:
        labels = np.array([self._names.index(name) for name in known.names], int)
        return ColourModel(
            self._means, self._variances, len(self._names) + spare, known.samples, labels, sides
        )

    def _prior(self, colouring: Colouring, colours: Array, printing: Printing) -> float:
        count, shown = len(self._names), self.shown(self.names)
        white = {label for label, name in enumerate(shown) if name == WHITE_SIDE} or {count}
        score = sum(
            float(np.log(printing.evidence[int(label in white), side]))
            for side, label in enumerate(colouring)
        )
        coloured = len({*shown} - {WHITE_SIDE})
        new = sorted({label for label in colouring if label > count})
        older = [*range(count + (count in colouring))]
        for extra, label in enumerate(new):
            score += _novelty(coloured + extra, self._sides_seen)
            score += _crowding(colours[label], colours[older + new[:extra]])
        if count in colouring:
            others = sorted({*range(count), *colouring} - {count})
            score += whiteness(colours[count], colours[others])
            score += _crowding(colours[count], colours[: len(self._confirmed)])
            blank = printing.blank[np.equal(colouring, count)]
            score += np.log(RARER_WHITE) * len(blank) + np.log(PRINTED_WHITE) * (1 - blank.min())
        return float(score)

    def _name(self, colouring: Colouring, colours: Array, likeliest: Names | None) -> Names:
        """New colours keep the names they have in the likeliest colouring, so only true doubts differ."""
        names = dict(enumerate([*self._names, WHITE_SIDE]))
        for (label, name), _ in Counter(zip(colouring, likeliest or (), strict=False)).most_common():
            if label not in names and name not in names.values():
                names[label] = name
        for label in colouring:
            if label not in names:
                names[label] = colour_name(colours[label], list(names.values()))
        return tuple(names[label] for label in colouring)


def renamed(names: Names, renaming: Mapping[str, str]) -> Names:
    return tuple(renaming.get(name, name) for name in names)


def _novelty(colours: int, sides_seen: int) -> float:
    """The logarithm of the odds of one more colour. The longer it has stayed away, the less likely it is."""
    if colours >= MOST_COLOURS:
        return float(np.log(1e-3))
    absence = max((colours / (colours + 1)) ** sides_seen, 0.003)
    return float(np.log(absence if colours >= FEWEST_COLOURS else max(absence, 0.3)))


def _crowding(colour: Array, others: Array) -> float:
    """The logarithm of the odds against a colour so near another: publishers pick ones that differ."""
    nearest = np.linalg.norm(others - colour, axis=1).min(initial=1)
    return float(-CROWDED * np.exp(-((nearest / COLOUR_GAP) ** 2)))
