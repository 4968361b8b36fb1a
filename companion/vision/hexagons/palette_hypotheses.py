"""Rival hypotheses about the box's colours, kept until later tiles decide among them.

A doubtful colour that nobody is asked about again would otherwise become a fact, and every later tile would
be read surely and wrongly in its light.
"""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from calibration.lattice.geometry import Axial
from calibration.lattice.palette import Palette
from companion.games.pieces import WHITE_SIDE
from companion.vision.hexagons.light import NO_SAMPLES, SideSamples
from companion.vision.hexagons.palette_model import KnownSides, Names, PaletteModel, Printing, renamed

MOST_HYPOTHESES = 3
WORTH_KEEPING = 0.002  # A hypothesis's chance.
MOST_SAY = 3.5  # The logarithm of the odds that one tile may give between hypotheses.
PATIENCE = 8  # Tiles for which rivals are kept. Each costs as much time as the first hypothesis.
LATE_COLOUR = 0.8  # What is left of the chance of a colour that first shows late, so that it is asked about.
OTHER_WHITE = 0.8  # The chance at which white's name passes to another colour.
AS_LIKELY = 0.99  # Of the likeliest colouring's chance.
NEGLIGIBLE = 1e-4


@dataclass(frozen=True, eq=False)
class Sides:
    """Those of one or more tiles, and of the accepted tiles that tell their light, in one picture."""

    cells: Sequence[Axial]
    samples: SideSamples
    printing: Printing
    references: Mapping[Axial, SideSamples]


@dataclass(eq=False)
class _Hypothesis:
    model: PaletteModel
    tiles: dict[Axial, Names] = field(default_factory=dict)
    chance: float = 1.0

    def known(self, sides: Sides) -> KnownSides:
        names = [name for cell in sides.references for name in self.tiles[cell]]
        return KnownSides(sum(sides.references.values(), NO_SAMPLES), names)

    def after(self, sides: Sides, names: Names, chance: float) -> "_Hypothesis":
        model = deepcopy(self.model)
        model.learn(sides.samples, self.known(sides), names, sides.printing.blank)
        return _Hypothesis(model, self.tiles | _by_cell(sides.cells, names), chance)

    def rename(self, renaming: Mapping[str, str]) -> None:
        self.model.rename(renaming)
        self.tiles = {cell: renamed(names, renaming) for cell, names in self.tiles.items()}


class _Option(NamedTuple):
    hypothesis: _Hypothesis
    names: Names
    chance: float

    def renaming_to(self, names: Names) -> dict[str, str] | None:
        """The choice of white, if there is one, under which this colouring has those names."""
        renamings = [{}, *(renaming for renaming, _ in self.hypothesis.model.whites())]
        shown = self.hypothesis.model.shown(self.names)
        return next((renaming for renaming in renamings if renamed(shown, renaming) == names), None)


class _Weighing(NamedTuple):
    samples: SideSamples
    options: list[_Option]
    chances: dict[Names, float]


class PaletteHypotheses:
    def __init__(self, confirmed: Palette | None = None) -> None:
        self._hypotheses = [_Hypothesis(PaletteModel(confirmed or Palette()))]  # Likeliest first.
        self._recorded: dict[Axial, Names] = {}
        self._last: dict[tuple[Axial, ...], _Weighing] = {}
        self._undecided = 0  # Tiles since there was only one hypothesis.
        self._white_is_settled = False  # By the players.

    @property
    def palette(self) -> Palette:
        return self._hypotheses[0].model.palette

    def knows(self, cell: Axial) -> bool:
        return cell in self._recorded

    @property
    def disputed(self) -> dict[Axial, tuple[Names, float]]:
        """Accepted tiles that the likeliest hypothesis has come to colour otherwise, with its chance."""
        best = self._hypotheses[0]
        now = {cell: best.model.shown(best.tiles[cell]) for cell in self._recorded}
        return {cell: (names, best.chance) for cell, names in now.items() if names != self._recorded[cell]}

    def colourings(self, sides: Sides) -> dict[Names, float]:
        """The chance of each likely list of names, one for each side."""
        odds = [h.model.colourings(sides.samples, h.known(sides), sides.printing) for h in self._hypotheses]
        fits = np.array([np.logaddexp.reduce(list(each.values())) for each in odds])
        # A colour in two versions fits any odd light better than one, so that alone must not win.
        says = np.maximum(fits - fits.max(), -MOST_SAY) + [h.model.crowding for h in self._hypotheses]
        weights = np.exp(says) * [hypothesis.chance for hypothesis in self._hypotheses]
        options = [
            _Option(hypothesis, names, float(weight * np.exp(score - fit)))
            for hypothesis, weight, fit, each in zip(
                self._hypotheses, weights / weights.sum(), fits, odds, strict=True
            )
            for names, score in each.items()
        ]
        options = sorted((o for o in options if o.chance > NEGLIGIBLE), key=lambda option: -option.chance)
        whites = {hypothesis: hypothesis.model.whites() for hypothesis in self._hypotheses}
        chances: dict[Names, float] = {}
        for hypothesis, names, chance in options:
            late = LATE_COLOUR if hypothesis.model.is_late(names) else 1
            first_white = WHITE_SIDE in names and WHITE_SIDE not in hypothesis.model.names
            for renaming, its in [({}, 1.0)] if first_white or self._white_is_settled else whites[hypothesis]:
                if chance * its > NEGLIGIBLE:
                    shown = hypothesis.model.shown(renamed(names, renaming))
                    chances[shown] = chances.get(shown, 0) + chance * late * its
        self._last[tuple(sides.cells)] = _Weighing(sides.samples, options, chances)
        return chances

    def learn(self, sides: Sides, names: Names) -> None:
        """Take in accepted sides. Names that are not the likeliest are the players' word, and settle it."""
        last = self._last.get(tuple(sides.cells))
        self._last.clear()
        if last and not np.array_equal(last.samples.colours, sides.samples.colours):
            last = None
        if last and last.chances.get(names, 0) >= AS_LIKELY * max(last.chances.values()):
            self._hypotheses = [_following(option, sides, names) for option in self._rivals(last.options)]
        else:
            self._hypotheses = [self._meant(names, last.options if last else []).after(sides, names, 1.0)]
            read = last.options[0].names if last else self._recorded.get(sides.cells[0], ())
            changes = zip(read, names, strict=False)
            self._white_is_settled |= any(old != new and WHITE_SIDE in (old, new) for old, new in changes)
        self._recorded |= _by_cell(sides.cells, names)
        self._undecided = self._undecided + 1 if len(self._hypotheses) > 1 else 0
        total = sum(hypothesis.chance for hypothesis in self._hypotheses)
        for hypothesis in self._hypotheses:
            hypothesis.chance /= total
            renaming, chance = max(hypothesis.model.whites(), key=lambda white: white[1])
            if chance > OTHER_WHITE and not self._white_is_settled:
                hypothesis.rename(renaming)

    def keep_only(self, tiles: Mapping[Axial, Names]) -> None:
        """Forget tiles, and colours, that a correction or an undo has taken off the table."""
        self._recorded = {cell: names for cell, names in self._recorded.items() if tiles.get(cell) == names}
        for hypothesis in self._hypotheses:
            hypothesis.tiles = {cell: hypothesis.tiles[cell] for cell in self._recorded}
            hypothesis.model.keep_only({name for names in hypothesis.tiles.values() for name in names})

    def _rivals(self, options: list[_Option]) -> list[_Option]:
        """The likeliest option for each palette. Other doubts have no bearing on later tiles."""
        rivals: dict[tuple[_Hypothesis, int], _Option] = {}
        for option in options:
            palette = option.hypothesis, len({*option.hypothesis.model.names, *option.names})
            best = rivals.get(palette, option._replace(chance=0))
            rivals[palette] = best._replace(chance=best.chance + option.chance)
        ranked = sorted(rivals.values(), key=lambda option: -option.chance)
        most = MOST_HYPOTHESES if self._undecided < PATIENCE else 1
        return [option for option in ranked if option.chance > WORTH_KEEPING][:most]

    def _meant(self, names: Names, options: list[_Option]) -> _Hypothesis:
        """The hypothesis that the players' word bears out, with the white that they chose."""
        for option in options:
            if (renaming := option.renaming_to(names)) is not None:
                option.hypothesis.rename(renaming)
                return option.hypothesis
        return self._hypotheses[0]


def _following(option: _Option, sides: Sides, accepted: Names) -> _Hypothesis:
    renaming = option.renaming_to(accepted) or {}
    hypothesis = option.hypothesis.after(sides, option.names, option.chance)
    hypothesis.rename(renaming)
    return hypothesis


def _by_cell(cells: Sequence[Axial], names: Names) -> dict[Axial, Names]:
    return {cell: names[6 * n : 6 * n + 6] for n, cell in enumerate(cells)}
