"""How to play ALGORIX."""

from companion.games.cells import square_named
from companion.games.interface import Game
from companion.games.pieces import ACROSS, DOWN, SQUARE_COLOURS, Cell, Colour, Layout, Placement, Tile
from companion.words.how_to_play.topic import Example, Move, Topic
from companion.words.language import _

_BOARD = Layout(("r.....g", "...y...", ".......", ".......", "b.....r"))
_COLOURS = {**SQUARE_COLOURS, "w": Colour.WHITE, "j": Colour.JOKER}


def _line(first: str, step: Cell, tiles: str) -> Move:
    """Each tile is its colour's initial, then its face."""
    return [
        Placement(square_named(first).step(step, index), Tile(tile[1:] or None, _COLOURS[tile[0]]))
        for index, tile in enumerate(tiles.split())
    ]


_OPENING = _line("B3", ACROSS, "g2 r+ w4 w= r6")
_LEFT = _line("B1", DOWN, "w7 g- g2 w= b5")
_MIDDLE = _line("D1", DOWN, "r2 yx w4 w= g8")
_TOP = _line("B1", ACROSS, "w7 r+ r2 w= y9")
_FALSE = _line("F1", DOWN, "g3 r+ r6 w= w8")
_WITH_JOKER = _line("F1", DOWN, "j g- r6 w= g3")


def topics(game: Game) -> tuple[Topic, ...]:
    def example(*moves: Move) -> Example:
        return Example.played(game, _BOARD, moves)

    return (
        Topic(
            _("The aim"),
            (
                _("Build a crossword out of equations that are true."),
                _("Each tile has a digit on one side and a sign on the other. You choose which to show."),
                _("Every equation scores points, and the highest score wins."),
            ),
            example(_OPENING, _LEFT, _MIDDLE, _TOP),
            _("The framed tiles have just been laid."),
        ),
        Topic(
            _("Getting started"),
            (
                _("Everyone draws a tile. The highest digit starts, and play goes clockwise."),
                _("Take 7 tiles each for your rack."),
                _("The first equation goes across or down, and covers the centre square."),
            ),
            example(_OPENING),
            _("The 4 is on the centre square."),
        ),
        Topic(
            _("Your turn"),
            (
                _("Add tiles to those on the board to make one or more equations."),
                _("Then draw until you have 7 tiles again."),
                _("Stuck? Pass, and swap as many tiles as you like."),
            ),
            example(_OPENING, _LEFT),
            _("The 2 was already there."),
            _("read from left to right, or downwards."),
        ),
        Topic(
            _("What is not allowed"),
            (
                _("An equation must be true, with just one = and at least one of + − × ÷."),
                _("If yours is wrong, take your tiles back. You lose your turn."),
            ),
            example(_OPENING, _LEFT, _FALSE),
            _("3 + 6 doesn't make 8."),
            _("× and ÷ come before + and −. Tiles that touch must be part of one equation."),
        ),
        Topic(
            _("Counting points"),
            (
                _("Count every tile of your new equations once, even those already on the board."),
                _("A digit scores its value, + scores 1, − scores 2, × scores 5, ÷ scores 10 and = nothing."),
                _("A tile that you lay on a square of its own colour scores double."),
            ),
            example(_OPENING, _LEFT, _MIDDLE),
            _("The yellow × is on a yellow square."),
        ),
        Topic(
            _("Jokers, and the end"),
            (
                _("A joker replaces any one tile for the rest of the game, and scores nothing."),
                _("The game ends when all the tiles are laid, or nobody can play."),
                _("Take the digits left on your rack off your score. The highest score wins!"),
            ),
            example(_OPENING, _LEFT, _MIDDLE, _WITH_JOKER),
            _("The joker, at the top, stands for a 9."),
        ),
    )
