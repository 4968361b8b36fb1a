"""A rack while it is being entered: a colour, then a digit."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from companion.games.interface import Game
from companion.games.pieces import (
    HEXAGON_STEPS,
    UNKNOWN_SIDE,
    WHITE_SIDE,
    Colour,
    Hexagon,
    Piece,
    Side,
    Surface,
    Tile,
)
from companion.games.position import Position
from companion.ui.drawing.paints import SIDE_PAINTS, TILE_PAINTS, Paint, side_paint
from companion.ui.language import _

_MOST_COLOURS = 11  # With white, two rows of keys.


class RackDraft(ABC):
    paints: Mapping[str, Paint]
    prompt: str

    def __init__(self, size: int) -> None:
        self.pieces: list[Piece] = []
        self.colour: str | None = None
        self._size = size

    @property
    def full(self) -> bool:
        return len(self.pieces) >= self._size

    @property
    def unfinished(self) -> Piece | None:
        return None

    @abstractmethod
    def choose_colour(self, colour: str) -> None: ...

    @abstractmethod
    def choose_digit(self, digit: int) -> None: ...

    def erase(self) -> None:
        del self.pieces[-1:]


class _TileRack(RackDraft):
    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.paints = {colour: TILE_PAINTS[colour] for colour in Colour}
        self.prompt = _("For each tile, its colour and then its digit. For a sign, turn the tile over.")

    def choose_colour(self, colour: str) -> None:
        if colour != Colour.JOKER:
            self.colour = colour
        elif not self.full:
            self.pieces.append(Tile(None, Colour.JOKER))

    def choose_digit(self, digit: int) -> None:
        if self.colour and not self.full:
            self.pieces.append(Tile(str(digit), Colour(self.colour)))


class _NumberRack(RackDraft):
    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.paints, self.prompt = {}, _("Type each tile. For two digits, tap 10+ first.")

    def choose_colour(self, colour: str) -> None:
        """These tiles have none."""

    def choose_digit(self, digit: int) -> None:
        if not self.full:
            self.pieces.append(Tile(str(digit)))


class _HexagonRack(RackDraft):
    def __init__(self, size: int, position: Position) -> None:
        super().__init__(size)
        tiles = (piece for piece in position.tiles.values() if isinstance(piece, Hexagon))
        seen = sorted({side.colour for tile in tiles for side in tile.sides})
        colours = [c for c in dict.fromkeys((*seen, *SIDE_PAINTS)) if c not in ("", WHITE_SIDE)]
        self.paints = {colour: side_paint(colour) for colour in (*colours[:_MOST_COLOURS], WHITE_SIDE)}
        self.prompt = _("Go clockwise round each tile: a side's colour, then its digit.")
        self._sides: list[Side] = []

    @property
    def unfinished(self) -> Piece | None:
        blanks = [UNKNOWN_SIDE] * (len(HEXAGON_STEPS) - len(self._sides))
        return Hexagon((*self._sides, *blanks)) if self._sides else None

    def choose_colour(self, colour: str) -> None:
        self.colour = colour
        if colour == WHITE_SIDE:
            self.choose_digit(0)

    def choose_digit(self, digit: int) -> None:
        if self.colour and not self.full:
            self._sides.append(Side(self.colour, digit))
        self.colour = None
        if len(self._sides) == len(HEXAGON_STEPS):
            self.pieces.append(Hexagon(tuple(self._sides)))
            self._sides = []

    def erase(self) -> None:
        """Go back a side, keeping its colour on offer: so a white side can be given a digit."""
        if not self._sides and self.pieces and isinstance(last := self.pieces.pop(), Hexagon):
            self._sides = list(last.sides)
        if self._sides:
            self.colour = self._sides.pop().colour


def rack_draft(game: Game, position: Position) -> RackDraft:
    size = game.rack_size(position.rules)
    if game.surface is Surface.HEXAGONS:
        return _HexagonRack(size, position)
    return _TileRack(size) if any(tile.colour for tile in game.tiles) else _NumberRack(size)
