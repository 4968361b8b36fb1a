"""The table at one moment. A position never changes: a ruling makes the next one."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from companion.games.pieces import UNKNOWN_SIDE, Cell, Hexagon, Layout, Piece, Placement
from companion.games.rules import Rules
from companion.games.ruling import Breach, Fault, Meanings, Rule, Ruling

_GROWING = threading.Lock()  # Two threads may try moves on one position.


class Tiles(Mapping[Cell, Piece]):
    """An unchanging map of the pieces on the table, in the order in which they were laid.

    A match keeps the position after every move. So that this costs no copying, successive maps share
    one growing list and each sees only its own beginning of it.
    """

    def __init__(self, placements: Iterable[Placement] = ()) -> None:
        self._laid = list({placement.cell: placement for placement in placements}.values())
        self._index = {placement.cell: index for index, placement in enumerate(self._laid)}
        self._count = len(self._laid)
        self._census: Counter[Piece] | None = None

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, tuple) and self._index.get(cell, self._count) < self._count  # type: ignore[call-overload]

    def __getitem__(self, cell: Cell) -> Piece:
        if cell not in self:
            raise KeyError(cell)
        return self._laid[self._index[cell]].piece

    def __iter__(self) -> Iterator[Cell]:
        return (placement.cell for placement in self.placements)

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"Tiles({self.placements!r})"

    @property
    def placements(self) -> tuple[Placement, ...]:
        return tuple(self._laid[: self._count])

    def census(self) -> Counter[Piece]:
        """How many of each piece there are. Once asked for, it is kept up from move to move."""
        if self._census is None:
            self._census = Counter(placement.piece for placement in self.placements)
        return self._census.copy()

    def including(self, placements: tuple[Placement, ...]) -> "Tiles":
        """These tiles and more. A placement on a taken cell replaces the piece there."""
        if not placements:
            return self
        longer = Tiles()
        with _GROWING:
            if self._count < len(self._laid) or any(placement.cell in self for placement in placements):
                return Tiles((*self.placements, *placements))
            for placement in placements:
                self._index[placement.cell] = len(self._laid)
                self._laid.append(placement)
            longer._laid, longer._index, longer._count = self._laid, self._index, len(self._laid)
        if self._census is not None:
            longer._census = self.census()
            longer._census.update(placement.piece for placement in placements)
        return longer


@dataclass(frozen=True)
class Position:
    layout: Layout
    rules: Rules
    tiles: Tiles
    meanings: tuple[Meanings, ...] = ()  # A joker with no face that isn't listed here may be anything.

    def is_free(self, cell: Cell) -> bool:
        return cell not in self.tiles and self._has_cell(cell)

    def obstruction(self, placements: tuple[Placement, ...]) -> Ruling | None:
        """The ruling on a move that can't even be laid. Either fault stands alone."""
        if outside := tuple(p.cell for p in placements if not self._has_cell(p.cell)):
            return Ruling(placements, (Breach(Fault.OFF_BOARD, Rule.ON_THE_BOARD, outside),))
        if taken := tuple(p.cell for p in placements if p.cell in self.tiles):
            return Ruling(placements, (Breach(Fault.OCCUPIED, Rule.LAID_TILES_STAY, taken),))
        return None

    def after(self, ruling: Ruling) -> "Position":
        """The position once the move's tiles are down to stay, as far as there is room for them."""
        laid = tuple(placement for placement in ruling.placements if self.is_free(placement.cell))
        meanings = self.meanings if ruling.meanings is None else ruling.meanings
        return replace(self, tiles=self.tiles.including((*ruling.settled, *laid)), meanings=meanings)

    def knowing(self, revealed: tuple[Placement, ...]) -> "Position":
        """The position with the unknown sides of older hexagons filled in. Known sides stay as they are."""
        filled = []
        for placement in revealed:
            old, new = self.tiles.get(placement.cell), placement.piece
            if isinstance(old, Hexagon) and isinstance(new, Hexagon):
                sides = (b if a == UNKNOWN_SIDE else a for a, b in zip(old.sides, new.sides, strict=True))
                filled.append(Placement(placement.cell, Hexagon(tuple(sides))))
        return replace(self, tiles=self.tiles.including(tuple(filled))) if filled else self

    def _has_cell(self, cell: Cell) -> bool:
        return not self.layout.board or self.layout.square(cell) is not None
