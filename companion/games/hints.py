"""The questions that players put to a game's finder: the best moves, a nudge, and whether anyone can play."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

from companion.games.pieces import Cell, Piece
from companion.games.position import Position
from companion.games.protocol import Game
from companion.games.search import Found, Move, Search


class Step(IntEnum):
    EXISTS = 1
    WHERE = 2
    WHICH = 3


@dataclass(frozen=True)
class Hint:
    """Holds no more than its step gives away."""

    step: Step
    playable: bool | None
    cells: tuple[Cell, ...] = ()
    move: Move | None = None
    best: bool = False  # Whether `move` is proved to be the best.


@dataclass(frozen=True)
class Outlook:
    players: tuple[bool | None, ...]  # Whether each rack has a move, or `None` if the search couldn't tell.

    @property
    def anyone(self) -> bool | None:
        if any(self.players):
            return True
        return None if None in self.players else False


def find_moves(game: Game, position: Position, rack: Sequence[Piece], search: Search) -> Found:
    """Raises `MalformedError` for an impossible rack."""
    return search.run(partial(game.offer_moves, position, game.check_rack(rack, position.rules)))


def who_can_play(game: Game, position: Position, racks: Sequence[Sequence[Piece]], search: Search) -> Outlook:
    """The racks share the search's time. Raises `MalformedError` for an impossible rack."""
    return Outlook(
        tuple(
            find_moves(game, position, rack, search.for_any_move(len(racks) - index)).playable
            for index, rack in enumerate(racks)
        )
    )


def hint_at(found: Found, step: Step) -> Hint:
    if step is Step.EXISTS or not found.moves:
        return Hint(step, found.playable)
    move = found.moves[0]
    cells = tuple(placement.cell for placement in move.placements)
    if step is Step.WHERE:
        return Hint(step, True, cells)
    return Hint(step, True, cells, move, found.exhaustive)
