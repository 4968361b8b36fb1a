"""How an edit, an answer or a dispute rewrites the lines of the sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.games.pieces import Cell, Piece, Placement
from companion.games.questions import Doubt, Question
from companion.games.ruling import Verdict
from companion.match.events import (
    Amendment,
    Answered,
    Disputed,
    Edited,
    Ended,
    LayoutReplaced,
    Moved,
    Outcome,
    PlayerJoined,
    PlayerLeft,
    PositionTaken,
    Renamed,
    Repair,
    SidePlay,
    TurnPlay,
)
from companion.match.refusal import Refusal, RefusedError
from companion.match.repairs import checked_name, repaired
from companion.match.sheet import Entry, Line, Standing, State
from companion.match.unsure_squares import as_readings

_STANDING_AFTER = {
    Outcome.UPHOLD: Standing.AS_RULED,
    Outcome.CORRECT: Standing.AS_RULED,
    Outcome.TAKE_BACK: Standing.TAKEN_BACK,
    Outcome.LET_STAND: Standing.LET_STAND,
    Outcome.VOID: Standing.VOID,
    Outcome.REWIND: Standing.TAKEN_BACK,
}


@dataclass(frozen=True)
class Rewrite:
    lines: Mapping[int, Line | tuple[Line, ...]] = field(default_factory=dict)  # By the index of each.
    opening: LayoutReplaced | None = None
    untouched: int = 0  # The lines before this index keep their results, even with another opening.
    names: tuple[str, ...] | None = None


def rewrite(entries: Sequence[Entry], names: tuple[str, ...], event: Amendment) -> Rewrite:
    if isinstance(event, LayoutReplaced):
        return Rewrite(opening=event)
    if isinstance(event, Renamed):
        if not 0 <= event.player < len(names):
            raise RefusedError(Refusal.NO_SUCH_PLAYER)
        before, after = names[: event.player], names[event.player + 1 :]
        return Rewrite(
            untouched=len(entries), names=(*before, checked_name(event.name, before + after), *after)
        )
    if not 0 <= event.entry < len(entries):
        raise RefusedError(Refusal.NO_SUCH_ENTRY)
    if isinstance(event, Repair):
        return Rewrite(repaired(entries, event))
    if isinstance(event, Edited):
        return Rewrite({event.entry: _edited(entries[event.entry], event)})
    if isinstance(event, Disputed):
        return _disputed(entries, event)
    return _answered(entries, event)


def _edited(entry: Entry, event: Edited) -> Line:
    line, play = entry.line, event.play
    if isinstance(play, PlayerJoined | PlayerLeft) or isinstance(line.play, PlayerJoined | PlayerLeft):
        raise RefusedError(Refusal.NOT_A_MOVE)
    if isinstance(play, Moved) and isinstance(line.play, Moved):
        play = replace(
            play,
            source=play.source or line.play.source,
            questions=tuple(dict.fromkeys((*_about_the_board(entry), *play.questions))),
            revealed=play.revealed or line.play.revealed,
            squares=play.squares or line.play.squares,
        )
    player = line.player if isinstance(play, Ended) or play.player is None else play.player
    standing = Standing.REWOUND if line.standing is Standing.REWOUND else Standing.AS_RULED
    return Line(play, player, standing, disputes=line.disputes, picture=line.picture, logged=line.logged)


def _disputed(entries: Sequence[Entry], event: Disputed) -> Rewrite:
    entry = entries[event.entry]
    play = entry.play
    if entry.standing is Standing.REWOUND or not isinstance(play, TurnPlay):
        raise RefusedError(Refusal.NOT_A_MOVE)
    if event.placements is not None:
        play = replace(
            play if isinstance(play, Moved) else Moved(),
            placements=event.placements,
            questions=_about_the_board(entry),
        )
    elif event.outcome is Outcome.CORRECT:
        raise RefusedError(Refusal.NO_CORRECTION)
    standing = _STANDING_AFTER[event.outcome]
    if standing is Standing.LET_STAND and not isinstance(play, Moved):
        standing = Standing.AS_RULED
    counted = entry.verdict is Verdict.LEGAL and entry.standing is Standing.AS_RULED
    kept_score = (
        (entry.score if counted else entry.line.kept_score) if standing is Standing.LET_STAND else None
    )
    disputes = (*entry.line.disputes, event.outcome)
    lines = {
        entry.index: replace(
            entry.line, play=play, standing=standing, kept_score=kept_score, disputes=disputes
        )
    }
    if event.outcome is Outcome.REWIND:
        later = (e for e in entries[entry.index + 1 :] if not isinstance(e.play, SidePlay))
        lines |= {e.index: replace(e.line, standing=Standing.REWOUND) for e in later}
    return Rewrite(lines)


def _about_the_board(entry: Entry) -> tuple[Question, ...]:
    """The open questions that a correction of the line's tiles doesn't answer."""
    return tuple(question for question in entry.questions if question.doubt is Doubt.BOARD_EXTENT)


def _answered(entries: Sequence[Entry], event: Answered) -> Rewrite:
    asked = entries[event.entry]
    askers = [asked]
    if event.question.doubt is Doubt.BOARD_EXTENT:
        # There is one board, however many lines ask about it.
        askers += (entry for entry in entries if event.question in entry.questions)
    lines = {e.index: replace(e.line, answered=e.line.answered | {event.question}) for e in askers}
    if event.question.cells and event.question.letters:
        return Rewrite(lines, _with_square(entries[0].before, event), untouched=asked.index)
    if not event.question.cells or (event.piece is None and not event.empty):
        return Rewrite(lines)
    cell, opening = event.question.cells[0], entries[0].before
    if event.question.doubt is Doubt.JOKER:
        # Naming a joker changes the question itself, so there is nothing to remember.
        lines = {}
    owner = _entry_that_laid(entries, asked, cell)
    if owner is None:
        layout = opening.position.layout
        layout = replace(layout, start=_with(layout.start, cell, event.piece))
        return Rewrite(lines, LayoutReplaced(layout, as_readings(opening.squares)))
    line = lines.get(owner.index, owner.line)
    if not isinstance(line.play, Moved | PositionTaken):
        raise RefusedError(Refusal.NOT_A_MOVE)
    play = replace(line.play, placements=_with(line.play.placements, cell, event.piece))
    return Rewrite(lines | {owner.index: replace(line, play=play)})


def _with_square(opening: State, event: Answered) -> LayoutReplaced:
    """The answer goes on the opening board, so that it outlasts whatever becomes of the move."""
    letter = event.question.letters[0] if event.letter is None else event.letter
    squares = {**opening.squares, event.question.cells[0]: (letter,)}
    return LayoutReplaced(opening.position.layout, as_readings(squares))


def _entry_that_laid(entries: Sequence[Entry], asked: Entry, cell: Cell) -> Entry | None:
    """`None` for a starting tile. A tile that no line laid joins the one that was asked about."""
    if cell not in asked.before.position.tiles or any(p.cell == cell for p in asked.placements):
        return asked
    for entry in reversed(entries[: asked.index + 1]):
        retaken = isinstance(entry.play, PositionTaken) and entry.standing is Standing.AS_RULED
        if retaken or cell not in entry.before.position.tiles:
            return entry
    return None


def _with(placements: tuple[Placement, ...], cell: Cell, piece: Piece | None) -> tuple[Placement, ...]:
    if piece is None:
        return tuple(placement for placement in placements if placement.cell != cell)
    pieces = {placement.cell: placement.piece for placement in placements} | {cell: piece}
    return tuple(Placement(*item) for item in pieces.items())
