"""The questions that players put to a game's finder: the best moves, a nudge, and whether anyone can play."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from itertools import combinations

from companion.games.interface import Game
from companion.games.pieces import Cell, Piece
from companion.games.position import Position
from companion.games.ruling import Ruling
from companion.games.search import Found, Move, Search

_SIGNS_BY_EASE = "+-x/"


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


def easy_move(game: Game, position: Position, rack: Sequence[Piece], search: Search) -> Move | None:
    """Of the moves with the fewest tiles, the one with the simplest arithmetic."""
    for size in range(1, min(len(rack), game.most_tiles(position.rules)) + 1):
        parts = dict.fromkeys(combinations(rack, size))
        found = (find_moves(game, position, part, search.for_every_move()) for part in parts)
        if moves := [move for each in found for move in each.moves]:
            return min(moves, key=lambda move: _difficulty(game.rule(position, move.placements)))
    return None


def _difficulty(ruling: Ruling) -> tuple[object, ...]:
    steps = [step for equation in ruling.equations for step in equation.steps]
    results = [step.result or 0 for step in steps]
    return (
        any(result < 0 or result.denominator > 1 for result in results),
        len(steps) + len(ruling.contacts),
        max((_SIGNS_BY_EASE.index(step.sign) for step in steps), default=0),
        max((max(step.left, step.right) for step in steps), default=0),
        ruling.score,
        # Children write the result last.
        any(equation.text.partition("=")[0].isdigit() for equation in ruling.equations),
    )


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
