"""An observation set beside a position: which tiles are new, and which older ones have changed."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from companion.games.interface import Game
from companion.games.malformed import MalformedError
from companion.games.pieces import ACROSS, DOWN, UNKNOWN_SIDE, Cell, Colour, Hexagon, Piece, Placement, Tile
from companion.games.position import Position
from companion.games.questions import Doubt, Question
from companion.games.ruling import Fault, Ruling, Verdict
from companion.match.events import PositionTaken
from companion.observation import SURE, CellView, Observation, Reading, Sight
from companion.referee.likeliest_move import ReadMove, read_move

_JOKER = Tile(None, Colour.JOKER)
_MISSED_JOKER = 0.01  # Enough for a question, and never for a ruling.
_NEAR = 2  # Cells.
_FINISHED = {Fault.FALSE_EQUATION, Fault.DIVISION_BY_ZERO, Fault.COLOUR_MISMATCH}


class Comparison:
    """A reader doesn't read accepted tiles again, so those that have left the position are `remembered`."""

    def __init__(
        self, game: Game, position: Position, observation: Observation, remembered: Mapping[Cell, Piece]
    ) -> None:
        self.game, self.position, self.observation = game, position, observation
        self._remembered = remembered
        self._views: dict[Cell, CellView] = {}
        for cell, view in observation.cells.items():
            if cell in position.tiles or view.sight is Sight.HIDDEN:
                continue
            if view.readings:
                self._views[cell] = view
            elif view.sight is Sight.OCCUPIED and cell in remembered:
                self._views[cell] = replace(view, readings=(Reading(as_printed(remembered[cell]), 1.0),))

    @cached_property
    def move(self) -> ReadMove:
        return read_move(self._views, self.is_legal)

    @cached_property
    def ruling(self) -> Ruling | None:
        """`None` for no new tiles, or for tiles that can't be a move at all."""
        return rule(self.game, self.position, self.move.placements) if self.move.placements else None

    @cached_property
    def older_tiles(self) -> tuple[Question, ...]:
        """Tiles of the game that have gone, or look like others."""
        changed, missing = [], []
        for cell, piece in self.position.tiles.items():
            view = self.observation.cells.get(cell, CellView(Sight.EMPTY))
            best = view.readings[0] if view.readings else None
            if view.sight is Sight.EMPTY and view.certainty >= SURE:
                missing.append(cell)
            elif best and best.confidence >= SURE and not agrees(piece, best.piece):
                changed.append(Question(Doubt.CHANGED, (cell,), (piece, best.piece)))
        return (*changed, Question(Doubt.MISSING, tuple(missing))) if missing else tuple(changed)

    def finished_move(self) -> ReadMove:
        """As `move`, but beside tiles that make no equation, a camera may have missed a blank."""
        ruling, may_miss = self.ruling, self.observation.evidence and _JOKER in self.game.tiles
        if not (may_miss and ruling and Fault.NOT_AN_EQUATION in ruling.faults):
            return self.move
        cells = (placement.cell for placement in self.move.placements)
        beside = {cell.step(way, count) for cell in cells for way in (ACROSS, DOWN) for count in (-1, 1)}
        unseen = CellView(Sight.EMPTY, (Reading(_JOKER, 1.0),), certainty=1 - _MISSED_JOKER)
        gaps = {cell: unseen for cell in sorted(beside) if self.position.is_free(cell)}
        return read_move(gaps | self._views, self.is_legal)

    def beside(self, ruling: Ruling) -> "Comparison | None":
        """With an illegal move's tiles taken as part of the position, if they all still lie there."""
        for placement in ruling.placements:
            view = self._views.get(placement.cell)
            if view is None or view.sight is not Sight.OCCUPIED or not may_show(view, placement.piece):
                return None
        return Comparison(self.game, self.position.after(ruling), self.observation, self._remembered)

    def as_it_lies(self) -> PositionTaken:
        tiles = dict(self.position.tiles)
        for question in self.older_tiles:
            if question.doubt is Doubt.CHANGED:
                tiles[question.cells[0]] = question.choices[-1]
            else:
                tiles = {cell: piece for cell, piece in tiles.items() if cell not in question.cells}
        older = (Placement(*tile) for tile in tiles.items())
        return PositionTaken((*older, *self.move.placements), questions=self.move.questions)

    def is_legal(self, placements: tuple[Placement, ...]) -> bool:
        ruling = rule(self.game, self.position, placements)
        return ruling is not None and ruling.verdict is not Verdict.ILLEGAL


def rule(game: Game, position: Position, placements: tuple[Placement, ...]) -> Ruling | None:
    """`None` for tiles that can't be a move at all. Where a turn is several moves, theirs are summed."""
    try:
        if len(placements) > game.most_tiles(position.rules) and game.keeps_turn(Verdict.LEGAL):
            each = one_by_one(game, position, placements)
            breaches = tuple(breach for ruling in each for breach in ruling.breaches)
            return Ruling(placements, breaches, points=tuple(p for ruling in each for p in ruling.points))
        return game.rule(position, placements)
    except MalformedError:
        return None


def one_by_one(game: Game, position: Position, placements: Iterable[Placement]) -> list[Ruling]:
    """In a game of one tile a move: each tile as soon as it is legal, and then the others."""
    waiting, rulings = list(placements), list[Ruling]()
    while waiting:
        tried = [game.rule(position, (placement,)) for placement in waiting]
        first = next((n for n, ruling in enumerate(tried) if ruling.verdict is Verdict.LEGAL), None)
        if first is None:
            return rulings + tried
        rulings.append(tried[first])
        position = position.after(tried[first])
        del waiting[first]
    return rulings


def is_finished_and_wrong(ruling: Ruling) -> bool:
    """Any other fault may be that of a player who is still thinking."""
    return bool(ruling.faults) and set(ruling.faults) <= _FINISHED


def hides_a_move(hidden: Collection[Cell], placements: tuple[Placement, ...]) -> bool:
    """A covered corner of the table matters only if the move could be under it, or go on under it."""
    laid = [placement.cell for placement in placements]
    near = any(max(abs(a.column - b.column), abs(a.row - b.row)) <= _NEAR for a in hidden for b in laid)
    return bool(hidden) and (near or not laid)


def may_show(view: CellView, piece: Piece) -> bool:
    return any(r.confidence > 1 - SURE and agrees(piece, r.piece) for r in view.readings)


def as_printed(piece: Piece) -> Piece:
    return _JOKER if isinstance(piece, Tile) and piece.colour is Colour.JOKER else piece


def agrees(recorded: Piece, seen: Piece) -> bool:
    """Whether what is seen can be the recorded piece, of which the players may have entered only part."""
    if isinstance(recorded, Hexagon) and isinstance(seen, Hexagon):
        return all(a in (b, UNKNOWN_SIDE) for a, b in zip(recorded.sides, seen.sides, strict=True))
    if isinstance(recorded, Tile) and isinstance(seen, Tile) and None in (recorded.colour, seen.colour):
        return recorded.face == seen.face
    return as_printed(recorded) == as_printed(seen)
