"""From an ALGORIX move to its ruling."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product

from companion.games.algorix import box
from companion.games.algorix.arithmetic import rules_behind
from companion.games.algorix.jokers import judge_runs, settle
from companion.games.algorix.runs import cut_off, runs_through
from companion.games.malformed import pieces_of
from companion.games.pieces import (
    SQUARE_COLOURS,
    SQUARE_STEPS,
    Cell,
    Colour,
    Layout,
    Placement,
    Tile,
    reading_order,
)
from companion.games.position import Position, Tiles
from companion.games.questions import Doubt, Question
from companion.games.rules import Rules
from companion.games.ruling import Breach, Equation, Fault, Points, Rule, Ruling

TileMap = Mapping[Cell, Tile]


def rule(position: Position, placements: tuple[Placement, ...]) -> Ruling:
    if obstruction := position.obstruction(placements):
        return obstruction
    new = dict(pieces_of(Tile, placements))
    ruling = _judge_equations(position, new)
    if misplaced := tuple(_placement_breaches(position, new)):
        ruling = replace(ruling, breaches=(*misplaced, *ruling.breaches))
    if ruling.breaches:
        # Tiles that go back settle nothing about the jokers that stay.
        colours = tuple(_colour_questions(position, new))
        return replace(ruling, settled=(), meanings=None, questions=(), questions_if_let_stand=colours)
    return ruling


def review(position: Position) -> Ruling:
    """The whole board's equations, as if it had been laid in one move."""
    tiles = dict(pieces_of(Tile, position.tiles.placements))
    ruling = _judge_equations(replace(position, tiles=Tiles()), tiles)
    jokers = tuple(question for question in ruling.questions if question.doubt is Doubt.JOKER)
    return replace(ruling, points=(), cited=(), questions=jokers)


def rule_on_row(tiles: Sequence[Tile], rules: Rules) -> Ruling:
    """One equation by itself, on no board and from no rack."""
    row = {Cell(column, 0): tile for column, tile in enumerate(tiles)}
    ruling = _judge_equations(Position(Layout(), rules, Tiles()), row)
    return replace(ruling, equations=tuple(replace(equation, cells=()) for equation in ruling.equations))


def _placement_breaches(position: Position, new: TileMap) -> Iterator[Breach]:
    if len(new) > position.rules.rack:
        yield Breach(Fault.TOO_MANY_TILES, Rule.RACK_SIZE, tuple(new))
    if position.tiles:
        loose = cut_off(new, position.tiles)
    else:
        centre = position.layout.centre
        if centre not in new:
            yield Breach(Fault.OFF_CENTRE, Rule.OPEN_ON_CENTRE, (centre,))
        loose = cut_off(new, {centre if centre in new else min(new)})
    if loose:
        yield Breach(Fault.NOT_CONNECTED, Rule.STAY_CONNECTED, loose)


def _judge_equations(position: Position, new: TileMap) -> Ruling:
    tiles = _within_reach(position, new)
    equations, meanings = judge_runs(runs_through(new, tiles), tiles, position.meanings, position.rules)
    settled, still_open = settle(meanings)
    # A joker that one equation names and another refuses has no meaning at all.
    for cell in (cell for equation in equations if equation.breach for cell in equation.cells):
        settled.pop(cell, None)
    tiles |= settled
    # A tile where two equations cross counts once.
    scoring = dict.fromkeys(cell for equation in equations for cell in equation.cells)
    points = tuple(_points(cell, tiles[cell], cell in new, position) for cell in scoring)
    jokers = (group.question(cell) for group in still_open for cell in group.cells if cell in new)
    return Ruling(
        placements=tuple(Placement(cell, tiles[cell]) for cell in new),
        breaches=tuple(equation.breach for equation in equations if equation.breach),
        equations=equations,
        points=points,
        cited=tuple(dict.fromkeys(_rules_cited(position, equations, points, tiles))),
        questions=(*jokers, *_colour_questions(position, new)),
        warnings=box.surpluses(position.tiles, [tiles[cell] for cell in new], position.rules),
        settled=tuple(Placement(cell, tile) for cell, tile in settled.items() if cell not in new),
        meanings=still_open,
    )


def _within_reach(position: Position, new: TileMap) -> dict[Cell, Tile]:
    """The new tiles and those in line with them, so that a move costs no more on a full board."""
    tiles = dict(new)
    for cell, step in product(new, SQUARE_STEPS):
        while isinstance(older := position.tiles.get(cell := cell.step(step)), Tile):
            tiles[cell] = older
    return tiles


def _doubling_colour(position: Position, cell: Cell) -> Colour | None:
    return SQUARE_COLOURS.get(position.layout.square(cell) or "") if position.rules.doubling else None


def _points(cell: Cell, tile: Tile, is_new: bool, position: Position) -> Points:
    if tile.face is None or tile.colour is Colour.JOKER:
        return Points(cell, tile.face or "?", 0)
    doubles = is_new and tile.colour is not None and tile.colour is _doubling_colour(position, cell)
    return Points(cell, tile.face, box.FACE_POINTS[tile.face], 2 if doubles else 1)


def _colour_questions(position: Position, new: TileMap) -> Iterator[Question]:
    """A digit's colour is asked for only where it could change the score."""
    for cell in sorted(new, key=reading_order):
        tile, square = new[cell], _doubling_colour(position, cell)
        if tile.colour is None and tile.face != "0" and square in box.colour_counts(position.rules):
            colours = dict.fromkeys((square, *box.colour_counts(position.rules)))
            choices = tuple(Tile(tile.face, colour) for colour in colours if colour is not Colour.JOKER)
            yield Question(Doubt.WHICH_TILE, (cell,), choices)


def _rules_cited(
    position: Position, equations: tuple[Equation, ...], points: tuple[Points, ...], tiles: TileMap
) -> Iterator[Rule]:
    for equation in equations:
        yield from rules_behind(equation, position.rules)
        older = [cell in position.tiles for cell in equation.cells]
        if any(
            was and tiles[cell].colour is Colour.JOKER
            for was, cell in zip(older, equation.cells, strict=True)
        ):
            yield Rule.JOKER_KEEPS_MEANING
        if equation.breach is None and any(a and b for a, b in pairwise(older)):
            yield Rule.LENGTHENING
    if any(equation.breach for equation in equations):
        return
    if any(tile.times > 1 for tile in points):
        yield Rule.OWN_COLOUR_DOUBLES
    if sum(len(equation.cells) for equation in equations) > len(points):
        yield Rule.CROSSING_COUNTS_ONCE
