"""Finds moves by trying everything, as the finders' oracle in tests and their baseline in benchmarks.

It shares no code with them. Only the rules engine says what is legal and what it scores.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations, product

from companion.games.algorix.arithmetic import judge
from companion.games.algorix.box import FACE_POINTS, SIGN_COLOURS
from companion.games.algorix.runs import cut_off, runs_through
from companion.games.pieces import ACROSS, DOWN, Cell, Colour, Hexagon, Placement, Tile
from companion.games.position import Position
from companion.games.registry import GAMES
from companion.games.ruling import Verdict

Scores = dict[frozenset[Placement], int]
Cells = tuple[Cell, ...]

_SHORTEST_EQUATION = 5


def free_cells(position: Position) -> list[Cell]:
    board = position.layout.board
    cells = (Cell(column, row) for row in range(len(board)) for column in range(len(board[0])))
    return [cell for cell in cells if position.is_free(cell)]


def anywhere(position: Position, most: int) -> Iterator[Cells]:
    """Every set of free cells, less those that make a run too short to be an equation."""
    stride = len(position.layout.board[0]) + 1
    cells = {1 << cell.row * stride + cell.column: cell for cell in free_cells(position)}
    old = sum(1 << cell.row * stride + cell.column for cell in position.tiles)
    for count in range(1, most + 1):
        for bits in combinations(cells, count):
            if _runs_are_long(new := sum(bits), old | new, 1) and _runs_are_long(new, old | new, stride):
                yield tuple(cells[bit] for bit in bits)


def _runs_are_long(new: int, taken: int, step: int) -> bool:
    fives = taken & taken >> step & taken >> 2 * step & taken >> 3 * step & taken >> 4 * step
    in_a_five = fives | fives << step | fives << 2 * step | fives << 3 * step | fives << 4 * step
    return not new & (taken << step | taken >> step) & ~in_a_five


def on_one_line(position: Position, most: int) -> Iterator[Cells]:
    """Every set of free cells with nothing but older tiles between them."""
    for cell in free_cells(position):
        yield (cell,)
        for step in (ACROSS, DOWN):
            cells, ahead = [cell], cell.step(step)
            while len(cells) < most and position.layout.square(ahead):
                if position.is_free(ahead):
                    cells.append(ahead)
                    yield tuple(cells)
                ahead = ahead.step(step)


def algorix_moves(position: Position, rack: Sequence[Tile], places: Iterable[Cells]) -> Scores:
    """Every order and face of the tiles, wherever they would be connected and make long enough runs."""
    faces = {cell: tile.face for cell, tile in position.tiles.items() if isinstance(tile, Tile)}
    orders = [_orders(rack, count) for count in range(len(rack) + 1)]
    found: Scores = {}
    for cells in places:
        if cut_off(cells, faces or {cells[0]}):
            continue
        runs = runs_through(cells, {*faces, *cells})
        if min(map(len, runs)) < _SHORTEST_EQUATION:
            continue
        templates = [
            "".join(f"{{{cells.index(cell)}}}" if cell in cells else faces[cell] or "?" for cell in run)
            for run in runs
        ]
        for shown, ways in orders[len(cells)].items():
            if all(_may_be_true(template.format(*shown), position) for template in templates):
                found |= _legal("algorix", position, (tuple(map(Placement, cells, tiles)) for tiles in ways))
    return found


def hexaminos_moves(position: Position, hand: Sequence[Hexagon]) -> Scores:
    reach = 2 + max(abs(coordinate) for cell in position.tiles for coordinate in cell)
    moves = (
        (Placement(Cell(q, r), Hexagon(tile.sides[turn:] + tile.sides[:turn])),)
        for q, r, tile, turn in product(range(-reach, reach), range(-reach, reach), hand, range(6))
    )
    return _legal("hexaminos", position, moves)


def _may_be_true(text: str, position: Position) -> bool:
    """A quicker refusal than a whole ruling, which has the last word."""
    if "?" in text:
        return text[0] not in SIGN_COLOURS and text[-1] not in SIGN_COLOURS and text.count("=") < 2
    return text.count("=") == 1 and judge(text, position.rules).breach is None


def _legal(game: str, position: Position, moves: Iterable[tuple[Placement, ...]]) -> Scores:
    rulings = ((move, GAMES[game].rule(position, move)) for move in moves)
    return {frozenset(move): ruling.score for move, ruling in rulings if ruling.verdict is Verdict.LEGAL}


def _orders(rack: Sequence[Tile], count: int) -> dict[str, set[tuple[Tile, ...]]]:
    """Each row of so many faces, and the rows of tiles that show it."""
    rows: dict[str, set[tuple[Tile, ...]]] = {}
    for order in permutations(rack, count):
        for tiles in product(*map(_turned, order)):
            rows.setdefault("".join(tile.face or "" for tile in tiles), set()).add(tiles)
    return rows


def _turned(tile: Tile) -> list[Tile]:
    if tile.colour is Colour.JOKER:
        return [Tile(face, Colour.JOKER) for face in FACE_POINTS]
    return [tile, *(Tile(sign, colour) for sign, colour in SIGN_COLOURS.items() if colour is tile.colour)]
