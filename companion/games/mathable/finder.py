"""Finds Mathable moves: each different tile on each free square."""

from collections.abc import Iterable
from itertools import product

from companion.games.mathable import judging
from companion.games.pieces import Cell, Placement, Tile
from companion.games.position import Position
from companion.games.ruling import Verdict
from companion.games.search import Move, Search


def offer_moves(position: Position, rack: Iterable[Tile], search: Search) -> None:
    size = len(position.layout.board)
    for row, column, tile in product(range(size), range(size), dict.fromkeys(rack)):
        search.check()
        ruling = judging.rule(position, (Placement(Cell(column, row), tile),))
        if ruling.verdict is Verdict.LEGAL:
            search.offer(Move(ruling.score, ruling.placements))
