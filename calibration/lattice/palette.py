"""A box's colours as plain data, to be shown to the players, corrected by them and kept."""

from dataclasses import dataclass, replace

Rgb = tuple[int, int, int]  # From 0 to 255.


@dataclass(frozen=True)
class NamedColour:
    """One swatch. It has several `shades` once others have been merged into it, and all go by its name."""

    name: str
    shades: tuple[Rgb, ...]

    def __post_init__(self) -> None:
        if not self.name.strip() or not self.name.isprintable():
            raise ValueError("a colour needs a name")
        if not self.shades or not all(0 <= level <= 255 for shade in self.shades for level in shade):
            raise ValueError("a colour needs a shade, with levels from 0 to 255")

    @property
    def rgb(self) -> Rgb:
        """The shade to draw."""
        return self.shades[0]


@dataclass(frozen=True)
class Palette:
    """The colours found so far, under one lamp. The box may have others that have not been seen yet.

    Each edit returns a new palette. It raises `KeyError` for a name that is not here, and `ValueError`
    for a new name that is empty or taken.
    """

    colours: tuple[NamedColour, ...] = ()
    sides_seen: int = 0  # The more there were, the less a further colour is expected.

    def __post_init__(self) -> None:
        if len(set(self.names)) < len(self.names):
            raise ValueError("two colours have one name")
        if self.sides_seen < 0:
            raise ValueError("the number of sides is negative")

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(colour.name for colour in self.colours)

    def named(self, name: str) -> NamedColour:
        return {colour.name: colour for colour in self.colours}[name]

    def renamed(self, name: str, new_name: str) -> "Palette":
        return self._replaced(name, NamedColour(new_name, self.named(name).shades))

    def merged(self, name: str, into: str) -> "Palette":
        """For one colour that was taken for two. The name `into` is kept."""
        if name == into:
            raise ValueError("a colour can't be merged with itself")
        both = NamedColour(into, self.named(into).shades + self.named(name).shades)
        return self.without(name)._replaced(into, both)

    def swapped(self, name: str, other: str) -> "Palette":
        """For two colours that each have the other's name."""
        names = {self.named(name): other, self.named(other): name}
        return replace(self, colours=tuple(replace(c, name=names.get(c, c.name)) for c in self.colours))

    def without(self, name: str) -> "Palette":
        """For a colour that the box lacks. If a tile does show it, it will be found again: merge it."""
        return self._replaced(name)

    def _replaced(self, name: str, *others: NamedColour) -> "Palette":
        index = self.colours.index(self.named(name))
        return replace(self, colours=(*self.colours[:index], *others, *self.colours[index + 1 :]))
