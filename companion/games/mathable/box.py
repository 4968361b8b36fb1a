"""Mathable's one board, and the numbers on its tiles."""

from companion.games.pieces import Cell, Layout, Placement, Tile

_PRODUCTS = (24, 25, 27, 28, 30, 32, 35, 36, 40, 42, 45, 48, 49, 50, 54, 56, 60, 63, 64, 70, 72, 80, 81, 90)
TILES = frozenset(Tile(str(number)) for number in (*range(22), *_PRODUCTS))

PREMIUMS = {"D": 2, "T": 3}
BOARD = Layout(
    board=(
        "T.....TT.....T",
        ".D../..../..D.",
        "..D..-..-..D..",
        "...D..+x..D...",
        "./..D.x+.D../.",
        "..-........-..",
        "T..x+....x+..T",
        "T..+x....+x..T",
        "..-........-..",
        "./..D.+x.D../.",
        "...D..x+..D...",
        "..D..-..-..D..",
        ".D../..../..D.",
        "T.....TT.....T",
    ),
    start=(
        Placement(Cell(6, 6), Tile("1")),
        Placement(Cell(7, 6), Tile("2")),
        Placement(Cell(6, 7), Tile("3")),
        Placement(Cell(7, 7), Tile("4")),
    ),
)
