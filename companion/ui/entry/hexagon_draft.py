"""Describing a hexagon by the sides that touch, and nothing more."""

from collections.abc import Iterable
from dataclasses import replace

from companion.games.interface import Game
from companion.games.pieces import (
    HEXAGON_STEPS,
    UNKNOWN_HEXAGON,
    UNKNOWN_SIDE,
    WHITE_SIDE,
    Cell,
    Hexagon,
    Placement,
    Side,
)
from companion.games.position import Position
from companion.ui.drawing.scene import Cursor, Mark, Scene, mismatches_of
from companion.ui.entry.draft import Draft

Edge = tuple[Cell, Cell]  # A tile, and the neighbour that its side faces.


class HexagonDraft(Draft):
    """It asks for one side at a time: an older tile's if nobody entered it yet, then the new tile's."""

    def __init__(self, game: Game, position: Position, placements: Iterable[Placement] = ()) -> None:
        super().__init__(game, position)
        self.cell: Cell | None = None
        self.colour: str | None = None  # The likely one, for the side being asked.
        self._hexagons: dict[Cell, Hexagon] = {}
        self._edges: list[Edge] = []
        self._answered = 0
        # A move being corrected comes with the older tiles that were described along with it.
        given = {p.cell: p.piece for p in placements if isinstance(p.piece, Hexagon)}
        if new := next(filter(position.is_free, given), None):
            self._start(new, given[new])
            self._hexagons = given
            self._ask(0)

    @property
    def placements(self) -> tuple[Placement, ...]:
        return () if self.cell is None else (Placement(self.cell, self._hexagons[self.cell]),)

    @property
    def revealed(self) -> tuple[Placement, ...]:
        return tuple(Placement(*known) for known in self._hexagons.items() if known[0] != self.cell)

    @property
    def started(self) -> bool:
        return self.cell is not None

    @property
    def complete(self) -> bool:
        return self.started and all(self._side(edge) != UNKNOWN_SIDE for edge in self._edges)

    @property
    def asked(self) -> Edge | None:
        return self._edges[self._answered] if self._answered < len(self._edges) else None

    @property
    def scene(self) -> Scene:
        scene = Scene.of(self.game.surface, self.position)
        return replace(
            scene,
            tiles={**scene.tiles, **self._hexagons},
            marks={self.cell: Mark.DRAFT} if self.cell else {},
            cursor=self.asked and Cursor(self.asked[0], _step(self.asked)),
            shows_places=True,
            mismatches=mismatches_of(self.ruling) if self.complete and self.shows_verdict else (),
        )

    def tap(self, cell: Cell) -> None:
        if self.position.is_free(cell):
            self._start(cell, self._hexagons[cell] if cell == self.cell else UNKNOWN_HEXAGON)

    def choose_side(self, side: Side) -> None:
        if self.asked:
            self._set(self.asked, side)
            self._ask(self._answered + 1)

    def skip_known_sides(self) -> None:
        while self.asked and self._side(self.asked) != UNKNOWN_SIDE:
            self._ask(self._answered + 1)

    def erase(self) -> None:
        """Go back a side."""
        if self._answered:
            self._ask(self._answered - 1)
            self._set(self._edges[self._answered], UNKNOWN_SIDE)
        else:
            self.cell, self.colour, self._hexagons, self._edges = None, None, {}, []

    def _start(self, cell: Cell, hexagon: Hexagon) -> None:
        self.cell, self._hexagons, self._edges = cell, {cell: hexagon}, []
        for contact in self.ruling.contacts:
            if contact.sides[1] == UNKNOWN_SIDE:
                self._edges.append((contact.cells[1], cell))
            self._edges.append(contact.cells)
        self._ask(0)

    def _ask(self, index: int) -> None:
        self._answered, self.colour = index, None
        if edge := self.asked:
            facing = self._side((edge[1], edge[0])).colour
            self.colour = self._side(edge).colour or (facing if facing not in ("", WHITE_SIDE) else None)

    def _hexagon(self, cell: Cell) -> Hexagon:
        piece = self._hexagons.get(cell) or self.position.tiles[cell]
        assert isinstance(piece, Hexagon)
        return piece

    def _side(self, edge: Edge) -> Side:
        return self._hexagon(edge[0]).sides[HEXAGON_STEPS.index(_step(edge))]

    def _set(self, edge: Edge, side: Side) -> None:
        sides = list(self._hexagon(edge[0]).sides)
        sides[HEXAGON_STEPS.index(_step(edge))] = side
        self._hexagons[edge[0]] = Hexagon(tuple(sides))


def _step(edge: Edge) -> Cell:
    return edge[1].step(edge[0], -1)
