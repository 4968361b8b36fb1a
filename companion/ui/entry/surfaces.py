"""The keypad that suits a game's surface."""

from collections.abc import Callable, Iterable

from companion.games.pieces import Placement, Surface
from companion.games.position import Position
from companion.games.protocol import Game
from companion.ui.entry.hexagon_draft import HexagonDraft
from companion.ui.entry.hexagon_keypad import HexagonKeypad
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
) -> Keypad:
    if game.surface is Surface.HEXAGONS:
        return HexagonKeypad(HexagonDraft(game, position, placements), changed)
    return SquareKeypad(SquareDraft(game, position, placements, one_move=one_move), changed)
