"""Which repairs to the last turns are worth offering."""

from collections.abc import Iterator, Sequence

from companion.games.interface import Game
from companion.games.questions import Doubt, Question
from companion.games.ruling import Verdict
from companion.match.events import (
    Moved,
    MovesJoined,
    MoveSplit,
    MovesSwapped,
    PassRemoved,
    Reassigned,
    Reopened,
    Repair,
)
from companion.match.sheet import Entry, Standing
from companion.match.view import MatchView
from companion.referee.commands import Choice
from companion.referee.splitting import two_moves


def hands_free_repairs(match: MatchView, laid: int) -> Iterator[tuple[Choice, Repair]]:
    """For turns that ended by themselves. `laid` new tiles lie on the table."""
    moves = [e for e in match.entries[-2:] if isinstance(e.play, Moved) and _is_undisputed(e)]
    if not moves or (last := moves[-1]) is not match.entries[-1] or match.game.keeps_turn(Verdict.LEGAL):
        return
    most, first = match.game.most_tiles(match.setup.rules), moves[0]
    if laid and last.on_table and len(last.placements) + laid <= most:
        yield Choice.SAME_TURN, Reopened(last.index)
    if _lost_the_turn(last):
        yield Choice.SECOND_TRY, Reopened(last.index)
    elif _lost_the_turn(first) and first.player != last.player and first.player in last.before.present:
        yield Choice.SECOND_TRY, Reassigned(last.index, first.player)
    if not laid and first is not last and first.on_table and last.on_table:
        tiles = [p for entry in moves if isinstance(entry.play, Moved) for p in entry.play.placements]
        if len(tiles) <= most and match.game.rule(first.before.position, tiles).verdict is Verdict.LEGAL:
            yield Choice.JOIN_MOVES, MovesJoined(first.index)


def splits_of_last_move(game: Game, entries: Sequence[Entry]) -> tuple[MoveSplit, ...]:
    last = entries[-1] if entries else None
    if last is None or not isinstance(last.play, Moved) or last.standing is Standing.REWOUND:
        return ()
    found = two_moves(game, last.before.position, last.play.placements)
    return tuple(MoveSplit(last.index, tuple(placement.cell for placement in first)) for first, _ in found)


def repairs_that_answer(
    match: MatchView, index: int, question: Question
) -> Iterator[PassRemoved | MovesSwapped]:
    """The answers to a question that change who played what."""
    if match.setup.turns:
        return  # The players were given by the moves' numbers, which these would change.
    if question.doubt is Doubt.PASS_OR_SAME_TURN and match.entries[index].verdict is Verdict.PASS:
        yield PassRemoved(index)
    askers = match.askers_of(index, question)
    if question.doubt is Doubt.SEVERAL_MOVES and len(askers) == 2 and askers[0] + 1 == askers[1]:
        swap = MovesSwapped(askers[0])
        if all(entry.verdict is Verdict.LEGAL for entry in match.preview(swap).entries[:2]):
            yield swap


def is_mid_turn(match: MatchView) -> bool:
    """In a game of several moves a turn: whether the player has made one, and has yet to end the turn."""
    last = next((entry for entry in reversed(match.entries) if isinstance(entry.play, Moved)), None)
    return bool(last and last.before.turns == match.state.turns) and match.game.keeps_turn(Verdict.LEGAL)


def _is_undisputed(entry: Entry) -> bool:
    return entry.standing is Standing.AS_RULED and not entry.line.disputes


def _lost_the_turn(entry: Entry) -> bool:
    return entry.verdict is Verdict.ILLEGAL and entry.after.player != entry.player
