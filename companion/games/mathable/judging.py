"""From a Mathable tile to its ruling."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from companion.games.mathable import box
from companion.games.pieces import SQUARE_STEPS, Cell, Placement, Tile
from companion.games.position import Position
from companion.games.ruling import ArithmeticStep, Breach, Equation, Fault, Points, Rule, Ruling, Surplus

_SIGNS = ("+", "-", "x", "/")


def rule(position: Position, placements: tuple[Placement, ...]) -> Ruling:
    if obstruction := position.obstruction(placements):
        return obstruction
    ruling = _judge_tiles(position, placements)
    if len(placements) > 1:
        too_many = Breach(Fault.TOO_MANY_TILES, Rule.ONE_TILE_A_MOVE, tuple(p.cell for p in placements))
        return replace(ruling, breaches=(too_many, *ruling.breaches))
    return ruling


def review(position: Position) -> Ruling:
    printed = {placement.cell for placement in position.layout.start}
    ruling = _judge_tiles(position, tuple(p for p in position.tiles.placements if p.cell not in printed))
    return replace(ruling, placements=position.tiles.placements, points=(), cited=())


def _judge_tiles(position: Position, placements: tuple[Placement, ...]) -> Ruling:
    numbers = {
        placement.cell: int(placement.piece.face)
        for placement in (*position.tiles.placements, *placements)
        if isinstance(placement.piece, Tile) and placement.piece.face
    }
    breaches: list[Breach] = []
    equations: list[Equation] = []
    points, cited = [], []
    for cell in (placement.cell for placement in placements):
        square = position.layout.square(cell) or "."
        lines = list(_lines_ending_at(cell, square, numbers))
        true = [line for line in lines if line.breach is None]
        equations += true or lines
        if not lines:
            breaches.append(Breach(Fault.NOT_AN_EQUATION, Rule.END_OF_TWO_TILES, (cell,)))
        elif not true:
            breaches += (line.breach for line in lines if line.breach)
        times = max(1, len(true)) * box.PREMIUMS.get(square, 1)
        points.append(Points(cell, str(numbers[cell]), numbers[cell], times))
        cited += [Rule.ONCE_PER_DIRECTION] * (len(true) > 1) + [Rule.PREMIUM_SQUARE] * (
            square in box.PREMIUMS
        )
    strangers = (p.piece for p in placements if isinstance(p.piece, Tile) and p.piece not in box.TILES)
    return Ruling(
        placements=placements,
        breaches=tuple(breaches),
        equations=tuple(equations),
        points=tuple(points),
        cited=() if breaches else tuple(dict.fromkeys(cited)),
        warnings=tuple(Surplus(tile, 1, 0) for tile in strangers),
    )


def _lines_ending_at(cell: Cell, square: str, numbers: Mapping[Cell, int]) -> Iterator[Equation]:
    """For each two tiles that lead here: the sum that makes this tile, or else all that they could make."""
    wanted = Fraction(numbers[cell])
    for step in SQUARE_STEPS:
        far, near = cell.step(step, 2), cell.step(step)
        if far not in numbers or near not in numbers:
            continue
        cells = (far, near, cell)
        sums = [s for s in _sums(numbers[far], numbers[near]) if square not in _SIGNS or s.sign == square]
        if right := next((s for s in sums if s.result == wanted), None):
            text = f"{right.left}{right.sign}{right.right}={wanted}"
            yield Equation(cells, text, None, (right,), (wanted, wanted))
        else:
            broken = Rule.OPERATION_SQUARE if square in _SIGNS else Rule.END_OF_TWO_TILES
            text = f"{numbers[far]}{square if square in _SIGNS else ' ? '}{numbers[near]}={wanted}"
            yield Equation(cells, text, Breach(Fault.FALSE_EQUATION, broken, cells), tuple(sums))


def _sums(first: int, second: int) -> Iterator[ArithmeticStep]:
    small, large = sorted((Fraction(first), Fraction(second)))
    yield ArithmeticStep(small, "+", large, small + large)
    yield ArithmeticStep(large, "-", small, large - small)
    yield ArithmeticStep(small, "x", large, small * large)
    for above, below in dict.fromkeys(((large, small), (small, large))):
        if below and above % below == 0:
            yield ArithmeticStep(above, "/", below, above / below)
