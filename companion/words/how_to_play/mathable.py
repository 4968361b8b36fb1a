"""How to play Mathable."""

from companion.games.cells import square_named
from companion.games.interface import Game
from companion.games.pieces import Cell, Layout, Placement, Tile
from companion.words.how_to_play.topic import Example, Topic
from companion.words.language import _

_LEFT_OUT = 4  # Squares, on each side of the board.


def _middle_of(layout: Layout) -> Layout:
    kept = slice(_LEFT_OUT, -_LEFT_OUT)
    return Layout(
        tuple(row[kept] for row in layout.board[kept]),
        tuple(Placement(tile.cell.step(Cell(1, 1), -_LEFT_OUT), tile.piece) for tile in layout.start),
    )


def topics(game: Game) -> tuple[Topic, ...]:
    def example(**numbers: int) -> Example:
        moves = [[Placement(square_named(name), Tile(str(number)))] for name, number in numbers.items()]
        return Example.played(game, _middle_of(game.layout), moves)

    return (
        Topic(
            _("The aim"),
            (
                _("Lay numbers that you can make from those on the board. The highest score wins."),
                _("To start, take 7 tiles each for your rack."),
                _("The 1, 2, 3 and 4 printed in the middle count as tiles."),
            ),
            example(E4=7),
            _("The framed tile is new: 3 + 4 = 7."),
        ),
        Topic(
            _("Your turn"),
            (
                _("Lay a tile at the end of two tiles in a line, across or down."),
                _("It must be what those two make with +, −, × or ÷, in either order."),
                _("Lay more tiles, one at a time, if you can. Then draw until you have 7 again."),
            ),
            example(E4=7, D5=8),
            "2 × 4 = 8",
        ),
        Topic(
            _("What is not allowed"),
            (
                _("A tile can't go just anywhere: two tiles in a line must make its number."),
                _("A division must leave no remainder."),
                _("On a square marked +, −, × or ÷, only that operation counts."),
            ),
            example(E4=7, F4=28),
            _("4 × 7 = 28, but this is a + square."),
        ),
        Topic(
            _("Counting points"),
            (
                _("A tile scores its own number."),
                _("If it works in several directions, it scores once for each."),
            ),
            example(C2=4, D2=6, B3=3, B4=7, B2=10),
            _("4 + 6 = 10 across, and 3 + 7 = 10 down."),
        ),
        Topic(
            _("Double and triple"),
            (
                _("Some squares double a tile's points. In our drawings they are marked D."),
                _("At the edge of the board, those marked T triple them."),
            ),
            example(C2=4, D2=6, C1=4, D1=8, B1=12, A1=16),
            _("The 16 is on a D square."),
        ),
        Topic(
            _("The end"),
            (
                _("When nobody can lay another tile, the highest score wins!"),
                _("If your box gives other bonuses, add them to the score yourselves."),
            ),
            example(C2=4, D2=6, B3=3, B4=7, B2=10, E4=12, E3=2, D5=8, E5=24),
            "2 × 12 = 24",
            _("the app offers to end the game once everyone has passed twice running."),
        ),
    )
