"""The 134 tiles, and a board of our own design."""

from collections import Counter
from collections.abc import Collection
from string import digits

from companion.games.contents import TwoFaced
from companion.games.pieces import Colour, Layout, Tile
from companion.games.position import Tiles
from companion.games.rules import Rules
from companion.games.ruling import Surplus

SIGN_COLOURS = {"+": Colour.RED, "-": Colour.GREEN, "x": Colour.YELLOW, "/": Colour.BLUE, "=": Colour.WHITE}
FACE_POINTS = {"+": 1, "-": 2, "x": 5, "/": 10, "=": 0} | {digit: int(digit) for digit in digits}
JOKER = Tile(None, Colour.JOKER)

TILES = frozenset(
    {Tile(face, colour) for sign, colour in SIGN_COLOURS.items() for face in (sign, *digits)} | {JOKER}
)

_FULL_BOX = {
    Colour.RED: 30,
    Colour.GREEN: 30,
    Colour.YELLOW: 10,
    Colour.BLUE: 10,
    Colour.WHITE: 50,
    Colour.JOKER: 4,
}
_JUNIOR_BOX = {colour: _FULL_BOX[colour] for colour in (Colour.RED, Colour.WHITE, Colour.JOKER)}

CONTENTS = (
    *(
        TwoFaced(colour, digit, sign, FACE_POINTS[sign])
        for sign, colour in SIGN_COLOURS.items()
        for digit in digits
        for _copy in range(_FULL_BOX[colour] // len(digits))
    ),
    *[TwoFaced(Colour.JOKER)] * _FULL_BOX[Colour.JOKER],
)

# The published board is unknown. Ours is symmetric, and the dearer a colour, the further out it lies.
# The middle row and column are plain for seven squares, so that starting is no great advantage.
OUR_BOARD = Layout(
    (
        "b...g.....g...b",
        ".y.....r.....y.",
        "..r..g...g..r..",
        "...y.......y...",
        "g...r.....r...g",
        "..g.........g..",
        "...............",
        ".r...........r.",
        "...............",
        "..g.........g..",
        "g...r.....r...g",
        "...y.......y...",
        "..r..g...g..r..",
        ".y.....r.....y.",
        "b...g.....g...b",
    )
)


def colour_counts(rules: Rules) -> dict[Colour, int]:
    return _JUNIOR_BOX if rules.junior else _FULL_BOX


def surpluses(older: Tiles, new: Collection[Tile], rules: Rules) -> tuple[Surplus, ...]:
    """Where the new tiles make the table outnumber what the box holds."""
    tiles, colours = older.census(), Counter[Colour | None]()
    tiles.update(new)
    for piece, count in tiles.items():
        colours[piece.colour if isinstance(piece, Tile) else None] += count
    found = []
    for tile in new:
        if tile.colour is None:
            continue
        in_box = colour_counts(rules).get(tile.colour, 0)
        of_each_digit = in_box // len(digits)
        if colours[tile.colour] > in_box:
            found.append(Surplus(Tile(None, tile.colour), colours[tile.colour], in_box))
        elif (
            tile.colour is not Colour.JOKER and tile.face not in SIGN_COLOURS and tiles[tile] > of_each_digit
        ):
            found.append(Surplus(tile, tiles[tile], of_each_digit))
    return tuple(dict.fromkeys(found))
