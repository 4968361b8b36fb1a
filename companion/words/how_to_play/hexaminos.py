"""How to play HEXAMINOS."""

from companion.games.interface import Game
from companion.games.pieces import WHITE_SIDE, Cell, Hexagon, Layout, Placement, Side
from companion.words.how_to_play.topic import Example, Topic
from companion.words.language import _

_COLOURS = {"r": "red", "y": "yellow", "g": "green", "b": "blue", "w": WHITE_SIDE}


def _tile(q: int, r: int, sides: str) -> Placement:
    """Clockwise from the right, each side is its colour's initial, then its digit."""
    return Placement(
        Cell(q, r), Hexagon(tuple(Side(_COLOURS[side[0]], int(side[1])) for side in sides.split()))
    )


# One game, with tiles from the box that we print.
_START = Layout(start=(_tile(0, 0, "g3 y1 g1 r4 y4 r5"), _tile(1, 0, "y2 g5 b1 g3 y2 r5")))
_MOVES = (
    _tile(-1, 1, "r2 b4 g5 y4 r2 g2"),
    _tile(1, -1, "g4 y4 r4 b5 y2 b1"),
    _tile(0, 1, "y3 r5 b2 w0 y3 b4"),
    _tile(1, 1, "g3 y5 b2 y4 g2 b5"),
    _tile(2, -1, "b3 g1 r2 g2 b2 r5"),
    _tile(2, 0, "r4 g2 b4 y4 g2 b4"),
)
_MISMATCH = _tile(0, 1, "y1 r5 y3 r3 g3 b3")


def topics(game: Game) -> tuple[Topic, ...]:
    def example(*tiles: Placement) -> Example:
        return Example.played(game, _START, [[tile] for tile in tiles])

    return (
        Topic(
            _("The aim"),
            (
                _("Lay your tiles side by side, with the same colours touching."),
                _("The digits that touch are your points."),
                _("The highest score wins."),
            ),
            example(*_MOVES[:4]),
            _("The framed tile has just been laid."),
        ),
        Topic(
            _("Getting started"),
            (
                _("Put two starting tiles in the middle of the table."),
                _("Take 3 tiles each, face up. The rest stay face down, to draw from."),
                _("The youngest starts, and play goes clockwise."),
            ),
            example(*_MOVES[:1]),
            _("The two starting tiles, and a first move."),
            _("any two tiles will do to start."),
        ),
        Topic(
            _("Your turn"),
            (
                _("Lay one tile against at least one other. Turn it any way you like."),
                _("Count your points, then draw a tile."),
            ),
            example(*_MOVES[:2]),
            _("Yellow touches yellow, and red touches red."),
            _("if none of your tiles fits, you pass."),
        ),
        Topic(
            _("What is not allowed"),
            (
                _("Two different colours must never touch, unless one is white."),
                _("Check every side of your tile: one wrong side is too many."),
            ),
            example(*_MOVES[:2], _MISMATCH),
            _("Green touches yellow."),
            _("take the tile back and try again. You lose nothing."),
        ),
        Topic(
            _("Counting points"),
            (
                _("Add up the digits that touch, on your tile and on its neighbours."),
                _("A white side goes with any colour."),
            ),
            example(*_MOVES[:3]),
            _("The white side touches a red 2."),
            _("white scores nothing, but the digit that faces it still counts."),
        ),
        Topic(
            _("The end"),
            (
                _("The game ends when all the tiles are laid. The highest score wins!"),
                _("Playing alone? Try for 200 points. At 600, you are a champion."),
            ),
            example(*_MOVES),
            _("Look for gaps: more sides touch there."),
            _("the game also ends when nobody can play."),
        ),
    )
