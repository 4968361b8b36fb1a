"""The keypad that suits a game's surface."""

from collections.abc import Callable, Iterable

from companion.games.interface import Game
from companion.games.pieces import Piece, Placement, Surface
from companion.games.position import Position
from companion.ui.entry.hexagon_draft import HexagonDraft
from companion.ui.entry.hexagon_keypad import HexagonKeypad, key_colours
from companion.ui.entry.keypad import Keypad
from companion.ui.entry.square_draft import SquareDraft
from companion.ui.entry.square_keypad import SquareKeypad


def keypad_for(
    game: Game,
    position: Position,
    changed: Callable[[], object],
    placements: Iterable[Placement] = (),
    *,
    one_move: bool = True,
    shows_verdict: bool = True,
    history: Iterable[Piece] = (),
) -> Keypad:
    """`history` has the pieces in the order in which they were entered, which settles the keys' order."""
    if game.surface is Surface.HEXAGONS:
        hexagon = HexagonDraft(game, position, placements)
        hexagon.shows_verdict = shows_verdict
        laid = (placement.piece for placement in hexagon.placements)
        return HexagonKeypad(hexagon, changed, key_colours((*history, *position.tiles.values(), *laid)))
    squares = SquareDraft(game, position, placements, one_move=one_move)
    squares.shows_verdict = shows_verdict
    return SquareKeypad(squares, changed)
