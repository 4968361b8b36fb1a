"""Finds HEXAMINOS moves: each tile in hand, turned each way, in each gap."""

from collections.abc import Iterable

from companion.games.hexaminos.judging import may_touch
from companion.games.pieces import HEXAGON_STEPS, UNKNOWN_SIDE, Cell, Hexagon, Placement, Side
from companion.games.position import Position
from companion.games.search import Move, Search

_SIDES = len(HEXAGON_STEPS)


def offer_moves(position: Position, hand: Iterable[Hexagon], search: Search) -> None:
    turned = dict.fromkeys(Hexagon(t.sides[turn:] + t.sides[:turn]) for t in hand for turn in range(_SIDES))
    for cell, facing in _gaps(position).items():
        search.check()
        fitting = [t for t in turned if all(may_touch(t.sides[index], side) for index, side in facing)]
        if fitting and any(side == UNKNOWN_SIDE for _index, side in facing):
            search.skip(cell)
            continue
        for tile in fitting:
            score = sum(tile.sides[index].digit + side.digit for index, side in facing)
            search.offer(Move(score, (Placement(cell, tile),)))


def _gaps(position: Position) -> dict[Cell, list[tuple[int, Side]]]:
    """Each empty cell beside a tile: the sides that would touch there, and what they would face."""
    gaps: dict[Cell, list[tuple[int, Side]]] = {}
    for placement in position.tiles.placements:
        if isinstance(placement.piece, Hexagon):
            for index, (step, side) in enumerate(zip(HEXAGON_STEPS, placement.piece.sides, strict=True)):
                if (cell := placement.cell.step(step)) not in position.tiles:
                    gaps.setdefault(cell, []).append(((index + _SIDES // 2) % _SIDES, side))
    return gaps
