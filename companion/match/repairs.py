"""How the lines of the sheet change when a turn was missed, cut short or given to the wrong player."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.games.position import Tiles
from companion.games.questions import Question
from companion.games.ruling import Verdict
from companion.match.events import (
    Adjusted,
    Ended,
    Moved,
    MovesJoined,
    MoveSplit,
    MovesSwapped,
    Passed,
    PassRemoved,
    Reassigned,
    Reopened,
    Repair,
    TurnPlay,
)
from companion.match.refusal import Refusal, RefusedError
from companion.match.setup import name_key, tidy_name
from companion.match.sheet import Entry, Line, Standing

Replacements = dict[int, tuple[Line, ...]]  # By index on the sheet.


def repaired(entries: Sequence[Entry], event: Repair) -> Replacements:
    entry, later = entries[event.entry], entries[event.entry + 1 :]
    if isinstance(event, Reopened) and isinstance(entry.play, TurnPlay | Ended):
        if not all(isinstance(other.play, Adjusted) for other in later):
            raise RefusedError(Refusal.NOT_THE_LAST_TURN)
        return {entry.index: ()}
    if not isinstance(entry.play, TurnPlay) or entry.standing is Standing.REWOUND:
        raise RefusedError(Refusal.NOT_A_MOVE)
    match event:
        case Reassigned(_, player, and_later):
            if player not in entry.before.present:
                raise RefusedError(Refusal.NO_SUCH_PLAYER)
            order = sorted({entry.player, *entry.before.present})
            return _shifted(
                [entry, *(later if and_later else ())], order.index(player) - order.index(entry.player)
            )
        case MoveSplit():
            return {entry.index: _split(entry, event), **_shifted(later, 1)}
        case MovesJoined() if later:
            return {entry.index: (_joined(entry, later[0]),), entry.index + 1: (), **_shifted(later[1:], -1)}
        case MovesSwapped() if later:
            first, second = (
                replace(e.line, play=replace(_move_of(e), player=None)) for e in (entry, later[0])
            )
            return {
                entry.index: (replace(second, player=first.player, logged=first.logged),),
                entry.index + 1: (replace(first, player=second.player, logged=second.logged),),
            }
        case MovesJoined() | MovesSwapped():
            raise RefusedError(Refusal.NO_SUCH_ENTRY)
        case PassRemoved() if entry.verdict is Verdict.PASS:
            return {entry.index: (), **_shifted(later, -1)}
        case PassRemoved():
            raise RefusedError(Refusal.NOT_A_MOVE)
    lines = _shifted([entry, *later], 1)
    return lines | {entry.index: (Line(Passed(), entry.player), *lines[entry.index])}


def checked_name(name: str, others: Iterable[str]) -> str:
    if not (name := tidy_name(name)) or name_key(name) in map(name_key, others):
        raise RefusedError(Refusal.NAME_TAKEN)
    return name


def _shifted(entries: Iterable[Entry], seats: int) -> Replacements:
    turns = (entry for entry in entries if isinstance(entry.play, TurnPlay))
    return {e.index: (replace(e.line, player=e.before.player_after(e.player, seats)),) for e in turns}


def _split(entry: Entry, event: MoveSplit) -> tuple[Line, ...]:
    move, lines = _move_of(entry), []
    for is_first, player in ((True, entry.player), (False, entry.before.player_after(entry.player))):
        tiles = tuple(p for p in move.placements if (p.cell in event.cells) is is_first)
        questions = tuple(q for q in _still_open(entry) if set(q.cells) <= {p.cell for p in tiles})
        lines.append(
            Line(replace(move, placements=tiles, questions=questions), player, picture=entry.line.picture)
        )
    return tuple(lines)


def _joined(first: Entry, second: Entry) -> Line:
    earlier, move = _move_of(first), _move_of(second)
    move = replace(
        move,
        placements=Tiles(earlier.placements + move.placements).placements,
        questions=(*_still_open(first), *_still_open(second)),
        revealed=earlier.revealed + move.revealed,
        squares=earlier.squares + move.squares,
    )
    return Line(move, first.player, picture=second.line.picture, logged=first.line.logged)


def _move_of(entry: Entry) -> Moved:
    if not isinstance(entry.play, Moved):
        raise RefusedError(Refusal.NOT_A_MOVE)
    return entry.play


def _still_open(entry: Entry) -> list[Question]:
    """Of the reader's questions. The rules ask theirs again by themselves."""
    return [question for question in _move_of(entry).questions if question not in entry.line.answered]
