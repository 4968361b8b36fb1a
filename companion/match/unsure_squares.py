"""Squares whose colour the reader doubted: how later pictures settle them, and when they are asked about.

`State.squares` has the possible letters of each, likeliest first, and the board shows the first. A square
with one letter left is settled: it has been seen, answered or asked about, and no picture changes it again.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.games.interface import Game
from companion.games.pieces import SQUARE_COLOURS, Cell, Layout
from companion.games.position import Position
from companion.games.questions import Question, square_question
from companion.games.ruling import Ruling
from companion.match.events import SquareReading
from companion.match.sheet import State

Letters = Mapping[Cell, tuple[str, ...]]

_ANY_LETTER = {".", *SQUARE_COLOURS}


def as_readings(squares: Letters) -> tuple[SquareReading, ...]:
    return tuple(SquareReading(cell, tuple(letters)) for cell, letters in sorted(squares.items()))


def checked_readings(game: Game, layout: Layout, readings: Iterable[SquareReading]) -> Letters:
    """Those that the game heeds. Raises `MalformedError` for a letter that is no square of its board."""
    if not game.learns_layout:
        return {}
    squares = {r.cell: r.letters for r in readings if r.letters and layout.square(r.cell)}
    for letter, cell in {letter: cell for cell, letters in squares.items() for letter in letters}.items():
        game.check_layout(layout.with_squares({cell: letter}))
    return squares


def with_letters(state: State, squares: Letters) -> State:
    """The state with these letters for some squares, and the likeliest of each on its board."""
    if not squares:
        return state
    layout = state.position.layout.with_squares({cell: letters[0] for cell, letters in squares.items()})
    position = replace(state.position, layout=layout)
    return replace(state, position=position, squares={**state.squares, **squares})


def improvements(state: State, seen: Letters) -> Letters:
    """What a later picture adds. A square under an older tile keeps the letter that its move scored on."""
    return {
        cell: letters
        for cell, letters in seen.items()
        if len(known := state.squares.get(cell, ())) > 1
        and letters != known
        and not _is_less_seen(letters, known)
        and cell not in state.position.tiles
    }


def new_readings(state: State, seen: Layout | None, unsure: Letters) -> tuple[SquareReading, ...]:
    """What to record with a move, given the board that the reader now sees and its unsure squares."""
    if seen is None or _shape(seen) != _shape(state.position.layout):
        return ()
    letters = {cell: unsure.get(cell) or (seen.board[cell.row][cell.column],) for cell in state.squares}
    return as_readings(improvements(state, letters))


def is_recorded_board(state: State, seen: Layout, unsure: Letters) -> bool:
    """Whether the reader's board is the match's, the same way round, but for its unsure squares."""
    if _shape(seen) != _shape(layout := state.position.layout):
        return False
    for cell, letters in unsure.items():
        known = state.squares.get(cell, ())
        if not known or (len(known) > 1 and _is_less_seen(letters, known)):
            return False
    return seen.with_squares({cell: letters[0] for cell, letters in state.squares.items()}) == layout


def square_questions(
    game: Game, position: Position, squares: Letters, ruling: Ruling
) -> tuple[Question, ...]:
    """For a move whose points count: the unsure squares that it uses, if another letter may change them."""

    def matters(cell: Cell, letter: str) -> bool:
        layout = position.layout.with_squares({cell: letter})
        other = game.rule(replace(position, layout=layout), ruling.placements)
        # A tile entered without its colour scores alike on any square, until the rules ask for the colour.
        now, then = ({*each.questions, *each.questions_if_let_stand} for each in (ruling, other))
        asks_more = any(question.cells == (cell,) for question in then - now)
        return asks_more or (other.verdict, other.face_value) != (ruling.verdict, ruling.face_value)

    used = {placement.cell for placement in ruling.placements} | {tile.cell for tile in ruling.points}
    return tuple(
        square_question(cell, squares[cell])
        for cell in sorted(used & squares.keys())
        if any(matters(cell, letter) for letter in squares[cell][1:])
    )


def _is_less_seen(letters: tuple[str, ...], known: tuple[str, ...]) -> bool:
    """A square with every letter has not been seen, as when a game is resumed with a hand over it."""
    return set(letters) >= _ANY_LETTER > set(known)


def _shape(layout: Layout) -> list[int]:
    return [len(row) for row in layout.board]
