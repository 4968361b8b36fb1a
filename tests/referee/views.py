"""Observations written by hand, as a camera or a grid would make them."""

from dataclasses import replace

from companion.games.cells import square_named
from companion.games.questions import Doubt
from companion.observation import CellView, Observation, Reading, Sight
from tests.notation import PLAIN_BOARD, squares


def sure(*placements):
    return {p.cell: CellView(Sight.OCCUPIED, (Reading(p.piece, 1.0),)) for p in placements}


def either(*odds, doubt=Doubt.WHICH_TILE):
    """Placements on one cell, each followed by its confidence."""
    readings = tuple(
        Reading(p.piece, confidence) for p, confidence in zip(odds[::2], odds[1::2], strict=True)
    )
    return {odds[0].cell: CellView(Sight.OCCUPIED, readings, doubt=doubt)}


def hidden(*names):
    return {square_named(name): CellView(Sight.HIDDEN) for name in names}


def seen(match, *views):
    """The match's own tiles, untouched, and whatever else is given."""
    cells = dict.fromkeys(match.position.tiles, CellView(Sight.OCCUPIED))
    for view in views:
        cells |= view
    return Observation(cells)


def on_board(observation, board=PLAIN_BOARD, **letters):
    """With the board as a camera sees it. A square that is given several letters is unsure."""
    named = squares(**letters)
    return replace(
        observation,
        layout=board.with_squares({cell: letters[0] for cell, letters in named.items()}),
        unsure_squares={cell: letters for cell, letters in named.items() if len(letters) > 1},
    )
