"""One step of the fold: from a state and a line to the line's entry on the sheet."""

from dataclasses import replace

from companion.games.interface import Game
from companion.games.pieces import Layout, Placement
from companion.games.position import Position, Tiles
from companion.games.rules import Rules
from companion.games.ruling import Ruling, Verdict
from companion.match.events import (
    Adjusted,
    Ended,
    Moved,
    Passed,
    PlayerJoined,
    PlayerLeft,
    PositionTaken,
    Scored,
)
from companion.match.sheet import Entry, Line, Result, Standing, State
from companion.match.unsure_squares import checked_readings, improvements, square_questions, with_letters


def position_of(game: Game, layout: Layout, rules: Rules, placements: tuple[Placement, ...] = ()) -> Position:
    """A table found with these tiles on it. Its equations tell what its jokers can mean."""
    bare = Position(layout, rules, Tiles())
    laid = bare.after(Ruling(Tiles((*layout.start, *game.check_pieces(placements))).placements))
    return bare.after(game.review(laid))


def enter(game: Game, index: int, line: Line, before: State, saved: Result | None = None) -> Entry:
    """Rule on a line. A result `saved` when it was first played outranks today's ruling."""
    play, state, ruling = line.play, before, None
    if isinstance(play, Moved):
        state = _as_seen_with(game, play, before)
        ruling = game.rule(state.position, play.placements)
    elif isinstance(play, Passed):
        ruling = Ruling()
    ruled = Result(ruling.verdict if ruling else None, _points(game, line, ruling, len(before.totals)))
    result = saved or ruled
    if line.standing is Standing.REWOUND:
        return Entry(index, line, ruling, result, before, before)
    totals = tuple(total + points for total, points in zip(before.totals, result.points, strict=True))
    asked = (
        square_questions(game, state.position, state.squares, ruling)
        if ruling and _counts(line, ruling)
        else ()
    )
    after = with_letters(replace(state, totals=totals), {q.cells[0]: q.letters[:1] for q in asked})
    if ruling is not None and result.verdict is not None:
        after = _after_move(game, line, ruling, result.verdict, after)
    else:
        after = _after_other_play(game, line, after)
    return Entry(
        index, line, ruling, result, before, after, disagrees=result != ruled, square_questions=asked
    )


def _as_seen_with(game: Game, move: Moved, state: State) -> State:
    """The state with what the move shows of older hexagons and of unsure squares."""
    if move.revealed:
        state = replace(state, position=state.position.knowing(game.check_pieces(move.revealed)))
    if move.squares:
        seen = checked_readings(game, state.position.layout, move.squares)
        state = with_letters(state, improvements(state, seen))
    return state


def _counts(line: Line, ruling: Ruling) -> bool:
    """Whether the line scores the points of its ruling."""
    return line.scores_face_value or (line.standing is Standing.AS_RULED and ruling.verdict is Verdict.LEGAL)


def _points(game: Game, line: Line, ruling: Ruling | None, players: int) -> tuple[int, ...]:
    points = [0] * players
    match line.standing, line.play:
        case Standing.AS_RULED, Ended(racks):
            for player, rack in enumerate(racks):
                points[player] = -game.rack_penalty(rack)
        case Standing.AS_RULED, Scored() | Adjusted() as typed:
            points[line.player] = typed.points
        case Standing.AS_RULED, _ if ruling:
            points[line.player] = ruling.score
        case Standing.LET_STAND, _ if ruling:
            points[line.player] = ruling.face_value if line.kept_score is None else line.kept_score
    return tuple(points)


def _after_move(game: Game, line: Line, ruling: Ruling, verdict: Verdict, state: State) -> State:
    passes = state.passes + 1 if verdict is Verdict.PASS else 0
    state = replace(state, moves=state.moves + 1, passes=passes, player=line.player)
    if line.standing is Standing.TAKEN_BACK:
        return _next_turn(line, state)
    if line.standing is not Standing.AS_RULED:
        verdict = Verdict.LEGAL
    if verdict is Verdict.LEGAL:
        state = replace(state, position=state.position.after(ruling))
    return state if game.keeps_turn(verdict) else _next_turn(line, state)


def _after_other_play(game: Game, line: Line, state: State) -> State:
    match line.play:
        case Adjusted():
            return state
        case PlayerJoined():
            return replace(state, away=state.away - {line.player})
        case PlayerLeft():
            state = replace(state, away=state.away | {line.player}, passes=0)
            return _next_turn(line, state) if state.player == line.player else state
        case Ended():
            return replace(state, over=True)
        case PositionTaken(placements):
            position = position_of(game, state.position.layout, state.position.rules, placements)
            return replace(state, position=position, player=line.player, passes=0)
        case Scored():
            return _next_turn(line, replace(state, passes=0))
    return _next_turn(line, state)


def _next_turn(line: Line, state: State) -> State:
    return replace(state, player=state.player_after(line.player), turns=state.turns + 1)
