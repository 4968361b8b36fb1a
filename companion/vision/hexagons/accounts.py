"""Rival accounts of the box's colours, kept until later tiles decide among them.

A doubtful colour that nobody is asked about again would otherwise become a fact, and every later tile would
be read surely and wrongly in its light.
"""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from calibration.lattice.geometry import Axial
from companion.games.pieces import WHITE_SIDE
from companion.vision.hexagons.light import NO_SWATCHES, Swatches
from companion.vision.hexagons.palette import KnownSides, Names, Palette, Printing

MOST_ACCOUNTS = 3
WORTH_KEEPING = 0.002  # An account's chance.
MOST_SAY = 3.5  # The logarithm of the odds that one tile may give between accounts.
PATIENCE = 8  # Tiles for which rivals are kept. Each costs as much time as the first account.
LATE_COLOUR = 0.8  # What is left of the chance of a colour that first shows late, so that it is asked about.
OTHER_WHITE = 0.8  # The chance at which white's name passes to another colour.
AS_LIKELY = 0.99  # Of the likeliest colouring's chance.
NEGLIGIBLE = 1e-4


@dataclass(frozen=True, eq=False)
class Sides:
    """Those of one or more tiles, and of the accepted tiles that tell their light, in one picture."""

    cells: Sequence[Axial]
    swatches: Swatches
    printing: Printing
    references: Mapping[Axial, Swatches]


@dataclass(eq=False)
class _Account:
    palette: Palette = field(default_factory=Palette)
    tiles: dict[Axial, Names] = field(default_factory=dict)
    chance: float = 1.0

    def known(self, sides: Sides) -> KnownSides:
        names = [name for cell in sides.references for name in self.tiles[cell]]
        return KnownSides(sum(sides.references.values(), NO_SWATCHES), names)

    def after(self, sides: Sides, names: Names, chance: float) -> "_Account":
        palette = deepcopy(self.palette)
        palette.learn(sides.swatches, self.known(sides), names, sides.printing.blank)
        return _Account(palette, self.tiles | _by_cell(sides.cells, names), chance)

    def rename(self, renaming: Mapping[str, str]) -> None:
        self.palette.rename(renaming)
        self.tiles = {cell: _renamed(names, renaming) for cell, names in self.tiles.items()}


class _Option(NamedTuple):
    account: _Account
    names: Names
    chance: float

    def renaming_to(self, names: Names) -> dict[str, str] | None:
        """The choice of white, if there is one, under which this colouring has those names."""
        renamings = [{}, *(renaming for renaming, _ in self.account.palette.whites())]
        return next((renaming for renaming in renamings if _renamed(self.names, renaming) == names), None)


class _Weighing(NamedTuple):
    swatches: Swatches
    options: list[_Option]
    chances: dict[Names, float]


class Accounts:
    def __init__(self) -> None:
        self._accounts = [_Account()]  # Likeliest first.
        self._recorded: dict[Axial, Names] = {}
        self._last: dict[tuple[Axial, ...], _Weighing] = {}
        self._undecided = 0  # Tiles since there was only one account.
        self._white_is_settled = False  # By the players.

    def knows(self, cell: Axial) -> bool:
        return cell in self._recorded

    @property
    def disputed(self) -> dict[Axial, tuple[Names, float]]:
        """Accepted tiles that the likeliest account has come to colour otherwise, with its chance."""
        best = self._accounts[0]
        return {
            c: (best.tiles[c], best.chance) for c, names in self._recorded.items() if names != best.tiles[c]
        }

    def colourings(self, sides: Sides) -> dict[Names, float]:
        """The chance of each likely list of names, one for each side."""
        odds = [a.palette.colourings(sides.swatches, a.known(sides), sides.printing) for a in self._accounts]
        fits = np.array([np.logaddexp.reduce(list(each.values())) for each in odds])
        # A colour in two versions fits any odd light better than one, so that alone must not win.
        says = np.maximum(fits - fits.max(), -MOST_SAY) + [a.palette.crowding for a in self._accounts]
        weights = np.exp(says) * [account.chance for account in self._accounts]
        options = [
            _Option(account, names, float(weight * np.exp(score - fit)))
            for account, weight, fit, each in zip(
                self._accounts, weights / weights.sum(), fits, odds, strict=True
            )
            for names, score in each.items()
        ]
        options = sorted((o for o in options if o.chance > NEGLIGIBLE), key=lambda option: -option.chance)
        whites = {account: account.palette.whites() for account in self._accounts}
        chances: dict[Names, float] = {}
        for account, names, chance in options:
            late = LATE_COLOUR if account.palette.is_late(names) else 1
            first_white = WHITE_SIDE in names and WHITE_SIDE not in account.palette.names
            for renaming, its in [({}, 1.0)] if first_white or self._white_is_settled else whites[account]:
                if chance * its > NEGLIGIBLE:
                    renamed = _renamed(names, renaming)
                    chances[renamed] = chances.get(renamed, 0) + chance * late * its
        self._last[tuple(sides.cells)] = _Weighing(sides.swatches, options, chances)
        return chances

    def learn(self, sides: Sides, names: Names) -> None:
        """Take in accepted sides. Names that are not the likeliest are the players' word, and settle it."""
        last = self._last.get(tuple(sides.cells))
        self._last.clear()
        if last and not np.array_equal(last.swatches.colours, sides.swatches.colours):
            last = None
        if last and last.chances.get(names, 0) >= AS_LIKELY * max(last.chances.values()):
            self._accounts = [_following(option, sides, names) for option in self._rivals(last.options)]
        else:
            self._accounts = [self._meant(names, last.options if last else []).after(sides, names, 1.0)]
            read = last.options[0].names if last else self._recorded.get(sides.cells[0], ())
            changes = zip(read, names, strict=False)
            self._white_is_settled |= any(old != new and WHITE_SIDE in (old, new) for old, new in changes)
        self._recorded |= _by_cell(sides.cells, names)
        self._undecided = self._undecided + 1 if len(self._accounts) > 1 else 0
        total = sum(account.chance for account in self._accounts)
        for account in self._accounts:
            account.chance /= total
            renaming, chance = max(account.palette.whites(), key=lambda white: white[1])
            if chance > OTHER_WHITE and not self._white_is_settled:
                account.rename(renaming)

    def keep_only(self, tiles: Mapping[Axial, Names]) -> None:
        """Forget tiles, and colours, that a correction or an undo has taken off the table."""
        self._recorded = {cell: names for cell, names in self._recorded.items() if tiles.get(cell) == names}
        for account in self._accounts:
            account.tiles = {cell: account.tiles[cell] for cell in self._recorded}
            account.palette.keep_only({name for names in account.tiles.values() for name in names})

    def _rivals(self, options: list[_Option]) -> list[_Option]:
        """The likeliest option for each palette. Other doubts have no bearing on later tiles."""
        rivals: dict[tuple[_Account, int], _Option] = {}
        for option in options:
            palette = option.account, len({*option.account.palette.names, *option.names})
            best = rivals.get(palette, option._replace(chance=0))
            rivals[palette] = best._replace(chance=best.chance + option.chance)
        ranked = sorted(rivals.values(), key=lambda option: -option.chance)
        most = MOST_ACCOUNTS if self._undecided < PATIENCE else 1
        return [option for option in ranked if option.chance > WORTH_KEEPING][:most]

    def _meant(self, names: Names, options: list[_Option]) -> _Account:
        """The account that the players' word bears out, with the white that they chose."""
        for option in options:
            if (renaming := option.renaming_to(names)) is not None:
                option.account.rename(renaming)
                return option.account
        return self._accounts[0]


def _following(option: _Option, sides: Sides, accepted: Names) -> _Account:
    renaming = option.renaming_to(accepted) or {}
    account = option.account.after(sides, option.names, option.chance)
    account.rename(renaming)
    return account


def _renamed(names: Names, renaming: Mapping[str, str]) -> Names:
    return tuple(renaming.get(name, name) for name in names)


def _by_cell(cells: Sequence[Axial], names: Names) -> dict[Axial, Names]:
    return {cell: names[6 * n : 6 * n + 6] for n, cell in enumerate(cells)}
