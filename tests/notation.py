"""Short ways to write moves and matches in tests."""

from companion.games.cells import square_named
from companion.games.pieces import ACROSS, DOWN, Cell, Colour, Hexagon, Layout, Placement, Side, Tile
from companion.games.rules import Rules
from companion.match.match import Match
from companion.match.setup import Setup

PLAIN_BOARD = Layout(("." * 15,) * 15)
_COLOURS = {colour.value[0]: colour for colour in Colour}


def across(start, faces, colours=""):
    """`?` is a joker, and a space skips a square. `colours` has the first letter of each tile's colour."""
    return _line(start, ACROSS, faces, colours)


def down(start, faces, colours=""):
    return _line(start, DOWN, faces, colours)


def _line(start, step, faces, colours):
    return tuple(
        Placement(
            square_named(start).step(step, index),
            Tile(None, Colour.JOKER) if face == "?" else Tile(face, _COLOURS.get(colours[index : index + 1])),
        )
        for index, face in enumerate(faces)
        if face != " "
    )


def squares(**letters):
    """`F8="r."` is a square that is red, or else plain."""
    return {square_named(name): tuple(own) for name, own in letters.items()}


def hexagon(q, r, sides):
    """`r1 g2 w0 ...`, clockwise. A single side stands for all six."""
    written = sides.split()
    six = written * (6 // len(written))
    return Placement(Cell(q, r), Hexagon(tuple(Side(_COLOURS[s[0]].value, int(s[1])) for s in six)))


def algorix(*moves, layout=PLAIN_BOARD, players=("Ann", "Bob"), **rules):
    return _played(Setup("algorix", players, rules=Rules(**rules), layout=layout), moves)


def hexaminos(*tiles, players=("Ann", "Bob")):
    """Starts from a red 1 at the origin and a red 2 on its right."""
    layout = Layout(start=(hexagon(0, 0, "r1"), hexagon(1, 0, "r2")))
    return _played(Setup("hexaminos", players, layout=layout), [(tile,) for tile in tiles])


def _played(setup, moves):
    match = Match(setup)
    for move in moves:
        match.play(move)
    return match


# They score 5, 15, 18 and 28. Each rests on the one before.
RULEBOOK_MOVES = (
    across("F8", "1+1=2"),
    down("G7", "3 4=7"),
    across("H11", "x3=21"),
    across("D10", "2/2") + down("H10", "1 4=4"),
)


class FakeTime:
    """A monotonic clock that moves only when told to."""

    def __init__(self):
        self.seconds = 1000.0

    def __call__(self):
        return self.seconds
